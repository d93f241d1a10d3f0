"""Combination sum: how often each candidate is used, in one linear equation."""

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.combination_sum import CombinationSum
from .cpsat.model import Model
from .cpsat.pieces.selections import selection


def model(puzzle: CombinationSum) -> Model:
    cp, target = CpModel(), puzzle.target
    usable = sorted({each for each in puzzle.candidates if each <= target})
    times = {each: cp.new_int_var(0, target // each, f"times[{each}]") for each in usable}
    cp.add(LinearExpr.weighted_sum(list(times.values()), usable) == target)
    return selection(cp, times)
