"""Explains why there is no solution, where two differ, or why a model misses one."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from time import monotonic
from typing import Any

from ..core.minimal_conflict import minimal_conflict
from ..core.problem import Clue
from ..core.reason import Reason
from ..core.run import Run
from ..core.solver import Events, Explained, Request, Search
from ..core.subject import Subject
from ..core.text import counted
from ..run.supervisor import Workers

SECONDS = 30.0

# Given a model function, an instance, a solution and a time limit: why the model forbids that
# solution, or with None for it, why it has none. The last argument says that CP-SAT has proved so.
ModelExplainer = Callable[[Any, Any, Any, float, bool], Reason]


def explain(
    subject: Subject,
    explainer: ModelExplainer,
    instance: Any,
    run: Run,
    workers: Workers,
    seconds: float | None,
) -> Reason | None:
    """Return None if the run leaves nothing to explain."""
    if reason := where_two_differ(subject, instance, run):
        return reason
    if not run.complete or run.count:
        return None
    if subject.problem.clues:
        return _conflicting_clues(subject, instance, workers)
    if subject.models:
        proved = run.solver in subject.models
        model = run.solver if proved else next(iter(subject.models))
        question = (None, seconds or SECONDS, proved)
        if reason := _ask_model(subject, explainer, model, instance, question, workers):
            return reason
    return Reason("no conflict could be singled out")


def why_lacking(
    subject: Subject,
    explainer: ModelExplainer,
    solver: str,
    instance: Any,
    solution: Any,
    workers: Workers,
) -> list[str]:
    """The constraints of a model that forbid a solution. Empty if the solver is not a model."""
    model = solver if solver in subject.models else solver.partition(":")[0]
    if model not in subject.models:
        return []
    reason = _ask_model(subject, explainer, model, instance, (solution, SECONDS, False), workers)
    return [reason.summary, *reason.items] if reason and reason.summary else []


def where_two_differ(subject: Subject, instance: Any, run: Run) -> Reason | None:
    """None unless the run has shown that the solution is not unique."""
    if not (run.complete and run.ask == "unique" and run.count == len(run.values) == 2):
        return None
    pictures = [subject.problem.draw(instance, v) for v in run.values if subject.problem.draw]
    squares = [
        (r, c)
        for r, rows in enumerate(zip(*(picture.cells for picture in pictures), strict=False), 1)
        for c, (one, other) in enumerate(zip(*rows, strict=False), 1)
        if one != other
    ]
    if pictures and not squares:
        walked = [{square for route in each.routes for square in route} for each in pictures]
        squares = sorted(walked[0] ^ walked[1])
    if squares:
        marked = [replace(picture, marked=frozenset(squares)) for picture in pictures]
        summary = f"the two differ in {counted(len(squares), 'square')}"
        return Reason(summary, [f"row {r}, column {c}" for r, c in squares], marked)
    one, other = (v if isinstance(v, Sequence) else [v] for v in run.values)
    places = [
        f"{run.names[place] if run.names else f'item {place + 1}'}: {a} or {b}"
        for place, (a, b) in enumerate(zip_longest(one, other, fillvalue="nothing"))
        if a != b
    ]
    return Reason(f"the two differ in {counted(len(places), 'place')}", places, pictures)


def _conflicting_clues(subject: Subject, instance: Any, workers: Workers) -> Reason:
    problem, deadline, in_time = subject.problem, monotonic() + SECONDS, True
    assert problem.clues and problem.without
    clues, without = problem.clues(instance), problem.without
    solver = next(iter(subject.solvers.values()))  # CP-SAT, if the problem has a model.

    def only(kept: Sequence[Clue]) -> Any:
        return without(instance, set(clues).difference(kept))

    def conflict(kept: Sequence[Clue]) -> bool:
        nonlocal in_time
        in_time = in_time and monotonic() < deadline
        if not in_time:
            return False
        request = Request("one", timeout=deadline - monotonic())
        run = workers.run(problem, solver, only(kept), request)
        in_time = run.complete
        return run.complete and run.count == 0

    if not conflict(clues) and in_time:
        return Reason(f"{solver.name} finds a solution; run compare to see which solver is wrong")
    needed = minimal_conflict(conflict, clues)
    if not needed:
        return Reason("there is no solution even with no givens at all")
    squares = frozenset(clue.square for clue in needed if clue.square)
    drawn = [problem.draw(instance, ())] if problem.draw and squares else []
    how = "each is needed for that" if in_time else "time ran out, so some may not be needed"
    return Reason(
        f"{counted(len(needed), 'given')} cannot hold together; {how}",
        [clue.name for clue in needed],
        [replace(picture, marked=squares) for picture in drawn],
    )


def _ask_model(
    subject: Subject,
    explainer: ModelExplainer,
    name: str,
    instance: Any,
    question: tuple[Any, float, bool],
    workers: Workers,
) -> Reason | None:
    """The explainer runs as a solver, so it is ended if it hangs. `question` ends its arguments."""
    load = functools.partial(_as_search, explainer, subject.models[name], question)
    solver = replace(subject.solvers[name], load=load)
    request = Request(timeout=question[1] + SECONDS)
    return workers.run(subject.problem, solver, instance, request).reason


def _as_search(explainer: ModelExplainer, load_model: Callable[[], Any], question: Any) -> Search:
    def search(instance: Any, _: Request) -> Events:
        yield Explained(explainer(load_model(), instance, *question))
        return True

    return search
