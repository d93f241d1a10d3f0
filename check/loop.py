"""The loop that `check` and `--hunt` share: try instances until one fails, then shrink it."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from itertools import islice
from time import monotonic
from typing import TypeVar

from .plan import Batch, Outcome, Plan

LEAST_SHRINKING = 4.0  # Seconds, on top of the budget.
_MOST_IN_BATCH = 32

AnyOutcome = TypeVar("AnyOutcome", bound=Outcome)
Examine = Callable[[Iterable[Batch]], Generator[AnyOutcome, None, None]]


def first_failure(plan: Plan, outcomes: Generator[AnyOutcome, None, None]) -> AnyOutcome | None:
    """The plan hears of each outcome before it chooses more instances."""
    with closing(outcomes):
        for outcome in outcomes:
            plan.record(outcome)
            if outcome.kind:
                return outcome
    return None


def shrunk(plan: Plan, examine: Examine[AnyOutcome], failure: AnyOutcome) -> AnyOutcome:
    """Follow the problem's steps to simpler instances, for as long as one fails in the same way."""
    instances, tried = plan.instances, {failure.trial.text, *plan.passed}
    deadline = monotonic() + max(LEAST_SHRINKING, plan.budget.seconds / 2)
    limit = max(0.5, 3 * failure.seconds)

    def batches(start: AnyOutcome) -> Iterable[Batch]:
        """A first step often succeeds, so the batches begin small."""
        assert instances.problem.shrink is not None
        steps = map(instances.trial, instances.problem.shrink(start.trial.instance))
        new, wanted = (t for t in steps if t.text not in tried and instances.allows(t)), 1
        while monotonic() < deadline and (trials := list(islice(new, wanted))):
            yield Batch(trials, limit)
            wanted = min(2 * wanted, _MOST_IN_BATCH)

    while instances.problem.shrink:
        with closing(examine(batches(failure))) as outcomes:
            for outcome in outcomes:
                tried.add(outcome.trial.text)
                if outcome.kind == failure.kind:
                    failure = outcome
                    break
            else:
                break
    return failure
