"""The cow truck, by branch and bound over the sequence of orders.

The loaded legs are the same in any sequence, so only the empty legs matter. Each joins the end of
one order (or farm A) to the start of another (or farm A), and every end and every start is used
once. So put a price on each end and each start, such that no leg is shorter than its two prices
together: the prices of those not yet used are then at most the empty distance still to drive.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.udder import Schedule, Udder
from .strategies import branch_and_bound
from .strategies.tree import Tree

HOME = 0
# The prices ignore that the orders must form one tour. So with this many orders left, or fewer,
# the estimate is the exact distance, from a table that is filled on demand.
ENDGAME = 9


class Trip(NamedTuple):
    """A linked list of orders. With copied lists, a thousand orders would fill a gigabyte."""

    waiting: int  # Bit k stands for order k.
    farm: int
    driven: int  # This includes the way home once no order is waiting.
    last: int = 0  # The latest order served.
    before: "Trip | None" = None


def search(udder: Udder, request: Request) -> Events:
    return branch_and_bound.search(_priced_tree, udder, request)


def tree(udder: Udder) -> Tree[Trip]:
    def children(trip: Trip) -> list[Trip]:
        longer = []
        for number, (source, target) in enumerate(udder.orders, 1):
            if trip.waiting >> number & 1:
                waiting = trip.waiting ^ 1 << number
                driven = trip.driven + table[trip.farm][source] + table[source][target]
                if not waiting:
                    driven += table[target][HOME]
                longer.append(Trip(waiting, target, driven, number, trip))
        return longer

    table = udder.distances
    return Tree(
        root=Trip((2 << len(udder.orders)) - 2, HOME, 0),
        children=children,
        partial=_served,
        is_solution=lambda trip: not trip.waiting,
        cost=lambda trip: trip.driven,
        key=lambda trip: (trip.waiting, trip.farm),
        few_keys=True,
    )


def _served(trip: Trip) -> Schedule:
    backwards = []
    while trip.before is not None:
        backwards.append(trip.last)
        trip = trip.before
    return tuple(reversed(backwards))


def _priced_tree(udder: Udder) -> Tree[Trip]:
    leave, reach = _prices(udder)
    table = udder.distances
    shares = [reach[a] + table[a][b] + leave[b] for a, b in udder.orders]

    @cache
    def share_of(waiting: int) -> int:
        return sum(share for number, share in enumerate(shares, 1) if waiting >> number & 1)

    @cache
    def shortest(waiting: int, farm: int) -> int:
        ways = [
            table[farm][a] + table[a][b] + shortest(waiting ^ 1 << number, b)
            for number, (a, b) in enumerate(udder.orders, 1)
            if waiting >> number & 1
        ]
        return min(ways, default=table[farm][HOME])

    def estimate(trip: Trip) -> int:
        if trip.waiting.bit_count() <= ENDGAME:
            return shortest(trip.waiting, trip.farm) if trip.waiting else 0
        if trip.before is None:
            return leave[HOME] + share_of(trip.waiting) + reach[HOME]
        rest = share_of(trip.before.waiting) - shares[trip.last - 1]  # Siblings share that sum.
        return leave[trip.farm] + rest + reach[HOME]

    return replace(tree(udder), estimate=estimate)


def _prices(udder: Udder) -> tuple[dict[int, int], dict[int, int]]:
    """The prices of leaving and of reaching each farm empty, as high in total as they can be.

    This is the Hungarian method. Invariant: no leg is shorter than its prices, and the legs chosen
    so far are exactly that long.
    """
    ends = [HOME, *(target for _, target in udder.orders)]
    unmet = Counter([HOME, *(source for source, _ in udder.orders)])
    leave, reach = dict.fromkeys(ends, 0), dict.fromkeys(unmet, 0)
    legs: Counter[tuple[int, int]] = Counter()
    for end in ends:
        freed_from: dict[int, int | None] = {end: None}  # An end, and the start it would give up.
        fed_by: dict[int, int] = {}  # A start, and the end that would go to it.
        while True:
            slack, a, b = min(
                (udder.distances[a][b] - leave[a] - reach[b], a, b)
                for a in freed_from
                for b in reach
                if b not in fed_by
            )
            leave |= {farm: leave[farm] + slack for farm in freed_from}
            reach |= {farm: reach[farm] - slack for farm in fed_by}
            fed_by[b] = a
            if unmet[b]:
                break
            freed_from = {farm: b for farm in leave if legs[farm, b]} | freed_from
        unmet[b] -= 1
        while b is not None:
            a = fed_by[b]
            legs[a, b] += 1
            b = freed_from[a]
            if b is not None:
                legs[a, b] -= 1
    return leave, reach
