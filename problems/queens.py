"""Place n queens on an n×n board, no two in a row, column or diagonal.

Instance: `8`, or a board of n lines with `.` free, `Q` already placed and `#` forbidden.
`8 up to symmetry` keeps only the least of the solutions that are turns or mirror images of each
other. Solution: the column in each row, from 1: `2 4 1 3`.
"""

import functools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from ..core.answers import Answers, Form, Read, Sample, both_bases
from ..core.errors import InputError
from ..core.lazy import Lazy, general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Clue, Family, Partial
from ..core.text import counted, write_numbers
from .answers import boards
from .formats import queens as forms
from .formats import solutions
from .formats.queens import FORBIDDEN, FREE, PLACED
from .generators.runs import runs
from .input_habits.queens import INPUT_HABITS

_LARGEST_DRAWN = 100


@dataclass(frozen=True)
class Queens:
    n: int
    placed: frozenset[Square] = frozenset()
    forbidden: frozenset[Square] = frozenset()
    # Plain boards only: of each class under the eight symmetries, just the least is a solution.
    up_to_symmetry: bool = False


Columns = tuple[int, ...]  # The column in each row, from 1. Partial: positions.


def read(text: str, up_to_symmetry: str = "") -> Queens:
    n, rows, said = forms.read_board(text)
    symmetric = said or str(up_to_symmetry).lower() not in ("", "no", "false", "0")
    queens = Queens(n, _squares(rows, PLACED), _squares(rows, FORBIDDEN), symmetric)
    if symmetric and not _is_plain(queens):
        raise InputError("only a plain board can be taken up to symmetry")
    return queens


def _squares(rows: Sequence[str], mark: str) -> frozenset[Square]:
    return frozenset(
        (r, c) for r, row in enumerate(rows, 1) for c, cell in enumerate(row, 1) if cell == mark
    )


def _is_plain(queens: Queens) -> bool:
    return not (queens.placed or queens.forbidden)


def _rows(queens: Queens) -> list[str]:
    rows = [[FREE] * queens.n for _ in range(queens.n)]
    for mark, squares in ((PLACED, queens.placed), (FORBIDDEN, queens.forbidden)):
        for row, col in squares:
            rows[row - 1][col - 1] = mark
    return ["".join(row) for row in rows]


def write(queens: Queens) -> str:
    if _is_plain(queens):
        return f"{queens.n}{' up to symmetry' if queens.up_to_symmetry else ''}"
    return "\n".join(_rows(queens))


def rules(queens: Queens, columns: Columns) -> Broken | None:
    if len(columns) != queens.n:
        return Broken(f"it places {counted(len(columns), 'queen')}, not {queens.n}")
    squares = list(enumerate(columns, 1))
    for row, col in squares:
        if not 1 <= col <= queens.n:
            return Broken(f"the queen of row {row} is off the board, in column {col}")
        if (row, col) in queens.forbidden:
            return Broken(f"a queen stands on the forbidden square {row},{col}", [(row, col)])
    for row, col in sorted(queens.placed):
        if columns[row - 1] != col:
            return Broken(f"the queen placed at {row},{col} is missing", [(row, col)])
    if attack := _attack(squares):
        return attack
    if queens.up_to_symmetry and (least := min(_images(columns))) < tuple(columns):
        return Broken(f"it is not the least of its class: {write_numbers(least)} is")
    return None


def _attack(squares: Iterable[Square]) -> Broken | None:
    first_on: dict[tuple[str, int], Square] = {}
    for square in squares:
        row, col = square
        lines = {
            "row": row,
            "column": col,
            "rising diagonal": row + col,
            "falling diagonal": row - col,
        }
        for line in lines.items():
            other = first_on.setdefault(line, square)
            if other != square:
                cause = f"the queens at {other[0]},{other[1]} and {row},{col} share a {line[0]}"
                return Broken(cause, [other, square])
    return None


def _images(columns: Columns) -> Iterator[Columns]:
    """A solution under the eight symmetries: transposed or not, mirrored either way or not."""
    n = len(columns)
    transposed = tuple(sorted(range(1, n + 1), key=lambda row: columns[row - 1]))
    for board in (tuple(columns), transposed):
        for image in (board, board[::-1]):
            yield image
            yield tuple(n + 1 - col for col in image)


def why_no_solution(queens: Queens) -> str | None:
    return _attack(sorted(queens.placed))


def _is_safe(square: Square, others: Iterable[Square]) -> bool:
    row, col = square
    return all(c != col and abs(r - row) != abs(c - col) for r, c in others)


