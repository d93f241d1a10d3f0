"""States a Python function of whole numbers with no table, by running it on symbols.

A symbol is a sum of variables, and comparing two gives a symbol that is 0 or 1. When the function
asks whether a symbol is true, it is run once for each answer. Each way through it that ends in
"false" is then forbidden. A function that does anything else with a symbol is not stated here.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NoReturn

from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from ...core import flat_model

MOST_PATHS = 2000
LARGEST = 2**60
SAMPLES = 100

Terms = tuple[tuple[int, int], ...]  # Each is a place among the values, and its coefficient.
Sum = tuple[Terms, int]
Step = tuple[Any, ...]  # A key of `_STEPS`, and the sums of earlier values that it is applied to.
Path = list[tuple[int, bool]]  # The conditions that were asked, each with its answer.

_STEPS: dict[str, Callable[..., Any]] = {
    "zero": lambda a: a == 0,
    "below": lambda a: a < 0,
    "abs": abs,
    "times": operator.mul,
    "floor": operator.floordiv,  # By a positive number.
}
_CONDITIONS = ("zero", "below")


class _Unsupported(BaseException):
    pass


def state(cp: CpModel, function: Callable[..., Any], variables: Sequence[IntVar]) -> bool:
    """Add the constraint and return True, or add nothing and return False."""
    domains = [flat_model.Domain(list(each.proto.domain)) for each in variables]
    trial = _Trial([(domain.bounds[0], domain.bounds[-1]) for domain in domains])
    try:
        forbidden = list(trial.false_paths(function))
        # `type(x)` and `x is y` cannot be watched, so the result is tried on real values.
        random, choices = Random(0), list(map(list, domains))
        for _ in range(SAMPLES):
            given = list(map(random.choice, choices))
            values = trial.values_from(given)
            if bool(function(*given)) == any(_is_taken(path, values) for path in forbidden):
                return False
    except (_Unsupported, Exception):
        return False
    trial.add_to(cp, variables, forbidden)
    return True


def _is_taken(path: Path, values: Sequence[int]) -> bool:
    return all(values[place] == answer for place, answer in path)


class _Trial:
    """The values are the variables, and then the result of each step."""

    def __init__(self, ranges: list[tuple[int, int]]) -> None:
        self.ranges, self._inputs = ranges, len(ranges)
        self.has_failed = False  # The function may catch `_Unsupported`.
        self._steps: dict[Step, int] = {}
        self._kinds: list[str] = []
        self._path: Path = []
        self._answers: list[bool] = []  # To give in this run. Beyond them the answer is True.

    def false_paths(self, function: Callable[..., Any]) -> Iterator[Path]:
        for _ in range(MOST_PATHS):
            self._path = []
            holds = bool(function(*(_Symbol(self, {at: 1}) for at in range(self._inputs))))
            if self.has_failed:
                break
            if not holds:
                yield self._path
            self._answers = [answer for _, answer in self._path]
            while self._answers and not self._answers[-1]:
                self._answers.pop()
            if not self._answers:
                return
            self._answers[-1] = False
        raise _Unsupported

    def ask(self, place: int) -> bool:
        if (known := dict(self._path).get(place)) is not None:
            return known
        if (asked := len(self._path)) > MOST_PATHS:
            self.give_up()
        self._path.append((place, self._answers[asked] if asked < len(self._answers) else True))
        return self._path[-1][1]

    def is_condition(self, place: int) -> bool:
        return place >= self._inputs and self._kinds[place - self._inputs] in _CONDITIONS

    def give_up(self) -> NoReturn:
        self.has_failed = True
        raise _Unsupported

    def step(self, kind: str, *arguments: "_Symbol") -> "_Symbol":
        step = (kind, *(each._sum() for each in arguments))
        if step not in self._steps:
            reach = 1
            for terms, constant in step[1:]:
                sizes = (abs(times) * max(map(abs, self.ranges[at])) for at, times in terms)
                reach *= max(1, sum(sizes, abs(constant)))
            if reach > LARGEST:
                self.give_up()
            self._steps[step] = len(self.ranges)
            self._kinds.append(kind)
            self.ranges.append((0, 1) if kind in _CONDITIONS else (-reach, reach))
        return _Symbol(self, {self._steps[step]: 1})

    def values_from(self, given: list[int]) -> list[int]:
        values = list(given)
        for kind, *sums in self._steps:
            totals = (sum(times * values[at] for at, times in terms) + c for terms, c in sums)
            values.append(_STEPS[kind](*totals))
        return values

    def add_to(self, cp: CpModel, variables: Sequence[IntVar], forbidden: list[Path]) -> None:
        made: list[Any] = list(variables)

        def expression(total: Sum) -> Any:
            terms, constant = total
            items, factors = [made[at] for at, _ in terms], [times for _, times in terms]
            return LinearExpr.weighted_sum(items, factors) + constant

        def require(step: Step, answer: bool) -> Any:
            allowed = Domain(0, 0) if step[0] == "zero" else Domain(-(2**63), -1)
            allowed = allowed if answer else allowed.complement()
            return cp.add_linear_expression_in_domain(expression(step[1]), allowed)

        if len(self._steps) == 1 and len(forbidden) == 1 and forbidden[0]:  # One comparison.
            require(next(iter(self._steps)), not forbidden[0][0][1])
            return
        for step, place in self._steps.items():
            made.append(result := cp.new_int_var(*self.ranges[place], ""))
            if step[0] == "abs":
                cp.add_abs_equality(result, expression(step[1]))
            elif step[0] == "times":
                cp.add_multiplication_equality(result, list(map(expression, step[1:])))
            elif step[0] == "floor":
                divisor = step[2][1]
                cp.add_linear_constraint(expression(step[1]) - divisor * result, 0, divisor - 1)
            else:
                require(step, True).only_enforce_if(result)
                require(step, False).only_enforce_if(~result)
        for path in forbidden:
            cp.add_bool_or([~made[place] if answer else made[place] for place, answer in path])


class _Symbol:
    def __init__(self, trial: _Trial, terms: dict[int, int], constant: int = 0) -> None:
        self._trial, self._terms, self._constant = trial, terms, constant

    def _sum(self) -> Sum:
        return tuple(sorted(term for term in self._terms.items() if term[1])), self._constant

    def _of(self, other: Any) -> "_Symbol":
        if type(other) is _Symbol:
            return other
        if not isinstance(other, int):
            self._trial.give_up()
        return _Symbol(self._trial, {}, int(other))

    def __add__(self, other: Any) -> "_Symbol":
        other, terms = self._of(other), dict(self._terms)
        for place, times in other._terms.items():
            terms[place] = terms.get(place, 0) + times
        return _Symbol(self._trial, terms, self._constant + other._constant)

    def __mul__(self, other: Any) -> "_Symbol":
        if (other := self._of(other))._terms:
            return self._trial.step("times", self, other)
        terms = {place: times * other._constant for place, times in self._terms.items()}
        return _Symbol(self._trial, terms, self._constant * other._constant)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "_Symbol":
        return self * -1

    def __sub__(self, other: Any) -> "_Symbol":
        return self + -self._of(other)

    def __rsub__(self, other: Any) -> "_Symbol":
        return -self + other

    def __floordiv__(self, other: Any) -> "_Symbol":
        if (other := self._of(other))._terms or other._constant <= 0:
            self._trial.give_up()
        return self._trial.step("floor", self, other)

    def __mod__(self, other: Any) -> "_Symbol":
        return self - self // other * other

    def __pow__(self, power: Any) -> "_Symbol":
        if type(power) is not int or power < 1:
            self._trial.give_up()
        return self if power == 1 else self * self ** (power - 1)

    def __abs__(self) -> "_Symbol":
        return self._trial.step("abs", self)

    def __eq__(self, other: Any) -> Any:
        return self._trial.step("zero", self - other)

    def __ne__(self, other: Any) -> Any:
        return 1 - (self == other)

    def __lt__(self, other: Any) -> "_Symbol":
        return self._trial.step("below", self - other)

    def __gt__(self, other: Any) -> "_Symbol":
        return self._of(other) < self

    def __le__(self, other: Any) -> "_Symbol":
        return 1 - (self > other)

    def __ge__(self, other: Any) -> "_Symbol":
        return 1 - (self < other)

    def __bool__(self) -> bool:
        match self._sum():
            case ((place, times),), constant if self._trial.is_condition(place):
                return bool(times * self._trial.ask(place) + constant)
        [place] = (self == 0)._terms
        return not self._trial.ask(place)

    def _unsupported(self, *_: Any) -> NoReturn:
        self._trial.give_up()

    __class__ = property(_unsupported)  # pyright: ignore  # `isinstance` reads this.


# Python would raise an ordinary error for these, which the function might catch and misread.
_UNSUPPORTED = """getattr hash repr format index int float round trunc invert truediv divmod and or
xor lshift rshift rtruediv rfloordiv rmod rdivmod rpow rand ror rxor rlshift rrshift"""
for _operation in _UNSUPPORTED.split():
    setattr(_Symbol, f"__{_operation}__", _Symbol._unsupported)
