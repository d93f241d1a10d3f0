"""The lines of a failing Python program that are the likeliest to be wrong."""

import linecache
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..core.errors import InputError
from ..core.program import Program
from ..core.solver import Request
from ..core.suspects import Experiment, Suspect
from ..core.user_errors import short_path
from ..run.supervisor import Workers
from .choice import Choice
from .examiner import Examined
from .failure_tree import parting_lines
from .result import SuspectLine

MOST_LINES = 3
_SECONDS, _GRACE = 1.2, 0.5  # For the edits, and before their worker is ended.
_MOST_OTHERS, _QUICK = (
    12,
    0.02,
)  # Further instances for a repair, and the seconds that each may take.
_MOST_LISTED = 5000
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
    if not (path := program.source_file):
        return []
    linecache.checkcache(path)
    found = list(_crash_line(path, failure))
    if not _MAY_DO_HARM.search("".join(linecache.getlines(path))):
        with suppress(InputError, RecursionError):
            found += _by_edits(program, choice, failure, others, workers)
    if failure.kind == "duplicate" and not any("it is right" in each.why for each in found):
        why = "the two paths to the repeated solution part here"
        found[:0] = [Suspect(line, why) for line in parting_lines(choice, failure, workers)]
    reasons: dict[int, str] = {}
    for line, why in found:
        reasons.setdefault(line, why)
    return [
        SuspectLine(short_path(os.path.abspath(path)), line, code, why)
        for line, why in reasons.items()
        if (code := linecache.getline(path, line).strip())
    ][:MOST_LINES]


def _crash_line(path: str, failure: Examined) -> Iterator[Suspect]:
    name = re.escape(os.path.basename(path))
    lines = re.findall(rf'File "[^"]*{name}", line (\d+)', failure.transcript.traceback)
    if failure.kind == "crash" and lines:
        yield Suspect(int(lines[-1]), f"it crashes here: {failure.run.error}")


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
    request = replace(asked, timeout=_SECONDS + _GRACE, options={"experiment": experiment})
    run = workers.run(examiner.problem, examiner.program.solver, failure.trial.instance, request)
    examiner.restart()  # The edited programs may have left anything behind.
    return list((run.transcript and run.transcript.output) or ())
