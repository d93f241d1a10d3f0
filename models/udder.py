"""Udder: a path from farm A through every order and back, with an arc for each empty leg."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress, islice, product

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.udder import Udder
from .cpsat.model import Model
from .cpsat.parameters import LINEAR_PROGRAM
from .cpsat.pieces.paths import add_path, path_model_without_end

Leg = tuple[int, int]  # (from, to)

_MOST_CUTS = 100  # Each may name a quarter of all the arcs.


def model(udder: Udder) -> Model:
    cp, table = CpModel(), udder.distances
    # The start and the end count as orders from A to A.
    trips = [(0, 0), *udder.orders, (0, 0)]
    numbers, home = range(len(trips)), len(trips) - 1
    arcs = [(before, after, after) for before, after in product(numbers, numbers)]
    path = add_path(cp, arcs, 0, home, through=numbers)
    legs = [(trips[before][1], trips[after][0]) for before, after, _ in path.arcs]
    for farms in islice(_closed_sets(trips), _MOST_CUTS):  # Implied: some empty leg leaves the set.
        leads_out = (a in farms and b not in farms for a, b in legs)
        cp.add_bool_or(list(compress(path.used, leads_out)))
    loaded = sum(table[source][target] for source, target in udder.orders)
    cp.minimize(loaded + LinearExpr.weighted_sum(path.used, [table[a][b] for a, b in legs]))
    return path_model_without_end(cp, path, home, parameters={**LINEAR_PROGRAM, "cut_level": 1})


def _closed_sets(trips: Sequence[Leg]) -> Iterator[set[int]]:
    """Sets of farms that no order enters or leaves, with orders both inside and outside."""
    groups: list[set[int]] = []
    for trip in trips:
        joined = set(trip).union(*(group for group in groups if not group.isdisjoint(trip)))
        groups = [*(group for group in groups if group.isdisjoint(trip)), joined]
    for size in range(1, len(groups) // 2 + 1):
        yield from (set(chain(*some)) for some in combinations(groups, size))
