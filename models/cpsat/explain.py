"""Why a model lacks a solution: a minimal set of its constraints, with the lines that added them.

CP-SAT's own cores need an enforcement literal on each constraint and are not minimal. Here a
constraint is left out by solving a copy without it, which works for every kind.
"""

import linecache
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from types import FrameType
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ...core.minimal_conflict import minimal_conflict
from ...core.solver import Request
from ..asks.session import Result, Steps, Unfinished
from ..asks.solution_space import SolutionSpace
from .expressions import copy_of, extremes, whole
from .model import Growing, ModelFunction, as_model
from .session import CpSatSession as Session

_LIBRARIES = (
    str(Path(cp_model.__file__).parent),
    str(Path(__file__).parent),
    str(Path(__file__).parents[1] / "origins.py"),
    str(Path(__file__).parents[1] / "asks"),
)

Place = tuple[str, int]  # File and line.
Group = tuple[int, ...]  # Constraints, by index, that are kept or left out together.


@dataclass(frozen=True)
class Culprit:
    # CP-SAT's word for the constraint (`linear`, `all_diff`...); `domain` for a variable that
    # cannot take its value; `variables` where the solution does not fit the decision variables.
    kind: str
    name: str = ""  # From `.with_name`; for a domain, the variable's.
    file: str | None = None
    line: int | None = None
    code: str = ""  # The text of that line.


@dataclass(frozen=True)
class Explanation:
    culprits: tuple[Culprit, ...]
    minimal: bool = True  # False if time ran out: they conflict, but some may not be needed.


def forbidding(
    model: ModelFunction, instance: object, solution: Any, timeout: float = 30
) -> Explanation | None:
    """The constraints that together forbid `solution`. None if the model has it.

    The objective plays no part. Raises `TimeoutError` if CP-SAT cannot tell in time.
    """
    origins, session = _Origins(), _session(timeout)
    with origins.recording():
        built = model(instance)
        rounds = list(islice(built.rounds(solution), 1)) if isinstance(built, Growing) else [built]
    if not rounds:
        return Explanation((Culprit("variables"),))
    space = SolutionSpace(as_model(rounds[0]), session)
    own = len(space.cp.proto.constraints)
    if not isinstance(built, Growing):
        if culprit := _outside_domains(space, solution, origins):
            return Explanation((culprit,))
        space.extend(solution)
        if space.model.read is not tuple:
            _fix_all_variables(space, solution, range(own))
    with_solution = len(space.cp.proto.constraints)
    if _has_solution(space, origins):
        return None
    indices = [*range(own), *range(with_solution, len(space.cp.proto.constraints))]
    explanation = _explain(space, [(index,) for index in indices], origins)
    return explanation if explanation.culprits else Explanation((Culprit("variables"),))


def conflicting(model: ModelFunction, instance: object, timeout: float = 30) -> Explanation | None:
    """The labelled constraints that cannot hold together. None if the model has a solution.

    Constraints with one label count as one. Those with none always hold, so there are no culprits
    if they conflict by themselves. Raises `TimeoutError` as `forbidding` does.
    """
    origins, session, space = _Origins(), _session(timeout), None
    with origins.recording():
        built = model(instance)
        for each in built.rounds(()) if isinstance(built, Growing) else [built]:
            space = SolutionSpace(as_model(each), session)
            if _has_solution(space, origins):
                return None
    if space is None:
        return Explanation(())
    labelled = defaultdict(list)
    for index, constraint in enumerate(space.cp.proto.constraints):
        if constraint.name:
            labelled[constraint.name].append(index)
    return _explain(space, [tuple(group) for group in labelled.values()], origins)


