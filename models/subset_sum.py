"""Subset sum: how often each different number is chosen, in one linear equation."""

from collections import Counter

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.subset_sum import SubsetSum
from .cpsat.model import Model
from .cpsat.pieces.selections import selection


def model(puzzle: SubsetSum) -> Model:
    cp, available = CpModel(), Counter(puzzle.numbers)
    times = {x: cp.new_int_var(0, most, f"times[{x}]") for x, most in available.items()}
    cp.add(LinearExpr.weighted_sum(list(times.values()), list(times)) == puzzle.target)
    return selection(cp, times)
