"""The lines of a failing Python program that are the likeliest to be wrong."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ..core.errors import InputError
from ..core.program import Program
from ..core.program_text import ProgramText
from ..core.solver import Request
from ..core.suspects import Experiment, Suspect
from ..run.supervisor import Workers
from .choice import Choice
from .examiner import Examined
from .failure_tree import parting_lines
from .result import SuspectLine
from .source_evidence import abandoning_tests, base_cases, lasting_state

MOST_LINES = 3
_SECONDS, _GRACE = 1.4, 0.4  # For the edits, and before their worker is ended.
_MOST_OTHERS = 12  # Further instances that a repair must get right.
_QUICK = 0.02  # The seconds that each of them may take.
_MOST_LISTED = 5000
_OTHER_LINE = re.compile(r"(?<= after line )\d+")  # In the words for an edit.
# An edited program may do what the real one never would, so one that can do harm is not edited.
_MAY_DO_HARM = re.compile(
    r"\b(shutil|subprocess|socket|requests|urllib|sqlite3|multiprocessing|ctypes|pathlib)\b"
    r"|\bos\.(?!path|environ|read|fstat|linesep)|\bfrom os import"
    r"|\bopen\([^)]*[/\\][^)]*,\s*['\"][wax]"
)


def suspect_lines(
    program: Program,
    choice: Choice,
    failure: Examined,
    others: Sequence[Examined],
    workers: Workers,
) -> list[SuspectLine]:
    """`others` are its outcomes on further instances. There are none without evidence."""
    if not (source := program.source):
        return []
    found = list(_from_source(source, failure))
    if not _MAY_DO_HARM.search(source.text):
        with suppress(InputError, RecursionError):
            found += _by_edits(program, choice, failure, others, workers)
    if failure.kind == "duplicate" and not any("it is right" in each.why for each in found):
        why = "the two paths to the repeated solution part here"
        calls = map(source.number_of_call, parting_lines(choice, failure, workers))
        found[:0] = [Suspect(line, why) for line in calls if line]
    # An endless recursion may end in any line, so that line says less than a repair does.
    crash = list(_crash_line(source, failure))
    if crash and "RecursionError" in str(failure.run.error):
        found = [*found[:1], *islice(base_cases(source.tree), 1), *crash, *found]
    else:
        found = crash + found
    reasons: dict[int, str] = {}
    for line, why in found:
        reasons.setdefault(line, _OTHER_LINE.sub(lambda n: str(source.line_of(int(n[0]))), why))
    lines = (SuspectLine(*source.place(line), why) for line, why in reasons.items())
    return [each for each in lines if each.code][:MOST_LINES]


def _crash_line(source: ProgramText, failure: Examined) -> Iterator[Suspect]:
    frames = re.findall(r'File "([^"]*)", line (\d+)', failure.transcript.traceback)
    lines = [number for file, line in frames if (number := source.number(file, int(line)))]
    if failure.kind == "crash" and lines:
        yield Suspect(lines[-1], f"it crashes here: {failure.run.error}")


def _from_source(source: ProgramText, failure: Examined) -> Iterator[Suspect]:
    if failure.after:
        yield from lasting_state(source.tree)
    if failure.bad_cut:
        yield from abandoning_tests(source.tree)


def _by_edits(
    program: Program,
    choice: Choice,
    failure: Examined,
    others: Sequence[Examined],
    workers: Workers,
) -> list[Suspect]:
    examiner = choice.examiner
    asked = examiner.program.request
    quick = {o.trial.text: o.trial for o in others if o.seconds < _QUICK and not o.stopped}
    quick.pop(failure.trial.text, None)
    trials = [failure.trial, *sorted(quick.values(), key=lambda t: t.size)[-_MOST_OTHERS:]]
    limit = _MOST_LISTED if asked.ask == "all" else None
    right = examiner.references.runs(trials, Request(asked.ask, limit, timeout=_GRACE))
    known = [(t.instance, run) for t, run in zip(trials, right, strict=True) if run.complete]
    if not right[0].complete:
        return []
    recipe = program.editable(choice.options)
    experiment = Experiment(known, asked, failure.kind or "", _SECONDS, recipe)
    request = replace(asked, timeout=_SECONDS + _GRACE, fair_clock=True)
    request = replace(request, options={"experiment": experiment})
    run = workers.run(examiner.problem, examiner.program.solver, failure.trial.instance, request)
    examiner.restart()  # The edited programs may have left anything behind.
    return list((run.transcript and run.transcript.output) or ())
