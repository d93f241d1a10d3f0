"""Held and Karp's lower bound on the rest of a trip: from one city, through some others, to city 0.

The rest is a spanning tree of those others, with a step in and a step out. So the cheapest such
tree is a bound. A trip leaves and enters each city once, so a toll for either changes every trip
alike. It does change the tree, and the tolls are raised where the tree passes too often.
"""

import numpy as np
from numpy.typing import NDArray

from ..jit import no_alloc_kernel, subroutine

Floats, Ints = NDArray[np.float64], NDArray[np.int64]
LEAVING, ENTERING = 0, 1  # The rows of `tolls`, and of the scratch arrays.
_NEAREST, _KEPT = 2, 3  # Further rows of `floats`; the tolls kept take two.


def scratch_for(cities: int) -> tuple[Floats, Ints]:
    return np.zeros((5, cities)), np.zeros((2, cities), np.int64)


@subroutine
def _cheapest_tree(
    table: Floats, here: int, cities: Ints, tolls: Floats, floats: Floats, ints: Ints
) -> float:
    """Its length without the tolls. `floats` gets how much too often it passes each city."""
    waiting, link, nearest = ints[0], ints[1], floats[_NEAREST]
    total, first, last = 0.0, cities[0], cities[0]
    for place, city in enumerate(cities):
        waiting[place], nearest[city] = city, np.inf
        floats[LEAVING, city] = floats[ENTERING, city] = -1
        total -= tolls[LEAVING, city] + tolls[ENTERING, city]
        if table[here, city] + tolls[ENTERING, city] < table[here, first] + tolls[ENTERING, first]:
            first = city
        if table[city, 0] + tolls[LEAVING, city] < table[last, 0] + tolls[LEAVING, last]:
            last = city
    total += table[here, first] + tolls[ENTERING, first] + table[last, 0] + tolls[LEAVING, last]
    floats[ENTERING, first] += 1
    floats[LEAVING, last] += 1
    newest = waiting[len(cities) - 1]
    for left in range(len(cities) - 1, 0, -1):  # Prim's method, with each edge the cheaper way.
        best = 0
        for place in range(left):
            city = waiting[place]
            there = table[newest, city] + tolls[LEAVING, newest] + tolls[ENTERING, city]
            back = table[city, newest] + tolls[LEAVING, city] + tolls[ENTERING, newest]
            if min(there, back) < nearest[city]:
                nearest[city], link[city] = min(there, back), newest if there <= back else ~newest
            if nearest[city] < nearest[waiting[best]]:
                best = place
        newest, waiting[best] = waiting[best], waiting[left - 1]
        tail, head = (link[newest], newest) if link[newest] >= 0 else (newest, ~link[newest])
        total += nearest[newest]
        floats[LEAVING, tail] += 1
        floats[ENTERING, head] += 1
    return total


@no_alloc_kernel
def bound(
    table: Floats,
    is_symmetric: bool,
    here: int,
    cities: Ints,
    tolls: Floats,
    enough: float,
    rounds: int,
    floats: Floats,
    ints: Ints,
) -> float:
    """The best bound in so many rounds, or the first above `enough`. `tolls` gets its tolls."""
    best, step, shrink = -np.inf, 2.0, 0.02 ** (1 / rounds)
    for _ in range(rounds):
        length = _cheapest_tree(table, here, cities, tolls, floats, ints)
        squares = 0.0
        for city in cities:
            if is_symmetric:  # Then an edge has no direction, so both tolls stay equal.
                excess = floats[LEAVING, city] + floats[ENTERING, city]
                floats[LEAVING, city] = floats[ENTERING, city] = excess
            squares += floats[LEAVING, city] ** 2 + floats[ENTERING, city] ** 2
            if length > best:
                floats[_KEPT, city], floats[_KEPT + 1, city] = tolls[0, city], tolls[1, city]
        best = max(best, length)
        if best > enough or squares == 0:
            break
        size = step * (enough + 1 - length) / squares
        for city in cities:
            tolls[LEAVING, city] += size * floats[LEAVING, city]
            tolls[ENTERING, city] += size * floats[ENTERING, city]
        step *= shrink
    for city in cities:
        tolls[0, city], tolls[1, city] = floats[_KEPT, city], floats[_KEPT + 1, city]
    return best
