"""Colour a graph with as few colours as possible, so that neighbours differ.

The colours are numbered in the order of their first use. An edge from a vertex to itself leaves no
colouring.

Instance: a graph: DIMACS, as in `p edge 3 2/e 1 2/e 2 3`, an edge list, adjacency lists or an
adjacency matrix.
Solution: the colour of each vertex, as in `1 2 1`. Its cost is the number of colours.
"""

from ..core.answers import Answers
from ..core.lazy import Lazy, general_searches
from ..core.problem import Family
from .answers.graphs import colourings
from .formats import graphs, solutions
from .formats.graphs import Graph
from .generators.graphs import matrix_of, random_graph, simpler_graphs, sketched
from .input_habits.graphs import graph_habits
from .rules import colours as shared

Colours = tuple[int, ...]  # Of each vertex in turn. Partial: prefix.


def rules(graph: Graph, colours: Colours) -> str | None:
    if fault := shared.broken_by(graph, colours, graph.n):
        return fault
    for expected, colour in enumerate(dict.fromkeys(colours), 1):
        if colour != expected:
            return f"the colour {colour} is used before the colour {expected}"
    return None


def cost(_: Graph, colours: Colours) -> int:
    return len(set(colours))


def instance_size(graph: Graph) -> int:
    return graph.n


ANSWERS = Answers(
    lambda _: colourings(instance_size, instance_size, renumber=True),
    come_with_cost=True,
    input_habits=graph_habits(has_colours=False),
)

read = graphs.read
write = graphs.write
read_solution = solutions.number_reader("each colour")
write_solution = solutions.write_numbers
why_no_solution = shared.loop_in
draw = shared.draw
shrink = simpler_graphs

POSITION = 24
KIND = "graphs"
OTHER_NAMES = ("chromatic number", "minimum colouring", "minimum coloring")
CALL_DIRECTLY = True
LIMITS = graphs.LIMITS
EXAMPLES = [*map(sketched, ("3 12 23", "5 12 23 34 45 15", "6 12 23 34 45 15 16 26 36 46 56"))]
COST_NAME = "colours"
PARTIAL = "prefix"
FAMILIES = {
    "graphs": Family(
        "sparse and dense graphs",
        lambda graph: {"graph": matrix_of(graph)},
        range(1, 11),
        lambda random, n: random_graph(random, n, 0.2, 0.7),
        required=[
            *map(
                sketched,
                ("1", "2", "2 12", "3 12 23", "3 12 13 23", "4 13 34 24", "4 12 13 14 23 34"),
            )
        ],
        # First fit takes too many colours on the first, and the second has no large clique.
        chosen=[
            *map(
                sketched,
                ("6 14 16 23 25 36 45", "5 12 23 34 45 15", "5 12 34 45 35", "4 12 13 14 23 24 34"),
            )
        ],
        holds=lambda graph: not graph.has_loop,
    )
}
SEARCHES = general_searches("dfs")
HEURISTICS = {"greedy": Lazy("twofold.backtrack.greedy.chromatic:greedy", "a heuristic: first fit")}
