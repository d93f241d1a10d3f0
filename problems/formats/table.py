"""A square table of distances, typed or saved from a spreadsheet with its labels."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core import text
from ...core.errors import InputError
from .grids import Row

_HEADER_WITHIN = 10  # Rows.
_NUMERIC = re.compile(r"[+-]?[0-9][0-9.,]*")
_NO_DISTANCE = (
    "",
    "-",
    "–",
    "—",
    "inf",
    "INF",
    "∞",
)  # What people put on the diagonal instead of 0.


class Table(NamedTuple):
    distances: tuple[tuple[int, ...], ...]
    labels: tuple[str, ...]  # One for each place, or none at all.
    above: list[Row]  # The rows above the table, which are probably titles.
    below: list[Row]


def read_table(source: str, most_places: int, longest: int, symmetric: bool = True) -> Table:
    """The first table in `source`: of whole numbers, with 0 on its diagonal."""
    rows = _rows(source)
    first = next((at for at, row in enumerate(rows) if _holds_distances(row.cells)), None)
    if first is None:
        raise InputError("expected a table of distances, a row to a line")
    if len(rows) > first + 1 and _is_size_line(rows[first], rows[first + 1]):
        del rows[first]
    if first and _is_damaged_first_row(rows[first - 1].cells, rows[first].cells):
        first -= 1
    numbered = _is_numbered_header(rows[first:])
    first += numbered
    corner = rows[first].cells[0]
    labelled = numbered or not (_NUMERIC.fullmatch(corner) or corner in _NO_DISTANCE)
    places = len(rows[first].cells) - labelled
    if places > most_places:
        cause = f"the table has {places:,} columns; the limit is {most_places}"
        raise InputError(cause, rows[first].line)
    body = _body(rows[first : first + places], places, labelled)

    above, header = rows[:first], []
    if above and len(above[-1].cells) in (places, places + 1):  # Perhaps with a corner cell.
        header = above.pop().cells[-places:]
    labels = [row.cells[0] for row in body] if labelled else header
    down, across = ([label.casefold() for label in side] for side in (labels, header))
    if len(set(down)) < len(down):
        raise InputError("two places have the same label", rows[first - (not labelled)].line)
    # The columns may have been sorted differently from the rows.
    columns = (
        [across.index(x) for x in down] if down and set(down) == set(across) else range(places)
    )
    entries = [Row(row.line, [row.cells[labelled + at] for at in columns]) for row in body]
    return Table(
        _distances(entries, longest, symmetric), tuple(labels), above, rows[first + places :]
    )


def _rows(source: str) -> list[Row]:
    """Each line's cells, without the empty ones that a spreadsheet leaves on either side."""
    rows, lines = [], text.lines(source, slashes=True)
    # A label may hold another delimiter than the table's.
    usual = max("\t;,", key=lambda mark: sum(mark in line.text.strip(",; \t") for line in lines))
    for line in lines:
        row = line.text.strip(",; \t")
        cells = text.fields(row, usual if row.count(usual) > 1 else None)
        if all(_NUMERIC.fullmatch(token) for cell in cells for token in cell.split()):
            cells = [token for cell in cells for token in cell.split() or [""]]  # Tabs and spaces.
        if filled := [at for at, cell in enumerate(cells) if cell]:
            rows.append(Row(line.number, cells[filled[0] : filled[-1] + 1]))
    return _with_labels_first(rows)


def _with_labels_first(rows: list[Row]) -> list[Row]:
    """The labels may be in the last column, below a corner cell. The header then names them too."""
    for at, header in enumerate(rows[:_HEADER_WITHIN]):
        *names, _ = header.cells
        table = rows[at : at + len(header.cells)]
        labels = sorted(row.cells[-1] for row in table[1:])
        if names[1:] and labels == sorted(names) and not _numbers(names):
            turned = [Row(line, [cells[-1], *cells[:-1]]) for line, cells in table]
            return [*rows[:at], *turned, *rows[at + len(table) :]]
    return rows


def _numbers(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if _NUMERIC.fullmatch(cell)]


def _holds_distances(cells: Sequence[str]) -> bool:
    """Whether this is the table's first row, if perhaps with a slip in it, and not a title."""
    numbers = _numbers(cells)
    starts_at_home = any(cell == "0" or cell in _NO_DISTANCE for cell in cells[:2])
    return 2 * len(numbers) > len(cells) or (starts_at_home and len(cells) - 2 <= len(numbers) > 0)


def _is_damaged_first_row(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row is as wide as the next, and has just one number fewer, as for a `#N/A`."""
    is_as_wide = len(cells) == len(below) and 0 < len(_numbers(cells)) == len(_numbers(below)) - 1
    return is_as_wide and not _NUMERIC.fullmatch(below[0])


def _is_size_line(row: Row, below: Row) -> bool:
    """Whether a row is the number of places alone. A row of distances would hold a 0."""
    return len(row.cells) == 1 and row.cells[0] == str(len(_numbers(below.cells))) != "0"


def _is_numbered_header(rows: Sequence[Row]) -> bool:
    """Whether the first row is column labels such as 1 2 3, which come again down the side."""
    if rows[0].cells[0] in _NO_DISTANCE:  # A symmetric table's first row is its first column too.
        return False
    labels = _numbers(rows[0].cells)
    body = rows[1 : len(labels) + 1]
    return [row.cells[0] for row in body] == labels and len(body[0].cells) == len(labels) + 1


def _body(rows: Sequence[Row], places: int, labelled: bool) -> list[Row]:
    body: list[Row] = []
    for line, cells in rows:
        if not _numbers(cells):
            break
        if labelled and len(cells) == places == len(body) + 1 and rows[0].cells[1] == "":
            cells = [*cells, ""]  # The last cell of an empty diagonal looked like padding.
        if (found := len(cells) - labelled) != places:
            cause = f"this row has {text.counted(found, 'distance')}, but the first has {places}"
            raise InputError(cause, line)
        body.append(Row(line, cells))
    if len(body) < places:
        cause = f"the table has {places} columns, but ends after {text.counted(len(body), 'row')}"
        raise InputError(cause, body[-1].line)
    return body


def _distances(rows: Sequence[Row], longest: int, symmetric: bool) -> tuple[tuple[int, ...], ...]:
    table: list[tuple[int, ...]] = []
    for here, (line, cells) in enumerate(rows):
        if cells[here] in _NO_DISTANCE:
            cells[here] = "0"
        row = tuple(text.whole(cell, "a distance", 0, longest, line) for cell in cells)
        if row[here]:
            raise InputError(f"the diagonal must be 0, but column {here + 1} has {row[here]}", line)
        for there, earlier in enumerate(table if symmetric else ()):
            if row[there] != earlier[here]:
                raise InputError(
                    f"the table is not symmetric: column {there + 1} has {row[there]}, but "
                    f"column {here + 1} of line {rows[there].line} has {earlier[here]}",
                    line,
                )
        table.append(row)
    return tuple(table)
