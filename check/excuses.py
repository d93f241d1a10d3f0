"""What may explain a failure other than a bug: a limit, or an answer that needs the user's word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..core.check_options import CheckOptions
from ..core.input_habits import Limit
from .choice import Choice
from .examiner import Examined
from .plan import Plan

_SMALL = 4  # A size below this may be one that a program does not bother with.
_LARGEST_LOWER_LIMIT = 8
_ENOUGH_PASSES = 6  # Before a size at which it falls silent is taken for the end of its arrays.
_LAST_NUMBER = 'int(re.findall(r"-?\\d+", "0 " + printed)[-1])'


@dataclass(frozen=True)
class Excuse:
    options: CheckOptions  # Under these, the failure would not arise.
    reason: str
    # The program itself shows it, so it is assumed. Any other excuse is only offered.
    is_shown: bool = False
    limit: Limit | None = None  # The problem's limit that `options` keep to.


def excuses(choice: Choice, plan: Plan, failure: Examined) -> Iterator[Excuse]:
    """Each still has to be tried: it counts only if the program is understood under it."""
    trial = failure.trial
    if trial.text == str(trial.size):
        [name, *_] = choice.instances.family.arguments(trial.instance)
        is_past_the_rest = not trial.required and len(plan.passed) >= _ENOUGH_PASSES
        if trial.size < _SMALL:
            yield from _lower_limit(choice, failure, name)
        elif _refusal(failure) or (_is_silent(failure) and is_past_the_rest):
            yield from _upper_limit(choice, failure, name)
    elif failure.kind == "crash" and all(trial.size > 2 * o.trial.size for o in choice.outcomes):
        yield from _upper_limit(choice, failure, "size")
    if (raised := failure.transcript.raised) and trial.size == 0 and trial.text != "0":
        reason = f"it turns down an empty instance ({raised})"
        yield Excuse(choice.options.within("size > 0"), reason, is_shown=True)
    solved = {each.trial.size for each in choice.outcomes if each.passed and each.run.count}
    if failure.kind == "crash" and choice.options.sets and len(solved) == 1:
        [size] = solved
        reason = f"more of an instance of size {size} may be written into it"
        yield Excuse(choice.options.within(f"size == {size}"), reason)
    yield from _possible_limits(choice, failure)
    yield from _other_readings(choice, failure)
    if is_unread(choice, failure):
        options = choice.options.within(f"text != {trial.text!r}")
        yield Excuse(options, "what it printed there was not understood")


def is_unread(choice: Choice, failure: Examined) -> bool:
    """It gave no solution that we found, and did not say that there is none in its usual words."""

    def wording(outcome: Examined) -> str:
        return re.sub(r"[^A-Za-z]+", " ", outcome.transcript.printed)

    usual = {wording(each) for each in choice.outcomes if each.passed and not each.run.count}
    has_printed = failure.transcript.unread and failure.transcript.printed.strip()
    return bool(failure.kind == "missed" and has_printed) and wording(failure) not in usual


def _lower_limit(choice: Choice, failure: Examined, name: str) -> Iterator[Excuse]:
    """It turns down the smallest sizes, or has a guard that gives them a wrong answer."""
    guess, size, refusal = choice.examiner.guess, failure.trial.size, _refusal(failure)
    has_guard = size < guess.least_size and guess.least_size >= _SMALL - 1
    breaks_off = guess.is_opaque and failure.kind in ("crash", "timeout")
    if not (refusal or has_guard or breaks_off):
        return
    larger = _outcomes(choice, range(size + 1, _LARGEST_LOWER_LIMIT + 1))
    least = next((o.trial.size for o in larger if o.run.count and not _refusal(o)), None)
    if least and refusal:
        reason = f"it turns down sizes below {least} ({refusal})"
        yield Excuse(choice.options.within(f"{name} >= {least}"), reason, is_shown=True)
    elif least and least <= max(_SMALL, guess.least_size + 1):
        reason = f"it may be meant only for sizes from {least}"
        yield Excuse(choice.options.within(f"{name} >= {least}"), reason)


def _upper_limit(choice: Choice, failure: Examined, name: str) -> Iterator[Excuse]:
    """It turns down this size and the next ones, or fails on them as a full array would."""
    size, refusal = failure.trial.size, _refusal(failure)
    larger = [each for each in choice.instances.sizes if each > size][:2]
    if failure.kind != "crash" and not (larger or refusal):
        return  # One missing answer at the last size shows no limit.
    if all(_is_silent(each) or _refusal(each) for each in _outcomes(choice, larger)):
        options = choice.options.within(f"{name} < {size}")
        if refusal:
            yield Excuse(options, f"it turns down sizes from {size} ({refusal})", is_shown=True)
        else:
            yield Excuse(options, f"it may have room only for sizes below {size}")


def _is_silent(outcome: Examined) -> bool:
    is_missed = outcome.kind == "missed" and not outcome.run.count
    return is_missed or outcome.kind in ("crash", "unreadable")


def _refusal(outcome: Examined) -> str:
    """Its words count only where it gave no answer."""
    has_answer = outcome.passed or outcome.run.solutions or outcome.kind == "invalid"
    return "" if has_answer else outcome.transcript.refusal


def _outcomes(choice: Choice, sizes: Iterable[int]) -> Iterator[Examined]:
    trials = filter(None, map(choice.instances.first_of_size, sizes))
    return (choice.examiner.attempt(trial, 1.0) for trial in trials)


def _possible_limits(choice: Choice, failure: Examined) -> Iterator[Excuse]:
    for limit in choice.examiner.guess.possible_limits:
        if limit.promises_a_solution and choice.can_say_none:
            continue
        if limit.excuses is None or failure.kind in limit.excuses:
            reason = f"it may be written only for {limit.summary}"
            yield Excuse(choice.options.keeping_to(limit), reason, limit=limit)


def _other_readings(choice: Choice, failure: Examined) -> Iterator[Excuse]:
    """These would excuse a wrong answer as well as an unusual one, so they are never assumed."""
    options, program, run = choice.options, choice.examiner.program, failure.run
    if run.claim and run.ask == "best" and not options.read:
        number = _LAST_NUMBER if program.from_print else "result"
        one_less = f"places - 1 if (places := {number} or 0) > 0 else None"
        reason = "it seems to count words or cells, which are one more than the steps"
        yield Excuse(replace(options, read=one_less), reason)
        reason = "it seems to give 0 where there is no solution"
        yield Excuse(replace(options, read=f"{number} or None"), reason)
    if options.ask:
        return
    if run.ask == "all" and run.fault == "inconsistent":
        reason = "it seems to show only some of the solutions that it counts"
        yield Excuse(replace(options, ask="count"), reason)
    is_on_the_way = failure.kind in ("not-optimal", "duplicate") and program.from_print
    if run.ask == "all" and is_on_the_way and choice.examiner.problem.cost:
        reason = "it seems to show worse solutions on the way to its best"
        yield Excuse(replace(options, ask="best"), reason)
    if program.convention is None:
        reason = "it seems to say only whether there is a solution"
        yield Excuse(replace(options, ask="one"), reason)
