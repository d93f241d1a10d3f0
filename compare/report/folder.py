"""Writes the page, tables and plots of a results folder from its stored runs."""

import contextlib
import os
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path

from ...core.errors import InputError
from ...run.journal import Warn, cannot_write, refuse_foreign
from .. import store
from ..comparison import Comparison
from ..labels import with_distinct_labels
from ..results import Report
from .baseline import changes_since
from .replay import Replays

PAGE, PLOTS = "report.html", "plots"
SIGNATURE = "<!-- drawn by twofold -->\n"  # Each plot starts with it. No other file is deleted.


def write_report(folder: Path, warn: Warn, baseline: Path | None = None) -> Report:
    stored = stored_comparisons(folder, warn)
    refuse_foreign(folder)
    changes = baseline and changes_since(stored_comparisons(baseline, warn), stored)
    report = Report(list(stored.values()), folder=folder, changes=changes)
    files = _contents(report)
    write_files(folder, files)
    _remove_stale_plots(folder, files)
    return report


def stored_comparisons(folder: Path, warn: Warn) -> dict[store.Key, Comparison]:
    if not os.path.isdir(folder):
        cause = "is a file; name the folder that holds the runs"
        raise InputError(cause if os.path.exists(folder) else "no such folder", source=str(folder))
    complaints: list[str] = []
    stored = store.load(folder, complaints.append)
    if not stored:
        raise InputError("holds no runs of twofold's", source=str(folder / store.RUNS))
    for complaint in complaints:
        warn(complaint)
    return dict(zip(stored, with_distinct_labels(list(stored.values())), strict=True))


def _contents(report: Report) -> dict[str, str]:
    # These load pandas and matplotlib, which is slow.
    from .exports import as_csv, as_markdown
    from .page import chapters_of, page
    from .sections import sections_of

    chapters = chapters_of(sections_of(report.comparisons))
    plots = [plot for chapter in chapters for plot in chapter.plots]
    replays = Replays()
    html = page(report.comparisons, chapters, report.changes, replays)
    return {
        "timings.csv": as_csv(report.table),
        "timings.md": as_markdown(report.table),
        **{f"{PLOTS}/{plot.name}.svg": SIGNATURE + plot.svg for plot in plots},
        **replays.files,
        PAGE: html,
    }


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """Write drafts of all the files before replacing any, so a full disk changes nothing."""
    drafts: dict[Path, Path] = {}
    path = folder
    try:
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
            drafts[path].write_bytes(text.encode(errors="backslashreplace"))
        for path, draft in drafts.items():
            os.replace(draft, path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _remove_stale_plots(folder: Path, current: Collection[str]) -> None:
    signature = SIGNATURE.encode()
    for path in (folder / PLOTS).glob("*.svg"):
        if f"{PLOTS}/{path.name}" not in current:
            with contextlib.suppress(OSError):
                if path.read_bytes().startswith(signature):
                    path.unlink()
