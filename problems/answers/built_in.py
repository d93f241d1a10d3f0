"""The forms of each built-in problem, and the LeetCode methods that solve it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...core import tokens as values
from ...core.answers import Answers, Form, Method, Read, Sample, both_bases
from ...core.picture import Square
from . import boards, handing, lists, paths


def _rectangle(instance: Any) -> tuple[int, int]:
    return instance.rows, instance.cols


def _chessboard(queens: Any) -> tuple[int, int]:
    return queens.n, queens.n


def _queens_forms(samples: Sequence[Sample]) -> list[Form]:
    def solution_of(queens: Any, squares: list[Square]) -> Read:
        return boards.one_in_each_row(queens.n, squares)

    by_rows = both_bases("columns", partial(boards.columns, _chessboard))
    placed = boards.placements(_chessboard, solution_of, samples, lambda queens: queens.placed)
    return [
        *by_rows,
        *placed,
        Form("columns from 1, after an unused place", partial(boards.padded_columns, _chessboard)),
        *(
            boards.transposed(form, f"rows from {base}", "its lists give the row in each column")
            for base, form in enumerate(by_rows)
        ),
        *(
            boards.transposed(form, f"{form.name} by columns", "it works column by column")
            for form in placed
        ),
    ]


_UP_TO_NINE_QUEENS = Method(
    lambda queens: {"n": queens.n},
    promises=lambda queens: queens.n <= 9,
    summary="as on LeetCode: n is at most 9",
)
QUEENS_ANSWERS = Answers(
    _queens_forms,
    _chessboard,
    {"solveNQueens": _UP_TO_NINE_QUEENS, "totalNQueens": _UP_TO_NINE_QUEENS},
    handing=handing.QUEENS,
)


def _sudoku_shape(sudoku: Any) -> tuple[int, int]:
    return sudoku.side, sudoku.side


def _sudoku_strings(sudoku: Any) -> dict[str, Any]:
    cells = [str(digit or ".") for digit in sudoku.cells]
    return {"board": [cells[at : at + sudoku.side] for at in range(0, len(cells), sudoku.side)]}


SUDOKU_ANSWERS = Answers(
    lambda _: boards.digit_grids(_sudoku_shape, lambda sudoku: sudoku.cells),
    _sudoku_shape,
    {
        "solveSudoku": Method(
            _sudoku_strings, "solvable", summary="as on LeetCode: solvable boards of strings"
        )
    },
    handing=handing.SUDOKU,
)


def _nurikabe_shape(puzzle: Any) -> tuple[int, int]:
    return len(puzzle.clues), len(puzzle.clues[0])


NURIKABE_ANSWERS = Answers(
    partial(boards.shadings, _nurikabe_shape, lambda puzzle: sum(puzzle.clues, ())),
    _nurikabe_shape,
)

KNIGHT_COVER_ANSWERS = Answers(
    partial(boards.placements, _rectangle, lambda _, squares: Read(tuple(squares))), _rectangle
)

SUPERPRIME_ANSWERS = Answers(lambda _: lists.digits(lambda n: n), handing=handing.SIZE)

ADDITION_CHAIN_ANSWERS = Answers(lambda _: [lists.terms(lambda n: (1, n))], handing=handing.SIZE)


def _options(cover: Any) -> list[frozenset[str]]:
    return [
        frozenset(item if colour is None else f"{item}:{colour}" for item, colour in option)
        for option in cover.options
    ]


EXACT_COVER_ANSWERS = Answers(
    lambda _: [
        *lists.indices(lambda cover: len(cover.options)),
        lists.themselves("options", _options, lists.name_sets),
    ],
    handing=handing.EXACT_COVER,
)

UDDER_ANSWERS = Answers(
    lambda _: [
        *lists.indices(lambda udder: len(udder.orders)),
        lists.themselves("orders", lambda udder: udder.orders, values.pairs),
    ]
)

DESERT_ANSWERS = Answers(lambda _: lists.numbered_pairs(lambda desert: len(desert.nomads)))


def _ladder_arguments(puzzle: Any) -> dict[str, Any]:
    return {"start": puzzle.start, "goal": puzzle.goal, "words": list(puzzle.words)}


def _ends_differ(puzzle: Any) -> bool:
    return puzzle.start != puzzle.goal


def _steps_for(words: Any) -> Any:
    if not values.is_number(words):
        return words
    return words - 1 if words > 0 else None


DOUBLETS_ANSWERS = Answers(
    lambda _: [lists.words(lambda puzzle: (puzzle.start, puzzle.goal))],
    methods={
        "ladderLength": Method(
            _ladder_arguments,
            promises=_ends_differ,
            value=_steps_for,
            even_outside_a_class=True,
            summary="as on LeetCode: it counts words (the steps shown, plus 1), and 0 for none",
        ),
        "findLadders": Method(
            _ladder_arguments, promises=_ends_differ, summary="as on LeetCode: the ends differ"
        ),
    },
    handing=handing.DOUBLETS,
)


def _maze_start(maze: Any) -> Square:
    return next((row, line.index("S") + 1) for row, line in enumerate(maze.rows, 1) if "S" in line)


MAZE_ANSWERS = Answers(lambda _: [*paths.moves(), *paths.cells(_maze_start)], handing=handing.MAZE)

BETSY_ANSWERS = Answers(
    lambda _: [
        *paths.moves(),
        *paths.cells(lambda _: (1, 1)),
        paths.visiting_order(_rectangle, lambda _: (1, 1)),
    ],
    _rectangle,
    handing=handing.SIZE,
)

FIFTEEN_ANSWERS = Answers(
    lambda _: [*paths.moves(), *paths.slides(_rectangle, lambda puzzle: puzzle.tiles)],
    _rectangle,
    handing=handing.FIFTEEN,
)
