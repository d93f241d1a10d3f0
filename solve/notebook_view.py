"""A run as a notebook shows it: the answer, then a picture or a table of its solutions."""

import weakref
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.source import label_of
from ..render import notebook
from ..render.answers import answer_text, effort_text, is_bare
from ..render.named_values import named_lines

MOST_DRAWN, MOST_LISTED = 4, 20  # Solutions.

# By the id of a run. A run holds only data, so that it can be stored and pickled.
_solved: dict[int, tuple[AnyProblem, Any]] = {}


def remember(run: Run, problem: AnyProblem, instance: Any) -> None:
    """Keep what it takes to draw the run's solutions, for as long as the run lives."""
    _solved[id(run)] = problem, instance
    weakref.finalize(run, _solved.pop, id(run), None)


def run_html(run: Run) -> str:
    problem, instance = _solved.get(id(run), (None, None))
    answer = answer_text(problem.cost_name if problem else "cost", run)
    if problem and problem.remark and run.complete and run.count == 0:
        answer += f": {remark}" if (remark := problem.remark(instance)) else ""
    name = f"{run.problem} {label_of(run.instance)}".strip()
    blocks = [notebook.headline(f"{name}: {answer}"), notebook.sentences([effort_text(run)])]
    if problem and problem.draw and not (run.reason and run.reason.pictures):
        first = zip(run.values[:MOST_DRAWN], run.solutions or (), strict=False)
        try:
            blocks.append(notebook.pictures((problem.draw(instance, v), text) for v, text in first))
        except InputError as error:  # A mistake in a user's `draw` must not hide the solutions.
            blocks.append(notebook.sentences([f"It cannot be drawn: {error}"]))
    blocks += _solutions(run)
    if reason := run.reason:
        blocks.append(notebook.code(reason.text()))
        blocks.append(notebook.pictures((each, reason.summary) for each in reason.pictures))
    return notebook.view(*blocks, notebook.sentences(run.notes))


def _solutions(run: Run) -> Iterator[Markup]:
    if not (texts := run.solutions):
        return
    names = run.names if run.values and run.names and is_bare(texts[0], run.values[0]) else None
    if len(texts) == 1:
        yield notebook.code(named_lines(names, run.values[0]) if names else texts)
    elif names:
        rows = ([*map(str, values)] for values in run.values[:MOST_LISTED])
        yield notebook.table([names, *rows])
    else:
        rows = ([str(number), text] for number, text in enumerate(texts[:MOST_LISTED], 1))
        yield notebook.table([["", "solution"], *rows], fixed=["solution"])
    if len(texts) > MOST_LISTED:
        yield notebook.sentences([f"… and {len(texts) - MOST_LISTED:,} more; .table has them all"])
