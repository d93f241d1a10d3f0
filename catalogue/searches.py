"""A user's model function and generator of solutions, made into searches that serve every ask."""

import copy
import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import Enum
from numbers import Number
from typing import Any

from ..core.blame import short_path
from ..core.costs import Cost, same_cost
from ..core.errors import CannotAnswer, InputError
from ..core.problem import AnyProblem
from ..core.solver import (
    Event,
    Events,
    Found,
    Improved,
    Maximising,
    Note,
    Progress,
    Request,
    Search,
)
from .forms import Held

Function = Callable[..., Any]
FLAT = (
    "a model's solution is the flat tuple of its variables' values, however they are nested; "
    "for another shape, return Model(cp, variables, read=...)"
)
_NO_OBJECTIVE = "the model has no objective; call minimize or maximize on it"


def mistake_in(function: Function, cause: str, line: int | None = None) -> InputError:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return InputError(cause)
    return InputError(cause, line or code.co_firstlineno, short_path(code.co_filename))


def on_a_copy(function: Function) -> Function:
    """What a search does to its instance must reach neither the rules nor the next run."""

    def call(instance: Any, **more: Any) -> Any:
        value = instance.value if isinstance(instance, Held) else instance
        return function(copy.deepcopy(value), **more)

    return call


def model_search(problem: AnyProblem, model: Function, is_compared: bool) -> Search:
    from ..models.cpsat import runner
    from ..models.cpsat.model import Model
    from ..models.cpsat.parameters import check_parameters

    def search(instance: Any, request: Request) -> Events:
        check_parameters(request.options.get("params", {}), request.ask)  # Not the model's fault.
        built = on_a_copy(model)(instance)
        reads = isinstance(built, Model) and built.read is not tuple and built.order is None
        if reads and request.ask == "first" and isinstance(instance, Held):
            raise mistake_in(model, "for the first solution, a Model with `read` needs `order` too")
        if request.ask != "one":
            yield from _direction(problem, model, built)
        events = runner.search(lambda _: built, instance, request)
        shown = False  # With an objective, even a count begins with a solution.
        try:
            while True:
                event = next(events)
                if isinstance(event, Progress) and event.counted and problem.cost and not shown:
                    raise InputError(_NO_OBJECTIVE)
                if isinstance(event, Found | Improved):
                    _require_value(event.solution, model, None)
                    if not shown and _expects_nested(problem, instance, built, event.solution):
                        yield Note(FLAT)
                if isinstance(event, Found):
                    shown = True
                    yield from _objective_fits(problem, instance, request, event, is_compared)
                if isinstance(event, Found | Improved) and request.ask == "one":
                    event = event._replace(objective=None)  # Only `cost` says what it costs.
                yield event
        except StopIteration as end:
            return end.value
        except InputError as error:
            raise error if error.source else mistake_in(model, error.cause) from None
        finally:
            events.close()

    return search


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
        if cost and same_cost(found.objective, cost if problem.maximise else -cost):
            advice = "remove MAXIMISE" if problem.maximise else "set MAXIMISE = True"
            raise InputError(f"the objective and `cost` point opposite ways; {advice}")


def generator_search(problem: AnyProblem, generate: Function) -> Search:
    """The generator may yield in any order and, with a cost, solutions that are not optimal."""
    if "numba" in sys.modules:  # This import keeps the user's own compiling off the clock too.
        from ..backtrack.kernels import jit  # noqa: F401
    parameters = inspect.signature(generate).parameters
    if "request" in parameters:  # It is written as the built-in searches are.
        return generate
    takes_given = "given" in parameters

    def candidates(instance: Any, request: Request) -> Iterator[Found | Progress]:
        more = {"given": tuple(request.given)} if takes_given else {}
        solutions = on_a_copy(generate)(instance, **more)
        if not isinstance(solutions, Iterable):
            returned = type(solutions).__name__
            raise mistake_in(generate, f"a search must yield its solutions, not return {returned}")
        if isinstance(solutions, tuple) and any(isinstance(item, Number) for item in solutions):
            raise mistake_in(generate, "a search must yield its solutions, not return one of them")
        for solution in solutions:
            if isinstance(solution, Progress):
                yield Progress(nodes=solution.nodes, depth=solution.depth, held=solution.held)
                continue
            _require_value(solution, generate, solutions)
            yield Found(solution) if problem.extends(solution, request.given) else Progress()

    def search(instance: Any, request: Request) -> Events:
        if request.trace:
            raise CannotAnswer("your search does not report its nodes, so it cannot be traced")
        if request.ask == "best" and problem.cost is None:
            raise CannotAnswer("for the best by a search, define cost(instance, solution)")
        if request.ask == "first" or (problem.cost and request.ask != "one"):
            return (yield from _best_of(candidates(instance, request), problem, instance, request))
        yield from candidates(instance, request)
        return True

    return search


def _best_of(
    events: Iterator[Found | Progress], problem: AnyProblem, instance: Any, request: Request
) -> Events:
    """Nothing is known to be the cheapest or the first until the generator has ended."""
    sign = -1 if problem.maximise else 1
    least: Cost | None = None
    # The solutions that cost the same as the cheapest, by their very cost.
    ties: dict[Cost, list[Found]] = {}

    def place(found: Found) -> Any:
        return problem.order(instance, found.solution) if request.ask == "first" else 0

    for event in events:
        if isinstance(event, Progress):
            yield event
            continue
        cost = sign * problem.cost(instance, event.solution) if problem.cost else 0
        improves = least is None or cost < least
        if least is None or improves:
            least = cost
            ties = {each: kept for each, kept in ties.items() if same_cost(each, cost)}
        if same_cost(cost, least):
            kept = ties.setdefault(cost, [])
            if len(kept) != request.wanted:
                kept.append(event)
            elif place(event) < place(kept[0]):
                kept[0], improves = event, True
        yield Improved(event.solution) if improves else Progress()
    yield from sorted((found for cost in sorted(ties) for found in ties[cost]), key=place)
    return True


def _require_value(solution: Any, function: Function, generator: Any) -> None:
    """Solutions are compared by what they hold. A mistake is placed at the `yield` that gave it."""
    if not (cause := _why_no_value(solution)):
        return
    while inspect.isgenerator(getattr(generator, "gi_yieldfrom", None)):
        generator = generator.gi_yieldfrom
    if frame := getattr(generator, "gi_frame", None):
        raise InputError(cause, frame.f_lineno, short_path(frame.f_code.co_filename))
    raise mistake_in(function, cause)


def _why_no_value(solution: Any) -> str | None:
    try:
        hash(solution)
    except TypeError as error:
        return f"a solution must be hashable, such as a tuple of numbers ({error})"
    if inspect.isgenerator(solution):
        return "this gives a generator, not a solution; write `yield from`, or tuple(...)"
    by_identity = type(solution).__eq__ is object.__eq__ and not isinstance(solution, Enum)
    if solution is None or by_identity:
        return f"a solution must be a value such as a tuple of numbers, not {solution!r:.60}"
    return None
