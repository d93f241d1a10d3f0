"""Queens row by row, columns ascending, so that solutions come in lexicographic order.

A board is a bit mask of the free squares for each row, up to 32 wide. Three more masks hold the
squares of a row that the queens above attack: straight down, and along each diagonal.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..jit import kernel
from ..vectors import trailing_zeros
from .openings import FLIP, MIRROR, TRANSPOSE

Numbers = NDArray[np.int64]

NODES_PER_SLICE = 4_000_000
DOWN, RIGHTWARD, LEFTWARD, UNTRIED = range(4)


class RowSearch:
    """Iterating gives (nodes, solutions) at each pause of the search. A node is a queen placed.

    With `each`, it pauses at each solution, which `columns` then holds, counting from 0. A solution
    is passed over if one of the `symmetries` maps it to a lesser one.
    """

    def __init__(self, board: NDArray[np.uint32], symmetries: int, each: bool) -> None:
        self.board, self.symmetries, self.each = board, symmetries, each
        self.columns = np.zeros(len(board), np.int64)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        row, stack = 0, np.zeros((len(self.board), 4), np.int64)
        stack[0, UNTRIED] = self.board[0]
        scratch = np.empty_like(self.columns)
        arrays = self.board, stack, self.columns, scratch
        while row >= 0:
            row, nodes, found = _advance(*arrays, row, self.symmetries, self.each, NODES_PER_SLICE)
            yield nodes, found


@kernel
def _advance(
    board: NDArray[np.uint32],
    stack: Numbers,
    columns: Numbers,
    scratch: Numbers,
    row: int,
    symmetries: int,
    each: bool,
    budget: int,
) -> tuple[int, int, int]:
    nodes = found = 0
    while row >= 0 and nodes < budget:
        untried = stack[row, UNTRIED]
        if not untried:
            row -= 1
            continue
        queen = untried & -untried
        stack[row, UNTRIED] = untried ^ queen
        columns[row] = trailing_zeros(queen)
        nodes += 1
        if row + 1 < len(board):
            down = stack[row + 1, DOWN] = stack[row, DOWN] | queen
            right = stack[row + 1, RIGHTWARD] = (stack[row, RIGHTWARD] | queen) << 1
            left = stack[row + 1, LEFTWARD] = (stack[row, LEFTWARD] | queen) >> 1
            safe = stack[row + 1, UNTRIED] = board[row + 1] & ~(down | right | left)
            row += safe != 0
        elif not symmetries or is_least(columns, symmetries, scratch):
            found += 1
            if each:
                break
    return row, nodes, found


@kernel
def is_least(columns: Numbers, symmetries: int, image: Numbers) -> bool:
    """Whether none of `symmetries` maps this solution to a lesser one. `image` is overwritten."""
    last = len(columns) - 1
    for symmetry in range(1, 8):
        if not symmetries >> symmetry & 1:
            continue
        for row in range(last + 1):
            across = last - columns[row] if symmetry & MIRROR else columns[row]
            along = last - row if symmetry & FLIP else row
            if symmetry & TRANSPOSE:
                across, along = along, across
            image[along] = across
        row = 0
        while row < last and image[row] == columns[row]:
            row += 1
        if image[row] < columns[row]:
            return False
    return True
