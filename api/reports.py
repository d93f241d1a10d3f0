"""`report` and `load_results`."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from ..compare.report.folder import stored_comparisons, write_report
from ..compare.results import Report, Results
from ..core.errors import InputError, quoted
from ..run.journal import Warn
from .keywords import checks_keywords

if TYPE_CHECKING:
    import pandas

Folder = str | os.PathLike[str]


@checks_keywords
def report(
    folder: Folder,
    *,
    baseline: Folder | None = None,
    fail_on: str | None = None,
    warn: Warn = warnings.warn,
) -> Report:
    """Write the page, the tables and the plots of a results folder, from its `runs.jsonl` alone.

    With `baseline`, an earlier results folder, the page also shows what changed since then.
    The result has `failed` if the solvers disagree or an answer changed, and with
    `fail_on="slower"` also if a solver got slower.
    """
    if fail_on not in (None, "slower"):
        raise InputError(f"--fail-on takes slower, not {quoted(str(fail_on))}")
    if fail_on and baseline is None:
        raise InputError("--fail-on needs --baseline, the folder to be slower than")
    made = write_report(Path(folder), warn, None if baseline is None else Path(baseline))
    if fail_on and made.changes and not made.changes.compared:
        cause = f"has no instance, ask and solver in common with {folder}, so nothing could fail"
        raise InputError(cause, source=str(baseline))
    made.fail_on = fail_on
    return made


@checks_keywords
def load_results(folder: Folder, *, warn: Warn = warnings.warn) -> "pandas.DataFrame":
    """A results folder as a tidy DataFrame, with a row for each instance and solver.

    `seconds` is the median of the repeats, between `fastest` and `slowest`. Where `status` is not
    "finished", `seconds` and `count` are how far the run got, and `ratio` is missing. Counts are
    exact: nullable 64-bit integers, or Python's own where those are too small. Nothing is written.
    """
    return Results(list(stored_comparisons(Path(folder), warn).values())).table
