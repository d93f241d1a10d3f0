"""Why a model lacks a solution: a minimal set of its constraints, with their lines."""

import linecache
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ...core.solver import Request
from ..asks.session import Session, Unfinished, result_of
from ..asks.solution_space import SolutionSpace
from ..cpsat.expressions import extremes, whole
from ..cpsat.model import Growing, Model, ModelFunction, as_model
from ..cpsat.origins import Place, origins_of, recording
from ..cpsat.session import CpSatSession
from ..flat.reader import proto_of
from .constraint_text import ConstraintText
from .lines import widened
from .submodels import Part, Submodels, without

_MOST_HELPERS = 20  # Whose bounds are tested.


@dataclass(frozen=True)
class Culprit:
    # CP-SAT's word for the constraint (`linear`, `all_diff`...); `domain` for a variable that
    # cannot take its value; `variables` where the solution does not fit the decision variables.
    kind: str
    name: str = ""  # From `.with_name`; for a domain, the variable's.
    file: str | None = None
    line: int | None = None
    code: str = ""  # The text of that line, or else of the constraint.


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
    with recording():
        built = model(instance)
        rounds = list(islice(built.rounds(solution), 1)) if isinstance(built, Growing) else [built]
    if not rounds:
        return Explanation((Culprit("variables"),))
    space = SolutionSpace(as_model(rounds[0]), session_for(timeout))
    own = len(space.cp.proto.constraints)
    if not isinstance(built, Growing):
        if culprit := _outside_domains(space, solution):
            return Explanation((culprit,))
        space.extend(solution)
        if space.model.read is not tuple:
            _fix_all_variables(space, solution, range(own))
    with_solution = len(space.cp.proto.constraints)
    if has_solution(space):
        return None
    indices = [*range(own), *range(with_solution, len(space.cp.proto.constraints))]
    submodels, every = Submodels(timeout), [Part([index]) for index in indices]
    parts, minimal = submodels.conflict(space.cp, every)
    text, places = ConstraintText(proto_of(space.cp)), origins_of(space.cp).constraints
    culprits = [
        _culprit(text.kind(at), text.proto.constraints[at].name, places.get(at), text.text(at))
        for [at] in (part.constraints for part in parts)
    ]
    if parts and space.model.read is tuple:
        rest = without(space.cp, set(every) - set(parts))
        culprits += _helpers_bounds(rest, space.model, parts, text, submodels)
    return Explanation(tuple(culprits) or (Culprit("variables"),), minimal)


def _helpers_bounds(
    cp: CpModel, model: Model, parts: Sequence[Part], text: ConstraintText, submodels: Submodels
) -> Iterator[Culprit]:
    """The bounds without which these constraints, the only ones left in `cp`, would allow it."""
    places = origins_of(cp).bounds
    decisions = {each.index for each in model.variables if isinstance(each, IntVar)}
    used = {index for part in parts for at in part.constraints for index in text.variables(at)}
    helpers = sorted(used & places.keys() - decisions)[:_MOST_HELPERS]
    bounds = [Part(bounds=wider) for each in helpers if (wider := widened(cp, [each], text))]
    for part in submodels.conflict(cp, bounds)[0] if bounds else ():
        [index] = part.bounds
        yield _culprit("domain", text.name(index), places[index])


def _culprit(kind: str, name: str, place: Place | None, text: str = "") -> Culprit:
    if place is None:
        return Culprit(kind, name, code=text)
    return Culprit(kind, name, *place, linecache.getline(*place).strip())


def _outside_domains(space: SolutionSpace, solution: Any) -> Culprit | None:
    """What is wrong with a tuple of values before any constraint is looked at."""
    model = space.model
    if (origins := origins_of(model.cp)).labels and len(solution) == len(model.variables):
        for variable, value in zip(model.variables, solution, strict=True):
            index = variable.index if isinstance(variable, IntVar) else -1
            if (labels := origins.labels.get(index)) and value not in labels.values():
                return _culprit("domain", str(variable), origins.bounds.get(index))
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
            place = origins_of(model.cp).bounds.get(variable.index)
            return _culprit("domain", variable.name, place)
    return None


def _fix_all_variables(space: SolutionSpace, solution: Any, own: range) -> None:
    """As a `given`, a set also allows its supersets. Fix the values that give exactly this set."""
    bare = without(space.cp, [Part(own)])
    bare.minimize(LinearExpr.sum(space.model.variables))
    try:
        solver = result_of(space.session.solve(bare))
        values = space.values(solver) if solver else None
        if values is None or space.model.read(values) != solution:
            return
    except Exception:  # `read` may fail on values that break the constraints.
        return
    for variable, value in zip(space.model.variables, values, strict=True):
        space.cp.add(variable == value)


def session_for(seconds: float) -> Session:
    return CpSatSession(Request(ask="one", options={"params": {"max_time_in_seconds": seconds}}))


def has_solution(space: SolutionSpace) -> bool:
    try:
        with recording():  # For the constraints that `refine` adds.
            return result_of(space.find()) is not None
    except Unfinished:
        raise TimeoutError("CP-SAT could not tell in time whether there is a solution") from None
