"""`report`: every file of a results folder, made again from its runs."""

import os
import warnings
from pathlib import Path

from ..compare import store
from ..compare.journal import Warn
from ..compare.report.exports import as_csv, as_markdown
from ..compare.report.files import write_files
from ..compare.report.tables import timings_table


def report(folder: str | os.PathLike[str], *, warn: Warn = warnings.warn) -> None:
    table = timings_table(store.load(Path(folder), warn).values())
    write_files(Path(folder), {"timings.csv": as_csv(table), "timings.md": as_markdown(table)})
