"""Attack every square with as few knights as possible.

Place knights so that every square is attacked, the occupied ones too: a knight does not attack its
own square.

Instance: the side, as in `8`, or rows by columns, as in `5x7`.
Solution: the knights' squares as `row,col`, ascending, as in `1,2 2,2 2,3`. Its cost is the number
of knights.
"""

import functools
from collections import Counter

from ..core import text
from ..core.answers import Answers, Read
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Partial
from .answers import boards
from .formats import rectangle, solutions
from .generators.sized import board_families, smaller_boards

KnightCover = rectangle.Rectangle
Knights = tuple[Square, ...]  # Ascending. Partial: subset.

_LEAPS = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2]


def read_solution(board: KnightCover, source: str) -> Knights:
    return tuple(sorted(solutions.read_squares(board, source)))


def rules(board: KnightCover, knights: Knights) -> str | None:
    for (row, col), times in Counter(knights).items():
        if not (1 <= row <= board.rows and 1 <= col <= board.cols):
            return f"the knight at {row},{col} is off the board"
        if times > 1:
            return Broken(f"{times} knights stand on {row},{col}", [(row, col)])
    if list(knights) != sorted(knights):
        return "the squares are not in ascending order"
    if safe := _not_attacked(board, knights):
        row, col = safe[0]
        others = f", nor {text.counted(len(safe) - 1, 'other square')}" if len(safe) > 1 else ""
        return Broken(f"no knight attacks {row},{col}{others}", safe)
    return None


def _squares(board: KnightCover) -> list[Square]:
    return [(row, col) for row in range(1, board.rows + 1) for col in range(1, board.cols + 1)]


def _not_attacked(board: KnightCover, knights: Partial) -> list[Square]:
    attacked = {(row + down, col + right) for row, col in knights for down, right in _LEAPS}
    return [square for square in _squares(board) if square not in attacked]


def cost(_: KnightCover, knights: Knights) -> int:
    return len(knights)


def why_no_solution(board: KnightCover) -> str | None:
    out_of_reach = _not_attacked(board, _squares(board))
    return "no knight can attack {},{}".format(*out_of_reach[0]) if out_of_reach else None


def draw(board: KnightCover, knights: Partial) -> Picture:
    """While some squares are still to be attacked, a dot shows each of the others."""
    safe, occupied = set(_not_attacked(board, knights)), set(knights)

    def cell(square: Square) -> Cell:
        return Cell("♞" if square in occupied else "•" if safe and square not in safe else "")

    rows, cols = range(1, board.rows + 1), range(1, board.cols + 1)
    return Picture(tuple(tuple(cell((row, col)) for col in cols) for row in rows), checkered=True)


ANSWERS = Answers(
    functools.partial(boards.placements, rectangle.shape, lambda _, squares: Read(tuple(squares))),
    rectangle.shape,
)

read = rectangle.read
write = rectangle.write
write_solution = solutions.write_squares
separate_instances = text.one_per_line
instance_size = rectangle.longer_side
shrink = smaller_boards

POSITION = 6
KIND = "boards and puzzles"
OTHER_NAMES = ("knight domination",)
CALL_DIRECTLY = True
LIMITS = rectangle.LIMITS
EXAMPLES = ("3", "2x4", "3x4", "4")
NUMBERED = True
COST_NAME = "knights"
PARTIAL = "subset"
FAMILIES = board_families(
    sides=range(1, 11),
    required_side=4,
    required_squares=12,
    # Two rows leave a knight few moves; the last four straddle 32 and 64 squares.
    chosen=("1x5", "2x5", "5x2", "2x7", "3x5", "5x3", "4x5", "5x4", "4x8", "3x11", "8", "5x13"),
)
SEARCHES = general_searches("constraint", "iddfs", "bfs")
