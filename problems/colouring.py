"""Give each vertex of a graph one of k colours, so that neighbours differ.

Colours are told apart, so a triangle has six colourings with three. An edge from a vertex to itself
leaves none.

Instance: a graph, then `colours K`, which `--colours K` adds: `p edge 3 2/e 1 2/e 2 3/colours 2`.
The graph may also be an edge list, adjacency lists or an adjacency matrix.
Solution: the colour of each vertex, from 1, as in `1 2 1`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ..core import text
from ..core.answers import Answers
from ..core.errors import InputError
from ..core.lazy import general_searches
from ..core.picture import Picture
from ..core.problem import Family, Partial
from .answers.graphs import colourings
from .formats import graphs, solutions
from .generators.graphs import matrix_of, random_graph, simpler_graphs, sketched
from .input_habits.graphs import graph_habits
from .rules import colours as shared

_COLOURS = re.compile(r"(?i)\W*(?:colou?rs|k(?=\s*=))[\s:=,;\"]+([^\s,;\"]+)\W*")


@dataclass(frozen=True)
class Colouring:
    graph: graphs.Graph
    colours: int


Colours = tuple[int, ...]  # Of each vertex in turn, from 1. Partial: positions.


def read(source: str, colours: str | int | None = None) -> Colouring:
    lines = text.lines(source, slashes=True)
    stated = {line: found[1] for line in lines if (found := _COLOURS.fullmatch(line.text))}
    graph = graphs.from_lines([line for line in lines if line not in stated])
    if len(stated) > 1:
        raise list(stated)[1].error("the number of colours is given twice")
    if colours is None and not stated:
        raise InputError("how many colours? Add a last line such as `colours 3`, or --colours 3")
    word, line = (
        (str(colours), None)
        if colours is not None
        else next((w, at.number) for at, w in stated.items())
    )
    return Colouring(
        graph, text.whole(word, "the number of colours", 0, graphs.MOST_VERTICES, line)
    )


def write(puzzle: Colouring) -> str:
    return f"{graphs.write(puzzle.graph)}\ncolours {puzzle.colours}"


def rules(puzzle: Colouring, colours: Colours) -> str | None:
    return shared.broken_by(puzzle.graph, colours, puzzle.colours)


def why_no_solution(puzzle: Colouring) -> str | None:
    return shared.loop_in(puzzle.graph)


def draw(puzzle: Colouring, colours: Partial) -> Picture:
    return shared.draw(puzzle.graph, colours)


def instance_size(puzzle: Colouring) -> int:
    return puzzle.graph.n


def shrink(puzzle: Colouring) -> Iterator[Colouring]:
    yield from (Colouring(graph, puzzle.colours) for graph in simpler_graphs(puzzle.graph))
    yield from (Colouring(puzzle.graph, fewer) for fewer in range(1, puzzle.colours))


def _random(random: Random, n: int) -> Colouring:
    colours = random.randint(2, 4)
    return Colouring(random_graph(random, n, 0.1 * colours, 0.2 * colours), colours)


def _texts(*cases: tuple[str, int]) -> list[str]:
    return [f"{sketched(sketch)}\ncolours {colours}" for sketch, colours in cases]


ANSWERS = Answers(
    lambda _: colourings(instance_size, lambda puzzle: puzzle.colours),
    input_habits=graph_habits(has_colours=True),
    may_be_yes_or_no=True,
)

read_solution = solutions.number_reader("each colour")
write_solution = solutions.write_numbers

POSITION = 23
KIND = "graphs"
OTHER_NAMES = ("coloring", "graph colouring", "graph coloring", "m-coloring", "map coloring")
CALL_DIRECTLY = True
LIMITS = graphs.LIMITS
READER_OPTIONS = ("colours",)
EXAMPLES = _texts(("3 12 13 23", 3), ("5 12 23 34 45 15", 3), ("5 12 23 34 45 15", 2))
FAMILIES = {
    "graphs": Family(
        "graphs with a few colours, some too few",
        lambda puzzle: {"graph": matrix_of(puzzle.graph), "k": puzzle.colours},
        range(1, 10),
        _random,
        required=_texts(
            *(("1", 1), ("2 12", 1), ("2 12", 2), ("3 12 23", 2), ("3 12 13 23", 2)),
            *(("3 12 13 23", 3), ("4 13 34 24", 2), ("4 12 13 14 23 34", 3)),
        ),
        chosen=_texts(
            *(("3", 1), ("3 23", 2), ("5 12 34 45 35", 2)),  # Not connected.
            *(("6 14 16 23 25 36 45", 2), ("6 14 16 23 25 36 45", 3)),  # First fit takes too many.
            *(("5 12 23 34 45 15", 2), ("4 12 13 14 23 24 34", 3), ("4 12 13 14 23 24 34", 4)),
        ),
        holds=lambda puzzle: not puzzle.graph.has_loop,
        telling=_texts(("5 12 23 34 45 15", 4)),  # With a colour to spare.
    )
}
SEARCHES = general_searches("dfs")
