"""What the solvers of a script do in their workers. Each function here is a `Solver.load`."""

from collections.abc import Callable, Generator
from dataclasses import replace

from ortools.sat.python.cp_model import CpModel

from ...core.errors import CannotAnswer, InputError
from ...core.names import picked
from ...core.solver import (
    Asked,
    Event,
    Events,
    Found,
    Maximising,
    Names,
    Note,
    Request,
    Search,
    off_the_clock,
)
from ...models.audit.two_models import Side, compare_models
from ...models.cpsat.hazards import LISTING
from ...models.cpsat.model import Model
from ...models.cpsat.parameters import check_parameters
from ...models.from_constraint import own_solver
from ...models.from_constraint.codes import Codes
from ..engines import solve_with_engine
from ..helper_variables import helpers_note
from ..models import maximises
from .invocation import Invocation
from .source import Source, digest_of


def by_cpsat(path: str, first: str | None = None) -> Search:
    source = _source(path, first)

    def search(instance: Invocation, request: Request) -> Events:
        check_parameters(request.options.get("params", {}), request.ask)
        named = source.named_model(instance, request.timeout, request.fresh)
        cp, notes = named.model.cp, (*source.captured(instance).notes, *named.notes)
        yield Names(named.names, digest_of(cp) if request.options.get("compared") else None)
        yield from map(Note, notes)
        if not cp.has_objective():
            # That a second model has lost the objective is a difference, which the audit shows.
            request = yield from _without_objective(request, path, is_second=bool(first))
        if maximises(cp):
            yield Maximising()
        may_have_helpers = (
            isinstance(source.captured(instance).model, CpModel) and not instance.patterns
        )
        if request.ask in LISTING and may_have_helpers and not request.options.get("compared"):
            with off_the_clock():
                note = helpers_note(named)
            yield from [Note(note)] if note else ()
        try:
            return (yield from solve_with_engine(lambda _: named.model, None, request, True))
        except InputError as error:
            raise error if error.source else type(error)(error.cause, source=path) from None

    return search


def by_python_constraint(path: str) -> Search:
    def search(instance: Invocation, request: Request) -> Events:
        problem = Source(path).captured(instance, request.timeout, request.fresh).model
        if isinstance(problem, CpModel):
            raise CannotAnswer("the solver constraint needs a constraint.Problem", source=path)
        request = yield from _without_objective(request, path)
        try:
            codes, variables = Codes(problem), list(problem._variables)
            chosen = [variables[at] for at in picked(instance.patterns, list(map(str, variables)))]
        except InputError as error:
            raise InputError(error.cause, source=path) from None
        yield Names(list(map(str, chosen)))
        return (yield from own_solver.search(problem, codes, chosen, request))

    return search


def _without_objective(
    request: Request, path: str, is_second: bool = False
) -> Generator[Event, None, Request]:
    """`best` is a script's default ask, and then stands for `one`."""
    if request.ask != "best":
        return request
    if not (is_second or request.options.get("or_one")):
        raise InputError("the model has no objective, so there is no best", source=path)
    yield Asked("one")
    return replace(request, ask="one")


def model_function(path: str, first: str | None = None) -> Callable[[Invocation], Model]:
    return _source(path, first).model


def inspection(path: str) -> Search:
    def search(instance: Invocation, request: Request) -> Events:
        model = Source(path).captured(instance, request.timeout).model
        if isinstance(model, CpModel):
            yield Found(("best" if model.has_objective() else "count", ("cpsat", "classic")))
        else:
            yield Found(("count", ("cpsat", "constraint")))
        return True

    return search


def audit(main: str, *solvers: tuple[str, str]) -> Search:
    """Each of the two `solvers` is a name, and the file that it reads."""

    def search(instance: Invocation, request: Request) -> Events:
        seconds, sides = request.options["seconds"], []
        for name, path in solvers:
            source = _source(path, None if path == main else main, quiet=True)
            named = source.named_model(instance, seconds)
            sides.append(Side(name, path, named.model))
            yield Names(named.names)
        yield compare_models(*sides, seconds=seconds, seed=request.seed)
        return True

    return search


def _source(path: str, first: str | None, quiet: bool = False) -> Source:
    return Source(path, Source(first, quiet=True) if first else None, quiet)
