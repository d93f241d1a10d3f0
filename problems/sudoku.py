"""Fill a grid so that each row, column and box holds each digit once.

Sides are 4, 6 (boxes 2 high and 3 wide), 9, 16 and 25. Givens that clash leave no solution.
Instance and solution: the cells row by row on one line, `.` for a blank; single characters up to
side 9, numbers with spaces between above that. A row to a line, .sdk, .ss, .sdm, CSV and
hexadecimal grids are read too.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from ..core.answers import Answers
from ..core.lazy import Lazy, general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Clue, Family, Partial
from .answers import boards
from .formats import sudoku as forms
from .generators import sudoku as grids
from .generators.runs import runs
from .input_habits.sudoku import INPUT_HABITS

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}
_CHARACTERS = b".123456789".ljust(256, b"\0")
_ONES_IF_GIVEN = b"\0".ljust(256, b"\xff")


@dataclass(frozen=True)
class Sudoku:
    box_height: int
    box_width: int
    cells: tuple[int, ...]  # Row by row, 0 for a blank.

    @property
    def side(self) -> int:
        return self.box_height * self.box_width


Grid = tuple[int, ...]  # Row by row. Partial: positions.


class _Unit(NamedTuple):
    """A row, a column or a box."""

    name: str
    places: list[int]
    digits_in: Callable[[Sequence[int]], tuple[int, ...]]


@cache
def _units(side: int) -> list[_Unit]:
    height, width = BOXES[side]
    named: dict[str, list[int]] = {}
    for kind in ("row", "column", "box"):
        for place in range(side * side):
            row, col = divmod(place, side)
            number = {"row": row, "column": col, "box": row // height * height + col // width}[kind]
            named.setdefault(f"{kind} {number + 1}", []).append(place)
    return [_Unit(name, places, itemgetter(*places)) for name, places in named.items()]


def _square(side: int, place: int) -> Square:
    return place // side + 1, place % side + 1


def _name(side: int, place: int) -> str:
    return "r{}c{}".format(*_square(side, place))


def read(text: str) -> Sudoku:
    side, cells = forms.read_cells(text)
    return Sudoku(*BOXES[side], cells)


def write_grid(sudoku: Sudoku, grid: Grid) -> str:
    if sudoku.side <= 9 and (text := _as_bytes(grid).translate(_CHARACTERS)) and 0 not in text:
        return text.decode()
    return " ".join(str(digit or ".") for digit in grid)


def _as_bytes(grid: Grid) -> bytearray:
    """A byte for each cell, or nothing if one does not fit."""
    try:
        return bytearray(tuple(grid))
    except (TypeError, ValueError):
        return bytearray()


def write(sudoku: Sudoku) -> str:
    return write_grid(sudoku, sudoku.cells)


def read_solution(sudoku: Sudoku, text: str) -> Grid:
    return forms.read_filled(text, sudoku.side)


def rules(sudoku: Sudoku, grid: Grid) -> Broken | None:
    side, givens = sudoku.side, sudoku.cells
    if side <= 9 and _is_solution(side, bytearray(givens), _as_bytes(grid)):
        return None
    if len(grid) != len(givens):
        return Broken(f"the grid has {len(grid)} cells, not {len(givens)}")
    if not (digits := set(range(1, side + 1))).issuperset(grid):
        place = next(place for place, digit in enumerate(grid) if digit not in digits)
        cause = f"holds {grid[place]}, not 1 to {side}" if grid[place] else "is left blank"
        return Broken(f"{_name(side, place)} {cause}", [_square(side, place)])
    if list(compress(grid, givens)) != list(filter(None, givens)):
        place = next(place for place, given in enumerate(givens) if given not in (0, grid[place]))
        cause = f"{_name(side, place)} is given as {givens[place]}, but holds {grid[place]}"
        return Broken(cause, [_square(side, place)])
    for unit in _units(side):
        if len({*unit.digits_in(grid)}) < side:
            return _repeat(side, unit, grid)
    return None


def _is_solution(side: int, givens: bytearray, grid: bytearray) -> bool:
    """The same rules, on all the cells at once. It is quick, but cannot say what is wrong."""
    digits, offsets, every_pair = _pair_numbers(side)
    if len(grid) != len(givens) or grid.translate(None, digits):
        return False
    where_given = int.from_bytes(givens.translate(_ONES_IF_GIVEN))
    if int.from_bytes(grid) & where_given != int.from_bytes(givens):
        return False
    pairs = (int.from_bytes(grid * 3) + offsets).to_bytes(len(every_pair))
    return not every_pair.translate(None, pairs)  # No digit is missing from any unit.


@cache
def _pair_numbers(side: int) -> tuple[bytes, int, bytes]:
    """Digit d in unit u has the number side * u + d, which fits a byte up to side 9.

    Gives the digits; side * u for each cell's row, then its column, then its box; and every number.
    """
    offsets = bytearray(3 * side * side)
    for number, unit in enumerate(_units(side)):
        for place in unit.places:
            offsets[number // side * side * side + place] = side * number
    return bytes(range(1, side + 1)), int.from_bytes(offsets), bytes(range(1, len(offsets) + 1))


def _repeat(side: int, unit: _Unit, cells: Sequence[int]) -> Broken | None:
    first_at: dict[int, int] = {}
    for place in unit.places:
        digit = cells[place]
        if digit and (first := first_at.setdefault(digit, place)) != place:
            cause = f"{unit.name} has {digit} twice, at {_name(side, first)} and "
            return Broken(cause + _name(side, place), [_square(side, first), _square(side, place)])
    return None


def clash(sudoku: Sudoku) -> Broken | None:
    for unit in _units(sudoku.side):
        if broken := _repeat(sudoku.side, unit, sudoku.cells):
            return Broken(f"the givens clash: {broken}", broken.squares)
    return None


def _padded(sudoku: Sudoku, partial: Partial) -> list[Any]:
    return [*partial, *[None] * len(sudoku.cells)][: len(sudoku.cells)]


def split(sudoku: Sudoku, partial: Partial) -> list[Partial] | None:
    """By the digit in one open cell: one with few choices, but more than one if there is any."""
    chosen = _padded(sudoku, partial)
    cells = [digit or given for digit, given in zip(chosen, sudoku.cells, strict=True)]
    boxes = BOXES[sudoku.side]
    choices = {p: grids.candidates(boxes, cells, p) for p, digit in enumerate(cells) if not digit}
    if not choices:
        return None
    place = min(choices, key=lambda place: (len(choices[place]) == 1, len(choices[place])))
    return [(*chosen[:place], digit, *partial[place + 1 :]) for digit in choices[place]]


def draw(sudoku: Sudoku, partial: Partial) -> Picture:
    cells = [
        Cell(str(digit or given or ""), "given" if given else "plain")
        for digit, given in zip(_padded(sudoku, partial), sudoku.cells, strict=True)
    ]
    return Picture(tuple(map(tuple, _by_rows(sudoku.side, cells))), boxes=BOXES[sudoku.side])


def _by_rows(side: int, cells: Sequence[Any]) -> list[list[Any]]:
    return [list(cells[start : start + side]) for start in range(0, side * side, side)]


def list_clues(sudoku: Sudoku) -> list[Clue]:
    return [
        Clue(f"{digit} at {_name(sudoku.side, place)}", _square(sudoku.side, place))
        for place, digit in enumerate(sudoku.cells)
        if digit
    ]


def without_clues(sudoku: Sudoku, gone: Collection[Clue]) -> Sudoku:
    squares = {clue.square for clue in gone}
    kept = (0 if _square(sudoku.side, p) in squares else d for p, d in enumerate(sudoku.cells))
    return replace(sudoku, cells=tuple(kept))


def instance_size(sudoku: Sudoku) -> int:
    return sudoku.cells.count(0)


def shrink(sudoku: Sudoku) -> Iterator[Sudoku]:
    """Fill blanks: many at once from a solution, then each with any digit that does not clash."""
    boxes, cells = BOXES[sudoku.side], sudoku.cells
    blanks = [place for place, digit in enumerate(cells) if not digit]

    def filled(digits: dict[int, int]) -> Sudoku:
        return replace(sudoku, cells=tuple(digits.get(p, d) for p, d in enumerate(cells)))

    if solution := grids.completed(boxes, cells, Random(0)):
        yield from (filled({p: solution[p] for p in run}) for run in runs(blanks) if len(run) > 1)
    for place in blanks:
        for digit in grids.candidates(boxes, cells, place):
            yield filled({place: digit})


def _planted(rng: Random, blanks: int, side: int = 9) -> tuple[Sudoku, Grid]:
    grid = grids.full_grid(BOXES[side], rng)
    return Sudoku(*BOXES[side], tuple(grids.blanked(grid, blanks, rng))), tuple(grid)


def _planted_any_side(rng: Random, blanks: int) -> tuple[Sudoku, Grid]:
    most_blanks = {4: 16, 6: 24, 9: 50, 16: 60}  # Past these, the solutions grow too many.
    sides = [side for side, most in most_blanks.items() if blanks <= most]
    return _planted(rng, blanks, rng.choice(sides or [16]))


def _spoiled(sudoku: Sudoku, rng: Random, *, clash: bool) -> Sudoku:
    cells = grids.misprinted(BOXES[sudoku.side], sudoku.cells, rng, clash=clash)
    return replace(sudoku, cells=tuple(cells))


def _now_and_then_spoiled(sudoku: Sudoku, rng: Random) -> Sudoku:
    return _spoiled(sudoku, rng, clash=False) if rng.random() < 0.2 else sudoku


def _is_solvable(sudoku: Sudoku) -> bool:
    return not clash(sudoku) and bool(grids.completed(BOXES[sudoku.side], sudoku.cells, Random(0)))


def _arguments(sudoku: Sudoku) -> dict[str, Any]:
    return {"grid": _by_rows(sudoku.side, sudoku.cells)}


_BLANKS = (0, 1, 2, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 43, 46, 48, 50)


def _sudoku_shape(sudoku: Sudoku) -> tuple[int, int]:
    return sudoku.side, sudoku.side


ANSWERS = Answers(
    lambda _: boards.digit_grids(_sudoku_shape, lambda sudoku: sudoku.cells),
    _sudoku_shape,
    input_habits=INPUT_HABITS,
)

separate_instances = forms.separate
write_solution = write_grid
why_no_solution = clash

POSITION = 2
KIND = "boards and puzzles"
OTHER_NAMES = ("sudoku solver", "LeetCode 37")
CALL_DIRECTLY = True
LIMITS = "a side of 25"
EXAMPLES = ("1.....2..3.....4", grids.SIX, grids.PROPER)
FAMILIES = {
    "9x9": Family(
        "9×9 grids whose givens do not clash, with no solution, one or several",
        _arguments,
        _BLANKS,
        lambda rng, blanks: _now_and_then_spoiled(_planted(rng, blanks)[0], rng),
        required=sorted((*grids.SOLVABLE, *grids.UNSOLVABLE), key=lambda text: text.count(".")),
        chosen=grids.LARGER,
        holds=lambda sudoku: sudoku.side == 9 and not clash(sudoku),
        planted=_planted,
    ),
    "clashing": Family(
        "9×9 grids in which two givens clash",
        _arguments,
        _BLANKS,
        lambda rng, blanks: _spoiled(_planted(rng, blanks)[0], rng, clash=True),
        required=grids.CLASHING,
        holds=lambda sudoku: sudoku.side == 9 and bool(clash(sudoku)),
    ),
    "clashing-sizes": Family(
        "sides 4, 6, 9 and 16, with two givens that clash",
        _arguments,
        _BLANKS[:5],  # With more blanks, a 4×4 grid may have no two givens to clash.
        lambda rng, blanks: _spoiled(_planted_any_side(rng, blanks)[0], rng, clash=True),
        required=("1134341221434321", "11..............", "1....1..........", *grids.CLASHING),
        holds=lambda sudoku: bool(clash(sudoku)),
    ),
    "solvable": Family(
        "9×9 grids with at least one solution",
        _arguments,
        _BLANKS,
        lambda rng, blanks: _planted(rng, blanks)[0],
        required=grids.SOLVABLE,
        chosen=grids.LARGER,
        holds=lambda sudoku: sudoku.side == 9 and _is_solvable(sudoku),
        planted=_planted,
    ),
    "sizes": Family(
        "sides 4, 6, 9 and 16, with givens that do not clash",
        _arguments,
        _BLANKS,
        lambda rng, blanks: _now_and_then_spoiled(_planted_any_side(rng, blanks)[0], rng),
        required=grids.SMALL_SIDES,
        chosen=(*grids.SOLVABLE, grids.SIX),
        holds=lambda sudoku: not clash(sudoku),
        planted=_planted_any_side,
    ),
}
_CLASSICS = "twofold.backtrack.classics"
SEARCHES = {
    **general_searches("constraint"),
    "multiway": Lazy(f"{_CLASSICS}.multiway:search", "forced moves, then a child for each value"),
    **general_searches("copy", "trail", "heights"),
    "dlx": Lazy(f"{_CLASSICS}.dlx:sudoku", "through the exact-cover engine"),
}
