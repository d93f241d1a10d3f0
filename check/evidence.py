"""Whether a program was understood. Without evidence of that, no failure is held against it."""

from collections.abc import Sequence

from .examiner import Examined, Examiner

_LONG_SOLUTION = 7  # Characters. Chance does not give a valid solution of this length.


def is_understood(examiner: Examiner, outcomes: Sequence[Examined], trusts_call: bool) -> bool:
    """`trusts_call` says that this is where the program is most likely meant to be started."""
    guess = examiner.guess
    if _beats_chance(outcomes, bool(examiner.problem.rules)) or any(
        map(_is_plainly_wrong, outcomes)
    ):
        return True
    if not trusts_call:
        return False
    if guess.needs_no_evidence or all(each.transcript.always_crashes for each in outcomes):
        return True
    if not guess.is_certain or any(
        each.transcript.misfed or each.transcript.unread for each in outcomes
    ):
        return False
    figures = {(each.run.count, each.run.cost) for each in outcomes if each.run.claim}
    if len(figures) > 1:
        return True
    if all(each.kind == "crash" for each in outcomes):
        return not guess.opens_files
    # It was surely handed the right thing, and nothing that it gave was left unread.
    is_constant = all(each.run.count for each in outcomes)
    return guess.is_function or not (guess.is_opaque or is_constant)


def _beats_chance(outcomes: Sequence[Examined], has_rules: bool) -> bool:
    solutions = {
        text
        for each in outcomes
        for text in (each.run.solutions or () if has_rules or each.passed else ())
        if text != each.trial.text  # A full grid is its own solution, even if it is only echoed.
    }
    figures = {
        (each.run.count, each.run.cost)
        for each in outcomes
        if each.passed and each.run.claim and each.run.count
    }
    return (
        len(solutions) > 1
        or len(figures) > 1
        or any(len(text) >= _LONG_SOLUTION for text in solutions)
    )


def _is_plainly_wrong(outcome: Examined) -> bool:
    """It has just the shape of a solution to an instance that is not tiny, and breaks a rule."""
    text = outcome.run.invalid[0] if outcome.run.invalid else ""
    return outcome.kind == "invalid" and outcome.transcript.is_neat and len(text) >= 5