class _Origins:
    """The line that made each variable and constraint, for each `CpModel`."""

    def __init__(self) -> None:
        self.variables: dict[CpModel, dict[int, Place]] = defaultdict(dict)
        self.constraints: dict[CpModel, dict[int, Place]] = defaultdict(dict)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Watch calls with a profile function, which affects no other thread, unlike a patch."""
        previous = sys.getprofile()
        sys.setprofile(self._watch)
        try:
            yield
        finally:
            sys.setprofile(previous)

    def _watch(self, frame: FrameType, event: str, result: Any) -> None:
        if event != "return" or frame.f_code.co_filename != cp_model.__file__:
            return
        cp, caller = frame.f_locals.get("self"), frame.f_back
        while caller and caller.f_code.co_filename.startswith(_LIBRARIES):
            caller = caller.f_back
        made = isinstance(result, IntVar | cp_model.Constraint | cp_model.IntervalVar)
        if made and caller and isinstance(cp, CpModel):
            places = self.variables if isinstance(result, IntVar) else self.constraints
            places[cp].setdefault(result.index, (caller.f_code.co_filename, caller.f_lineno))


def _culprit(kind: str, name: str, place: Place | None) -> Culprit:
    if place is None:
        return Culprit(kind, name)
    return Culprit(kind, name, *place, linecache.getline(*place).strip())


def _outside_domains(space: SolutionSpace, solution: Any, origins: _Origins) -> Culprit | None:
    """What is wrong with a tuple of values before any constraint is looked at."""
    model = space.model
    if model.read is not tuple:
        return None
    if len(solution) != len(model.variables) or any(whole(item) is None for item in solution):
        return Culprit("variables")
    for variable, value in zip(model.variables, solution, strict=True):
        low, high = extremes(variable)
        if not isinstance(variable, IntVar):
            if not low <= value <= high:
                return Culprit("domain", str(variable))
        elif not (low <= value <= high and variable.domain.contains(value)):
            place = origins.variables[model.cp].get(variable.index)
            return _culprit("domain", variable.name, place)
    return None


def _fix_all_variables(space: SolutionSpace, solution: Any, own: Collection[int]) -> None:
    """As a `given`, a set also allows its supersets. Fix the values that give exactly this set."""
    bare = _without(space.cp, own)
    bare.minimize(LinearExpr.sum(space.model.variables))
    try:
        solver = _result(space.session.solve(bare))
        values = space.values(solver) if solver else None
        if values is None or space.model.read(values) != solution:
            return
    except Exception:  # `read` may fail on values that break the constraints.
        return
    for variable, value in zip(space.model.variables, values, strict=True):
        space.cp.add(variable == value)


def _explain(space: SolutionSpace, groups: Sequence[Group], origins: _Origins) -> Explanation:
    minimal = True

    def conflict(kept: Sequence[Group]) -> bool:
        nonlocal minimal
        dropped = {index for group in set(groups) - set(kept) for index in group}
        try:
            return minimal and _result(space.session.solve(_without(space.cp, dropped))) is None
        except Unfinished:
            minimal = False
            return False

    culprits = []
    places = origins.constraints[space.model.cp] | origins.constraints[space.cp]
    for index, *_ in sorted(minimal_conflict(conflict, groups)):
        constraint = space.cp.proto.constraints[index]
        tests = (name for name in dir(constraint) if name.startswith("has_"))
        kind = next((test[4:] for test in tests if getattr(constraint, test)()), "")
        culprits.append(_culprit(kind, constraint.name, places.get(index)))
    return Explanation(tuple(culprits), minimal)


def _without(cp: CpModel, dropped: Collection[int]) -> CpModel:
    copy = copy_of(cp)
    absent = copy.new_constant(0).index
    for index in dropped:
        constraint = copy.proto.constraints[index]
        if constraint.has_interval():  # Others refer to it, so it stays, as an absent interval.
            constraint.enforcement_literal.clear()
            constraint.enforcement_literal.append(absent)
        else:
            constraint.copy_from(type(constraint)())
    return copy


def _session(timeout: float) -> Session:
    return Session(Request(ask="one", options={"params": {"max_time_in_seconds": timeout}}))


def _has_solution(space: SolutionSpace, origins: _Origins) -> bool:
    try:
        with origins.recording():  # For the constraints that `refine` adds.
            return _result(space.find()) is not None
    except Unfinished:
        raise TimeoutError("CP-SAT could not tell in time whether there is a solution") from None


def _result(steps: Steps[Result]) -> Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
