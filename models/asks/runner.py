"""Answers any ask from any CP-SAT model."""

from collections.abc import Mapping
from os import fspath

from ortools.sat.python.cp_model import CpModel

from ...core.errors import InputError
from ...core.solver import Built, Events, Improved, Note, Request
from ..cpsat.expressions import copy_of, extremes
from ..cpsat.hazards import LISTING
from ..cpsat.model import Growing, Model, ModelFunction, as_model, refuse_labels
from ..cpsat.session import CpSatSession
from ..flat.reader import bytes_of
from .enumeration import Enumeration
from .first_solution import first_solution, is_first_by_search
from .session import Session, Steps, Unfinished
from .solution_space import SolutionSpace


def search(
    model: ModelFunction, instance: object, request: Request, verify: bool = False
) -> Events:
    """Answer `request` by CP-SAT. Set `verify` where no rules will check the solutions."""
    return answer(model, instance, CpSatSession(request, verify))


def answer(model: ModelFunction, instance: object, session: Session) -> Events:
    """Answer the session's request from `model(instance)`. Returns whether it finished."""
    request = session.request
    built = model(instance)
    try:
        if isinstance(built, Growing):
            yield from _grow(built, session)
        else:
            space = _space(as_model(built), session, extend=bool(request.given))
            yield Built()
            if space.model.refine and request.options.get("export"):
                yield Note("the exported model lacks the constraints that are added while solving")
            if space.model.objectives and request.options.get("export"):
                yield Note("the exported model has no objective, since a file holds only one")
            yield from _answer(space)
    except Unfinished:
        return False
    yield from session.progress()
    return True


def _grow(growing: Growing, session: Session) -> Steps[None]:
    """Solve ever larger models, until one has a solution."""
    request = session.request
    if growing.loose and (loose := growing.loose(request.given)):
        space = _space(as_model(loose), session)
        yield Built()
        if candidate := (yield from space.find()):
            if request.ask == "one":
                yield space.answer(candidate)
                return
            yield Improved(*space.answer(candidate))
    space = None
    for built in growing.rounds(request.given):
        space = _space(as_model(built), session)
        yield Built()
        if (yield from _answer(space)):
            return
    if space is None and request.options.get("export"):
        yield Note("nothing was exported: it took no model to see that there is no solution")


def _space(model: Model, session: Session, extend: bool = False) -> SolutionSpace:
    request = session.request
    if session.verify:
        refuse_labels(model)
    session.begin(model)
    space = SolutionSpace(model, session)
    if extend:
        space.extend(request.given)
    if path := request.options.get("export"):
        _export(space, fspath(path))
    return space


def _export(space: SolutionSpace, path: str) -> None:
    whole: CpModel = copy_of(space.cp)
    written = space.model.cp.proto
    if written.has_objective():
        whole.proto.objective.copy_from(written.objective)
    elif written.has_floating_point_objective():
        whole.proto.floating_point_objective.copy_from(written.floating_point_objective)
    # `export_to_file` gives no cause when it fails, and on Windows it garbles `café.pb`.
    content = str(whole.proto).encode() if path.endswith("txt") else bytes_of(whole)
    try:
        with open(path, "wb") as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"cannot write the model: {error.strerror}", source=path) from None


def _answer(space: SolutionSpace) -> Steps[bool]:
    """Send the answers of one model. Returns whether it has any."""
    request, objectives = space.session.request, space.objectives
    candidate = None
    if objectives and request.ask != "one":
        space.report_bound()
        yield from space.session.progress()
        varies = space.has_floats or any(len({*extremes(x.expression)}) > 1 for x in objectives)
        if varies and (candidate := (yield from space.keep_optima())) is None:
            return False
        if candidate and space.model.optima and request.ask != "best":
            cost = space.cost(candidate.assignment)
            if isinstance(parameters := space.model.optima(space.cp, cost), Mapping):
                space.session.tune(parameters)
            yield Built()
    if request.ask in LISTING:
        may_break_symmetry = space.session.learns and _only_the_total_matters(request)
        symmetry = space.model.symmetry if may_break_symmetry else None
        enumeration = Enumeration(space, symmetry(space.cp) if symmetry else None)
        yield from enumeration.run()
        return enumeration.found_any
    if request.ask == "first" and is_first_by_search(space):
        candidate = yield from space.find(in_order=True)
    else:
        candidate = candidate or (yield from space.find())
    if candidate is None:
        return False
    if request.ask == "first" and not is_first_by_search(space):
        if objectives:
            yield Improved(*space.answer(candidate))
        candidate = yield from first_solution(space, candidate)
    yield space.answer(candidate)
    return True


def _only_the_total_matters(request: Request) -> bool:
    """Whether symmetry may be used. A `given` breaks it, except in a part of a split count."""
    whole = not request.given and request.limit is None
    return request.ask == "count" and (whole or request.part is not None)
