"""Finds sums that conflict even for fractional values, as too few hands for the work do.

Such a conflict is slow to find by leaving constraints out. One linear program finds it: loosen
every sum by the same amount, as little as will do. The sums that then hold that amount up conflict.
"""

from collections.abc import Iterable
from typing import Any

from ortools.linear_solver import pywraplp

from ...core.flat_model import INFINITE
from ..flat.sums import as_sum

_NOISE = 1e-9


def linear_core(proto: Any, constraints: Iterable[int], seconds: float) -> list[int] | None:
    """Some of these constraints, or None. It works in floats, so have CP-SAT confirm the result."""
    program = pywraplp.Solver.CreateSolver("GLOP")
    program.SetTimeLimit(max(1, int(1000 * seconds)))
    variables = [program.NumVar(v.domain[0], v.domain[-1], "") for v in proto.variables]
    slack, rows = program.NumVar(0, program.infinity(), ""), []
    for index in constraints:
        constraint = proto.constraints[index]
        stated = None if constraint.enforcement_literal else as_sum(constraint)
        if not (stated and stated.allowed):
            continue
        for sign, end in ((1, stated.allowed[0]), (-1, stated.allowed[-1])):
            if abs(end) < INFINITE:
                row = program.Constraint(sign * end, program.infinity())
                row.SetCoefficient(slack, 1)
                for variable, times in stated.coefficients.items():
                    row.SetCoefficient(variables[variable], sign * times)
                rows.append((index, row))
    program.Minimize(slack)
    if program.Solve() != program.OPTIMAL or slack.solution_value() < _NOISE:
        return None
    return list(dict.fromkeys(index for index, row in rows if abs(row.dual_value()) > _NOISE))
