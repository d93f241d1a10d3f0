"""The type of a python-constraint model. Its variables are numbered from 0."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.problem import Partial

# A function or a `Constraint`, with its variables. Never a string, which can lose solutions.
Rule = tuple[Any, Sequence[int]]


def by_position(partial: Partial) -> Iterable[tuple[int | None, Any]]:
    return ((place, item) for place, item in enumerate(partial) if item is not None)


@dataclass(frozen=True)
class ConstraintModel:
    domains: Sequence[Sequence[Any]]  # Each in the order in which `first` prefers its values.
    rules: Sequence[Rule]
    read: Callable[[tuple[Any, ...]], Any] = tuple
    # The (variable, value) pairs that a partial solution fixes. None means no solution.
    given: Callable[[Partial], Iterable[tuple[int | None, Any]]] = by_position
    # The cost of a whole assignment; for a partial one, a lower bound on it.
    cost: Callable[[Mapping[int, Any]], int] | None = None
