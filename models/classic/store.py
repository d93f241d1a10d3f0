"""Variables, sums and conditions in the classic solver, kept within what it can hold.

The solver has four traps:
- Its arithmetic saturates at 64 bits, so every sum and product is measured here first.
- Its weighted sums cut some coefficients to 32 bits, so large ones go another way.
- Its constraints that a sum equals a number accept wrong values (`2a + 2b == 3` for two Booleans),
  so a sum is always made a variable first.
- A hole in a domain costs a bit for each value, and aborts the process past 2^32 of them, so a wide
  variable is only ever narrowed from its ends.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

from ortools.constraint_solver import pywrapcp

from ...core.flat_model import Domain

LARGEST = 2**62 - 1  # The difference of two such numbers still fits in 64 bits.
WIDE = 2**16  # A range of more values than this is wide.


class TooLarge(Exception):
    """Its text says what the solver cannot hold."""


@dataclass(slots=True)
class Sum:
    """A linear expression. A literal is a sum that is 0 or 1."""

    terms: dict[int, int]  # The coefficient of each variable, by its place in the store.
    constant: int = 0

    def __add__(self, other: "Sum | int") -> "Sum":
        return total([self, other if isinstance(other, Sum) else number(other)])

    def __sub__(self, other: "Sum | int") -> "Sum":
        return self + other * -1

    def __mul__(self, factor: int) -> "Sum":
        terms = {place: times * factor for place, times in self.terms.items() if factor}
        return Sum(terms, self.constant * factor)

    def __invert__(self) -> "Sum":
        return self * -1 + 1


def number(value: int) -> Sum:
    return Sum({}, value)


def total(sums: Iterable[Sum]) -> Sum:
    terms, constant = dict[int, int](), 0
    for each in sums:
        constant += each.constant
        for place, times in each.terms.items():
            terms[place] = terms.get(place, 0) + times
    return Sum({place: times for place, times in terms.items() if times}, constant)


class Store:
    """The solver and its variables. Methods that take `when` act only if all its literals hold."""

    def __init__(self, pulse: Callable[[], None]) -> None:
        self.solver: Any = pywrapcp.Solver("")
        self.variables: list[Any] = []
        self.free: list[Any] = []  # The helpers to which the search may have to give a value.
        self._ranges: list[tuple[int, int]] = []
        self._pulse = pulse

    def adopt(self, expression: Any) -> Sum:
        """A variable equal to one of the solver's expressions. Later sums cannot look inside."""
        made = self.variable(expression.Min(), expression.Max())
        self.add(self.variables[-1] == expression)
        return made

    def _keep(self, variable: Any) -> Sum:
        self._pulse()
        low, high = variable.Min(), variable.Max()
        self.variables.append(variable)
        self._ranges.append((low, high))
        return Sum({len(self.variables) - 1: 1}) if low < high else number(low)

    def variable(self, low: int, high: int) -> Sum:
        _check(max(-low, high))
        return self._keep(self.solver.IntVar(low, high))

    def helper(self, low: int, high: int) -> Sum:
        made = self.variable(low, high)
        self.free.append(self.variables[-1])
        return made

    def range(self, item: Sum) -> tuple[int, int]:
        low = high = item.constant
        for place, times in item.terms.items():
            least, most = self._ranges[place]
            low += times * (least if times > 0 else most)
            high += times * (most if times > 0 else least)
        return low, high

    def reach(self, item: Sum) -> int:
        """No part of the sum is further from zero than this."""
        sizes = (abs(c) * max(map(abs, self._ranges[place])) for place, c in item.terms.items())
        return sum(sizes, abs(item.constant))

    def are_narrow(self, *items: Sum) -> bool:
        return all(high - low < WIDE for low, high in map(self.range, items))

    def native(self, item: Sum) -> Any:
        """The sum as one of the solver's variables."""
        _check(self.reach(item))
        if not item.terms:
            return self.solver.IntConst(item.constant)
        variables, coefficients = self._columns(item)
        if len(variables) == 1:
            made = (variables[0] * coefficients[0]).Var()
        elif _is_light(item):
            made = self.solver.ScalProd(variables, coefficients).Var()
        else:
            made = self.solver.IntVar(*self.range(Sum(item.terms)))
            terms = self.natives(Sum({place: times}) for place, times in item.terms.items())
            self.add(self.solver.SumEquality(terms, made))
        return (made + item.constant).Var() if item.constant else made

    def natives(self, items: Iterable[Sum]) -> list[Any]:
        return list(map(self.native, items))

    def product(self, a: Sum, b: Sum) -> Sum:
        if not a.terms or not b.terms:
            return a * b.constant if a.terms else b * a.constant
        _check(self.reach(a) * self.reach(b))
        return self.adopt(self.native(a) * self.native(b))

    def element(self, items: Sequence[Sum], index: Sum) -> Sum:
        """The index must be unable to leave the list."""
        lows, highs = zip(*map(self.range, items), strict=True)
        chosen = self.variable(min(lows), max(highs))
        choices = list(lows) if lows == highs else self.natives(items)
        self.add(self.solver.ElementEquality(choices, self.native(index), self.native(chosen)))
        return chosen

    # Literals that say whether something holds.

    def at_most(self, item: Sum, most: float) -> Sum:
        low, high = self.range(item)
        if not low <= most < high:
            return number(int(high <= most))
        varying = self.native(Sum(item.terms))
        return self._keep(self.solver.IsLessOrEqualCstVar(varying, most - item.constant))

    def between(self, item: Sum, least: float, most: float) -> Sum:
        low, high = self.range(item)
        if low < least == most < high and self.are_narrow(item):
            return self._keep(self.solver.IsEqualCstVar(self.native(item), least))
        return self.all_of([~self.at_most(item, least - 1), self.at_most(item, most)])

    def equals(self, item: Sum, value: int) -> Sum:
        return self.between(item, value, value)

    def all_of(self, literals: Sequence[Sum]) -> Sum:
        open_ones = [each for each in literals if each != number(1)]
        if number(0) in open_ones:
            return number(0)
        if len(open_ones) == 1:
            return open_ones[0]
        return ~self.at_most(total(open_ones), len(open_ones) - 1)

    # Constraints.

    def add(self, constraint: Any) -> None:
        self._pulse()
        self.solver.AddConstraint(constraint)

    def require_any(self, literals: Iterable[Sum], when: Sequence[Sum] = ()) -> None:
        self.require(total([*literals, *(~each for each in when)]), 1, inf)

    def require(self, item: Sum, least: float, most: float, when: Sequence[Sum] = ()) -> None:
        low, high = self.range(item)
        least, most = max(least, low), min(most, high)
        if (least, most) == (low, high):
            return
        if when:
            self.require_any([self.between(item, least, most)] if least <= most else [], when)
        elif least > most:
            self.add(self.solver.FalseConstraint())
        else:
            varying = self.native(Sum(item.terms))
            self.add(self.solver.BetweenCt(varying, least - item.constant, most - item.constant))

    def require_equal(self, a: Sum, b: Sum, when: Sequence[Sum] = ()) -> None:
        if not when and len(a.terms) == len(b.terms) == 1:
            self.add(self.native(a) == self.native(b))
        else:
            self.require(a - b, 0, 0, when)

    def require_in(self, item: Sum, bounds: Sequence[int], when: Sequence[Sum] = ()) -> None:
        """`bounds` are the ends of the ranges of a domain."""
        if not bounds:
            return self.require_any([], when)
        self.require(item, bounds[0], bounds[-1], when)
        low, high = self.range(item)
        ends = zip(bounds[1:-1:2], bounds[2::2], strict=True)
        gaps = [(max(a + 1, low), min(b - 1, high)) for a, b in ends if a < high and b > low]
        if not gaps:
            return None
        if when or not self.are_narrow(item):
            for gap in gaps:
                self.require_any([~self.between(item, *gap)], when)
        elif len(item.terms) == 2 and len(gaps) == 1 and gaps[0][0] == gaps[0][1]:
            left, right = (Sum({place: times}) for place, times in item.terms.items())
            other = number(gaps[0][0] - item.constant) - right
            self.add(self.native(left) != self.native(other))
        else:
            holes = list(Domain([end for gap in gaps for end in gap]))
            self.add(self.solver.NotMemberCt(self.native(item), holes))
        return None

    def _columns(self, item: Sum) -> tuple[list[Any], list[int]]:
        return [self.variables[place] for place in item.terms], list(item.terms.values())


def _is_light(item: Sum) -> bool:
    return sum(map(abs, item.terms.values())) < 2**31


def _check(size: int) -> None:
    if size > LARGEST:
        raise TooLarge(f"it needs numbers up to {size:.3g}, and the limit is {LARGEST:.3g}")
