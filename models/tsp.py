"""Travelling salesman: a round trip, with an arc from each city to each other."""

from dataclasses import replace
from itertools import product

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.tsp import Tsp
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.tours import round_trip

# The bound comes from the linear relaxation and its cuts. The presolve only delays them.
_PARAMETERS = {
    **CLAUSES_ONLY,
    "linearization_level": 2,
    "cut_level": 2,
    "root_lp_iterations": 10**5,
}


def model(tsp: Tsp) -> Model:
    cp, cities = CpModel(), len(tsp.distances)
    numbers = range(1, cities + 1)
    trip, used = round_trip(cp, cities, product(numbers, numbers))
    lengths = [tsp.distances[a - 1][b - 1] for a, b in used]
    cp.minimize(LinearExpr.weighted_sum(list(used.values()), lengths))
    return replace(trip, parameters=_PARAMETERS)
