"""The knapsack, by branch and bound: take each item or leave it, the most value per weight first.

The cost of a state is the value that it has left behind. Its estimate is Dantzig's bound: fill the
room in that order, and take a fraction of the first item that does not fit. Two states with the
same items to come and the same room have the same future, so only the better one is searched.
"""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import inf, lcm
from typing import NamedTuple

from ..core.problem import Partial
from ..core.solver import Events, Request
from ..problems.knapsack import Knapsack
from .strategies import branch_and_bound
from .strategies.chain import Chain, items_of
from .strategies.tree import Tree


class Load(NamedTuple):
    decided: int  # How many items.
    room: int
    lost: int = 0
    packed: Chain | None = None
    given: frozenset[int] = frozenset()  # The items that must be packed.


def search(bag: Knapsack, request: Request) -> Events:
    return branch_and_bound.search(tree, bag, request)


def tree(bag: Knapsack) -> Tree[Load]:
    scale = lcm(*(each.denominator for each in (bag.capacity, *bag.values, *bag.weights)))
    items = [(int(v * scale), int(w * scale)) for v, w in zip(bag.values, bag.weights, strict=True)]
    yields = [Fraction(value, weight) if weight else inf for value, weight in items]
    numbers = sorted(range(1, len(items) + 1), key=lambda number: -yields[number - 1])
    values, weights = ([items[number - 1][side] for number in numbers] for side in (0, 1))
    value_before, weight_before = ([0, *accumulate(side)] for side in (values, weights))

    def children(load: Load) -> Iterator[Load]:
        at, room, lost, packed, given = load
        for number in numbers[at : at + 1]:
            rest = given - {number}
            if weights[at] + sum(items[each - 1][1] for each in rest) <= room:
                yield Load(at + 1, room - weights[at], lost, Chain(number, packed), rest)
            if number not in given:
                yield Load(at + 1, room, lost + values[at], packed, given)

    def start(given: Partial) -> Load | None:
        return root._replace(given=frozenset(given)) if set(given) <= set(numbers) else None

    def estimate(load: Load) -> int:
        limit = weight_before[load.decided] + load.room
        cut = bisect_right(weight_before, limit) - 1  # The first item that does not fit.
        if cut == len(numbers):
            return 0
        fraction = values[cut] * (limit - weight_before[cut]) // weights[cut]
        return value_before[-1] - value_before[cut] - fraction

    def label(load: Load) -> str:
        number = numbers[load.decided - 1] if load.decided else None
        is_taken = load.packed and load.packed.last == number
        return f"{'take' if is_taken else 'leave'} {number}" if number else ""

    root = Load(0, int(bag.capacity * scale))
    return Tree(
        root=root,
        children=children,
        partial=lambda load: tuple(sorted(items_of(load.packed))),
        is_solution=lambda load: load.decided == len(numbers),
        cost=lambda load: load.lost,
        as_bound=lambda lost: (lost - value_before[-1]) // scale,
        estimate=estimate,
        key=lambda load: load[:2],
        few_keys=True,
        ordered=False,
        start=start,
        label=label,
    )
