"""Makes a search of a model function, and catches the usual mistakes in a user's model."""

import functools
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..core.costs import items_of, same_cost
from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.solver import (
    Event,
    Events,
    Found,
    Improved,
    Maximising,
    Names,
    Note,
    Progress,
    Request,
    Search,
    rewritten,
)
from ..core.text import counted
from .engines import solve_with_engine, with_lines
from .forms import Held
from .searches import Function, mistake_in, require_value

FLAT = (
    "a model's solution is the flat tuple of its variables' values, however they are nested; "
    "for another shape, return Model(cp, variables, read=...)"
)
_NO_OBJECTIVE = "the model has no objective; call minimize or maximize on it"


def model_search(problem: AnyProblem, direct: bool, is_compared: bool, model: Function) -> Search:
    from ..models.asks import runner  # noqa: F401 (so that no run waits for it)
    from ..models.cpsat.model import Growing, Model
    from ..models.cpsat.parameters import check_parameters
    from .named_model import names_of

    if direct:
        return functools.partial(solve_with_engine, model, verify=problem.rules is None)

    def search(instance: Any, request: Request) -> Events:
        check_parameters(request.options.get("params", {}), request.ask)  # Not the model's fault.
        built: Any = with_lines(model, request)(instance)
        reads = isinstance(built, Model) and built.read is not tuple and built.order is None
        if reads and request.ask == "first" and isinstance(instance, Held):
            raise mistake_in(model, "for the first solution, a Model with `read` needs `order` too")
        by_position = not isinstance(built, Growing) and not getattr(built, "given", None)
        if request.given and problem.partial == "subset" and by_position:
            raise mistake_in(model, 'with PARTIAL = "subset", return a Model that has `given`')
        if request.ask != "one":
            yield from _direction(problem, model, built)
        checked_model = built
        if not isinstance(built, Growing):
            checked_model = _as_model(model, built)
            if checked_model.read is tuple and not problem.unordered:
                yield Names(names_of(checked_model.variables))
        events = solve_with_engine(
            lambda _: checked_model, instance, request, problem.rules is None
        )
        shown = False  # With an objective, even a count begins with a solution.

        def checked(event: Event) -> Iterator[Event]:
            nonlocal shown
            if isinstance(event, Progress) and event.counted and problem.cost and not shown:
                raise InputError(_NO_OBJECTIVE)
            if isinstance(event, Found | Improved):
                require_value(event.solution, model, None)
                if not shown and _expects_nested(problem, instance, built, event.solution):
                    yield Note(FLAT)
                if isinstance(event, Improved) and problem.cost and event.objective is not None:
                    _require_same_shape(problem.cost(instance, event.solution), event.objective)
                if isinstance(event, Found):
                    shown = True
                    yield from _objective_fits(problem, instance, request, event, is_compared)
                if request.ask == "one":
                    event = event._replace(objective=None)  # Only `cost` says what it costs.
            yield event

        try:
            return (yield from rewritten(events, checked))
        except InputError as error:
            raise error if error.source else mistake_in(model, error.cause) from None

    return search


def _as_model(model: Function, built: Any) -> Any:
    from ..models.cpsat.model import as_model

    try:
        return as_model(built)
    except InputError as error:
        raise mistake_in(model, error.cause) from None


def _direction(problem: AnyProblem, model: Function, built: Any) -> Iterator[Event]:
    """With no `cost`, the model's objective says whether more or less is better."""
    from ortools.sat.python.cp_model import CpModel

    cp = built[0] if isinstance(built, tuple | list) and built else getattr(built, "cp", None)
    if problem.cost or not (isinstance(cp, CpModel) and cp.has_objective()):
        return
    if maximises(cp):
        yield Maximising()
    elif problem.maximise:
        raise mistake_in(model, "the model minimises, so remove MAXIMISE = True")


def maximises(cp: Any) -> bool:
    proto = cp.proto
    if proto.has_floating_point_objective():
        return proto.floating_point_objective.maximize
    return proto.has_objective() and proto.objective.scaling_factor < 0


def _expects_nested(problem: AnyProblem, instance: Any, built: Any, solution: Any) -> bool:
    """Whether the variables come in rows or a dict, and the rules reject their flat values."""
    if problem.rules is None or not isinstance(built, tuple | list):
        return False
    variables = built[1]
    nested = isinstance(variables, Mapping) or (
        isinstance(variables, Collection) and any(isinstance(v, Collection) for v in variables)
    )
    try:
        return nested and problem.rules(instance, solution) is not None
    except InputError:
        return True


def _objective_fits(
    problem: AnyProblem, instance: Any, request: Request, found: Found, is_compared: bool
) -> Iterator[Event]:
    """Model and search must mean the same by "optimal", or their answers cannot be compared."""
    if request.ask == "one":
        if found.objective is not None and problem.cost is None:
            yield Note("the model has an objective, which only --ask best optimises")
    elif found.objective is None:
        if problem.cost or request.ask == "best":
            raise InputError(_NO_OBJECTIVE)
    elif problem.cost is None:
        # Each part of a split count would count its own optima.
        in_parts = problem.split is not None and request.ask == "count"
        if in_parts or (is_compared and request.ask != "best"):
            raise InputError("the model has an objective, so define cost(instance, solution) too")
    else:
        cost = problem.cost(instance, found.solution)
        _require_same_shape(cost, found.objective)
        if any(items_of(cost)) and same_cost(found.objective, cost if problem.maximise else -cost):
            advice = "remove MAXIMISE" if problem.maximise else "set MAXIMISE = True"
            raise InputError(f"the objective and `cost` point opposite ways; {advice}")


def _require_same_shape(cost: Any, objective: Any) -> None:
    wanted, given = (len(each) if isinstance(each, tuple) else 0 for each in (cost, objective))
    if wanted and wanted != given:
        advice = f"Model(cp, variables, objectives=[...]) with {counted(wanted, 'expression')}"
        raise InputError(f"`cost` is a tuple of {wanted}, so return {advice}")
    if given and not wanted:
        raise InputError("the model has `objectives`, so `cost` must return a tuple")


def maximising(model: Function) -> Function:
    """With MAXIMISE, a model lists its objectives as `cost` does. The runner minimises."""

    @functools.wraps(model)
    def negated(instance: Any) -> Any:
        built = model(instance)
        if not getattr(built, "objectives", None):
            return built
        return replace(built, objectives=[-each for each in _as_model(model, built).objectives])

    return negated
