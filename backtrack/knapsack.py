"""The knapsack, by branch and bound: take each item or leave it, the most value per weight first.

The cost of a state is the value that it has left behind. Its estimate is Dantzig's bound: fill the
room in that order, and take a fraction of the first item that does not fit. Two states with the
same items to come and the same room have the same future, so only the better one is searched.
"""

from bisect import bisect_right
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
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


def search(bag: Knapsack, request: Request) -> Events:
    return branch_and_bound.search(partial(tree, given=request.given), bag, request)


def tree(bag: Knapsack, given: Partial = ()) -> Tree[Load]:
    """The `given` items are packed at the root."""
    scale = lcm(*(each.denominator for each in (bag.capacity, *bag.values, *bag.weights)))
    worth, weighs = (
        {n: int(x * scale) for n, x in enumerate(side, 1)} for side in (bag.values, bag.weights)
    )
    numbers = sorted(
        worth.keys() - set(given),
        key=lambda n: (-Fraction(worth[n], weighs[n]) if weighs[n] else -inf, n),
    )
    values, weights = ([side[number] for number in numbers] for side in (worth, weighs))
    value_before, weight_before = ([0, *accumulate(side)] for side in (values, weights))

    def children(load: Load) -> Iterator[Load]:
        at, room, lost, packed = load
        if at < len(numbers):
            if weights[at] <= room:
                yield Load(at + 1, room - weights[at], lost, Chain(numbers[at], packed))
            yield Load(at + 1, room, lost + values[at], packed)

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

    room = int(bag.capacity * scale) - sum(weighs.get(number, 0) for number in set(given))
    root = Load(0, room) if room >= 0 and worth.keys() >= set(given) else None
    total = sum(worth.values())
    return Tree(
        root=root,
        children=children,
        partial=lambda load: tuple(sorted({*given, *items_of(load.packed)})),
        is_solution=lambda load: load.decided == len(numbers),
        cost=lambda load: load.lost,
        as_bound=lambda lost: (lost - total) // scale,
        estimate=estimate,
        key=lambda load: load[:2],
        few_keys=True,
        ordered=False,
        start=lambda _: root,
        label=label,
    )
