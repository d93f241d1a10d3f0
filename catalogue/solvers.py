"""Makes a solver of each model and search that a problem defines."""

import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

from ..core.errors import InputError, unknown
from ..core.lazy import General, Lazy
from ..core.problem import AnyProblem
from ..core.solver import (
    Search,
    Solver,
)
from ..core.subject import Subject
from .heuristics import heuristic_search
from .models import maximising, model_search
from .searches import Function, on_a_copy, own_search, with_sorted_solutions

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
            summary = _summary(entry)
            make = functools.partial(own_search, problem)
        load_function = functools.partial(_load_function, function, direct)
        if name in models:
            if problem.maximise:
                load_function = functools.partial(_load_maximising, load_function)
            builders[name] = load_function
            make = functools.partial(model_search, problem, direct, bool(searches))
        elif callable(function):
            own_searches[name] = function
        load = functools.partial(_load_search, problem, make, load_function)
        solvers[name] = Solver(name, load, summary, model=name if name in models else "")
    for name, entry in parts.get("heuristics", {}).items():
        if name in solvers:
            raise InputError(f"{name!r} names both a heuristic and another solver")
        load = functools.partial(_load_heuristic, problem, entry, direct)
        solvers[name] = Solver(name, load, _summary(entry), is_heuristic=True)
    return Subject(problem, solvers, builders, own_searches=own_searches)


def _summary(entry: Function | Lazy) -> str:
    text = entry.summary if isinstance(entry, Lazy) else inspect.getdoc(entry) or ""
    return text.partition("\n")[0]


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


def _load_maximising(load_function: Callable[[], Function]) -> Function:
    return maximising(load_function())


def _load_heuristic(problem: AnyProblem, entry: Function | Lazy, direct: bool) -> Search:
    return heuristic_search(problem, _load_function(entry, direct))


def _load_search(
    problem: AnyProblem, make: Callable[[Function], Search], load_function: Callable[[], Function]
) -> Search:
    search = make(load_function())
    return with_sorted_solutions(problem, search) if problem.unordered else search


def _general_search(general: Lazy, describe: Function) -> Search:
    return functools.partial(general.load(), describe)
