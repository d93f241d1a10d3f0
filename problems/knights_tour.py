"""Lead a knight through every square of a board once.

The tour need not close, and a tour and its reverse are two solutions.

Instance: the side, as in `5`, or rows by columns, as in `3x4`. `5 from 1,1` fixes the first square.
Solution: the squares in order, each as `row,col`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any

from ..core import text, tokens
from ..core.answers import Answers, Form, Read, both_bases
from ..core.input_habits import Hints, InputHabits, Method
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from .answers import boards
from .formats import rectangle, solutions
from .generators.sized import smaller_boards


@dataclass(frozen=True)
class KnightsTour:
    rows: int
    cols: int
    start: Square | None = None


Tour = tuple[Square, ...]  # Partial: prefix.


def read(source: str) -> KnightsTour:
    line = text.only_line(source, "a size such as 5, 3x4 or 5 from 1,1")
    size, *start = re.split(r"(?i)\s+from\b", line.text, maxsplit=1)
    board = rectangle.read("\n" * (line.number - 1) + size)
    if not start:
        return KnightsTour(board.rows, board.cols)
    if len(words := start[0].split()) != 2:
        raise line.error("expected the first square as row,col, as in 5 from 1,1")
    row = text.whole(words[0], "the first row", 1, board.rows, line.number)
    col = text.whole(words[1], "the first column", 1, board.cols, line.number)
    return KnightsTour(board.rows, board.cols, (row, col))


def write(board: KnightsTour) -> str:
    size = rectangle.write(rectangle.Rectangle(*_shape(board)))
    return "{} from {},{}".format(size, *board.start) if board.start else size


def _shape(board: KnightsTour) -> tuple[int, int]:
    return board.rows, board.cols


def rules(board: KnightsTour, tour: Tour) -> str | None:
    visited: set[Square] = set()
    for row, col in tour:
        if not (1 <= row <= board.rows and 1 <= col <= board.cols):
            return f"{row},{col} is off the board"
        if (row, col) in visited:
            return Broken(f"it comes back to {row},{col}", [(row, col)])
        visited.add((row, col))
    for (a, b), (c, d) in pairwise(tour):
        if abs((a - c) * (b - d)) != 2:
            return Broken(f"from {a},{b} to {c},{d} is no knight's move", [(a, b), (c, d)])
    if missed := board.rows * board.cols - len(tour):
        return f"it leaves out {text.counted(missed, 'square')}"
    if board.start not in (None, tour[0]):
        return Broken(
            "it starts at {},{}, not at {},{}".format(*tour[0], *board.start or ()), tour[:1]
        )
    return None


def why_no_solution(board: KnightsTour) -> str | None:
    if board.start and board.rows * board.cols % 2 and sum(board.start) % 2:
        return "each move changes the colour, so a tour here starts on the colour of the corners"
    return None


def draw(board: KnightsTour, tour: Partial) -> Picture:
    steps = {
        square: str(step) for step, square in enumerate(tour or filter(None, [board.start]), 1)
    }
    rows, cols = range(1, board.rows + 1), range(1, board.cols + 1)
    cells = tuple(tuple(Cell(steps.get((row, col), "")) for col in cols) for row in rows)
    return Picture(cells, checkered=True)


def instance_size(board: KnightsTour) -> int:
    return max(_shape(board))


def shrink(board: KnightsTour) -> Iterator[KnightsTour]:
    for smaller in smaller_boards(rectangle.Rectangle(*_shape(board))):
        start = board.start and (
            min(board.start[0], smaller.rows),
            min(board.start[1], smaller.cols),
        )
        yield KnightsTour(smaller.rows, smaller.cols, start)


def _read_board(board: KnightsTour, value: Any) -> Read:
    """The steps count from 0 or from 1. Below that, a square was not visited."""
    cells, found = boards.whole_board(board, value, _shape, flat=True)
    if found.flaw:
        return found
    boards.digit_cells(cells)
    steps = {
        (r, c): int(x)
        for r, row in enumerate(cells, 1)
        for c, x in enumerate(row, 1)
        if x.isdigit()
    }
    numbers = sorted(steps.values())
    in_a_run = numbers in ([*range(base, base + len(numbers))] for base in (0, 1))
    # A search that stops one step early is the rules' to blame.
    left_out = board.rows * board.cols - len(numbers)
    if in_a_run and (left_out == 0 or (left_out == 1 and len(numbers) > 1)):
        return Read(tuple(sorted(steps, key=steps.__getitem__)))
    if sum(number > 0 for number in numbers) <= 1:  # A search that fails leaves its first square.
        return Read((), echo=True, flaw="the board is empty")
    return Read((), flaw="the board does not number each square once")


def _read_squares(board: KnightsTour, value: Any, base: int) -> Read:
    tour = tuple((row + 1 - base, col + 1 - base) for row, col in tokens.pairs(value))
    inside = all(1 <= row <= board.rows and 1 <= col <= board.cols for row, col in tour)
    return Read(tour, inside and len(tour) == board.rows * board.cols, inside)


def _at_hand(text: str, **_: Any) -> dict[str, Any]:
    board = read(text)
    row, col = board.start or (1, 1)
    return {"rows": board.rows, "cols": board.cols, "start": (row - 1, col - 1)}


def _meant_families(hints: Hints) -> Sequence[str]:
    """Without a start square, a program may try them all or begin in the corner."""
    if "start" in hints.handed:
        return ["rectangles-from" if "cols" in hints.handed else "from-square"]
    return (
        ["rectangles", "rectangles-corner"]
        if "cols" in hints.handed
        else ["squares", "from-corner"]
    )


def _family(summary: str, is_square: bool, start: str) -> Family[KnightsTour, Tour]:
    """`start` is "free", "corner" or "any"."""

    def holds(board: KnightsTour) -> bool:
        fits = {"free": not board.start, "corner": board.start == (1, 1), "any": bool(board.start)}
        return fits[start] and (board.rows == board.cols or not is_square)

    def made(rows: int, cols: int, first: Square = (1, 1)) -> KnightsTour:
        return KnightsTour(rows, cols, {"corner": (1, 1), "any": first}.get(start))

    def drawn(random: Random, side: int) -> KnightsTour:
        rows, cols = random.sample([side, side if is_square else random.randint(1, side)], 2)
        return made(rows, cols, (random.randint(1, rows), random.randint(1, cols)))

    def texts(*boards: KnightsTour) -> list[str]:
        return [*dict.fromkeys(write(board) for board in boards if holds(board))]

    return Family(
        summary,
        lambda board: {"n": board.rows},
        range(1, 9),
        drawn,
        required=texts(
            made(1, 1), made(2, 2), made(3, 3), made(3, 4), made(4, 3, (2, 1)), made(4, 4)
        ),
        chosen=texts(
            made(3, 3, (2, 2)), made(4, 5), made(3, 7), made(5, 5, (1, 3)), made(5, 5, (3, 3))
        ),
        holds=holds,
        telling=texts(made(5, 5)),
    )


_ROW, _COL, _START = "(x|r|row|i)", "(y|c|col|column|j)", "(s|start|starting|init|initial|first)"
_LEETCODE = Method(
    lambda board: (
        {"m": board.rows, "n": board.cols}
        | dict(zip("rc", _at_hand(write(board))["start"], strict=True))
    ),
    "as on LeetCode: at most 5 by 5",
    family="rectangles-from",
    promises=lambda board: instance_size(board) <= 5,
)
ANSWERS = Answers(
    lambda _: [
        Form("numbered boards", _read_board, boards.ON_A_BOARD, _shape, boards.is_digit_cell),
        *both_bases("squares", _read_squares),
    ],
    _shape,
    input_habits=InputHabits(
        _at_hand,
        roles={
            "n": "n",
            "rows": "(n|num)?rows|height|h",
            "cols": "m|(n|num)?(cols|columns)|width|w",
            "start[0]": f"{_START}{_ROW}|{_ROW}(0|{_START})",
            "start[1]": f"{_START}{_COL}|{_COL}(0|{_START})",
            "start": r"(start|init)\w*|pos|position",
        },
        signatures=("n, *start", "n, start", "rows, cols", "rows, cols, *start"),
        forms=lambda _: [[{"board": "[[-1] * cols for _ in range(rows)]"}]],
        inputs=lambda _: ("{n}\\n{start}", "{n}\\n{start[0] + 1} {start[1] + 1}"),
        methods={"tourOfKnight": _LEETCODE},
        families=_meant_families,
        takes_usual_form=lambda hints: hints.handed == {"n"},
        solver_words="tour|kt",
    ),
    may_be_yes_or_no=True,
)

read_solution = solutions.read_squares
write_solution = solutions.write_squares
separate_instances = text.one_per_line

POSITION = 26
KIND = "paths on a grid"
OTHER_NAMES = ("knight-tour", "knight's tour", "Warnsdorff", "LeetCode 2664")
CALL_DIRECTLY = True
LIMITS = rectangle.LIMITS
EXAMPLES = ("3x4", "4", "4x5 from 1,1")
NUMBERED = True
PARTIAL = "prefix"
FAMILIES = {
    "squares": _family("square boards", True, "free"),
    "from-corner": _family("square boards, from the top left corner", True, "corner"),
    "from-square": _family("square boards, from a given square", True, "any"),
    "rectangles": _family("boards of any shape", False, "free"),
    "rectangles-corner": _family("boards of any shape, from the top left corner", False, "corner"),
    "rectangles-from": _family("boards of any shape, from a given square", False, "any"),
}
SEARCHES = general_searches("dfs")
