"""A model as variables and plain predicates, which needs no solver's library to be read."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Values = Sequence[int]  # A value for each variable of the model, in the order they were made.
INFINITE = 2**62  # CP-SAT writes the open end of a range as a number beyond this.
Predicate = Callable[[Values], bool]


@dataclass(slots=True)
class Domain:
    """A set of whole numbers, which may be far too large to list."""

    bounds: Sequence[int]  # The ends of its ranges, rising: [0, 2, 5, 5] is {0, 1, 2, 5}.

    def __contains__(self, value: int) -> bool:
        return self.meets(value, value)

    def includes(self, values: Any) -> Any:
        """Like `in`, but it also takes a numpy array, and then answers for each of its items."""
        inside, ends = False, iter(self.bounds)
        for low in ends:
            inside = inside | (low <= values) & (values <= next(ends))
        return inside

    def meets(self, low: int, high: int) -> bool:
        """Whether it holds any number from `low` to `high`."""
        place = bisect_left(self.bounds, low)
        return place % 2 == 1 or (place < len(self.bounds) and self.bounds[place] <= high)

    def __iter__(self) -> Iterator[int]:
        for low, high in zip(self.bounds[::2], self.bounds[1::2], strict=True):
            yield from range(low, high + 1)

    @property
    def size(self) -> int:
        return sum(self.bounds[1::2]) - sum(self.bounds[::2]) + len(self.bounds) // 2


class Variable(NamedTuple):
    name: str
    domain: Domain


class Linear(NamedTuple):
    """A constraint that only limits a sum. A search can reason on such a one's bounds."""

    coefficients: Mapping[int, int]  # By variable.
    allowed: Domain
    conditions: Sequence[tuple[int, int]]  # It is enforced if these variables have these values.

    @property
    def is_inequality(self) -> bool:
        """Whether it has one limit alone, and its conditions are no part of its sum."""
        ends = self.allowed.bounds
        is_one_sided = len(ends) == 2 and max(-ends[0], ends[1]) > INFINITE
        return is_one_sided and not any(each in self.coefficients for each, _ in self.conditions)


class Constraint(NamedTuple):
    kind: str  # CP-SAT's word for it, such as `linear` or `all_diff`.
    position: int | None  # Its index in the proto. None for assumptions and an objective's domain.
    name: str
    scope: tuple[int, ...]  # The variables that `holds` reads. The others may have any value.
    holds: Predicate  # Also true when the constraint is not enforced.
    linear: Linear | None = None  # It is filled in only for a search.


class Objective(NamedTuple):
    terms: Sequence[tuple[int, float]]  # Each is a variable and its coefficient.
    constant: float
    maximise: bool

    def value(self, values: Values) -> float:
        return self.constant + sum(times * values[variable] for variable, times in self.terms)


class FlatModel(NamedTuple):
    variables: Sequence[Variable]
    constraints: Sequence[Constraint]
    objective: Objective | None


class Goal(NamedTuple):
    """What one search of a model is to find.

    Without an objective, that is one solution for each way to give values to `decisions`. An
    objective is always a whole sum to minimise. With one, it is ever better solutions, of which the
    last is optimal.
    """

    decisions: Sequence[int]  # Variables, by index. The others are helpers.
    counting: bool = False  # Solutions need not be shown: `Progress.counted` will do.
    in_order: bool = False  # They must come in the rising order of the values of `decisions`.
