"""Adds to a model the opposite of one constraint, to draw the solutions that break it."""

from collections.abc import Callable
from typing import Any

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from ...core.flat_model import INFINITE
from ..flat.sums import as_sum


def add_opposite(
    cp: CpModel, constraint: Any, variable: Callable[[int], IntVar | int], barely: bool = False
) -> bool:
    """Returns False, and adds nothing, for a kind that is no sum.

    `constraint` is a protobuf message, and `variable` gives what its indices stand for in `cp`.
    With `barely` the sum must miss by one, which is how most mistakes show.
    """
    if (stated := as_sum(constraint)) is None:
        return False
    coefficients, allowed = stated
    total = LinearExpr.weighted_sum([*map(variable, coefficients)], [*coefficients.values()])
    broken = Domain.from_flat_intervals(allowed).complement()
    if barely:
        beside = [end + step for end in allowed if abs(end) < INFINITE for step in (-1, 1)]
        broken = broken.intersection_with(Domain.from_values(beside))
    cp.add_linear_expression_in_domain(total, broken)
    for literal in constraint.enforcement_literal:
        cp.add(variable(max(literal, ~literal)) == int(literal >= 0))
    return True
