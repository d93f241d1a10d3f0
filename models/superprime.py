"""Superprimes: a variable for each digit, and a constraint for each divisor that is found."""

from math import isqrt

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from .cpsat.model import Model, Values
from .cpsat.parameters import CLAUSES_ONLY


def model(length: int) -> Model:
    cp = CpModel()
    # The first digit is a prefix too, and neither 0 nor 1 is prime.
    digits = [cp.new_int_var(0 if place else 2, 9, f"digit[{place}]") for place in range(length)]

    def refine(cp: CpModel, candidate: Values) -> None:
        prefix = 0
        for size, digit in enumerate(candidate, 1):
            prefix = 10 * prefix + digit
            divisor = next((d for d in range(2, isqrt(prefix) + 1) if prefix % d == 0), None)
            if divisor:
                _add_no_proper_multiple(cp, digits[:size], divisor)
                return

    cp.add_decision_strategy(digits, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
    parameters = {**CLAUSES_ONLY, "search_branching": "FIXED_SEARCH"}
    return Model(cp, digits, determined=True, refine=refine, parameters=parameters)


def _add_no_proper_multiple(cp: CpModel, digits: list[IntVar], divisor: int) -> None:
    """The number with these digits is not divisible by `divisor`, unless it is `divisor`."""
    if len(digits) == 1:
        for multiple in range(2 * divisor, 10, divisor):
            cp.add(digits[0] != multiple)
        return
    # A divisor up to the square root has fewer digits than the number, so it is not the number.
    weights = [pow(10, power, divisor) for power in reversed(range(len(digits)))]
    quotient = cp.new_int_var(0, 9 * len(digits), "")
    remainder = LinearExpr.weighted_sum(digits, weights) - divisor * quotient
    cp.add_linear_constraint(remainder, 1, divisor - 1)
