"""Openings: a few queens placed in every way, so that a count is the sum of the counts from each.

They cut a count into parts, and they let a plain board be counted in an eighth of the work. A set
of openings is an array of squares, [opening, queen], each square as row * n + column from 0.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

Numbers = NDArray[np.int64]
Board = NDArray[np.bool_]  # The free squares.

NO_QUEENS = np.zeros((1, 0), np.int64)

# A symmetry is a number below 8. Its bits say which of these it does, in this order.
MIRROR, FLIP, TRANSPOSE = 1, 2, 4
IDENTITY, EVERY_SYMMETRY = 1, 0xFF  # A set of symmetries has a bit for each.


def extended(openings: Numbers, line: Numbers, n: int) -> tuple[Numbers, Numbers]:
    """Each opening with each safe square of a line, and which opening each of these came from.

    An opening that has its queen on that line already gets the same square again.
    """
    safe = np.ones((len(openings), len(line)), np.bool_)
    for squares in openings.T:
        taken, which = np.unique(squares, return_inverse=True)
        rows, columns = taken[:, None] // n - line // n, taken[:, None] % n - line % n
        apart = (rows != 0) & (columns != 0) & (abs(rows) != abs(columns))
        safe &= (apart | (taken[:, None] == line))[which]
    parents, choices = np.nonzero(safe)
    return np.column_stack([openings[parents], line[choices]]), parents


def at_least(wanted: int, openings: Numbers, board: Board) -> tuple[Numbers, Numbers]:
    """Extend row by row until there are enough openings. Also gives the ancestor of each."""
    n, ancestors = len(board), np.arange(len(openings))
    for row in np.flatnonzero(board.sum(axis=1) > 1):
        if not 0 < len(openings) < wanted:
            break
        openings, parents = extended(openings, row * n + np.flatnonzero(board[row]), n)
        ancestors = ancestors[parents]
    return openings, ancestors


def central(n: int) -> tuple[Numbers, Numbers]:
    """Openings that fill two middle rows and columns, one of each class, with their symmetries.

    Every symmetry of the board maps these four lines onto themselves, and so the solutions from one
    opening onto those from its image. An opening that s of the 8 symmetries leave as it is has 8/s
    images. Middle lines are best since their queens attack the most squares. For n from 4 to 32.
    """
    squares = np.arange(n * n).reshape(n, n)
    middle = [n // 2 - 1, n - n // 2]
    lines = [*squares[middle], *squares.T[middle]]
    openings, code = NO_QUEENS, np.zeros(n * n, np.int64)
    for number, line in enumerate(lines):
        openings, _ = extended(openings, line, n)
        code[line] |= np.arange(n) << 5 * number  # Together, an opening's codes identify it.

    # Any one of a class will do. The search is smallest from the one that blocks the top rows most.
    rows, columns = np.divmod(np.arange(n * n), n)
    room = _room_left(rows, columns, n)
    ranks = []
    for symmetry in range(8):
        across = n - 1 - columns if symmetry & MIRROR else columns
        along = n - 1 - rows if symmetry & FLIP else rows
        image = (across * n + along if symmetry & TRANSPOSE else along * n + across)[openings.T]
        ranks.append(room[image].sum(axis=0) << 20 | np.bitwise_or.reduce(code[image]))
    kept = ranks[0] == np.min(ranks, axis=0)
    symmetries = sum((rank == ranks[0]) << symmetry for symmetry, rank in enumerate(ranks))
    return openings[kept], np.asarray(symmetries)[kept]


def _room_left(rows: Numbers, columns: Numbers, n: int) -> Numbers:
    """For each square, a count of the squares off its diagonals, weighted towards the top."""
    diagonal = abs(rows[:, None] - rows) == abs(columns[:, None] - columns)
    return ~diagonal @ (n - rows)


def with_queens(board: Board, squares: ArrayLike) -> Board:
    """The board without the squares that these queens attack. Two that clash leave empty rows."""
    n = len(board)
    rows, columns = np.divmod(np.unique(squares), n)
    lines = rows, columns, rows + columns, rows - columns + n - 1
    queens = [np.bincount(line, minlength=2 * n - 1) for line in lines]
    clear_row, clear_column, rising, falling = (on_line == 0 for on_line in queens)
    free = board & clear_row[:n, None]
    free &= clear_column[:n]
    free &= sliding_window_view(rising, n)
    free &= sliding_window_view(falling[::-1].copy(), n)[::-1]
    alone = sum(on_line[line] for on_line, line in zip(queens, lines, strict=True)) == 4
    free[rows, columns] = board[rows, columns] & alone
    return free


def at_random(board: Board, rows_left: int, seed: int) -> Numbers:
    """One opening that fills most rows, each at a safe square picked at random."""
    n, rng, squares = len(board), np.random.default_rng(seed % 2**64), []
    columns, rising, falling = np.ones((3, 2 * n), np.bool_)
    for row in rng.permutation(n)[rows_left:]:
        safe = board[row] & columns[:n] & rising[row : row + n] & falling[n - row : 2 * n - row]
        if safe.any():
            column = rng.choice(np.flatnonzero(safe))
            columns[column] = rising[row + column] = falling[n - row + column] = False
            squares.append(row * n + column)
    return np.array(squares, np.int64)


def as_masks(board: Board, openings: Numbers) -> NDArray[np.uint32]:
    """For each opening, the board as a mask for each row, without the squares that it attacks."""
    n = len(board)
    masks = np.tile(board @ (1 << np.arange(n)), (len(openings), 1))
    for squares in openings.T:
        queen, gaps = 1 << squares[:, None] % n, abs(squares[:, None] // n - np.arange(n))
        masks &= np.where(gaps == 0, queen, ~(queen | queen << gaps | queen >> gaps))
    return masks.astype(np.uint32)
