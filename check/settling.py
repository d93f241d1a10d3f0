"""From the readings that the probes leave to the one that a program is held to."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..core.errors import InputError
from ..programs.read.convention import Reply, shown
from ..programs.read.inference import Reading
from .advising import Advisor
from .examiner import Examiner, Outcome
from .judge import Fault
from .oracle import Oracle
from .plan import Trial
from .probing import Probes


def settled(
    probes: Probes, oracle: Oracle, problem_word: str
) -> tuple[Examiner, bool, Outcome | None]:
    """The examiner; whether any answer was seen; and a failure, if the output cannot be read.

    Where shape leaves two readings, neither is chosen for passing. Only if both pass, or both
    fail, does the choice make no difference.
    """
    readings, shown_any = probes.readings(problem_word)
    if len(readings) == 1 and shown_any:
        readings += probes.inference().twins(readings[0])
    examiners = [Examiner(probes.caller, oracle, reading) for reading in readings]
    if failure := _first_failure(examiners[0], probes):
        caller, advisor = probes.caller, Advisor(oracle, probes.options, problem_word)
        unset = caller.program.excuse(caller.question(failure.trial.instance))
        if excuse := unset or advisor.excuse(probes, failure):
            raise excuse
        _refuse_misfed(probes)
    if not shown_any:
        return examiners[0], False, _unread(probes, examiners[0])
    if len(examiners) == 1:
        return examiners[0], True, None
    if all(_first_failure(examiner, probes) for examiner in examiners):
        return examiners[0], True, None
    if len(asks := dict.fromkeys(reading.ask for reading in readings)) > 1:
        raise InputError(
            f"its output can be read in two ways; say which with --ask {' or --ask '.join(asks)}",
            source=probes.caller.program.name,
        )
    examiner = _Unanimous(probes.caller, oracle, readings[0], others=readings[1:])
    return examiner, True, _first_failure(examiner, probes)


@dataclass
class _Unanimous(Examiner):
    """Holds a program to every reading that remains, since they may part on any instance."""

    others: Sequence[Reading] = ()

    def judged(self, trial: Trial, reply: Reply) -> Outcome:
        outcome = super().judged(trial, reply)
        for reading in self.others:
            other = Examiner(self.caller, self.oracle, reading, self.audit).judged(trial, reply)
            if other.stopped or outcome.stopped:
                return other if other.stopped else outcome
            if other.passed != outcome.passed:
                return replace(outcome, fault=self._disagreement(reading))
        return outcome

    def _disagreement(self, other: Reading) -> Fault:
        names = [reading.convention.name for reading in (self.reading, other)]
        choice = " or ".join(f"--convention {shlex.quote(name)}" for name in dict.fromkeys(names))
        if other.convention.source != "printed":
            raise InputError(
                f"its answers can be read in two ways; say which with {choice}",
                source=self.caller.program.name,
            )
        summary = f"its output has two readings that disagree: {names[0]}, and {names[1]}"
        return Fault("unreadable", summary, details=[f"{choice} holds it to one"])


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
        value and isinstance(value, str) and not reply.text.says_none
    ):
        summary = f"it returns {shown(value)}, which has the shape of no answer"
    elif value is None and any(reply.printed.lines) and not reply.printed.says_none:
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
