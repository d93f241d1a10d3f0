"""Several programs' verdicts as one table, for a screen or a spreadsheet."""

import csv
from collections.abc import Sequence
from typing import IO

from .result import Checked

COLUMNS = (
    "program",
    "verdict",
    "kind",
    "failing_instance",
    "size_reached",
    "tried",
    "seconds",
    "detail",
    "replay",
)
_HEADINGS = ("program", "verdict", "smallest failing", "size reached", "time", "")


def _verdict(result: Checked) -> str:
    return "not checked" if result.error and not result.failure else result.verdict


def _detail(result: Checked) -> str:
    if result.failure:
        return result.failure.rule or result.failure.summary
    if result.passed:
        return f"{result.ask}, {result.convention}"
    return result.error or result.scope


def write_csv(results: Sequence[Checked], stream: IO[str]) -> None:
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    for result in results:
        failure = result.failure
        kind, instance, replay = (
            (failure.kind, failure.instance, failure.replay) if failure else ("", "", "")
        )
        row = (
            result.program,
            _verdict(result),
            kind,
            instance,
            result.up_to,
            result.tried,
            result.seconds,
            _detail(result),
            replay,
        )
        # A spreadsheet would run a cell that begins like a formula, and students name the files.
        writer.writerow(
            f"'{cell}" if str(cell).startswith(("=", "+", "-", "@", "\t")) else cell for cell in row
        )


def table_lines(results: Sequence[Checked]) -> list[str]:
    rows = [_HEADINGS, *map(_row, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _row(result: Checked) -> tuple[str, ...]:
    failure = result.failure
    instance = "/".join(failure.instance.splitlines()) if failure else ""
    return (
        result.program,
        _verdict(result) + (f" ({failure.kind})" if failure else ""),
        instance if len(instance) <= 24 else instance[:21] + "...",
        "" if result.up_to is None else str(result.up_to),
        "" if result.error else f"{result.seconds:.1f} s",
        _detail(result),
    )
