"""Ready-made values for `Model.given`. An item that no solution could hold leaves no solution."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from ortools.sat.python.cp_model import CpModel, LinearExprT, LiteralT

from ....core.problem import Partial
from ..expressions import extremes, whole
from ..model import Given


def at_positions(variables: Sequence[LinearExprT], codes: Mapping[Any, int] | None = None) -> Given:
    """For solutions whose items are the values of `variables`, or stand for them by `codes`."""

    def given(cp: CpModel, partial: Partial) -> None:
        for place, item in enumerate(partial):
            if item is None:
                continue
            value = whole(item) if codes is None else codes.get(item)
            if value is None or place >= len(variables):
                cp.add(False)
                continue
            low, high = extremes(variables[place])
            cp.add(low <= value <= high and variables[place] == value)

    return given


def as_subset(holds: Mapping[Any, LiteralT]) -> Given:
    """For solutions that are sets, where `holds[item]` is true if `item` is in the set."""

    def given(cp: CpModel, partial: Partial) -> None:
        cp.add_bool_and([holds.get(_hashable(item), False) for item in partial])

    return given


def _hashable(item: Any) -> Hashable:
    return tuple(item) if isinstance(item, list) else item
