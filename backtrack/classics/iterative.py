"""Queens with loops only: no recursion, and all memory taken at the start.

Invariant: the queens above `row` do not attack each other, and `column[row]` is the last column
tried in that row, or 0. That one array is both the board and the stack.
"""

from ...core.solver import Events, Request
from ...problems.queens import Queens
from ..strategies.tally import Steps
from .chessboard import Chessboard


def search(queens: Queens, request: Request) -> Events:
    board, n = Chessboard(queens, request), queens.n
    usable = {row: set(columns) for row, columns in board.usable.items()}
    column = [0] * (n + 1)

    def is_safe(row: int, col: int) -> bool:
        above = 1
        while above < row and abs(column[above] - col) not in (0, row - above):
            above += 1
        return above == row

    def steps() -> Steps[None]:
        yield from board.placed(column, 0, held=1)
        row = 1
        while row > 0:
            column[row] += 1
            if column[row] > n:  # Nothing is left to try: clear the row and back up.
                column[row] = 0
                row -= 1
            elif column[row] in usable[row] and is_safe(row, column[row]):
                yield from board.placed(column, row, held=1)
                if row < n:
                    row += 1

    return board.tally.run(steps())
