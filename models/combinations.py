"""Combinations: a Boolean for each number, of which k are true."""

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.combinations import Combinations
from .cpsat.model import Model
from .cpsat.pieces.selections import selection


def model(choice: Combinations) -> Model:
    cp = CpModel()
    chosen = {number: cp.new_bool_var(f"chosen[{number}]") for number in range(1, choice.n + 1)}
    cp.add(LinearExpr.sum(list(chosen.values())) == choice.k)
    return selection(cp, chosen)
