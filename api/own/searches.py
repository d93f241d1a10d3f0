"""A user's model function and generator of solutions, made into searches that serve every ask."""

import copy
import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...problems.core.blame import short_path
from ...problems.core.errors import CannotAnswer, InputError
from ...problems.core.problem import AnyProblem
from ...problems.core.solving import (
    Event,
    Events,
    Found,
    Improved,
    Note,
    Progress,
    Request,
    Search,
)
from .forms import Held

Function = Callable[..., Any]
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
    from ...models.cpsat import runner
    from ...models.cpsat.model import Model
    from ...models.cpsat.parameters import check_parameters

    def search(instance: Any, request: Request) -> Events:
        check_parameters(request.options.get("params", {}), request.ask)  # Not the model's fault.
        built = on_a_copy(model)(instance)
        reads = isinstance(built, Model) and built.read is not tuple and built.order is None
        if reads and request.ask == "first" and isinstance(instance, Held):
            raise mistake_in(model, "for the first solution, a Model with `read` needs `order` too")
        events = runner.search(lambda _: built, instance, request)
        shown = False  # With an objective, even a count begins with a solution.
        try:
            while True:
                event = next(events)
                if isinstance(event, Progress) and event.counted and problem.cost and not shown:
                    raise InputError(_NO_OBJECTIVE)
                if isinstance(event, Found):
                    shown = True
                    yield from _objective_fits(problem, instance, request, event, is_compared)
                if isinstance(event, Found | Improved):
                    _require_hashable(event.solution, model, None)
                yield event
        except StopIteration as end:
            return end.value
        except InputError as error:
            raise error if error.source else mistake_in(model, error.cause) from None
        finally:
            events.close()

    return search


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
        if is_compared and request.ask != "best":
            raise InputError("the model has an objective, so define cost(instance, solution) too")
    else:
        cost = problem.cost(instance, found.solution)
        if cost and found.objective == (cost if problem.maximise else -cost):
            advice = "remove MAXIMISE" if problem.maximise else "set MAXIMISE = True"
            raise InputError(f"the objective and `cost` point opposite ways; {advice}")


def generator_search(problem: AnyProblem, generate: Function) -> Search:
    """The generator may yield in any order and, with a cost, solutions that are not optimal."""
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
        for solution in solutions:
            if isinstance(solution, Progress):
                yield Progress(nodes=solution.nodes, depth=solution.depth, held=solution.held)
                continue
            _require_hashable(solution, generate, solutions)
            yield Found(solution) if problem.extends(solution, request.given) else Progress()

    def search(instance: Any, request: Request) -> Events:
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
    least, kept = None, []
    for event in events:
        if isinstance(event, Progress):
            yield event
            continue
        cost = problem.cost(instance, event.solution) if problem.cost else 0
        place = problem.order(instance, event.solution) if request.ask == "first" else 0
        rank = (-cost if problem.maximise else cost, place)
        if least is None or rank < least:
            least, kept = rank, [event]
            yield Improved(event.solution)
            continue
        if rank == least and len(kept) != request.wanted:
            kept.append(event)
        yield Progress()
    yield from kept
    return True


def _require_hashable(solution: Any, function: Function, generator: Any) -> None:
    try:
        hash(solution)
    except TypeError as error:
        while getattr(generator, "gi_yieldfrom", None) and inspect.isgenerator(
            generator.gi_yieldfrom
        ):
            generator = generator.gi_yieldfrom
        cause = f"a solution must be hashable, such as a tuple of numbers ({error})"
        if frame := getattr(generator, "gi_frame", None):
            raise InputError(cause, frame.f_lineno, short_path(frame.f_code.co_filename)) from None
        raise mistake_in(function, cause) from None
