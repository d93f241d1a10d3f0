"""Knight cover: a variable for each square, which is 1 where a knight stands."""

from itertools import compress, product

from ...problems.knight_cover import KnightCover
from .model import ConstraintModel


def model(board: KnightCover) -> ConstraintModel:
    squares = list(product(range(1, board.rows + 1), range(1, board.cols + 1)))
    variable_at = {square: variable for variable, square in enumerate(squares)}
    attackers = [
        [variable for (r, c), variable in variable_at.items() if abs((r - row) * (c - col)) == 2]
        for row, col in squares
    ]
    return ConstraintModel(
        [(1, 0)] * len(squares),  # A knight on an earlier square comes first.
        [(lambda *knights: any(knights), scope) for scope in attackers],
        read=lambda knights: tuple(compress(squares, knights)),
        given=lambda knights: [(variable_at.get(tuple(square)), 1) for square in knights],
        cost=lambda knights: sum(knights.values()),
    )