def split(queens: Queens, partial: Partial) -> list[Partial] | None:
    """By the column of the queen in the first row that has none yet."""
    standing = queens.placed | {(row, col) for row, col in enumerate(partial, 1) if col}
    row = min(set(range(1, queens.n + 1)) - {row for row, _ in standing}, default=None)
    if row is None:
        return None
    before = (*partial, *[None] * row)[: row - 1]
    return [
        (*before, col, *partial[row:])
        for col in range(1, queens.n + 1)
        if (row, col) not in queens.forbidden and _is_safe((row, col), standing)
    ]


def draw(queens: Queens, partial: Partial) -> Picture:
    if queens.n > _LARGEST_DRAWN:
        return Picture(lines=(f"A board of side {queens.n:,} is too large to draw.",))
    standing = set(enumerate(partial, 1))

    def cell(square: Square) -> Cell:
        if square in queens.placed:
            return Cell("♛", "given")
        kind = "wall" if square in queens.forbidden else "plain"
        return Cell("♛" if square in standing else "", kind)

    span = range(1, queens.n + 1)
    return Picture(tuple(tuple(cell((row, col)) for col in span) for row in span), checkered=True)


def list_clues(queens: Queens) -> list[Clue]:
    kinds = (("the queen at", queens.placed), ("the forbidden square", queens.forbidden))
    return [Clue(f"{kind} {r},{c}", (r, c)) for kind, squares in kinds for r, c in sorted(squares)]


def without_clues(queens: Queens, gone: Collection[Clue]) -> Queens:
    squares = {clue.square for clue in gone}
    return replace(queens, placed=queens.placed - squares, forbidden=queens.forbidden - squares)


def instance_size(queens: Queens) -> int:
    return queens.n


def shrink(queens: Queens) -> Iterator[Queens]:
    """Cut away a row and a column, then take away givens."""
    n = queens.n
    if _is_plain(queens):
        yield from (replace(queens, n=smaller) for smaller in range(1, n))
        return
    for row, col in [(n, n), (1, 1), (1, n), (n, 1), *sorted(queens.placed)] if n > 1 else ():
        placed, forbidden = (
            frozenset((r - (r > row), c - (c > col)) for r, c in squares if r != row and c != col)
            for squares in (queens.placed, queens.forbidden)
        )
        yield Queens(n - 1, placed, forbidden)
    givens = list_clues(queens)
    for run in runs(givens):
        yield without_clues(queens, run)


def _staircase(n: int) -> list[int]:
    """The classic solution for n > 3: even columns and then odd ones, mended for two residues."""
    evens, odds = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
    if n % 6 == 2:
        odds = [3, 1, *odds[3:], 5]
    elif n % 6 == 3:
        evens, odds = [*evens[1:], 2], [*odds[2:], 1, 3]
    return evens + odds


def _some_solution(rng: Random, n: int) -> Columns:
    for _ in range(200):
        columns: list[int] = []
        for row in range(1, n + 1):
            safe = [c for c in range(1, n + 1) if _is_safe((row, c), enumerate(columns, 1))]
            if not safe:
                break
            columns.append(rng.choice(safe))
        else:
            return tuple(columns)
    return tuple(_staircase(n))


