"""Inside a worker: reads, solves and formats many small instances.

For a tiny instance, sending its object to the worker and its run back takes longer than solving it.
So the worker gets the text, and answers with the line to print. A run that needs more than a line,
such as a timeout or one with a note, goes back whole, and the parent treats it as any other.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..core.notes import noting_in
from ..core.run import Run
from ..run.recorder import Recorder, describe_crash

LineWriter = Callable[[str, Run], str]  # Formats a label and a run. It must be picklable.
# A label (None if the run must go back whole), then either a text to read or None and an instance.
Item = tuple[str | None, str | None, Any]


def solve_to_lines(
    write_line: LineWriter | None, recorder: Recorder, items: Iterable[Item]
) -> Iterator[Run | str]:
    problem, notes = recorder.problem, []
    with_notes = noting_in(notes).run
    for label, text, instance in items:
        notes.clear()
        try:
            instance = instance if text is None else with_notes(problem.read, text)
        except BaseException as error:  # The parent reads it too, and reports the error.
            run = Run(problem.name, "", recorder.solver, recorder.request.ask)
            describe_crash(run, error)
            yield run
            continue
        run = recorder.record(instance)
        is_plain = run.complete and run.count and not (notes or run.notes or run.peak_bytes)
        if write_line and label and is_plain and not recorder.sent_update:
            run.instance = problem.write(instance)
            yield write_line(label, run)
        else:
            yield run
