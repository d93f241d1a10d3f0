"""Makes solvers, which serve every ask, of the models and searches that a problem defines."""

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from enum import Enum
from numbers import Number
from typing import Any

from ..core.blame import short_path
from ..core.costs import Cost, same_cost
from ..core.errors import CannotAnswer, InputError, unknown
from ..core.lazy import General, Lazy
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
    Solver,
)
from ..core.subject import Subject
from .forms import Held, in_order, value_of

Function = Callable[..., Any]
Parts = Mapping[str, Any]  # What a problem defines, by name; see loader.py.
Entry = Function | Lazy | General  # A value in `MODELS` or `SEARCHES`.

# For each general search: the function that describes the problem to it, its place, its summary.
_GENERAL = {
    "dfs": ("tree", "backtrack.strategies.dfs:search", "plain recursive depth-first search"),
    "bfs": ("tree", "backtrack.strategies.bfs:search", "breadth-first search with a queue"),
    "iddfs": ("tree", "backtrack.strategies.iddfs:search", "iterative deepening"),
    "copy": ("bits", "backtrack.strategies.binary:copy", "binary branching, copying the state"),
    "trail": ("bits", "backtrack.strategies.binary:trail", "binary branching, with an undo list"),
    "heights": ("bits", "backtrack.strategies.binary:heights", "binary branching, with no stack"),
    "constraint": (
        "constraint_model",
        "models.constraint.runner:search",
        "the python-constraint model",
    ),
}
FLAT = (
    "a model's solution is the flat tuple of its variables' values, however they are nested; "
    "for another shape, return Model(cp, variables, read=...)"
)
_NO_OBJECTIVE = "the model has no objective; call minimize or maximize on it"


def solver_functions(parts: Parts) -> tuple[dict[str, Entry], dict[str, Entry]]:
    """The models and the searches, each under its solver's name."""

    def named(main: str, function: Entry | None, listing: str) -> dict[str, Entry]:
        if not isinstance(more := parts.get(listing), Mapping | None):
            raise InputError(f'{listing.upper()} must be a dict, such as {{"other": function}}')
        return ({} if function is None else {main: function}) | dict(more or {})

    models = named("cpsat", parts.get("model"), "models")
    searches = named("backtrack", parts.get("search"), "searches")
    if not (models or searches):
        raise InputError("expected the functions model(instance) and search(instance)")
    if shared := models.keys() & searches.keys():
        raise InputError(f"{min(shared)!r} names both a model and a search")
    return models, searches


def with_solvers(problem: AnyProblem, parts: Parts) -> Subject:
    models, searches = solver_functions(parts)
    direct = bool(parts.get("call_directly"))
    solvers, builders, own_searches = {}, {}, {}
    for name, entry in (models | searches).items():
        if isinstance(entry, General):
            general, function = _general(entry.name, parts)
            summary, make = general.summary, functools.partial(_general_search, general)
        else:
            function = entry
            summary = entry.summary if isinstance(entry, Lazy) else inspect.getdoc(entry) or ""
            make = functools.partial(_own_search, problem)
        load_function = functools.partial(_load_function, function, direct)
        if name in models:
            builders[name] = load_function
            make = functools.partial(_model_search, problem, direct, bool(searches))
        elif callable(function):
            own_searches[name] = function
        load = functools.partial(_load_search, problem, make, load_function)
        solvers[name] = Solver(name, load, summary.partition("\n")[0])
    return Subject(problem, solvers, builders, own_searches=own_searches)


def _general(name: str, parts: Parts) -> tuple[Lazy, Function | Lazy]:
    """A general search, and the problem's function that it works on."""
    if name not in _GENERAL:
        raise unknown("general search", name, _GENERAL)
    role, place, summary = _GENERAL[name]
    if role not in parts:
        raise InputError(f"the search {name} needs a function {role}(instance), and there is none")
    return Lazy(f"twofold.{place}", summary), parts[role]


def _load_function(entry: Function | Lazy, direct: bool) -> Function:
    function = entry.load() if isinstance(entry, Lazy) else entry
    return function if direct else on_a_copy(function)


