"""After a failure: whether an option would have suited the program. Nothing is narrowed unasked."""

import shlex
from collections.abc import Iterator, Sequence
from random import Random
from time import monotonic
from typing import Any

from ..programs.read.convention import shown
from .examiner import Examiner, Outcome
from .plan import Plan, Trial
from .probing import Probes

SURVEY_SECONDS = 1.5
_LIMIT = 0.4
_ENOUGH_SIZES = 4


def hints(
    examiner: Examiner, plan: Plan, probes: Probes, outcome: Outcome, passed: Sequence[int]
) -> Iterator[str]:
    """`passed` holds the sizes that it has answered rightly."""
    program = examiner.caller.program
    if outcome.after is not None:
        if (call := program.implied_call) and not program.method:
            yield f"if it is meant to be called only once, add --call {shlex.quote(call)}"
        return
    outputs = [reply.output for _, reply in probes.replies]
    if plan.options.call and all(
        each.value is None and not (each.printed or each.changed or each.error) for each in outputs
    ):
        yield "the call never gave anything; it may end with a variable, as in '...; count'"
    if plan.options.instance is None:
        families = list(_narrower_families(examiner, plan, outcome))
        yield from families or _other_sizes(examiner, plan, outcome, passed)
    if (
        not any(examiner.judged(trial, reply).listed for trial, reply in probes.replies)
        and not passed
    ):
        question = examiner.caller.question(outcome.trial.instance)
        if program.reads_text and plan.options.stdin is None and "n" not in question.arguments:
            yield "it was given the instance above as its input; --stdin gives it another form"
        elif program.self_contained and "n" not in question.arguments:
            handed = ", ".join(
                f"{name}={shown(value, 50)}" for name, value in question.arguments.items()
            )
            yield f"it was handed {handed}; --call can give it another form"


def _passes(examiner: Examiner, instances: Sequence[Any]) -> bool:
    return all(examiner.attempt(Trial(instance, _LIMIT)).passed for instance in instances)


def _narrower_families(examiner: Examiner, plan: Plan, outcome: Outcome) -> Iterator[str]:
    problem = plan.problem
    for name, family in problem.families.items():
        required = [problem.read(text) for text in family.required]
        is_narrower = required and all(map(plan.family.holds, required))
        if is_narrower and not family.holds(outcome.trial.instance) and _passes(examiner, required):
            yield f"if it is written only for {family.summary}, add --family {name}"


def _other_sizes(
    examiner: Examiner, plan: Plan, outcome: Outcome, passed: Sequence[int]
) -> Iterator[str]:
    assert outcome.fault is not None
    failed = plan.size(outcome.trial.instance)
    below, above = [s for s in plan.sizes if s < failed], [s for s in plan.sizes if s > failed]
    # Where a size has many instances, a few that pass say little about it.
    may_be_smallest = not below or (plan.problem.numbered and len(below) < _ENOUGH_SIZES)
    beyond_required = all(plan.size(instance) < failed for instance in plan.required)
    may_be_largest = len(below) >= _ENOUGH_SIZES and (
        beyond_required or outcome.fault.kind == "crash"
    )
    if may_be_smallest:
        results = _survey(examiner, plan, above[: 2 * _ENOUGH_SIZES - 1])
        least = max([failed, *(size for size, right in results.items() if not right)]) + 1
        if sum(size >= least for size in results) >= _ENOUGH_SIZES - 1:
            yield _offer("smallest", least, plan.sizes[-1])
    elif may_be_largest and passed and _all_fail(examiner, plan, [failed, *above[:2]]):
        yield _offer("largest", plan.sizes[0], failed - 1)


def _offer(end: str, low: int, high: int) -> str:
    return f"only the {end} sizes fail; if it is not meant for them, add --sizes {low}..{high}"


def _all_fail(examiner: Examiner, plan: Plan, sizes: list[int]) -> bool:
    drawn = {plan.problem.write(each): each for each in plan.drawn(Random(0), sizes * 3)}
    return not any(_passes(examiner, [instance]) for instance in drawn.values())


def _survey(examiner: Examiner, plan: Plan, sizes: list[int]) -> dict[int, bool]:
    """Whether it is right on a few instances of each size, as far as it gets in a moment."""
    results, deadline = {}, monotonic() + SURVEY_SECONDS
    for size in sizes:
        drawn = {plan.problem.write(each): each for each in plan.drawn(Random(0), [size] * 4)}
        required = [each for each in plan.required if plan.size(each) == size]
        trials = [
            Trial(each, _LIMIT, required=bool(required)) for each in (*required, *drawn.values())
        ]
        outcome = next((each for each in map(examiner.attempt, trials) if not each.passed), None)
        if trials and not (outcome and outcome.stopped):
            results[size] = outcome is None
        if (outcome and outcome.stopped) or monotonic() > deadline:
            break
    return results
