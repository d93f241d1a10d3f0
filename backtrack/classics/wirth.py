"""Wirth's program of 1971: three Boolean arrays make the test of a square three look-ups.

Invariant: on entry to `try_row(row)`, the rows above hold queens that do not attack each other,
and a column or diagonal is marked free just if none of them stands on it.
"""

from ...core.solver import Events, Request
from ...problems.queens import Queens
from ..strategies.tally import Steps
from .chessboard import Chessboard


def search(queens: Queens, request: Request) -> Events:
    board, n = Chessboard(queens, request), queens.n
    column = [0] * (n + 1)
    line_free = [True] * (n + 1)
    rising_free = [True] * (2 * n + 1)  # Along these diagonals row + col stays the same,
    falling_free = [True] * (2 * n + 1)  # and along these row - col.

    def try_row(row: int) -> Steps[None]:
        for col in board.usable[row]:
            if line_free[col] and rising_free[row + col] and falling_free[n + row - col]:
                column[row] = col
                line_free[col] = rising_free[row + col] = falling_free[n + row - col] = False
                yield from board.placed(column, row, held=1)
                if row < n:
                    yield try_row(row + 1)
                line_free[col] = rising_free[row + col] = falling_free[n + row - col] = True

    def steps() -> Steps[None]:
        yield from board.placed(column, 0, held=1)
        yield try_row(1)

    return board.tally.run(steps())
