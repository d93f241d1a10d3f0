"""What may explain a failure other than a bug: a limit, or an answer that needs the user's word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..core.check_options import CheckOptions
from .choice import Choice
from .examiner import Examined
from .plan import Plan

_LARGEST_LOWER_LIMIT = 8
_ONE_LESS = "result - 1 if result and result > 0 else None"
_LAST_NUMBER = 'int(re.findall(r"-?\\d+", "0 " + printed)[-1])'


@dataclass(frozen=True)
class Excuse:
    options: CheckOptions  # Under these, the failure would not arise.
    reason: str
    is_shown: bool = (
        False  # The program itself shows it, so it is assumed. Otherwise it is offered.
    )


def excuses(choice: Choice, plan: Plan, failure: Examined) -> Iterator[Excuse]:
    """Each still has to be tried: it counts only if the program is understood under it."""
    if plan.instances.problem.numbered and failure.trial.text.isdigit():
        yield from _size_limits(choice, plan, failure)
    elif failure.kind == "crash" and failure.trial.size > 2 * max(
        t.size for t in plan.instances.samples(1)
    ):
        yield from _upper_limit(choice, plan, failure, "size")
    yield from _possible_limits(choice, failure)
    yield from _other_readings(choice, failure)


def _size_limits(choice: Choice, plan: Plan, failure: Examined) -> Iterator[Excuse]:
    """For a problem whose instance is a number."""
    examiner, size, name = choice.examiner, failure.trial.size, _size_name(choice, failure)
    refusal = _refusal(failure)
    has_guard = size < examiner.guess.least_size >= 3
    is_broken_off = failure.kind in ("crash", "timeout") and not examiner.guess.is_function
    if size < 4 and (refusal or has_guard or (is_broken_off and examiner.guess.is_opaque)):
        larger = _outcomes(choice, plan, range(size + 1, _LARGEST_LOWER_LIMIT + 1))
        answered = next((each for each in larger if each.run.count and not _refusal(each)), None)
        if answered and (refusal or answered.trial.size <= max(4, examiner.guess.least_size + 1)):
            least = answered.trial.size
            reason = (
                f"it turns down sizes below {least} ({refusal})"
                if refusal
                else f"it may be meant for sizes from {least}"
            )
            yield Excuse(choice.options.within(f"{name} >= {least}"), reason, bool(refusal))
    elif refusal or (_is_silent(failure) and not failure.trial.required and len(plan.passed) > 5):
        yield from _upper_limit(choice, plan, failure, name)


def _upper_limit(choice: Choice, plan: Plan, failure: Examined, name: str) -> Iterator[Excuse]:
    """It turns down this size and the next ones, or crashes on them as a full array would."""
    size, refusal = failure.trial.size, _refusal(failure)
    larger = [each for each in plan.instances.sizes if each > size][:2]
    if all(_is_silent(each) or _refusal(each) for each in _outcomes(choice, plan, larger)):
        reason = (
            f"it turns down sizes from {size} ({refusal})"
            if refusal
            else f"it gives no answer from size {size} on, as with arrays of a fixed size"
        )
        yield Excuse(choice.options.within(f"{name} < {size}"), reason, bool(refusal))


def _size_name(choice: Choice, failure: Examined) -> str:
    [name, *others] = choice.instances.family.arguments(failure.trial.instance)
    return "size" if others else name


def _is_silent(outcome: Examined) -> bool:
    is_missed = outcome.kind == "missed" and not outcome.run.count
    return is_missed or outcome.kind in ("crash", "unreadable")


def _refusal(outcome: Examined) -> str:
    """Its words count only where it gave no answer."""
    has_answer = outcome.passed or outcome.run.solutions or outcome.kind == "invalid"
    return "" if has_answer else outcome.transcript.refusal


def _outcomes(choice: Choice, plan: Plan, sizes: range | list[int]) -> Iterator[Examined]:
    for size in sizes:
        if trial := plan.instances.first_of_size(size):
            yield choice.examiner.attempt(trial, 1.0)


def _possible_limits(choice: Choice, failure: Examined) -> Iterator[Excuse]:
    for limit in choice.examiner.guess.possible_limits:
        if limit.excuses is None or failure.kind in limit.excuses:
            options = choice.options.within(limit.only) if limit.only else choice.options
            options = replace(options, family=limit.family or options.family)
            yield Excuse(options, f"it may be written only for {limit.summary}")


def _other_readings(choice: Choice, failure: Examined) -> Iterator[Excuse]:
    """These would excuse a wrong answer as well as an unusual one, so they are never assumed."""
    options, program, run = choice.options, choice.examiner.program, failure.run
    if run.claim and run.ask == "best" and not options.read:
        number = (
            "result"
            if choice.examiner.guess.is_function and "printed" not in str(program.convention)
            else _LAST_NUMBER
        )
        less = _ONE_LESS if number == "result" else f"max({number} - 1, 0) or None"
        yield Excuse(
            replace(options, read=less),
            "it seems to count one more than the steps, as a count of words or cells does",
        )
        yield Excuse(
            replace(options, read=f"{number} or None"),
            "it seems to give 0 where there is no solution",
        )
    if options.ask:
        return
    if run.fault == "inconsistent" and run.ask == "all":
        yield Excuse(
            replace(options, ask="count"),
            "it seems to show only some of the solutions that it counts",
        )
    if (
        run.ask == "all"
        and failure.kind in ("not-optimal", "duplicate")
        and choice.examiner.problem.cost
        and "printed" in str(program.convention)
    ):
        yield Excuse(
            replace(options, ask="best"), "it seems to show worse solutions on the way to its best"
        )
    if program.convention is None:
        yield Excuse(
            replace(options, ask="one"), "it seems to say only whether there is a solution"
        )
