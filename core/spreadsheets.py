"""Takes out of a puzzle file what a spreadsheet or numpy put in, before any reader sees it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal

from .errors import quoted
from .notes import note
from .text import EXPONENT, delimiter, fields, is_blank, is_comment, is_prose, is_whole

_HEADER_WITHIN, _ROWS_SEEN = 10, 100  # Lines.
_REMARKS = re.compile(r"(?i)remarks?|notes?|comments?|descriptions?")
_EXPONENT_IN_TEXT = re.compile(rf"(?<![\w.]){EXPONENT}(?![\w.])")


def tidied(batches: Iterable[list[str]]) -> Iterator[list[str]]:
    """The same lines, with plain numbers, and without a column of remarks."""
    remarks, is_first = None, True
    for batch in filter(None, batches):
        if is_first:
            remarks, is_first = _column_of_remarks(batch[:_ROWS_SEEN]), False
        text = "\n".join([_without(row, *remarks) for row in batch] if remarks else batch)
        if not text.isascii():  # A Mac may store an accent apart from its letter.
            text = re.sub("−(?=[0-9])", "-", unicodedata.normalize("NFC", text))
        if "e+" in text or "E+" in text or "e-" in text or "E-" in text:
            text = _EXPONENT_IN_TEXT.sub(_without_exponent, text)
        yield text.split("\n")


def _without_exponent(number: re.Match[str]) -> str:
    """`1.200e+03` is 1200. But `1.2e+03` is left as it is, since it may have been 1234."""
    value = Decimal(number[0])
    if int(value.as_tuple().exponent) > 0:
        return number[0]
    plain = f"{value:f}"
    return plain.rstrip("0").rstrip(".") if "." in plain else plain


def _column_of_remarks(rows: list[str]) -> tuple[str, int, int] | None:
    """The table's delimiter, its width, and the place of a column that is headed `Remarks`."""
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        if len(row) > 10_000 or not (mark := delimiter(row)) or not _REMARKS.search(row):
            continue
        header = fields(row)
        body = [fields(x, mark) for x in rows[at + 1 :] if not (is_blank(x) or is_comment(x))]
        body = [cells for cells in body if len(cells) == len(header)]
        for place in (place for place, name in enumerate(header) if _REMARKS.fullmatch(name)):
            # Among words alone, or above numbers, `note` is data like any other word.
            remarks = {cells[place] for cells in body} - {""}
            has_numbers = any(is_whole(cell) for cells in body for cell in cells)
            if has_numbers and all(map(is_prose, remarks)) and remarks.isdisjoint(header):
                note(f"the column {quoted(header[place])} is skipped")
                return mark, len(header), place
    return None


def _without(row: str, mark: str, width: int, place: int) -> str:
    if len(row) > csv.field_size_limit() or len(cells := fields(row, mark)) != width:
        return row
    del cells[place]
    return mark.join(f'"{cell}"' if delimiter(cell) else cell for cell in cells)
