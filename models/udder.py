"""Udder: a path from farm A through every order and back, with an arc for each empty leg."""

from itertools import product

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.udder import Udder
from .cpsat.model import Model
from .cpsat.parameters import LINEAR_PROGRAM
from .cpsat.pieces.paths import add_path


def model(udder: Udder) -> Model:
    cp, table = CpModel(), udder.distances
    # Setting out and coming home are orders too, from A to A.
    trips = [(0, 0), *udder.orders, (0, 0)]
    numbers, home = range(len(trips)), len(trips) - 1
    arcs = [(before, after, after) for before, after in product(numbers, numbers)]
    path = add_path(cp, arcs, 0, home, through=numbers)
    empty = [table[trips[before][1]][trips[after][0]] for before, after, _ in path.arcs]
    loaded = sum(table[source][target] for source, target in udder.orders)
    cp.minimize(loaded + LinearExpr.weighted_sum(path.used, empty))
    return Model(
        cp,
        path.used,
        read=lambda values: path.read(values)[:-1],
        determined=True,
        given=lambda cp, prefix: cp.add(False) if home in prefix else path.given(cp, prefix),
        order=path.order,
        parameters=LINEAR_PROGRAM,
    )
