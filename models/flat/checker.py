"""Checks a solver's solutions against the model itself."""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import compress, count
from operator import ne

import numpy
from numpy.typing import NDArray
from ortools.sat.cp_model_pb2 import CpModelProto

from ...core.flat_model import Constraint, FlatModel, Values
from .linear_arrays import LinearArrays
from .predicates import TAKE_ARRAYS
from .reader import constraints_at


class QuickTest:
    """Tells whether values are a solution. It is far quicker to make than a `Checker`."""

    def __init__(self, data: bytes) -> None:
        self._linear = LinearArrays(data)
        others = numpy.flatnonzero(~self._linear.covered).tolist()
        self._others = constraints_at(others, CpModelProto.FromString(data))

    def passes(self, values: Values) -> bool:
        return self._linear.hold(values) and all(each.holds(values) for each in self._others)


class Checker:
    """One solution differs little from the last, so only what has changed is checked again."""

    def __init__(self, model: FlatModel) -> None:
        self._model = model
        self._last: Values | None = None  # It obeyed the model.

    def broken(self, values: Values) -> str | None:
        """What these values break, in words, or None if they are a solution."""
        variables, constraints = self._model.variables, self._model.constraints
        changed: Iterable[int] = range(len(variables))
        affected: Iterable[int] = range(len(constraints))
        if self._last is not None:
            changed = list(compress(count(), map(ne, values, self._last)))
            affected = set().union(*map(self._constraints_on.__getitem__, changed))
        for index in changed:
            if values[index] not in variables[index].domain:
                return self._domain_of(index)
        for index in affected:
            if not constraints[index].holds(values):
                return _described(constraints[index])
        self._last = values
        return None

    def broken_by_any(self, solutions: NDArray[numpy.int64]) -> str | None:
        """The same for a table with a solution in each row. Simple kinds test all rows at once."""
        columns, rows = list(solutions.T.copy()), cache(solutions.tolist)
        for index, (_, domain) in enumerate(self._model.variables):
            if not domain.includes(columns[index]).all():
                return self._domain_of(index)
        for each in self._model.constraints:
            at_once = each.kind in TAKE_ARRAYS
            if not (numpy.all(each.holds(columns)) if at_once else all(map(each.holds, rows()))):
                return _described(each)
        return None

    def _domain_of(self, index: int) -> str:
        return f"the domain of {self._model.variables[index].name or f'variable {index}'}"

    @cached_property
    def _constraints_on(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self._model.variables]
        for index, constraint in enumerate(self._model.constraints):
            for variable in constraint.scope:
                found[variable].append(index)
        return found


def _described(constraint: Constraint) -> str:
    label = repr(constraint.name) if constraint.name else f"number {constraint.position}"
    return f"the {constraint.kind} constraint {label}"