def _load_search(
    problem: AnyProblem, make: Callable[[Function], Search], load_function: Callable[[], Function]
) -> Search:
    search = make(load_function())
    return _ignoring_order(problem, search) if problem.unordered else search


def _general_search(general: Lazy, describe: Function) -> Search:
    return functools.partial(general.load(), describe)


def mistake_in(function: Function, cause: str, line: int | None = None) -> InputError:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return InputError(cause)
    return InputError(cause, line or code.co_firstlineno, short_path(code.co_filename))


def on_a_copy(function: Function) -> Function:
    """What a search does to its instance must reach neither the rules nor the next run."""

    @functools.wraps(function)
    def call(instance: Any, *arguments: Any, **more: Any) -> Any:
        return function(copy.deepcopy(value_of(instance)), *arguments, **more)

    return call


def _model_search(problem: AnyProblem, direct: bool, is_compared: bool, model: Function) -> Search:
    from ..models.cpsat import runner
    from ..models.cpsat.model import Growing, Model
    from ..models.cpsat.parameters import check_parameters

    if direct:
        return functools.partial(runner.search, model, verify=problem.rules is None)

    def search(instance: Any, request: Request) -> Events:
        check_parameters(request.options.get("params", {}), request.ask)  # Not the model's fault.
        built: Any = model(instance)
        reads = isinstance(built, Model) and built.read is not tuple and built.order is None
        if reads and request.ask == "first" and isinstance(instance, Held):
            raise mistake_in(model, "for the first solution, a Model with `read` needs `order` too")
        by_position = not isinstance(built, Growing) and not getattr(built, "given", None)
        if request.given and problem.partial == "subset" and by_position:
            raise mistake_in(model, 'with PARTIAL = "subset", return a Model that has `given`')
        if request.ask != "one":
            yield from _direction(problem, model, built)
        events = runner.search(lambda _: built, instance, request, verify=problem.rules is None)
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


def _own_search(problem: AnyProblem, generate: Function) -> Search:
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
            _require_value(solution, generate, solutions)
            yield Found(solution) if problem.extends(solution, request.given) else Progress()
        return True

    def search(instance: Any, request: Request) -> Events:
        if request.trace:
            raise CannotAnswer("your search does not report its nodes, so it cannot be traced")
        if request.ask == "best" and problem.cost is None:
            raise CannotAnswer("for the best by a search, define cost(instance, solution)")
        if request.ask == "first" or (problem.cost and request.ask != "one"):
            return (yield from _best_of(candidates(instance, request), problem, instance, request))
        return (yield from candidates(instance, request))

    return search


def _ignoring_order(problem: AnyProblem, search: Search) -> Search:
    """Sort the items of each solution. A search knows only its own order of them, so for `first`
    and `given` it lists all its solutions, and the answers are picked here."""

    def sorted_events(instance: Any, request: Request, given: Any = ()) -> Events:
        events = search(instance, request)
        try:
            while True:
                event = next(events)
                if isinstance(event, Found | Improved):
                    event = event._replace(solution=in_order(event.solution))
                    event = event if problem.extends(event.solution, given) else Progress()
                yield event
        except StopIteration as end:
            return end.value
        finally:
            events.close()

    def answer(instance: Any, request: Request) -> Events:
        if request.given and problem.cost:
            raise CannotAnswer("an UNORDERED problem with a cost takes no partial solution")
        if request.ask != "first" and not request.given:
            return (yield from sorted_events(instance, request))
        everything = replace(request, ask="all", given=(), limit=None, part=None)
        events = sorted_events(instance, everything, request.given)
        if request.ask == "first":
            events = _best_of(events, problem, instance, request)
        return (yield from events)

    return answer


def _best_of(events: Events, problem: AnyProblem, instance: Any, request: Request) -> Events:
    """Nothing is known to be the cheapest or the first until the generator has ended."""
    sign = -1 if problem.maximise else 1
    least: Cost | None = None
    # The solutions that cost the same as the cheapest, by their very cost.
    ties: dict[Cost, list[Found]] = {}

    def place(found: Found) -> Any:
        return problem.order(instance, found.solution) if request.ask == "first" else 0

    while True:
        try:
            event = next(events)
        except StopIteration as end:
            if not end.value:
                return False
            break
        if not isinstance(event, Found):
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
