"""`twofold report`."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import options
from .options import option
from .output import Exit, has_unicode, print_json, say

if TYPE_CHECKING:
    from ..api.reports import Report

MOST_CHANGES = 20


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder from compare --out.")],
    baseline: Annotated[
        Path | None, option("An earlier folder: show what changed since.", "OLD")
    ] = None,
    json: options.Json = False,
) -> Exit:
    """Rebuild the page, tables and plots of a results folder from its runs.jsonl."""
    from ..api import reports
    from .compare_view import exit_status

    made = reports.report(folder, baseline=baseline, warn=say)
    (_print_json if json else _print_summary)(made)
    say(f"wrote {folder / reports.PAGE}, with the tables and plots beside it")
    return Exit.FAILED if made.changes and made.changes.of_kind("answer") else exit_status(made)


def _print_json(made: "Report") -> None:
    changed: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for change in made.changes.found if made.changes else ():
        changed[id(change.comparison)].append(change.to_json())
    for comparison in made.comparisons:
        since = {"changes": changed[id(comparison)]} if made.changes else {}
        print_json(comparison.to_json() | since)


def _print_summary(made: "Report") -> None:
    from ..compare.report import speed
    from ..compare.report.page import headline
    from ..compare.report.sections import sections_of
    from ..render.terminal import printable

    lines = [f"{headline(made.comparisons)}."]
    for section in sections_of(made.comparisons):
        said = [*map(speed.outcome, speed.duels(section)), *speed.caveats(section)]
        lines += [section.title, *(f"  {sentence}" for sentence in said)]
    if changes := made.changes:
        lines += ["", "Since the baseline", *(f"  {sentence}" for sentence in changes.sentences)]
        for change in changes.found[:MOST_CHANGES]:
            where = f"{change.comparison.problem} {change.comparison.label}, {change.solver}"
            lines.append(f"  {where}: {change.words}: was {change.before}, is {change.now}")
        if len(changes.found) > MOST_CHANGES:
            lines.append(f"  ... and {len(changes.found) - MOST_CHANGES:,} more; --json has them")
    for line in lines:
        print(printable(line if has_unicode() else line.replace("×", "x"), has_unicode()))
