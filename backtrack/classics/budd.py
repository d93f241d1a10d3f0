"""Budd's queens: objects that find a solution among themselves. Each knows only her neighbour.

Invariant: when `find_first` or `find_next` answers True, that queen and all those above her stand
in their first, or next, arrangement in which none attacks another.
"""

from collections.abc import Iterator

from ...core.solver import Events, Request
from ...problems.queens import Queens
from ..strategies.tally import Steps
from .chessboard import Chessboard


class Edge:
    """The neighbour of the top queen. It has just one arrangement, and attacks nothing."""

    def find_first(self) -> Steps[bool]:
        yield from ()
        return True

    def find_next(self) -> Steps[bool]:
        yield from ()
        return False

    def can_attack(self, row: int, column: int) -> bool:
        return False


class Queen:
    def __init__(
        self, row: int, neighbour: "Queen | Edge", board: Chessboard, record: list[int]
    ) -> None:
        self.row, self.column, self.neighbour = row, 0, neighbour
        self.board, self.record = board, record  # The record is only for reporting.
        self.untried: Iterator[int] = iter(board.usable[row])

    def find_first(self) -> Steps[bool]:
        return (yield self.neighbour.find_first()) and (yield self.find_next())

    def find_next(self) -> Steps[bool]:
        """Move on to a safe square. If there is none, have the neighbour move and start over."""
        while True:
            for column in self.untried:
                if not self.neighbour.can_attack(self.row, column):
                    self.column = self.record[self.row] = column
                    yield from self.board.placed(self.record, self.row, held=1)
                    return True
            if not (yield self.neighbour.find_next()):
                return False
            self.untried = iter(self.board.usable[self.row])

    def can_attack(self, row: int, column: int) -> bool:
        """Whether this queen or any above her attacks the square."""
        in_line = abs(column - self.column) in (0, row - self.row)
        return in_line or self.neighbour.can_attack(row, column)


def search(queens: Queens, request: Request) -> Events:
    board, record = Chessboard(queens, request), [0] * (queens.n + 1)
    last: Queen | Edge = Edge()
    for row in range(1, queens.n + 1):
        last = Queen(row, last, board, record)

    def steps() -> Steps[None]:
        yield from board.placed(record, 0, held=1)
        standing = yield last.find_first()
        while standing:
            standing = yield last.find_next()

    return board.tally.run(steps())
