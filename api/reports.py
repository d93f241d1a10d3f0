"""`report`: every file of a results folder, made again from its runs."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..compare import store
from ..compare.comparison import Comparison
from ..compare.report.baseline import Changes, changes_since
from ..compare.report.files import PLOTS, SIGNATURE, remove_stale_plots, write_files
from ..core.errors import InputError
from ..run.journal import Warn, refuse_foreign
from .comparisons import Results
from .keywords import checks_keywords

if TYPE_CHECKING:
    import pandas

Folder = str | os.PathLike[str]
PAGE = "report.html"


@dataclass(repr=False)
class Report(Results):
    """The `Results` that a folder holds."""

    changes: Changes | None = None  # Since the baseline, if one was given.


@checks_keywords
def report(folder: Folder, *, baseline: Folder | None = None, warn: Warn = warnings.warn) -> Report:
    """Write the page, the tables and the plots of a results folder, from its `runs.jsonl` alone.

    With `baseline`, an earlier results folder, the page also shows what changed since then.
    """
    folder = Path(folder)
    stored = _stored(folder, warn)
    refuse_foreign(folder)
    changes = None if baseline is None else changes_since(_stored(Path(baseline), warn), stored)
    made = Report(list(stored.values()), folder=folder, changes=changes)
    files = _files(made)
    write_files(folder, files)
    remove_stale_plots(folder, files)
    return made


@checks_keywords
def load_results(folder: Folder, *, warn: Warn = warnings.warn) -> "pandas.DataFrame":
    """A results folder as a tidy DataFrame, with a row for each instance and solver.

    `seconds` is the median of the repeats, between `fastest` and `slowest`. Where `status` is not
    "finished", `seconds` and `count` are how far the run got, and `ratio` is missing. Counts are
    exact: nullable 64-bit integers, or Python's own where those are too small. Nothing is written.
    """
    return Results(list(_stored(Path(folder), warn).values())).table


def _stored(folder: Path, warn: Warn) -> dict[store.Key, Comparison]:
    if not os.path.isdir(folder):
        cause = "is a file; name the folder that holds the runs"
        raise InputError(cause if os.path.exists(folder) else "no such folder", source=str(folder))
    complaints: list[str] = []
    stored = store.load(folder, complaints.append)
    if not stored:
        raise InputError("holds no runs of twofold's", source=str(folder / store.RUNS))
    for complaint in complaints:
        warn(complaint)
    return stored


def _files(made: Report) -> dict[str, str]:
    from ..compare.report.exports import as_csv, as_markdown
    from ..compare.report.page import chapters_of, page
    from ..compare.report.sections import sections_of

    chapters = chapters_of(sections_of(made.comparisons))
    plots = [plot for chapter in chapters for plot in chapter.plots]
    return {
        "timings.csv": as_csv(made.table),
        "timings.md": as_markdown(made.table),
        **{f"{PLOTS}/{plot.name}.svg": SIGNATURE + plot.svg for plot in plots},
        PAGE: page(made.comparisons, chapters, made.changes),
    }
