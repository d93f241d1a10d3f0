"""`twofold report`."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import options
from .options import option
from .output import Exit, print_json, results_status, say, style

if TYPE_CHECKING:
    from ..api import Report


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder from compare --out.")],
    baseline: Annotated[
        Path | None, option("An earlier folder: show what changed since.", "OLD")
    ] = None,
    fail_on: Annotated[
        str | None, option("Exit with 1 if a solver got slower than in OLD.", "slower")
    ] = None,
    json: options.Json = False,
) -> Exit:
    """Rebuild the page, tables and plots of a results folder from its runs.jsonl."""
    from .. import api
    from ..api.text import report_lines

    made = api.report(folder, baseline=baseline, fail_on=fail_on, warn=say)
    if json:
        _print_json(made)
    else:
        print(*report_lines(made, style()), sep="\n")
    say(f"wrote {folder / 'report.html'}, with the tables and plots beside it")
    return Exit.FAILED if made.failed else results_status(made)


def _print_json(made: "Report") -> None:
    changed: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for change in made.changes.found if made.changes else ():
        changed[id(change.comparison)].append(change.to_json())
    for comparison in made.comparisons:
        since = {"changes": changed[id(comparison)]} if made.changes else {}
        print_json(comparison.to_json() | since)
