"""From one wrong answer to a failure that can be stood behind: repeated, shrunk and confirmed."""

from dataclasses import replace
from functools import partial

from ..core.solver import Request
from .examiner import Examined, Examiner
from .loop import shrunk
from .plan import Plan, Trial
from .references import Doubt, has_answered

_MOST_PREDECESSORS = 25
_MOST_LISTED = 50_000
_SECOND_OPINION_SHARE = 0.05  # Of the budget, and on top of it.


def smallest(
    examiner: Examiner, plan: Plan, seen: Examined, earlier: list[Trial]
) -> Examined | None:
    """The simplest failure found that a new process shows too. None if it does not come again."""
    limit = max(0.5, 3 * seen.seconds)
    if seen.kind == "timeout":  # A hang is not sat through twice.
        needs_earlier = (
            examiner.guess.stays_loaded and earlier and not examiner.attempt(seen.trial, 0.5).kind
        )
        if not needs_earlier:
            return seen
        limit = plan.hang
    elif (alone := examiner.attempt(seen.trial, limit)).kind:
        simplest = shrunk(plan, partial(examiner.outcomes, fresh=True), alone)
        examiner.restart()
        again = examiner.attempt(simplest.trial, max(limit, plan.hang))
        return again if again.kind else alone
    predecessors = (
        [seen.trial, *earlier[::-1][:_MOST_PREDECESSORS]] if examiner.guess.stays_loaded else []
    )
    attempts = (examiner.attempt(seen.trial, limit, after) for after in predecessors)
    return next((each for each in attempts if each.kind), None)


def confirmed_by(examiner: Examiner, failure: Examined) -> str | None:
    """Who bears out a failure that rests on one solver's word. Raises `Doubt` if nobody does."""
    finding, first, request = failure.finding, failure.reference, failure.request
    references, trial, run = examiner.references, failure.trial, failure.run
    if not (finding and first and request) or finding.wrong == run.solver:
        return None
    for second in references.second_opinions(trial, request, first.solver):
        if has_answered(second) and examiner.conflict(first, second):
            raise Doubt(f"{first.solver} and {second.solver} disagree")
        lacks_it = (
            finding.lacking == first.solver
            and second.complete
            and finding.solution not in (second.solutions or ())
        )
        if lacks_it or (not request.given and examiner.conflict(run, second)):
            return second.solver
        if has_answered(second):
            raise Doubt(f"{first.solver} and {second.solver} disagree")
    if run.count < min(first.count, _MOST_LISTED):
        listed = references.run(trial, Request("all", run.count + 1, timeout=15.0))
        if (proof := examiner.conflict(run, listed)) and proof.wrong == run.solver:
            return "the rules"
    raise Doubt(
        f"by {first.solver}'s word it is wrong on {trial.text!r:.60}, "
        "but no second solver could confirm it"
    )


def second_opinion(examiner: Examiner, passes: list[Examined], budget: float) -> Examined | None:
    """Hold a sample of the passes against the second solver too. Gives one that then fails."""
    references, left = examiner.references, max(0.3, _SECOND_OPINION_SHARE * budget)
    for outcome in passes:
        first, request = outcome.reference, outcome.request
        solver = next(
            (each for each in references.solvers if first and each.name != first.solver), None
        )
        if not (first and request and solver) or left <= 0:
            continue
        [second] = references.runs_of(
            solver, [outcome.trial], replace(request, timeout=max(left, 0.2))
        )
        left -= second.seconds + 0.01
        if finding := examiner.conflict(outcome.run, second):
            if (
                finding.wrong == outcome.run.solver
            ):  # The first solver shares the program's mistake.
                return replace(outcome, kind=finding.kind, finding=finding, reference=second)
            if finding.wrong != solver.name:
                raise Doubt(f"{first.solver} and {solver.name} disagree")
        elif has_answered(second):
            references.credit(solver.name, outcome.trial.size)
    return None
