"""Looking inside CP-SAT's linear expressions, and copying its models."""

from numbers import Integral
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT
from ortools.sat.python.cp_model_helper import FlatIntExpr

from .origins import carry_origins


class _LightModel(CpModel):
    """A `CpModel` that makes the old CamelCase method names only when one is asked for.

    Making them takes as long as a small solve, and ties the model into a reference cycle, so that
    thousands of discarded copies would wait for the garbage collector.
    """

    def _add_pre_pep8_methods(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name[0].isupper() and "Add" not in vars(self):
            super()._add_pre_pep8_methods()
        return object.__getattribute__(self, name)


def copy_of(cp: CpModel) -> CpModel:
    copy = _LightModel()
    copy.proto.copy_from(cp.proto)
    carry_origins(cp, copy)
    return copy


def whole(item: object) -> int | None:
    """`item` as an int, if it is one of any kind."""
    return int(item) if isinstance(item, (int, Integral)) else None


def terms(expression: LinearExprT) -> tuple[list[tuple[IntVar, int]], int]:
    """The (variable, coefficient) pairs of an expression, and its constant."""
    if isinstance(expression, IntVar):
        return [(expression, 1)], 0
    if not isinstance(expression, LinearExpr):
        return [], int(expression)
    flat = FlatIntExpr(expression)
    return list(zip(flat.vars, flat.coeffs, strict=True)), flat.offset


def in_copy(cp: CpModel, expression: LinearExprT) -> LinearExprT:
    """The same expression, over the variables of a copy of its model."""
    if isinstance(expression, IntVar):
        return IntVar(cp.proto, expression.index)
    pairs, constant = terms(expression)
    variables = [IntVar(cp.proto, variable.index) for variable, _ in pairs]
    return LinearExpr.weighted_sum(variables, [times for _, times in pairs]) + constant


def extremes(expression: LinearExprT) -> tuple[int, int]:
    """The least and the greatest value that the domains of its variables allow an expression."""
    pairs, low = terms(expression)
    high = low
    for variable, coefficient in pairs:
        domain = variable.domain
        ends = coefficient * domain.min(), coefficient * domain.max()
        low, high = low + min(ends), high + max(ends)
    return low, high
