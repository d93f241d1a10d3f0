"""Makes a search that serves every ask of a plain generator of solutions."""

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import Enum
from numbers import Number
from typing import Any

from ..core.costs import same_cost
from ..core.errors import CannotAnswer, InputError
from ..core.problem import AnyProblem
from ..core.solver import (
    Event,
    Events,
    Found,
    Improved,
    Progress,
    Request,
    Search,
    Uncounted,
    rewritten,
)
from ..core.user_errors import short_path
from .forms import in_order, value_of

Function = Callable[..., Any]


def mistake_in(function: Function, cause: str) -> InputError:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return InputError(cause)
    return InputError(cause, code.co_firstlineno, short_path(code.co_filename))


def on_a_copy(function: Function) -> Function:
    """What a search does to its instance must reach neither the rules nor the next run."""

    @functools.wraps(function)
    def call(instance: Any, *arguments: Any, **more: Any) -> Any:
        return function(copy.deepcopy(value_of(instance)), *arguments, **more)

    return call


def own_search(problem: AnyProblem, generate: Function) -> Search:
    """The generator may yield in any order and, with a cost, solutions that are not optimal."""
    if "numba" in sys.modules:  # This import keeps the user's own compiling off the clock too.
        from ..backtrack.kernels import jit  # noqa: F401
    parameters = inspect.signature(generate).parameters
    if "request" in parameters:  # It yields events, and so serves every ask itself.
        return generate
    takes_given = "given" in parameters

    def candidates(instance: Any, request: Request) -> Events:
        more = {"given": tuple(request.given)} if takes_given else {}
        solutions = generate(instance, **more)
        if not isinstance(solutions, Iterable):
            returned = type(solutions).__name__
            raise mistake_in(generate, f"a search must yield its solutions, not return {returned}")
        if isinstance(solutions, tuple) and any(isinstance(item, Number) for item in solutions):
            raise mistake_in(generate, "a search must yield its solutions, not return one of them")
        for solution in solutions:
            if isinstance(solution, Progress):
                yield Progress(nodes=solution.nodes, depth=solution.depth, held=solution.held)
                continue
            require_value(solution, generate, solutions)
            yield Found(solution) if problem.extends(solution, request.given) else Progress()
        return True

    def search(instance: Any, request: Request) -> Events:
        if experiment := request.options.get("experiment"):
            from .watched_search import with_edits

            return with_edits(generate, as_search, problem, experiment)
        if request.trace or request.options.get("count_nodes"):
            from .watched_search import with_nodes

            return with_nodes(answer, problem, instance, request)
        return answer(instance, request)

    def as_search(edited: Function) -> Search:
        plain = own_search(problem, on_a_copy(edited))
        return with_sorted_solutions(problem, plain) if problem.unordered else plain

    def answer(instance: Any, request: Request) -> Events:
        yield Uncounted()
        if request.ask == "best" and problem.cost is None:
            raise CannotAnswer("for the best by a search, define cost(instance, solution)")
        if request.ask == "first" or (problem.cost and request.ask != "one"):
            return (yield from _best_of(candidates(instance, request), problem, instance, request))
        return (yield from candidates(instance, request))

    return search


def with_sorted_solutions(problem: AnyProblem, search: Search) -> Search:
    """Sort the items of each solution. A search knows only its own order of them, so for `first`
    and `given` it lists all its solutions, and the answers are picked here."""

    def answer(instance: Any, request: Request) -> Events:
        def sort(event: Event) -> Iterator[Event]:
            if isinstance(event, Found | Improved):
                event = event._replace(solution=in_order(event.solution))
                event = event if problem.extends(event.solution, request.given) else Progress()
            yield event

        if request.given and problem.cost:
            raise CannotAnswer("an UNORDERED problem with a cost takes no partial solution")
        everything = replace(request, ask="all", given=(), limit=None, part=None)
        asked = everything if request.ask == "first" or request.given else request
        events = rewritten(search(instance, asked), sort)
        return _best_of(events, problem, instance, request) if request.ask == "first" else events

    return answer


def _best_of(events: Events, problem: AnyProblem, instance: Any, request: Request) -> Events:
    """Nothing is known to be the cheapest or the first until the generator has ended."""
    least: Any = None
    # The solutions that cost the same as the cheapest, by their very cost.
    ties: dict[Any, list[Found]] = {}

    def place(found: Found) -> Any:
        return problem.order(instance, found.solution) if request.ask == "first" else 0

    def keep(event: Event) -> Iterator[Event]:
        nonlocal least, ties
        if not isinstance(event, Found):
            yield event
            return
        cost = problem.cost(instance, event.solution) if problem.cost else 0
        cost = -cost if problem.maximise else cost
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

    if not (yield from rewritten(events, keep)):
        return False
    yield from sorted((found for cost in sorted(ties) for found in ties[cost]), key=place)
    return True


def require_value(solution: Any, function: Function, generator: Any) -> None:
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
