"""Costs, and the one place that says when two of them are the same.

Whole numbers and fractions are exact. A float carries the rounding of the sum that made it, so two
floats that differ by no more than that are the same cost.
"""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

Cost = int | Fraction | float

# Both are shares of a cost's size.
ROUNDING = 2.0**-47  # The most that adding up 64 floats can lose, and about 7e-15.
LAST_DIGITS = 2.0**-50  # What a short sum loses. Every solver takes this for a tie.


def as_cost(number: object) -> Cost | None:
    """Any kind of finite number as a cost, which is an int where it can be. Otherwise None."""
    if isinstance(number, Rational):
        exact = Fraction(int(number.numerator), int(number.denominator))
    elif isinstance(number, Decimal) and number.is_finite():
        exact = Fraction(number)
    elif isinstance(number, Real) and math.isfinite(number):
        return _tidied(float(number))
    else:
        return None
    return int(exact) if exact.denominator == 1 else exact


def _tidied(cost: float) -> int | float:
    """The sum 0.1 + 0.2 is shown as 0.3. Past 2**53 every float is whole, but none is exact."""
    if not cost.is_integer():
        short = float(f"{cost:.12g}")
        cost = short if surely_tied(cost, short) else cost
    return int(cost) if cost.is_integer() and abs(cost) < 2**53 else cost


def as_number(cost: Cost) -> int | float:
    """The nearest number that JSON can hold."""
    if isinstance(cost, Fraction):
        return float(cost) if abs(cost) < 1e308 else round(cost)
    return cost


def same_cost(one: Cost, other: Cost, tolerance: float = 0) -> bool:
    """`tolerance` is the difference that a solver has said it cannot see."""
    return _within(one, other, ROUNDING) or (
        tolerance > 0 and abs(Fraction(one) - Fraction(other)) <= tolerance
    )


def surely_tied(one: Cost, other: Cost) -> bool:
    """Costs that are the same but not surely tied are a near tie, which a solver may leave out."""
    return _within(one, other, LAST_DIGITS)


def beats(cost: Cost, other: Cost, maximise: bool, tolerance: float = 0) -> bool:
    return (cost > other) == maximise and not same_cost(cost, other, tolerance)


def _within(one: Cost, other: Cost, share: float) -> bool:
    if one == other or not (isinstance(one, float) or isinstance(other, float)):
        return one == other
    try:
        return math.isclose(one, other, rel_tol=share)
    except OverflowError:  # The exact one is larger than any float.
        return False
