"""Subsets: how often each different item is chosen. Nothing else constrains that."""

from collections import Counter

from ortools.sat.python.cp_model import CpModel

from ..problems.subsets import Subsets
from .cpsat.model import Model
from .cpsat.pieces.selections import selection


def model(listed: Subsets) -> Model:
    cp, available = CpModel(), Counter(listed.numbers)
    return selection(
        cp, {x: cp.new_int_var(0, most, f"times[{x}]") for x, most in available.items()}
    )
