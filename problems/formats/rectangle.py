"""An instance that is only the size of a board: `8`, `5x7` or `5 7`."""

import re
from dataclasses import dataclass

from ...core.errors import quoted
from ...core.text import is_whole, only_line, whole

LONGEST_SIDE = 100
LIMITS = f"boards up to {LONGEST_SIDE} by {LONGEST_SIDE}"

_SIZE = re.compile(r"([^\sx×*,;]+)(?:\s*(?:[x×*,;\s]|by)\s*([^\sx×*,;]+))?", re.IGNORECASE)


@dataclass(frozen=True)
class Rectangle:
    rows: int
    cols: int


def read(source: str) -> Rectangle:
    line = only_line(source, "a size such as 8 or 5x7")
    match = _SIZE.fullmatch(line.text)
    if not match or not is_whole(match[1]):
        raise line.error(f"expected a size such as 8 or 5x7, not {quoted(line.text)}")
    sides = match[1], match[2] or match[1]
    return Rectangle(*(whole(side, "a side", 1, LONGEST_SIDE, line.number) for side in sides))


def write(board: Rectangle) -> str:
    return str(board.rows) if board.rows == board.cols else f"{board.rows}x{board.cols}"


def shape(board: Rectangle) -> tuple[int, int]:
    return board.rows, board.cols


def longer_side(board: Rectangle) -> int:
    return max(board.rows, board.cols)
