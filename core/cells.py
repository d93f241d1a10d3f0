"""The cells of a board that a program drew as text, or gave as lists."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from .answers import Cells, Misfit
from .tokens import is_list, literal

SPACE = " "  # A cell that was left empty.
_SAME_CELL = {"True": "1", "False": "0", "None": ".", "": SPACE}
_FRAME = str.maketrans(dict.fromkeys(",;|│┃║![](){}'\"", " "))
_BARS = str.maketrans(dict.fromkeys("│┃║!", "|"))
_STROKES = frozenset("-=_~").union(map(chr, range(ord("─"), ord("╿") + 1)))
_LONGEST_CELL = 5
_WIDEST_CELL = 20  # With its frame.


def cell(value: Any) -> str:
    if type(value) is int:
        return str(value)
    if not (value is None or isinstance(value, bool | str)):
        raise Misfit
    text = str(value).strip().replace("\ufe0f", "")
    whole, point, fraction = text.partition(".")
    if point and whole.isdigit() and not fraction.strip("0"):  # numpy writes 1 as `1.`
        return whole
    return _SAME_CELL.get(text, text)


def _ways_to_cut(text: str, width: int) -> Iterator[list[str]]:
    words = text.translate(_FRAME).split()
    yield words  # `. Q . .`
    yield [word for word in words if word != "*"] if width > 3 else []  # `5 3 4 * 6 7 8`
    if all(len(word) * len(words) == width for word in words):
        yield list("".join(words))  # `.Q..`, or `534 678 912`
    # In the rest, a space may be a cell.
    yield re.findall(r"\[([^\[\],]{1,3})\]", text)  # `[ ][Q]`
    between_bars = text.translate(_BARS).strip().split("|")
    yield between_bars[1:-1]  # `| |Q| |`
    yield between_bars  # `1 |   | 3`
    if isinstance(listed := literal(text.strip(" ,")), list | tuple):
        yield list(map(str, listed))  # `[' ', 'Q']`
    yield text.removesuffix("\t").split("\t")
    unframed = text.replace(" | ", " ").removeprefix("| ").removesuffix(" |")
    yield re.findall(r"(\S+| )(?: |$)", unframed)  # `13 14   15`, or `5 3   |   7  `
    pitch = -(-len(text) // width)
    if pitch and len(text) >= pitch * width - 1:
        yield [text[start : start + pitch] for start in range(0, len(text), pitch)]  # `#  S#`


@lru_cache(4096)  # Each candidate reading goes over the same rows, and boards repeat theirs.
def row_of(text: str, width: int) -> list[str] | None:
    """The cells of a drawn row, however it is spaced or framed. None unless there are `width`."""
    if len(text) > _WIDEST_CELL * (width + 1):
        return None
    for way in _ways_to_cut(text.replace("\ufe0f", ""), width):
        if len(way) == width and all(len(each.split()) < 2 for each in way):
            return [cell(each) for each in way]
    return None


def is_rule(text: str) -> bool:
    """Whether a line is only part of a frame."""
    strokes = text.lstrip(" \t+|")
    if len(strokes) > 9 and not strokes.strip("*"):
        return True
    return strokes[:1] in _STROKES and _STROKES.issuperset(set(strokes) - set(" \t+|*"))


def board(value: Any, height: int, width: int, *, flat: bool = False) -> Cells:
    """Rows of `width` cells. They need not be `height` many: a short board is a wrong answer."""
    if isinstance(value, str):
        value = literal(value.strip("\n"))
    if isinstance(value, dict) and flat:
        value = [value[key] for key in sorted(value, key=str)]
    if isinstance(value, str):
        rows = [row for row in value.replace("/", "\n").split("\n") if row]
        if len(rows) == 1 and flat and (cells := row_of(value, height * width)):
            return _folded(cells, width)
        value = [row for row in rows if not is_rule(row)]
        if len(value) != height:
            value = [row for row in rows if row_of(row, width) or not is_rule(row)]
        if len(value) != height:
            raise Misfit
    if not is_list(value) or not value:
        raise Misfit
    if flat and len(value) == height * width and not any(map(is_list, value)):
        return _folded([cell(each) for each in value], width)
    return [_row(row, width) for row in value]


def boards_within(value: Any, height: int, width: int) -> Iterator[Cells]:
    """The value if it is a board, or else those of its first items that are."""
    for each in [value, *(value[:50] if is_list(value) else ())]:
        try:
            found = board(each, height, width, flat=isinstance(each, str) or each is value)
        except Misfit:
            continue
        longest = max(len(text) for row in found for text in row)
        if len(found) == height and longest <= _LONGEST_CELL:
            yield found
            if each is value:
                return


def _row(value: Any, width: int) -> list[str]:
    if isinstance(value, str):
        cells = row_of(value, width)
    else:
        cells = [cell(each) for each in value] if is_list(value) else None
    if cells is None or len(cells) != width:
        raise Misfit
    return cells


def _folded(cells: list[str], width: int) -> Cells:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
