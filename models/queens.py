"""Queens: a Boolean for each square."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ..problems.queens import Queens
from .cpsat.model import Model, Values, Weight
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.lexicographic import add_lex_at_most

Board = list[list[IntVar]]

# To visit every solution, going row by row beats restarts. On a larger board it can take very
# long to meet the first one.
_ROW_BY_ROW_UP_TO = 16


def model(queens: Queens) -> Model:
    n, cp = queens.n, CpModel()
    numbers = range(1, n + 1)
    board = [[cp.new_bool_var(f"queen[{r},{c}]") for c in numbers] for r in numbers]
    files = [list(file) for file in zip(*board, strict=True)]
    for line in board + files:  # One queen in each row and each column.
        cp.add_exactly_one(line)
    diagonals = defaultdict(list)
    for r, row in enumerate(board):
        for c, square in enumerate(row):
            diagonals["rising", r + c].append(square)
            diagonals["falling", r - c].append(square)
    for diagonal in diagonals.values():  # At most one on each diagonal.
        cp.add_at_most_one(diagonal)
    cp.add_bool_and([board[r - 1][c - 1] for r, c in queens.placed])
    cp.add_bool_and([~board[r - 1][c - 1] for r, c in queens.forbidden])

    columns = [LinearExpr.weighted_sum(row, numbers) for row in board]
    if queens.up_to_symmetry:
        rows = [LinearExpr.weighted_sum(file, numbers) for file in files]
        for image in _images(columns, rows)[1:]:
            add_lex_at_most(cp, columns, image)
        _keep_least_images(cp, board)

    def symmetry(cp: CpModel) -> Weight:
        _keep_least_images(cp, board)
        return _class_size_if_least

    parameters = dict(CLAUSES_ONLY)
    if n <= _ROW_BY_ROW_UP_TO:
        parameters["search_branching"] = "FIXED_SEARCH"
        squares = [square for row in board for square in row]
        cp.add_decision_strategy(squares, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    symmetric = not (queens.placed or queens.forbidden or queens.up_to_symmetry)
    return Model(
        cp,
        columns,
        determined=True,
        symmetry=symmetry if symmetric else None,
        parameters=parameters,
    )


def _images(columns: Sequence[Any], rows: Sequence[Any]) -> list[list[Any]]:
    """A placement under the eight symmetries, from each row's column and each column's row."""
    beyond = len(columns) + 1
    flips = [list(line)[::step] for line in (columns, rows) for step in (1, -1)]
    return flips + [[beyond - place for place in flip] for flip in flips]


# Why the weighted count is right. The symmetries sort the solutions of a plain board into classes.
# `_class_size_if_least` gives the least member of each class the size of the class, and any other
# member nothing, so the weights sum to the number of solutions over any set that keeps all the
# least members. `_keep_least_images` keeps them, since it only forbids placements that have
# a smaller image:
# - Each of the eight ways to read an edge from a corner is the top row of one image. So in the
#   least image no queen on an edge is nearer to a corner than the top queen is to the left one.
# - With a queen in the top left corner the transpose ties on the first row, and the second decides:
#   the column of row 2's queen is at most the row of column 2's.


def _keep_least_images(cp: CpModel, board: Board) -> None:
    n = len(board)
    files = [list(file) for file in zip(*board, strict=True)]
    edges = [side[end][::step] for side in (board, files) for end in (0, -1) for step in (1, -1)]
    for c, top in enumerate(board[0]):
        cp.add_bool_and([~square for edge in edges for square in edge[:c]]).only_enforce_if(top)
    for c in range(2, n):
        above = [~square for square in files[1][:c]]
        cp.add_bool_and(above).only_enforce_if([board[0][0], board[1][c]])


def _class_size_if_least(columns: Values) -> int:
    rows = sorted(range(1, len(columns) + 1), key=lambda row: columns[row - 1])
    images = set(map(tuple, _images(columns, rows)))
    return len(images) if columns == min(images) else 0
