"""From the readings that the probes leave to the one that a program is held to."""

import shlex
from dataclasses import replace

from ...problems.core.errors import InputError
from .examiner import Examiner, Outcome
from .judge import Fault
from .oracle import Oracle
from .probing import Probes
from .reading.convention import shown


def settled(
    probes: Probes, oracle: Oracle, problem_word: str
) -> tuple[Examiner, bool, Outcome | None]:
    """The examiner; whether any answer was seen; and a failure, if the output cannot be read.

    Where shape leaves two readings, neither is chosen for passing. Only if both pass, or both
    fail, does the choice make no difference.
    """
    _refuse_misfed(probes, problem_word)
    readings, shown_any = probes.readings(problem_word)
    examiners = [Examiner(probes.caller, oracle, reading) for reading in readings]
    if not shown_any:
        return examiners[0], False, _unread(probes, examiners[0])
    if len(examiners) == 1:
        return examiners[0], True, None
    failures = [_first_failure(examiner, probes) for examiner in examiners]
    asks = list(dict.fromkeys(reading.ask for reading in readings))
    if all(failures):
        return examiners[0], True, None
    if len(asks) > 1:
        raise InputError(
            f"its output can be read in two ways; say which with --ask {' or --ask '.join(asks)}",
            source=probes.caller.program.name,
        )
    if not any(failures):
        return examiners[0], True, None
    names = [reading.convention.name for reading in readings]
    choice = " or ".join(f"--convention {shlex.quote(name)}" for name in dict.fromkeys(names))
    if readings[0].convention.source != "printed":
        raise InputError(
            f"its answers can be read in two ways; say which with {choice}",
            source=probes.caller.program.name,
        )
    outcome = next(filter(None, failures))
    fault = Fault(
        "unreadable",
        f"its output has two readings that disagree: {names[0]}, and {names[1]}",
        details=[f"{choice} holds it to one"],
    )
    return examiners[0], True, replace(outcome, fault=fault)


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
    if excuse := probes.caller.program.excuse(probes.caller.question(reply.instance)):
        raise excuse
    if value is True:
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


def _refuse_misfed(probes: Probes, problem_word: str) -> None:
    """A script that never gets past reading its input wants another form of it."""
    program = probes.caller.program
    outputs = [reply.output for _, reply in probes.replies]
    if not (program.reads_text and outputs and all(each.at_input for each in outputs)):
        return
    names = list(probes.caller.question(probes.replies[0][0].instance).arguments)
    template = "{n}\\n0\\n" if names == ["n"] else "\\n".join(f"{{{name}}}" for name in names)
    words = program.command(replace(probes.options, stdin=template).words())
    command = shlex.join(["twofold", "check", problem_word, *words])
    advice = (
        "change --stdin" if probes.options.stdin else f"shape it with --stdin, as in: {command}"
    )
    cause = outputs[-1].error.splitlines()[-1]
    raise InputError(
        f"it cannot read its input on any instance ({cause}); {advice}", source=program.name
    )
