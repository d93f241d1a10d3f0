"""The travelling salesman, by branch and bound: city by city, the lowest 1-tree bound first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import ceil
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ..core.problem import Partial
from ..core.solver import Events, Improved, Request
from ..problems.tsp import Tsp
from .strategies import branch_and_bound
from .strategies.tree import Tree

FEW_CITIES = 7  # Up to here, a search with no bound is as quick, and needs no compiling.
MANY_CITIES = 40  # From here, the work before the search takes a while.
ROUNDS_AT_THE_ROOT, ROUNDS = 2000, 40
WORK = 3_000_000  # Pairs of cities that the first bound, or the first trip, may look at in turn.


class Trip(NamedTuple):
    cities: tuple[int, ...]  # From 1.
    length: int  # This includes the way home once no city is left.
    at_least: int = 0  # For the rest.
    tolls: Any = None


def search(tsp: Tsp, request: Request) -> Events:
    is_small = len(tsp.distances) <= FEW_CITIES
    if len(tsp.distances) >= MANY_CITIES and request.ask != "one" and not request.given:
        # A run that is cut short while it looks for a better trip has this one to show.
        yield Improved(_good_trip(np.array(tsp.distances, float), (1,), Random(0), 0).cities)
    build = tree if is_small else partial(_bounded, request)
    return (yield from branch_and_bound.search(build, tsp, request))


def tree(tsp: Tsp) -> Tree[Trip]:
    table, size = tsp.distances, len(tsp.distances)

    def children(trip: Trip) -> Iterator[Trip]:
        for city in sorted(set(range(1, size + 1)).difference(trip.cities)):
            home = table[city - 1][0] if len(trip.cities) == size - 1 else 0
            length = trip.length + table[trip.cities[-1] - 1][city - 1] + home
            yield Trip((*trip.cities, city), length)

    return Tree(
        root=Trip((1,), 0),
        children=children,
        partial=lambda trip: trip.cities,
        is_solution=lambda trip: len(trip.cities) == size,
        cost=lambda trip: trip.length,
        key=lambda trip: (sum(1 << city for city in trip.cities), trip.cities[-1]),
        few_keys=True,
    )


def _bounded(request: Request, tsp: Tsp) -> Tree[Trip]:
    from .kernels.tsp import one_tree

    plain, table, size = tree(tsp), np.array(tsp.distances, float), len(tsp.distances)
    start = tuple(request.given) or (1,)
    if start[0] != 1 or len(set(start) & set(range(1, size + 1))) < len(start):
        return replace(plain, root=None)
    is_symmetric, scratch = bool((table == table.T).all()), one_tree.scratch_for(size)
    good = _good_trip(table, start, Random(request.seed), 0 if request.ask == "one" else WORK)
    shortest = good.length

    def with_bound(trip: Trip, tolls: Any, rounds: int) -> Trip:
        is_left = np.ones(size, bool)
        is_left[np.array(trip.cities) - 1] = False
        if not is_left.any():
            return trip
        here, tolls, enough = trip.cities[-1] - 1, tolls.copy(), float(shortest - trip.length)
        rest = one_tree.bound(
            table, is_symmetric, here, is_left.nonzero()[0], tolls, enough, rounds, *scratch
        )
        margin = 1e-9 * (shortest + np.abs(tolls).sum())  # For the rounding of floats.
        return trip._replace(at_least=max(0, ceil(rest - margin)), tolls=tolls)

    def children(trip: Trip) -> Iterator[Trip]:
        nonlocal shortest
        for child in plain.children(trip):
            if plain.is_solution(child):
                shortest = min(shortest, child.length)
            yield with_bound(child, trip.tolls, ROUNDS)

    first = good if len(start) == size else Trip(start, _length(table, start))
    rounds = min(ROUNDS_AT_THE_ROOT, 100 * WORK // size**2)
    root = with_bound(first, np.zeros((2, size)), rounds)
    return replace(
        plain,
        root=root,
        start=lambda _: root,
        children=children,
        estimate=lambda trip: trip.at_least,
        known=good,
    )


def _good_trip(table: Any, start: Partial, random: Random, work: int) -> Trip:
    """Iterated local search: swap two stretches at random, shorten, and keep it unless longer."""
    from .kernels.tsp.local_search import shorten

    size, fixed = len(table), len(start)
    others = sorted(set(range(1, size + 1)).difference(start))
    best = np.array([*start, *others, 1], np.int64) - 1
    shorten(table, best, fixed)
    for _ in range(min(20 * size, 3 * work // size**2) if len(others) > 3 else 0):
        a, b, c, d = sorted(random.sample(range(fixed, size + 1), 4))
        trip = np.concatenate([best[:a], best[c:d], best[b:c], best[a:b], best[d:]])
        shorten(table, trip, fixed)
        if table[trip[:-1], trip[1:]].sum() <= table[best[:-1], best[1:]].sum():
            best = trip
    cities = (best + 1).tolist()
    return Trip(tuple(cities[:-1]), _length(table, cities))


def _length(table: Any, cities: Partial) -> int:
    return sum(int(table[a - 1, b - 1]) for a, b in pairwise(cities))
