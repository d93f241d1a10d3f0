"""Why: no solution, two solutions, or a model that lacks a solution it should have."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from time import monotonic
from typing import TYPE_CHECKING, Any

from ..core.blame import short_path
from ..core.minimal_conflict import minimal_conflict
from ..core.picture import Picture
from ..core.problem import Clue
from ..core.run import Run
from ..core.solver import Events, Note, Request, Search
from ..core.subject import Subject
from ..core.text import counted
from ..run.supervisor import Workers

if TYPE_CHECKING:
    from ..models.cpsat.explain import Culprit, Explanation

SECONDS = 30.0
MOST_LINES = 12


@dataclass(frozen=True)
class Reason:
    summary: str
    items: Sequence[str] = ()  # The givens that conflict, or the places that differ.
    pictures: Sequence[Picture] = ()

    def to_json(self) -> dict[str, Any]:
        return {"summary": self.summary, "items": list(self.items)}


def explain(
    subject: Subject, instance: Any, run: Run, workers: Workers, seconds: float | None = None
) -> Reason | None:
    """None where the run leaves nothing to explain."""
    if run.complete and run.ask == "unique" and run.count == 2:
        return _difference(subject, instance, run)
    if not run.complete or run.count:
        return None
    if subject.problem.clues:
        return _conflicting_clues(subject, instance, workers, seconds or SECONDS)
    if subject.models:
        model = run.solver if run.solver in subject.models else next(iter(subject.models))
        if lines := _ask_model(subject, model, instance, workers, _conflict, seconds or SECONDS):
            return Reason(lines[0], lines[1:])
    return Reason("no conflict could be singled out")


def why_lacking(
    subject: Subject, solver: str, instance: Any, solution: Any, workers: Workers
) -> list[str]:
    """What in a model forbids a solution. Nothing, if the solver is not a model."""
    model = solver.partition(":")[0]
    if model not in subject.models:
        return []
    question = functools.partial(_forbidding, solution)
    return _ask_model(subject, model, instance, workers, question, SECONDS)


def _difference(subject: Subject, instance: Any, run: Run) -> Reason:
    assert run.solutions is not None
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
        f"item {place}: {a} or {b}"
        for place, (a, b) in enumerate(zip_longest(one, other, fillvalue="nothing"), 1)
        if a != b
    ]
    return Reason(f"the two differ in {counted(len(places), 'place')}", places, pictures)


def _conflicting_clues(subject: Subject, instance: Any, workers: Workers, seconds: float) -> Reason:
    problem, deadline, in_time = subject.problem, monotonic() + seconds, True
    assert problem.clues and problem.without
    clues, without = problem.clues(instance), problem.without

    def only(kept: Sequence[Clue]) -> Any:
        return without(instance, set(clues).difference(kept))

    def conflict(kept: Sequence[Clue]) -> bool:
        nonlocal in_time
        in_time = in_time and monotonic() < deadline
        if not in_time:
            return False
        request = Request("one", timeout=deadline - monotonic())
        run = workers.run(problem, subject.solver("cpsat"), only(kept), request)
        in_time = run.complete
        return run.complete and run.count == 0

    if not conflict(clues) and in_time:
        return Reason("CP-SAT finds a solution; run compare to see which solver is wrong")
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


Question = Callable[[Any, Any, float], Iterator[str]]  # Of a model function, an instance, seconds.


def _ask_model(
    subject: Subject, name: str, instance: Any, workers: Workers, question: Question, seconds: float
) -> list[str]:
    """The answer comes as the notes of a run, so a model that hangs is ended like any solver."""
    load = functools.partial(_as_search, subject.models[name], question, seconds)
    solver = replace(subject.solvers[name], load=load)
    run = workers.run(subject.problem, solver, instance, Request(timeout=2 * seconds))
    return run.notes if run.complete else []


def _as_search(load_model: Callable[[], Any], question: Question, seconds: float) -> Search:
    def search(instance: Any, _: Request) -> Events:
        yield from map(Note, question(load_model(), instance, seconds))
        return True

    return search


def _forbidding(solution: Any, model: Any, instance: Any, seconds: float) -> Iterator[str]:
    from ..models.cpsat.explain import forbidding

    explanation = forbidding(model, instance, solution, seconds)
    if explanation is None:
        yield "no constraint forbids it, so look at the objective, the parameters and any promises"
    elif [culprit.kind for culprit in explanation.culprits] == ["variables"]:
        yield "it does not fit the decision variables: expected one flat tuple of their values"
        yield "for solutions of another shape, return Model(cp, variables, read=...)"
    else:
        together = "this constraint forbids" if len(explanation.culprits) == 1 else "these forbid"
        yield f"in the model, {together} it:"
        yield from _listed(explanation)[:MOST_LINES]


def _conflict(model: Any, instance: Any, seconds: float) -> Iterator[str]:
    from ..models.cpsat.explain import conflicting

    explanation = conflicting(model, instance, seconds)
    if explanation is None:
        yield "the model has a solution; run compare to see which solver is wrong"
    elif not explanation.culprits:
        yield "it takes no labelled constraint to rule out every solution (label with .with_name)"
    else:
        how = "each is needed for that" if explanation.minimal else "some may not be needed"
        yield f"{counted(len(explanation.culprits), 'constraint')} cannot hold together; {how}"
        yield from _listed(explanation)


def _listed(explanation: "Explanation") -> list[str]:
    return list(dict.fromkeys(map(_described, explanation.culprits)))


def _described(culprit: "Culprit") -> str:
    what = f"the domain of {culprit.name}" if culprit.kind == "domain" else culprit.name
    if culprit.file is None:
        return what or f"a constraint of the kind {culprit.kind}"
    place = f"{short_path(culprit.file)}, line {culprit.line}"
    return f"{what} ({place})" if what else f"{place}: {culprit.code}"
