"""A model's objective as a whole expression to minimise, so that optima can be compared exactly.

CP-SAT would round fractional coefficients itself, and call optimal what is only nearly so. Here
they are scaled to whole numbers. Where no scale does that, as for Euclidean distances, the leading
digits are minimised first and the remaining digits after them, until what is left is smaller than
the rounding of a sum of floats.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import floor, gcd, isclose, isfinite, lcm

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr, LinearExprT

from ...core.costs import ROUNDING, as_number
from ...core.errors import InputError
from ..cpsat.expressions import extremes

_FINEST = 10**6  # The largest denominator that a coefficient such as 1 / 3 is taken to have.
_BITS_AT_ONCE = 29  # Of each coefficient, in one solve. Two solves then cover a float.
_SCORE_BITS = 58  # CP-SAT refuses a sum that could overflow 64 bits.

Terms = Sequence[tuple[IntVar, Fraction]]
ValueOf = Callable[[LinearExprT], int]  # Gives the value of an expression in one solution.


@dataclass(frozen=True)
class Objective:
    """The cost, negated if it is maximised, is `unit * expression + offset + remainder`."""

    expression: LinearExpr  # Its value is called a score.
    unit: Fraction
    offset: Fraction
    remainder: Terms = ()  # What rounding the coefficients left out of the score.
    floats: Terms = ()  # The terms as they were written, if that was in floats.

    @cached_property
    def _remainder_range(self) -> tuple[Fraction, Fraction]:
        ends = [[weight * end for end in extremes(each)] for each, weight in self.remainder]
        return sum(map(min, ends), Fraction()), sum(map(max, ends), Fraction())

    def cost(self, score: int) -> float:
        """The least cost that a solution with this score can have."""
        return _number(score * self.unit + self.offset + self._remainder_range[0])

    def cost_at(self, value: ValueOf) -> float:
        score = value(self.expression)
        return _number(score * self.unit + self.offset + _sum(self.remainder, value))

    def tolerance(self, value: ValueOf) -> float:
        """How far from this solution's cost a sum of the same floats may be."""
        sizes = [abs(weight * times) for each, weight in self.floats if (times := value(each))]
        rounding = ROUNDING * float(sum(sizes) + abs(self.offset)) * max(1, len(sizes) / 64)
        if self.remainder:
            return rounding
        return min(rounding, float(self.unit) / 4) if self.floats else 0

    def keep_near(self, cp: CpModel, value: ValueOf, tolerance: float) -> "Objective | None":
        """Given a solution with the least score, drop those that surely cost `tolerance` more.

        Returns the finer objective to minimise next, or None if what is kept is close enough.
        """
        least, (low, high) = value(self.expression), self._remainder_range
        room = floor((_sum(self.remainder, value) - low + Fraction(tolerance)) / self.unit)
        room = min(room, extremes(self.expression)[1] - least)
        if high - low <= tolerance / 4:
            cp.add_linear_constraint(self.expression, least, least + room)
            return None
        excess = cp.new_int_var(0, room, "")
        cp.add(self.expression == least + excess)
        finer = [(excess, self.unit), *self.remainder]
        return _rounded(finer, self.offset + least * self.unit, self.floats)


def take_objective(cp: CpModel) -> Objective | None:
    """Remove the objective from `cp`, and return it."""
    proto = cp.proto
    if proto.has_floating_point_objective():
        objective = _from_floats(cp)
    elif proto.has_objective():
        written = proto.objective
        variables = [cp.get_int_var_from_proto_index(index) for index in written.vars]
        expression = LinearExpr.weighted_sum(variables, list(written.coeffs))
        if allowed := list(written.domain):
            cp.add_linear_expression_in_domain(expression, Domain.from_flat_intervals(allowed))
        unit = Fraction(abs(written.scaling_factor) or 1)
        objective = Objective(expression, unit, Fraction(written.offset) * unit)
    else:
        return None
    cp.clear_objective()
    return objective


def _from_floats(cp: CpModel) -> Objective:
    written = cp.proto.floating_point_objective
    if not all(map(isfinite, (written.offset, *written.coeffs))):
        raise InputError("the objective holds a number that is not finite")
    sign = -1 if written.maximize else 1
    variables = [cp.get_int_var_from_proto_index(index) for index in written.vars]
    numbers = [sign * coefficient for coefficient in written.coeffs]
    floats = list(zip(variables, map(Fraction, numbers), strict=True))
    offset = sign * (_meant(written.offset) or Fraction(written.offset))
    meant = [fraction for fraction in map(_meant, numbers) if fraction is not None]
    if len(meant) == len(numbers):
        denominator = lcm(*(each.denominator for each in meant))
        unit = Fraction(gcd(*(each.numerator for each in meant)) or 1, denominator)
        whole = [int(each / unit) for each in meant]
        reach = sum(abs(c) * _reach(each) for each, c in zip(variables, whole, strict=True))
        if reach < 2**_SCORE_BITS:
            return Objective(LinearExpr.weighted_sum(variables, whole), unit, offset, (), floats)
    return _rounded(floats, offset, floats)


def _meant(number: float) -> Fraction | None:
    """The short decimal or simple fraction that a float stands for, if there is one."""
    if number.is_integer() and abs(number) < 2**53:
        return Fraction(number)
    if float(short := f"{number:.12g}") == number:
        return Fraction(short)
    fraction = Fraction(number).limit_denominator(_FINEST)
    is_simple = abs(fraction.numerator) * fraction.denominator < 10**13  # Others fit by chance.
    return fraction if is_simple and isclose(fraction, number, rel_tol=1e-15) else None


def _rounded(terms: Terms, offset: Fraction, floats: Terms) -> Objective:
    """An objective whose score holds the leading bits of each coefficient."""
    variables = [variable for variable, _ in terms]
    bits = max(2, min(_BITS_AT_ONCE, _SCORE_BITS - sum(map(_reach, variables)).bit_length()))
    largest = max(abs(weight) for _, weight in terms)
    exponent = largest.numerator.bit_length() - largest.denominator.bit_length() + 1
    unit = Fraction(2) ** (exponent - bits)
    whole = [round(weight / unit) for _, weight in terms]
    left = [(each, weight - c * unit) for (each, weight), c in zip(terms, whole, strict=True)]
    return Objective(LinearExpr.weighted_sum(variables, whole), unit, offset, left, floats)


def _reach(variable: IntVar) -> int:
    return max(1, *map(abs, extremes(variable)))


def _sum(terms: Terms, value: ValueOf) -> Fraction:
    return sum((weight * times for each, weight in terms if (times := value(each))), Fraction())


def _number(cost: Fraction) -> float:
    return int(cost) if cost.denominator == 1 else as_number(cost)
