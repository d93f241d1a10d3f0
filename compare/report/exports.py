"""The table of timings as CSV and as Markdown. A user's text is escaped in both."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import pandas

from ...render.quantities import cost_text, duration, percent, significant, size
from ...render.terminal import printable
from .dataframe import COLUMNS
from .sections import NOT_RUN

# What a spreadsheet would run, or would turn into a number, a date or a truth value.
_NEEDS_ESCAPE = re.compile(
    r"""(?!(0|[1-9]\d{0,14})\Z)  # A short whole number comes through as it is.
    ( \s*[=+\-@＝＋－＠] | ['\t\r\n]
    | \s*( (\d+([.,]\d*)?|\.\d+)(e[+-]?\d+)?%? | \d{1,4}([-/:.]\d{1,4}){1,2} | true | false )
      \s*\Z )""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!#]")
_HEADINGS = ("problem", "instance", "ask", "solver", "verdict", "status")
_FIGURES = ("count", "cost", "nodes", "time", "spread", "build", "memory", "ratio")
_RANKING = ("bound", "gap", "found after", "rank")  # These follow where some solver is ranked.


def as_csv(table: pandas.DataFrame) -> str:
    guarded = {
        name: table[name].map(spreadsheet_text, na_action="ignore")
        for name, kind in COLUMNS.items()
        if kind is str
    }
    return table.assign(**guarded).to_csv(index=False, lineterminator="\r\n", float_format="%.6g")


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe is a spreadsheet's mark for text."""
    return f"'{text}" if _NEEDS_ESCAPE.match(text[:2000]) else text


def as_markdown(table: pandas.DataFrame) -> str:
    """With several set-ups in the table, each gets a heading and a table of its own."""
    setup = ["machine", "versions", "threads"]
    # A solver that was not run stays with the rest of its instance.
    known = table.groupby(["problem", "instance", "ask"], sort=False)[setup].transform("first")
    parts = []
    for _, rows in table.groupby([known[name] for name in setup], sort=False, dropna=False):
        machine, versions, threads = known.loc[rows.index[0]]
        caption = markdown_text(f"Machine {machine}; threads {threads}; {versions}.")
        records = rows.astype(object).where(rows.notna(), None).to_dict("records")
        figures = (*_FIGURES, *_RANKING) if any(row["rank"] for row in records) else _FIGURES
        cells = ([*_cells(row), *_ranking(row)][: len(_HEADINGS) + len(figures)] for row in records)
        parts.append(f"{caption}\n\n{markdown_table(_HEADINGS, figures, cells)}")
    return "\n".join(parts)


def markdown_table(
    words: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]
) -> str:
    """The columns of words come first, and those of figures are aligned right."""
    rule = ["---"] * len(words) + ["---:"] * len(figures)
    return "".join(f"| {' | '.join(row)} |\n" for row in ([*words, *figures], rule, *rows))


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text, unicode=True))


def _cells(row: dict[Any, Any]) -> list[str]:
    words = [markdown_text(row[name]) for name in ("problem", "label", "ask", "solver", "verdict")]
    if row["status"] == NOT_RUN:
        return [*words, NOT_RUN, *[""] * len(_FIGURES)]
    finished = row["status"] == "finished"
    has_ended = finished or row["status"] == "heuristic"
    spread = f"{duration(row['fastest'])} to {duration(row['slowest'])}"
    return [
        *words,
        row["status"] if has_ended else f"**{markdown_text(row['status'])}**",
        ("" if finished else "≥ ") + f"{row['count']:,}",
        "" if row["cost"] is None else cost_text(row["cost"]) + ("" if has_ended else " so far"),
        "" if row["nodes"] is None else f"{row['nodes']:,}",
        ("" if has_ended else "> ") + duration(row["seconds"]),
        spread if row["repeats"] > 1 else "",
        duration(row["build_seconds"]) if row["build_seconds"] else "",
        size(row["peak_bytes"]),
        "" if row["ratio"] is None else significant(row["ratio"]),
    ]


def _ranking(row: dict[Any, Any]) -> list[str]:
    writers = {"bound": cost_text, "gap": percent, "found_after": duration, "rank": str}
    return ["" if row[name] is None else write(row[name]) for name, write in writers.items()]
