"""Solves a model with some of its parts left out.

CP-SAT's own cores need an enforcement literal on each constraint and are not minimal. Here a
constraint is left out by solving a copy without it, which works for every kind.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ...core.errors import InputError
from ...core.minimal_conflict import minimal_conflict
from ...core.solver import Request
from ..asks.session import Unfinished, result_of
from ..cpsat.expressions import copy_of
from ..cpsat.origins import Place
from ..cpsat.parameters import CLAUSES_ONLY
from ..cpsat.session import CpSatSession
from ..flat.reader import proto_of
from ..flat.sums import as_sum
from .linear_core import linear_core

# Most submodels are easy, and then a presolve takes longer than the search.
_QUICK = {**CLAUSES_ONLY, "linearization_level": 1, "max_deterministic_time": 0.05}
_THOROUGH = {"num_workers": 8}  # CP-SAT's whole portfolio, even on few cores.
_LARGEST_FOR_LP = 20_000  # Constraints.


@dataclass(frozen=True, eq=False)
class Part:
    """What is kept or left out together: as a rule, all that one line of the source adds."""

    constraints: Sequence[int] = ()
    # The variables whose bounds it sets, each with the range that it has without them.
    bounds: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    place: Place | None = None
    label: str = ""  # What to call it if it has no place.


def without(cp: CpModel, parts: Iterable[Part]) -> CpModel:
    copy = copy_of(cp)
    constraints, variables, absent = copy.proto.constraints, copy.proto.variables, None
    for part in parts:
        for index in part.constraints:
            constraint = constraints[index]
            if constraint.has_interval():  # Others refer to it, so it stays, as an absent interval.
                absent = copy.new_constant(0).index if absent is None else absent
                constraint.enforcement_literal.clear()
                constraint.enforcement_literal.append(absent)
            else:
                constraint.copy_from(type(constraint)())
        for index, ends in part.bounds.items():
            variables[index].domain.clear()
            variables[index].domain.extend(ends)
    return copy


class Submodels:
    """For one explanation, with its time limit. What is not decided in time is never claimed."""

    def __init__(self, seconds: float) -> None:
        self.deadline = monotonic() + seconds
        self.undecided = 0  # How many solves have had no answer.

    def conflict(self, cp: CpModel, parts: Sequence[Part]) -> tuple[list[Part], bool]:
        """Parts that conflict, with whatever is in no part, and whether they are surely minimal."""
        before = self.undecided

        def conflict(kept: Collection[Part]) -> bool:
            return self._has_solution(cp, set(parts).difference(kept)) is False

        needed = set(minimal_conflict(conflict, parts))
        return [part for part in parts if part in needed], self.undecided == before

    def correction(self, cp: CpModel, parts: Sequence[Part]) -> tuple[list[Part], bool]:
        """Parts without which there is a solution, earlier ones preferred."""
        before = self.undecided
        needed = minimal_conflict(lambda dropped: bool(self._has_solution(cp, dropped)), parts)
        return needed, self.undecided == before

    def counting_core(self, cp: CpModel, constraints: Sequence[int]) -> Sequence[int] | None:
        """Some of these constraints that conflict as mere sums, if there are such."""
        if len(constraints) > _LARGEST_FOR_LP or monotonic() > self.deadline:
            return None
        core = linear_core(proto_of(cp), constraints, (self.deadline - monotonic()) / 10)
        return self._confirmed(cp, constraints, core) if core else None

    def logical_core(self, cp: CpModel, constraints: Sequence[int]) -> Sequence[int] | None:
        """Those that one proof of CP-SAT's uses. Each sum is switched on by an assumption."""
        switched, proto, switches = copy_of(cp), proto_of(cp), {}
        for index in constraints:
            if as_sum(proto.constraints[index]):
                switch = switched.new_bool_var("")
                switched.proto.constraints[index].enforcement_literal.append(switch.index)
                switched.add_assumption(switch)
                switches[index] = switch.index
        session = self._session(_QUICK, 1 / 3)
        with suppress(Unfinished, InputError):
            if switches and result_of(session.solve(switched)) is None:
                needed = set(session.core)
                core = [at for at in constraints if at not in switches or switches[at] in needed]
                return self._confirmed(cp, constraints, core)
        return None

    def _confirmed(
        self, cp: CpModel, constraints: Sequence[int], core: Sequence[int]
    ) -> Sequence[int] | None:
        others = Part([*{*constraints} - {*core}])
        return core if self._has_solution(cp, [others]) is False else None

    def _has_solution(self, cp: CpModel, dropped: Iterable[Part]) -> bool | None:
        if monotonic() < self.deadline:
            submodel = without(cp, dropped)
            # One hard submodel must leave time for the others.
            for parameters, share in ((_QUICK, 1), (_THOROUGH, 1 / 3)):
                if (answer := self._solved(submodel, parameters, share)) is not None:
                    return answer
        self.undecided += 1
        return None

    def _solved(self, cp: CpModel, parameters: Mapping[str, Any], share: float) -> bool | None:
        session = self._session(parameters, share)
        try:
            return result_of(session.solve(cp)) is not None
        except (Unfinished, InputError):  # With wider bounds, a sum may overflow.
            return None

    def _session(self, parameters: Mapping[str, Any], share: float) -> CpSatSession:
        limit = {"max_time_in_seconds": round(max(0, share * (self.deadline - monotonic())), 1)}
        return CpSatSession(Request("one", options={"params": {**parameters, **limit}}))
