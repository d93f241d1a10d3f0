"""Costs, and the one place that says when two of them are the same.

Whole numbers and fractions are exact. A float carries the rounding of the sum that made it, so two
floats that differ by no more than that are the same cost. Several costs in order are compared item
by item: the first that differs decides.
"""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest
from numbers import Rational, Real
from typing import Any, Self

Number = int | Fraction | float
MOST_OBJECTIVES = 20

# Both are shares of a cost's size.
ROUNDING = 2.0**-47  # The most that adding up 64 floats can lose, and about 7e-15.
LAST_DIGITS = 2.0**-50  # What a short sum loses. Every solver takes this for a tie.


class Costs(tuple[Number, ...]):
    """Several costs, the most important first. A difference that is only rounding decides nothing
    while a later item still can."""

    def __neg__(self) -> Self:
        return type(self)(-item for item in self)

    def __lt__(self, other: Any) -> bool:
        mine, theirs = _deciding(self, other)
        return mine < theirs

    def __gt__(self, other: Any) -> bool:
        mine, theirs = _deciding(self, other)
        return mine > theirs

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __str__(self) -> str:
        return f"({', '.join(map(str, self))})"


Cost = Number | Costs


def as_cost(said: object) -> Cost | None:
    """A finite number, or a tuple of them, as a cost. Otherwise None."""
    if not isinstance(said, tuple | list):
        return _as_item(said)
    items = [item for item in map(_as_item, said) if item is not None]
    return Costs(items) if 0 < len(items) == len(said) <= MOST_OBJECTIVES else None


def _as_item(number: object) -> Number | None:
    """It is an int where it can be."""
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


def as_number(cost: Cost) -> Any:
    """The nearest that JSON can hold."""
    if isinstance(cost, Costs):
        return Costs(map(as_number, cost))
    if isinstance(cost, Fraction):
        return float(cost) if abs(cost) < 1e308 else round(cost)
    return cost


def exact_text(cost: Cost) -> str | None:
    """Such as "1/3" or "(2, 1/3)". None where `as_number` loses nothing."""
    return str(cost) if any(isinstance(item, Fraction) for item in items_of(cost)) else None


def from_exact_text(text: str) -> Cost:
    words = text.strip("()").split(", ")
    items = [float(word) if {*".e"} & {*word} else Fraction(word) for word in words]
    return Costs(items) if text.startswith("(") else items[0]


def items_of(cost: Any) -> tuple[Number, ...]:
    return cost if isinstance(cost, tuple) else (cost,)


def same_cost(one: Cost, other: Cost, tolerance: float = 0) -> bool:
    """`tolerance` is the difference that a solver has said it cannot see."""
    mine, theirs = _deciding(one, other, tolerance)
    return _same(mine, theirs, tolerance) and len(items_of(one)) == len(items_of(other))


def surely_tied(one: Cost, other: Cost) -> bool:
    """Costs that are the same but not surely tied are a near tie, which a solver may leave out."""
    pairs = zip_longest(items_of(one), items_of(other), fillvalue=math.inf)
    return all(_within(mine, theirs, LAST_DIGITS) for mine, theirs in pairs)


def beats(cost: Cost, other: Cost, maximise: bool, tolerance: float = 0) -> bool:
    mine, theirs = _deciding(cost, other, tolerance)
    return (mine > theirs) == maximise and not _same(mine, theirs, tolerance)


def gap(cost: Cost, best: Cost) -> float | None:
    """How far a cost is from the best, as a fraction of the best. None if the best is 0."""
    mine, theirs = _deciding(cost, best)
    if _same(mine, theirs):
        return 0.0
    distance = abs(Fraction(mine) - Fraction(theirs))
    return float(min(distance / abs(Fraction(theirs)), 10**300)) if theirs else None


def _deciding(one: Cost, other: Cost, tolerance: float = 0) -> tuple[Number, Number]:
    """The first two items that differ, or else the last two."""
    if not (isinstance(one, tuple) or isinstance(other, tuple)):
        return one, other
    *earlier, last = zip(items_of(one), items_of(other), strict=False)
    return next((pair for pair in earlier if not _same(*pair, tolerance)), last)


def _same(one: Number, other: Number, tolerance: float = 0) -> bool:
    return _within(one, other, ROUNDING) or (
        tolerance > 0 and abs(Fraction(one) - Fraction(other)) <= tolerance
    )


def _within(one: Number, other: Number, share: float) -> bool:
    if one == other or not (isinstance(one, float) or isinstance(other, float)):
        return one == other
    try:
        return math.isclose(one, other, rel_tol=share)
    except OverflowError:  # The exact one is larger than any float.
        return False
