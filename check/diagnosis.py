"""From one wrong answer to a failure that can be stood behind: repeated, shrunk and confirmed."""

from collections.abc import Sequence
from dataclasses import replace
from time import monotonic
from typing import Any

from .examiner import Examiner, Outcome
from .judge import Doubt
from .plan import Plan, Trial
from .shrink import shrunk

LEAST_SHRINKING = 4.0  # Seconds, on top of the budget.
CONFIRMING_SECONDS = 40.0
_MOST_PREDECESSORS = 25


def repeated(examiner: Examiner, outcome: Outcome, earlier: Sequence[Any]) -> Outcome | None:
    """The fault again in a new process: by itself, or else after the call that brings it on."""
    assert outcome.fault is not None
    program, trial = examiner.caller.program, outcome.trial
    trial = trial._replace(limit=max(trial.limit, _enough(outcome)))
    if outcome.fault.kind == "timeout":
        # A hang is not sat through twice. It is enough to see whether it needs an earlier call.
        brief = trial._replace(limit=min(trial.limit, 0.5))
        if not (program.self_contained and earlier) or examiner.afresh(brief).fault:
            return outcome
    elif (alone := examiner.afresh(trial)).fault:
        return alone
    for after in (
        [trial.instance, *earlier[::-1][:_MOST_PREDECESSORS]] if program.self_contained else []
    ):
        if (again := examiner.afresh(trial, after)).fault:
            return again
    return None


def smallest(examiner: Examiner, plan: Plan, outcome: Outcome) -> Outcome:
    """The simplest instance found with the same kind of fault, within the family and the sizes."""
    assert outcome.fault is not None
    kind, instance = outcome.fault.kind, outcome.trial.instance
    if kind == "timeout":
        return outcome
    limit, failures = _enough(outcome), [outcome]

    def afresh(simpler: Any) -> Outcome:
        after = simpler if outcome.after == instance else outcome.after
        return examiner.afresh(Trial(simpler, limit), after)

    def still_fails(simpler: Any) -> bool:
        if not plan.allows(simpler):
            return False
        # A warm process is quick, but only a new one shows that the instance fails by itself.
        if outcome.after is None and not _shows(examiner.attempt(Trial(simpler, limit)), kind):
            return False
        again = afresh(simpler)
        # Leftover state is the fault then, whatever wrong answer it leads to.
        if _shows(again, kind) or (again.fault and again.after is not None):
            failures.append(again)
        return failures[-1] is again

    deadline = monotonic() + max(LEAST_SHRINKING, plan.budget.seconds / 2)
    shrunk(plan.problem, instance, still_fails, deadline)
    return failures[-1]


def _enough(outcome: Outcome) -> float:
    """Seconds in which to answer again what was answered once."""
    return max(0.5, 3 * outcome.reply.output.seconds)


def _shows(outcome: Outcome, kind: str) -> bool:
    return outcome.fault is not None and outcome.fault.kind == kind


def confirmation(examiner: Examiner, outcome: Outcome) -> str | None:
    """Who bears out a fault that rests on one solver's word. Raises `Doubt` if nobody does."""
    fault, oracle = outcome.fault, examiner.oracle
    assert fault is not None
    if fault.rests_on is None:
        return None
    problem, deadline = oracle.problem, monotonic() + CONFIRMING_SECONDS
    for place, other in enumerate(oracle.others(fault.rests_on)):
        if place == 0 and fault.too_few is not None and problem.rules and not problem.cost:
            oracle.patience = other.patience
            if (
                len(set(oracle.ask(outcome.trial.instance, "all", fault.too_few + 1).values))
                > fault.too_few
            ):
                return "the rules"
        second = replace(examiner, oracle=other, audit=None).judged(outcome.trial, outcome.reply)
        is_cut = fault.kind == "bad-prune"
        if second.fault or (
            is_cut and other.ask(outcome.trial.instance, "one", given=fault.solution).count
        ):
            return other.solvers[0].name
        if second.passed:
            raise Doubt(f"{fault.rests_on} and {other.solvers[0].name} disagree")
        if monotonic() > deadline:
            break
    raise Doubt(
        f"by {fault.rests_on}'s word, {fault.summary}; but no second solver could confirm it"
    )
