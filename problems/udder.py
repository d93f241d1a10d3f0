"""Carry cows between farms, one at a time, by the shortest round trip.

A truck that holds one cow starts at farm A, carries out every order and returns to A. Each leg
costs its entry in the table, even where a detour would be shorter.

Instance: a symmetric table of whole distances with 0 on its diagonal, a row to a line, for farms A,
B and so on. Then an order to a line: `B F` is from B to F. A table saved from a spreadsheet may
keep its labels. The first farm is then home, and orders may use the labels.
Solution: the orders' numbers in the sequence served, as in `2 1 3`; `-` when there are none. Its
cost is the distance driven.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from random import Random
from string import ascii_uppercase as FARMS

from ..core import text, tokens
from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Picture
from ..core.problem import Family, Partial
from .answers import lists
from .formats import solutions
from .formats.udder import LONGEST_LEG, MOST_ORDERS, read_table_and_orders


@dataclass(frozen=True)
class Udder:
    distances: tuple[tuple[int, ...], ...]
    orders: tuple[tuple[int, int], ...]  # (from, to); farm A is 0.


Schedule = tuple[int, ...]  # Order numbers from 1, as served. Partial: prefix.

CLASSIC_FARMS = 7


def read(source: str) -> Udder:
    return Udder(*read_table_and_orders(source))


def write(udder: Udder) -> str:
    table = [text.write_numbers(row) for row in udder.distances]
    return "\n".join(table + [f"{FARMS[start]} {FARMS[end]}" for start, end in udder.orders])


def rules(udder: Udder, schedule: Schedule) -> str | None:
    numbers, served = range(1, len(udder.orders) + 1), Counter(schedule)
    for number, times in served.items():
        if number not in numbers:
            return f"there is no order {number}"
        if times > 1:
            return f"order {number} is served {times} times"
    return next((f"order {number} is not served" for number in numbers if not served[number]), None)


def cost(udder: Udder, schedule: Schedule) -> int:
    stops = [0, *(farm for number in schedule for farm in udder.orders[number - 1]), 0]
    return sum(udder.distances[here][there] for here, there in pairwise(stops))


def draw(udder: Udder, schedule: Partial) -> Picture:
    """The driver's log: each leg with its length and the distance so far."""
    legs: list[tuple[str, int, int]] = []
    waiting, here = dict(enumerate(udder.orders, 1)), 0
    for number in schedule:
        if 1 <= number <= len(udder.orders):
            start, end = udder.orders[number - 1]
            legs += [("empty", here, start)] * (here != start) + [(f"order {number}", start, end)]
            waiting.pop(number, None)
            here = end
    if here and not waiting:
        legs.append(("home", here, 0))
    lines, total = [], 0
    for load, start, end in legs:
        total += (length := udder.distances[start][end])
        lines.append(f"{FARMS[start]} → {FARMS[end]}  {load:<9}{length:>+4}{total:>5}")
    for number, (start, end) in waiting.items():
        lines.append(f"{FARMS[start]} → {FARMS[end]}  {f'order {number}':<9}  waiting")
    return Picture(lines=tuple(lines) or ("no orders: the truck stays at A",))


def instance_size(udder: Udder) -> int:
    return len(udder.orders)


