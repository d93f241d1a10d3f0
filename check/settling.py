"""From the readings that the probes leave to the one that a program is held to."""

from dataclasses import replace

from ..core.errors import InputError
from ..programs.read.convention import shown
from .advising import Advisor
from .examiner import Examiner, Outcome
from .judge import Fault
from .oracle import Oracle
from .probing import Probes


def settled(
    probes: Probes, oracle: Oracle, problem_word: str
) -> tuple[Examiner, bool, Outcome | None]:
    """The examiner; whether any answer was seen; and a failure, if the output cannot be read."""
    readings, shown_any = probes.readings(problem_word)
    examiners = [Examiner(probes.caller, oracle, reading) for reading in readings]
    examiners.sort(key=lambda examiner: _first_failure(examiner, probes) is not None)
    if failure := _first_failure(examiners[0], probes):
        caller, advisor = probes.caller, Advisor(oracle, probes.options, problem_word)
        unset = caller.program.excuse(caller.question(failure.trial.instance))
        if excuse := unset or advisor.excuse(probes, failure):
            raise excuse
        _refuse_misfed(probes)
    if not shown_any:
        return examiners[0], False, _unread(probes, examiners[0])
    return examiners[0], True, None


def _first_failure(examiner: Examiner, probes: Probes) -> Outcome | None:
    outcomes = (examiner.judged(trial, reply) for trial, reply in probes.replies)
    return next((outcome for outcome in outcomes if outcome.fault), None)


def _unread(probes: Probes, examiner: Examiner) -> Outcome | None:
    """No answer was recognised. If it did say something where there is one, that is unreadable."""
    outcome = _first_failure(examiner, probes)
    if (
        outcome is None
        or outcome.fault is None
        or outcome.fault.kind not in ("missed", "unreadable")
    ):
        return None
    reply = outcome.reply
    value = reply.output.value
    if value is True:
        # A full grid needs nothing left in place, so a plain miss elsewhere is the surer fault.
        refused = (examiner.judged(t, r) for t, r in probes.replies if r.output.value is False)
        if missed := next((each for each in refused if each.fault), None):
            return missed
        summary = "it returns True, but leaves no solution in place and prints none"
    elif outcome.fault.kind == "unreadable" or (
        value and isinstance(value, str) and not reply.text("text").says_none
    ):
        summary = f"it returns {shown(value)}, which has the shape of no answer"
    elif value is None and reply.text("printed").lines and not reply.text("printed").says_none:
        summary = "nothing that it prints has the shape of an answer"
    else:
        return None
    return replace(outcome, fault=Fault("unreadable", summary))


def _refuse_misfed(probes: Probes) -> None:
    """A script that never gets past reading its input wants another form of it."""
    program = probes.caller.program
    outputs = [reply.output for _, reply in probes.replies]
    if not (program.reads_text and outputs and all(each.at_input for each in outputs)):
        return
    advice = "change --stdin" if probes.options.stdin else "shape it with --stdin"
    cause = (outputs[-1].error or "it keeps asking for more").splitlines()[-1]
    raise InputError(
        f"it cannot read its input on any instance ({cause}); {advice}", source=program.name
    )
