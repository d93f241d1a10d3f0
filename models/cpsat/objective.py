"""A model's objective as a whole expression to minimise, so that optima can be compared exactly."""

from dataclasses import dataclass
from fractions import Fraction
from math import isclose, isfinite, lcm

from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from ...problems.core.errors import InputError

_FINEST = 10**6  # The largest denominator that a fractional coefficient may have.


@dataclass(frozen=True)
class Objective:
    expression: LinearExpr  # Its value is called a score.
    unit: Fraction
    offset: Fraction

    def cost(self, score: int) -> float:
        """The objective as it was written, negated if it was maximised. An int where it can be."""
        cost = (score + self.offset) * self.unit
        return int(cost) if cost.denominator == 1 else float(cost)


def take_objective(cp: CpModel) -> Objective | None:
    """Remove the objective from `cp`, and return it."""
    proto = cp.proto
    if proto.has_floating_point_objective():
        written = proto.floating_point_objective
        sign = -1 if written.maximize else 1
        fractions = [sign * _fraction(coefficient) for coefficient in written.coeffs]
        scale = lcm(*(fraction.denominator for fraction in fractions))
        coefficients = [int(fraction * scale) for fraction in fractions]
        if any(abs(coefficient) >= 2**62 for coefficient in coefficients):
            raise InputError("the objective's coefficients are too large; scale and round them")
        unit, offset = Fraction(1, scale), sign * scale * _fraction(written.offset)
    elif proto.has_objective():
        written = proto.objective
        coefficients = list(written.coeffs)
        unit, offset = Fraction(abs(written.scaling_factor) or 1), Fraction(written.offset)
    else:
        return None
    variables = [cp.get_int_var_from_proto_index(index) for index in written.vars]
    expression = LinearExpr.weighted_sum(variables, coefficients)
    if proto.has_objective() and (allowed := list(proto.objective.domain)):
        cp.add_linear_expression_in_domain(expression, Domain.from_flat_intervals(allowed))
    cp.clear_objective()
    return Objective(expression, unit, offset)


def _fraction(number: float) -> Fraction:
    """CP-SAT would round a fractional objective, and call optimal what is only nearly so."""
    if isfinite(number):
        fraction = Fraction(number).limit_denominator(_FINEST)
        if isclose(fraction, number, rel_tol=1e-15):
            return fraction
    raise InputError(
        f"the objective holds {number!r}, so its optimum cannot be proved exactly; "
        "scale the coefficients and round them to whole numbers"
    )
