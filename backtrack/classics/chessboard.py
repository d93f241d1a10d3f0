"""What the classic queens programs share: usable squares, symmetry and node counting."""

from collections.abc import Sequence

from ...core.picture import Square
from ...core.problem import Partial
from ...core.solver import Event, Request
from ...problems.queens import Columns, Queens
from ..strategies.tally import NodeView, Tally


class Chessboard:
    def __init__(self, queens: Queens, request: Request) -> None:
        self.queens = queens
        self.usable = usable_columns(queens, request.given)
        self.tally = Tally(request, _view)

    def placed(self, columns: Sequence[int], row: int, held: int | None = None) -> Sequence[Event]:
        """Count the queen just placed in `row` (none for row 0), and report a full board.
        `columns` is by row, from index 1."""
        if row < self.queens.n:
            return self.tally.node((columns, row), row, held=held)
        solution = tuple(columns[1:])
        if not is_wanted(self.queens, solution):
            return self.tally.node((columns, row), row, "cut", held)
        events = self.tally.node((columns, row), row, "solution", held)
        return [*events, *self.tally.found(solution)]


def _view(shown: tuple[Sequence[int], int]) -> NodeView:
    columns, row = shown
    return NodeView(tuple(columns[1 : row + 1]), str(columns[row]) if row else "")


def usable_columns(queens: Queens, given: Partial) -> dict[int, list[int]]:
    """For each row, the columns that are not forbidden, nor attacked by a placed or given queen."""
    lines = range(1, queens.n + 1)
    fixed = {(row, col) for row, col in enumerate(given, 1) if col is not None} | queens.placed
    on_board = all(row in lines and col in lines for row, col in fixed)
    taken = {line for square in fixed for line in lines_through(square)} if on_board else set()
    if len(taken) < 4 * len(fixed):  # One is off the board, or two share a line.
        return {row: [] for row in lines}

    def is_usable(square: Square) -> bool:
        free = square in fixed or taken.isdisjoint(lines_through(square))
        return free and square not in queens.forbidden

    return {row: [col for col in lines if is_usable((row, col))] for row in lines}


def lines_through(square: Square) -> tuple[tuple[str, int], ...]:
    row, col = square
    return ("row", row), ("column", col), ("rising", row + col), ("falling", row - col)


def is_wanted(queens: Queens, columns: Columns) -> bool:
    """Up to symmetry, only the least of a placement's eight images is a solution."""
    if not queens.up_to_symmetry:
        return True
    transposed = tuple(columns.index(col) + 1 for col in range(1, queens.n + 1))
    images = [columns, columns[::-1], transposed, transposed[::-1]]
    mirrored = [tuple(queens.n + 1 - col for col in image) for image in images]
    return columns == min(images + mirrored)
