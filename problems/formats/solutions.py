"""The text forms of solutions that several problems share."""

import re
from collections.abc import Callable, Iterable

from ...core import text
from ...core.errors import InputError, quoted
from ...core.picture import Square

_MOVE_WORDS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}


def number_reader(what: str) -> Callable[[object, str], tuple[int, ...]]:
    """A `read_solution` for a list of numbers. Its messages call a number `what`."""
    return lambda _, source: text.read_numbers(source, what)


def write_numbers(_: object, numbers: Iterable[int]) -> str:
    return text.write_numbers(numbers)


def read_squares(_: object, source: str) -> tuple[Square, ...]:
    numbers = text.read_numbers(source, "each row and column")
    if len(numbers) % 2:
        raise InputError("each square needs a row and a column, as in 2,3")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def write_squares(_: object, squares: Iterable[Square]) -> str:
    return " ".join(f"{row},{col}" for row, col in squares) or text.EMPTY


def read_moves(_: object, source: str) -> str:
    """A move string, from `UDLR`, `u d l r` or `up, down`."""
    moves = "".join(_MOVE_WORDS.get(token, token) for token in text.words(source.upper()))
    if moves == text.EMPTY:
        return ""
    if stray := re.search("[^UDLR]", moves):
        raise InputError(f"a move is one of U, D, L and R, not {quoted(stray[0])}")
    return moves


def write_moves(_: object, moves: Iterable[str]) -> str:
    return "".join(moves) or text.EMPTY
