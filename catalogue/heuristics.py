"""Makes a solver of a function that gives good solutions and proves nothing."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..core.problem import AnyProblem
from ..core.solver import (
    Bound,
    Event,
    Events,
    Found,
    Heuristic,
    Improved,
    Progress,
    Request,
    Search,
    Solver,
    Uncounted,
    rewritten,
)
from .forms import in_order
from .searches import Function, mistake_in, require_value


def heuristic_search(problem: AnyProblem, function: Function) -> Search:
    """The function returns a solution or None, or it yields one solution after another."""

    def search(instance: Any, request: Request) -> Events:
        yield Heuristic()
        yield Uncounted()
        said = function(instance)
        for solution in said if isinstance(said, Iterator) else [said] * (said is not None):
            if isinstance(solution, Progress):
                yield Progress(nodes=solution.nodes)
                continue
            if isinstance(solution, list):
                solution = _as_tuple(solution, function)
            require_value(solution, function, said)
            solution = in_order(solution) if problem.unordered else solution
            yield Improved(solution) if problem.extends(solution, request.given) else Progress()
        return False

    return search


def _as_tuple(items: list[Any], function: Function) -> tuple[Any, ...]:
    if any(isinstance(item, tuple | list) for item in items):  # They may be several solutions.
        raise mistake_in(function, "a heuristic must return one solution as a tuple, or yield each")
    return tuple(items)


def as_heuristic(solver: Solver) -> Solver:
    """Any solver, such as a greedy program, with its answers taken as good solutions only."""
    if solver.is_heuristic:
        return solver
    load = functools.partial(_load_as_heuristic, solver)
    return replace(
        solver, load=load, is_heuristic=True, options={**solver.options, "heuristic": True}
    )


def _load_as_heuristic(solver: Solver) -> Search:
    exact = solver.load()

    def unproved(event: Event) -> list[Event]:
        if isinstance(event, Bound):
            return []
        if isinstance(event, Progress):
            return [event._replace(counted=0)]
        return [Improved(*event) if isinstance(event, Found) else event]

    def search(instance: Any, request: Request) -> Events:
        yield Heuristic()
        yield from rewritten(exact(instance, request), unproved)
        return False

    return search
