"""Numbers, pairs, words and boards, out of a Python value or a piece of text alike."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .answers import Cells, Misfit
from .text import EMPTY

BLANK = "."
_SEPARATORS = re.compile(r"-+>|=>|[\s,;:|\[\](){}'\"→]+")
_NUMBER = re.compile(r"-?[0-9]{1,100}")
_BARS = re.compile("[|│┃║!]")
_FRAME = re.compile(r"[\s,;|│┃║!\[\](){}'\"]+")
_BRACKETED = re.compile(r"\[([^\[\],]{1,3})\]")
_SAME_CELL = {"True": "1", "False": "0", "None": BLANK, "": BLANK, "0.": "0", "1.": "1"}


class Unordered(list[Any]):
    """What was a set in the program."""


def has_gaps(items: Any) -> bool:
    return isinstance(items, tuple) and None in items


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def is_number(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def tokens(value: Any) -> list[Any]:
    """The items of a list, or the words of a text."""
    if isinstance(value, str):
        found = [token for token in _SEPARATORS.split(value) if token]
        return [] if found == [EMPTY] else found
    if is_list(value):
        return list(value)
    raise Misfit


def number(value: Any) -> int:
    if is_number(value):
        return value
    if isinstance(value, str) and _NUMBER.fullmatch(value.strip()):
        return int(value)
    raise Misfit


def numbers(value: Any) -> list[int]:
    return [number(item) for item in tokens(value)]


def pairs(value: Any) -> list[tuple[int, int]]:
    if isinstance(value, str):
        flat = numbers(value)
        found = [flat[start : start + 2] for start in range(0, len(flat), 2)]
    else:
        found = map(numbers, value.items() if isinstance(value, dict) else tokens(value))
    return [_pair(each) for each in found]


def _pair(two: list[int]) -> tuple[int, int]:
    if len(two) != 2:
        raise Misfit
    return two[0], two[1]


def cell(value: Any) -> str:
    if not (value is None or isinstance(value, int | str)):
        raise Misfit
    text = str(value).strip().replace("\ufe0f", "")
    return _SAME_CELL.get(text, text)


@lru_cache(4096)  # Each candidate reading goes over the same rows, and boards repeat theirs.
def row_of(text: str, width: int) -> list[str] | None:
    """The cells of a drawn row, however it is spaced or framed; None unless there are `width`."""
    text = text.replace("\ufe0f", "")
    words = [word for word in _FRAME.split(text) if word]
    ways = [words]
    if all(len(word) * len(words) == width for word in words):  # `.Q..`, or `534 678 912`.
        ways.append(list("".join(words)))
    ways.append(_BARS.split(text.strip())[1:-1])  # `| |Q| |`, where a blank is a space.
    ways.append(_BRACKETED.findall(text))
    return next(([cell(each) for each in way] for way in ways if len(way) == width), None)


def board(value: Any, height: int, width: int, *, flat: bool = False) -> Cells:
    """Rows of `width` cells. They need not be `height` many: a short board is a wrong answer."""
    if isinstance(value, dict) and flat:
        value = [value[key] for key in sorted(value, key=str)]
    if isinstance(value, str):
        rows = [row for row in re.split("[\n/]", value) if row.strip()]
        if len(rows) == 1 and flat and (cells := row_of(value, height * width)):
            return _folded(cells, width)
        value = [row for row in rows if row_of(row, width) or not is_rule(row)]
        if len(value) != height:
            raise Misfit
    if not is_list(value) or not value:
        raise Misfit
    if flat and len(value) == height * width and not any(map(is_list, value)):
        return _folded([cell(each) for each in value], width)
    return [_row(row, width) for row in value]


def is_rule(text: str) -> bool:
    """Whether a line is only part of a frame."""
    return re.fullmatch(r"[\s+|]*[-=_~─-╿][-=_~─-╿\s+|*]*", text) is not None


def boards_within(value: Any, height: int, width: int) -> Iterator[Cells]:
    """The value if it is a board, or else those of its first items that are."""
    for each in [value, *(value[:50] if is_list(value) else ())]:
        try:
            found = board(each, height, width, flat=isinstance(each, str) or each is value)
        except Misfit:
            continue
        if len(found) == height and all(len(text) <= 5 for row in found for text in row):
            yield found
            if each is value:
                return


def _row(value: Any, width: int) -> list[str]:
    if isinstance(value, str):
        cells = row_of(value, width) or (list(map(cell, value)) if len(value) == width else None)
    else:
        cells = [cell(each) for each in value] if is_list(value) else None
    if cells is None or len(cells) != width:
        raise Misfit
    return cells


def _folded(cells: list[str], width: int) -> Cells:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