def shrink(udder: Udder) -> Iterator[Udder]:
    orders, table = udder.orders, udder.distances
    if (half := len(orders) // 2) > 1:
        yield replace(udder, orders=orders[:half])
        yield replace(udder, orders=orders[half:])
    for at in range(len(orders)):
        yield replace(udder, orders=orders[:at] + orders[at + 1 :])
    # Plain distances wherever they do not matter, so that those that do stand out.
    pairs = [(a, b) for a, b in combinations(range(len(table)), 2) if table[a][b] > 1]
    by_farm = [[pair for pair in pairs if farm in pair] for farm in range(len(table))]
    for group in filter(None, [pairs, *by_farm]):
        yield _with_distances(udder, dict.fromkeys(group, 1))
    for a, b in pairs:
        for shorter in sorted({1, table[a][b] // 2, table[a][b] - 1}):
            yield _with_distances(udder, {(a, b): shorter})


def _with_distances(udder: Udder, changed: Mapping[tuple[int, int], int]) -> Udder:
    old = udder.distances
    return replace(udder, distances=_table(len(old), lambda a, b: changed.get((a, b), old[a][b])))


def _table(farms: int, distance: Callable[[int, int], int]) -> tuple[tuple[int, ...], ...]:
    upper = {pair: distance(*pair) for pair in combinations(range(farms), 2)}
    places = range(farms)
    return tuple(tuple(upper.get((min(a, b), max(a, b)), 0) for b in places) for a in places)


def _random_table(random: Random) -> tuple[tuple[int, ...], ...]:
    longest = random.choice([3, 9, 30, 99])  # Short legs give ties; long ones give detours.
    return _table(CLASSIC_FARMS, lambda _a, _b: random.randint(1, longest))


def random_udder(random: Random, orders: int) -> Udder:
    farms = range(CLASSIC_FARMS)
    pairs = [(start, end) for start in farms for end in farms if start != end]
    return Udder(_random_table(random), tuple(random.choices(pairs, k=orders)))


def planted(random: Random, orders: int) -> tuple[Udder, Schedule]:
    """Orders that join into a round trip. The truck never drives empty, so none is shorter."""
    stops = [0, *random.choices(range(1, CLASSIC_FARMS), k=max(0, orders - 1)), 0]
    schedule = random.sample(range(1, orders + 1), orders)
    legs = dict(zip(schedule, pairwise(stops), strict=False))
    return Udder(_random_table(random), tuple(legs[n] for n in sorted(legs))), tuple(schedule)


_VALLEY = """\
0 3 5 9 8 6 4
3 0 4 7 9 8 6
5 4 0 3 6 7 8
9 7 3 0 4 8 9
8 9 6 4 0 3 7
6 8 7 8 3 0 2
4 6 8 9 7 2 0"""


def _on(table: str, *orders: str) -> Sequence[str]:
    return ["\n".join([table, *(" ".join(order) for order in line.split())]) for line in orders]


def _scaled(factor: int) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0]) * factor), _VALLEY)


SEVEN_FARMS = Family[Udder, Schedule](
    summary="seven farms",
    arguments=lambda udder: {
        "distances": [list(row) for row in udder.distances],
        "orders": list(udder.orders),
    },
    sizes=range(13),
    random=random_udder,
    required=_on(
        _VALLEY, "", "AB", "BA", "CF", "CA AC", "DE BC", "BC BC", "FG DE BC", "GB EC AD CF"
    ),
    chosen=[
        *_on(_VALLEY, "AA", "DD", "CC FG CC", "BE EB BE"),  # Orders that go nowhere, or repeat.
        *_on(_VALLEY, "AD"),  # A detour would be shorter than the table's entry.
        *_on(_VALLEY, "GF BA", "AF CE"),  # The way home decides the sequence, or the way out.
        *_on(_VALLEY, "BF CB"),  # The nearest cow first is not best.
        *_on(_VALLEY, "EA CB", "FG CG"),  # A memo needs both the place and the orders served.
        *_on(_VALLEY.replace("3", "0"), "AB", "BC DE FA"),  # Farms that are no distance apart.
        *_on(_scaled(10_000), "GB EC AD CF"),  # Past 16 bits, and past a "large" first bound.
    ],
    holds=lambda udder: len(udder.distances) == CLASSIC_FARMS,
    planted=planted,
)

ANSWERS = Answers(
    lambda _: [
        *lists.indices(lambda udder: len(udder.orders)),
        lists.themselves("orders", lambda udder: udder.orders, tokens.pairs),
    ]
)

read_solution = solutions.number_reader("each order's number")
write_solution = solutions.write_numbers

POSITION = 8
KIND = "packing, routing and scheduling"
OTHER_NAMES = ("udder travel", "stacker crane")
CALL_DIRECTLY = True
LIMITS = f"{len(FARMS)} farms, {MOST_ORDERS:,} orders and distances up to {LONGEST_LEG:,}"
EXAMPLES = ("0 2 5\n2 0 4\n5 4 0\nC B\nA B", *_on(_VALLEY, "FG DE BC", "GB EC AD CF BE"))
COST_NAME = "distance"
PARTIAL = "prefix"
FAMILIES = {"seven-farms": SEVEN_FARMS}
SEARCHES = general_searches("constraint", "dfs")
