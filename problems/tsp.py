"""Find the shortest round trip through every city.

It starts at city 1, and its two directions are two solutions.

Instance: a TSPLIB file, or a square table of whole distances, a row to a line, as in
`0 2 9/2 0 4/9 4 0`. The table need not be symmetric: a row holds the distances from its city.
Solution: the cities in order, as in `1 3 2 4`. Its cost is the length, with the way home.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from random import Random
from typing import Any

from ..core import text
from ..core.answers import Answers
from ..core.errors import InputError, quoted
from ..core.input_habits import Hints, InputHabits, each_of
from ..core.lazy import Lazy, general_searches
from ..core.picture import Picture
from ..core.problem import Family, Partial
from .answers.graphs import round_trips
from .formats import solutions, tsplib
from .formats.table import read_table
from .generators.points import POINTS, points_with, table_of
from .input_habits.graphs import indexes_a_table, places
from .rules.tours import not_each_once

MOST_CITIES, LONGEST_LEG = 2500, 10**9
_MOST_DRAWN = 30


@dataclass(frozen=True)
class Tsp:
    distances: tsplib.Table  # From each city to each other. The diagonal is 0.


Trip = tuple[int, ...]  # From city 1, which does not come again at the end. Partial: prefix.


def read(source: str) -> Tsp:
    if tsplib.is_tsplib(source):
        return Tsp(tsplib.read(source, MOST_CITIES, LONGEST_LEG))
    if re.match(r"\s*(\w+ *= *)?\[\s*\[", source):
        rows = re.findall(r"\[([^][]*)\]", source)
        if re.sub(r"\[[^][]*\]|[\s,]", "", source.partition("[")[2]) != "]":
            raise InputError("expected a list of rows, such as [[0, 2], [2, 0]]")
        source = "\n".join(" ".join(text.words(row)) for row in rows)
    table = read_table(source, MOST_CITIES, LONGEST_LEG, symmetric=False)
    numbers = [int(label) for label in table.labels if label.isdecimal()]
    if numbers and sorted(numbers) != [*range(min(numbers), min(numbers) + len(numbers))]:
        cause = "its first row and column may be labels or distances; put 0 in the first cell"
        raise InputError(f"{cause}, or number the cities 1, 2, 3")
    for line, cells in table.below[:1]:
        raise InputError(f"expected only the table, found also {quoted(' '.join(cells))}", line)
    for line, cells in table.above:
        if not text.is_prose(title := " ".join(cells)):
            raise InputError(f"expected a row of distances, not {quoted(title)}", line)
        text.note_title(text.Line(line, title))
    return Tsp(table.distances)


def write(tsp: Tsp) -> str:
    return "\n".join(map(text.write_numbers, tsp.distances))


def rules(tsp: Tsp, trip: Trip) -> str | None:
    return not_each_once(trip, len(tsp.distances), "city")


def cost(tsp: Tsp, trip: Trip) -> int:
    return sum(tsp.distances[here - 1][there - 1] for here, there in pairwise((*trip, 1)))


def draw(tsp: Tsp, trip: Partial) -> Picture:
    """Each leg, with its length and the length so far. A long trip has only its total."""
    cities = [city for city in trip if 1 <= city <= len(tsp.distances)]
    lines, total = [], 0
    for here, there in pairwise([*cities, 1] if len(cities) == len(tsp.distances) else cities):
        total += (length := tsp.distances[here - 1][there - 1])
        lines.append(f"{here:>2} → {there:<2} {length:>+6} {total:>7}")
    summary = f"{len(cities)} of {len(tsp.distances)} cities, length {total}"
    return Picture(lines=tuple(lines) if 0 < len(lines) <= _MOST_DRAWN else (summary,))


def instance_size(tsp: Tsp) -> int:
    return len(tsp.distances)


def _table(cities: Sequence[int], distance: Callable[[int, int], int]) -> Tsp:
    return Tsp(tuple(tuple(0 if a == b else distance(a, b) for b in cities) for a in cities))


def shrink(tsp: Tsp) -> Iterator[Tsp]:
    """Drop a city, and then shorten a leg, both ways at once."""
    old, cities = tsp.distances, range(len(tsp.distances))
    for gone in reversed(cities) if len(cities) > 1 else ():
        yield _table([city for city in cities if city != gone], lambda a, b: old[a][b])
    for pair in combinations(cities, 2):
        longest = max(old[pair[0]][pair[1]], old[pair[1]][pair[0]])
        for most in (each for each in sorted({1, longest // 2, longest - 1}) if 0 < each < longest):
            yield _table(
                cities,
                lambda a, b, p=pair, m=most: min(old[a][b], m) if a in p and b in p else old[a][b],
            )


def _is_symmetric(table: Any) -> bool:
    return [*map(tuple, table)] == [*zip(*table, strict=True)]


def _arguments(tsp: Tsp) -> dict[str, Any]:
    return {"distances": [list(row) for row in tsp.distances]}


def _family(summary: str, is_symmetric: bool) -> Family[Tsp, Trip]:
    def drawn(random: Random, size: int) -> Tsp:
        longest = random.choice([5, 30, 99])
        lengths = [random.choices(range(1, longest + 1), k=size) for _ in range(size)]
        return _table(
            range(size), lambda a, b: lengths[b][a] if is_symmetric and a > b else lengths[a][b]
        )

    def holds(tsp: Tsp) -> bool:
        """Many programs take 0 for "no road", so no two cities are that close."""
        are_apart = all(row.count(0) == 1 for row in tsp.distances) and len(tsp.distances) > 1
        return are_apart and (not is_symmetric or _is_symmetric(tsp.distances))

    required = [write(drawn(Random(seed), size)) for seed, size in enumerate((3, 3, 4, 4, 4, 5, 5))]
    return Family(
        summary,
        _arguments,
        range(2, 11),
        drawn,
        required=required,
        # The nearest city first is not best, and the way home decides.
        chosen=("0 7/7 0", "0 1 2 50/1 0 1 2/2 1 0 1/50 2 1 0"),
        holds=holds,
    )


def _at_hand(distances: list[list[int]], **_: Any) -> dict[str, Any]:
    n = len(distances)
    return {"n": n, "points": points_with(distances) or [(0, 0)] * n}


def _meant_families(hints: Hints) -> Sequence[str]:
    if "points" in hints.handed:
        return ["points"]
    tables = [each for each in hints.examples if isinstance(each, list) and len(each) > 2]
    squares = [t for t in tables if all(isinstance(row, list) and len(row) == len(t) for row in t)]
    is_shown = "asym" in hints.names.lower() or "atsp" in hints.names.lower()
    return ["asymmetric"] if is_shown or not all(map(_is_symmetric, squares)) else []


_DICTS = (
    "{u: dict(enumerate(row)) for u, row in enumerate({})}",
    "{chr(65 + u): {chr(65 + v): d for v, d in enumerate(row)} for u, row in enumerate({})}",
)
ANSWERS = Answers(
    lambda _: round_trips(instance_size),
    come_with_cost=True,
    input_habits=InputHabits(
        _at_hand,
        roles={
            "distances": r"\w*(dist\w*|graph|matrix|costs?|adj\w*|weights|table|tsp)|[dgcw]|mat",
            "points": r"\w*(points|coord\w*|locations)|cities|xy",
            **places(),
        },
        signatures=("distances, 0", "distances, n", "n, distances"),
        forms=lambda _: [each_of("distances", *_DICTS)],
        inputs=lambda _: ("{n}\\n{distances}",),
        families=_meant_families,
        takes_usual_form=indexes_a_table,
        solver_words="tsp|sales|held",
    ),
)

read_solution = solutions.number_reader("each city")
write_solution = solutions.write_numbers

POSITION = 29
KIND = "packing, routing and scheduling"
OTHER_NAMES = ("travelling salesman", "traveling salesman", "traveling salesperson", "Held-Karp")
CALL_DIRECTLY = True
LIMITS = f"{MOST_CITIES:,} cities, and distances up to {LONGEST_LEG:,}"
EXAMPLES = (
    "0 10 15 20\n10 0 35 25\n15 35 0 30\n20 25 30 0",
    "0 3 9 7 4\n8 0 2 6 9\n5 7 0 1 8\n6 9 4 0 2\n1 5 8 7 0",
)
COST_NAME = "length"
PARTIAL = "prefix"
FAMILIES = {
    "symmetric": _family("symmetric tables", is_symmetric=True),
    "asymmetric": _family("tables in which the way back may differ", is_symmetric=False),
    "points": Family(
        "points in the plane, all a whole distance apart",
        _arguments,
        range(2, 10),
        lambda random, size: Tsp(table_of(random.sample(POINTS, size))),
        required=[write(Tsp(table_of(Random(n).sample(POINTS, n)))) for n in (3, 4, 5)],
        holds=lambda tsp: len(tsp.distances) > 1 and bool(points_with(tsp.distances)),
    ),
}
SEARCHES = general_searches("dfs")
HEURISTICS = {
    "greedy": Lazy("twofold.backtrack.greedy.tsp:greedy", "a heuristic: nearest neighbour")
}