def _planted(rng: Random, n: int) -> tuple[Queens, Columns]:
    """A board with a solution, so of side 4 in place of 2 or 3. At most eight rows stay open."""
    n = 4 if n in (2, 3) else n
    columns = _some_solution(rng, n)
    solution = list(enumerate(columns, 1))
    others = [(r, c) for r, col in solution for c in range(1, n + 1) if c != col]
    forbidden = rng.sample(others, int(len(others) * rng.uniform(0, 0.4)))
    placed = rng.sample(solution, max(n - 8, not forbidden, rng.randint(0, n // 3)))
    return Queens(n, frozenset(placed), frozenset(forbidden)), columns


def _random_board(rng: Random, n: int) -> Queens:
    if n > 8 or (n > 3 and rng.random() < 0.5):
        return _planted(rng, n)[0]
    squares = [(r, c) for r in range(1, n + 1) for c in range(1, n + 1)]
    givens = rng.sample(squares, rng.randint(1, max(1, n * n // 4)))
    placed = rng.randint(0, 2)
    return Queens(n, frozenset(givens[:placed]), frozenset(givens[placed:]))


def _nearly_full(n: int) -> str:
    """All but the last four queens placed, on a board wide enough to overflow a mask."""
    rows = [PLACED.rjust(col, FREE).ljust(n, FREE) for col in _staircase(n)[:-4]]
    return "\n".join(rows + [FREE * n] * 4)


def _boards(*texts: str) -> list[str]:
    return [text.replace("/", "\n") for text in texts]


def _chessboard(queens: Queens) -> tuple[int, int]:
    return queens.n, queens.n


def _queens_forms(samples: Sequence[Sample]) -> list[Form]:
    def solution_of(queens: Queens, squares: list[Square]) -> Read:
        return boards.one_in_each_row(queens.n, squares)

    by_rows = both_bases("columns", functools.partial(boards.columns, _chessboard))
    placed = boards.placements(_chessboard, solution_of, samples, lambda queens: queens.placed)
    return [
        *by_rows,
        *placed,
        Form(
            "columns from 1, after an unused place",
            functools.partial(boards.padded_columns, _chessboard),
        ),
        *(
            boards.transposed(form, f"rows from {base}", "its lists give the row in each column")
            for base, form in enumerate(by_rows)
        ),
        *(
            boards.transposed(form, f"{form.name} by columns", "it works column by column")
            for form in placed
        ),
    ]


ANSWERS = Answers(
    _queens_forms,
    _chessboard,
    input_habits=INPUT_HABITS,
)

read_solution = solutions.number_reader("a column")
write_solution = solutions.write_numbers
separate_instances = forms.separate

POSITION = 1
KIND = "boards and puzzles"
OTHER_NAMES = ("n-queens", "eight queens", "LeetCode 51", "LeetCode 52")
CALL_DIRECTLY = True
LIMITS = f"a side of {forms.LARGEST:,}; {forms.LARGEST_BOARD:,} for a board that is written out"
EXAMPLES = ("4", "6", *_boards("...#.../......./Q....../......./....#../......./.#....."), "8")
READER_OPTIONS = ("up_to_symmetry",)
NUMBERED = True
FAMILIES = {
    "sizes": Family(
        "plain boards",
        lambda queens: {"n": queens.n},
        range(1, 34),
        lambda _, n: Queens(n),
        required=[str(n) for n in range(1, 8)],
        holds=lambda queens: _is_plain(queens) and not queens.up_to_symmetry,
    ),
    "boards": Family(
        "boards with placed queens and forbidden squares",
        lambda queens: {"rows": _rows(queens)},
        range(1, 17),
        _random_board,
        required=_boards(
            "Q",
            "#",
            "Q./..",
            ".Q../..../..../....",
            "..../..../..../..Q.",
            "Q.../..../..../....",
            ".#../..../..../....",
            "..../..../..../.#..",
            ".Q../...Q/Q.../..Q.",
            "..#../...../...../...../.....",
            "#..../...../...Q./...../.....",
            "#...../....../...#../....../....../.....#",
        ),
        chosen=_boards(
            ".QQ./..../..../....",  # Placed queens that share a row, a column, a diagonal.
            ".Q../..../..../.Q..",
            "Q..../...../...../...../....Q",
            "Q.../.Q../..Q./...Q",
            "..../####/..../....",
            "#......./" + "......../" * 6 + "...#...#",
            *map(_nearly_full, (16, 17, 32, 33, 64, 65)),
        ),
        # A board with no givens is written as a number, which these programs do not expect.
        holds=lambda queens: not _is_plain(queens),
        planted=_planted,
    ),
}
_CLASSICS = "twofold.backtrack.classics"
_GENERATE = f"{_CLASSICS}.generate_and_test"
SEARCHES = {
    **general_searches("constraint", "dfs"),
    "wirth": Lazy(f"{_CLASSICS}.wirth:search", "Wirth's 1971 program, with three Boolean arrays"),
    "iterative": Lazy(f"{_CLASSICS}.iterative:search", "loops only, with no recursion"),
    "budd": Lazy(f"{_CLASSICS}.budd:search", "Budd's objects: each queen knows her neighbour"),
    "dlx": Lazy(f"{_CLASSICS}.dlx:queens", "through the exact-cover engine"),
    "permutations": Lazy(f"{_GENERATE}:permutations", "tests every permutation"),
    "one-per-column": Lazy(f"{_GENERATE}:one_per_column", "tests one queen in each column"),
    "distinct-squares": Lazy(f"{_GENERATE}:distinct_squares", "tests queens on distinct squares"),
    "any-square": Lazy(f"{_GENERATE}:any_square", "tests every queen on every square"),
}
