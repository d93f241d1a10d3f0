"""Betsy's tour: depth-first, cutting a walk as soon as it splits the board or leaves a dead end."""

from collections.abc import Iterator

import numpy as np

from ..problems.betsy import Betsy, Moves
from ..problems.core.solving import Events, Found, Progress, Request
from .kernels import tours
from .strategies.tree import Tree

BUDGET = 4_000_000  # Nodes between pauses.
MEMO_BITS = 16


def search(instance: Betsy, request: Request) -> Events:
    if _colours_forbid(instance):
        return True
    squares = instance.rows * instance.cols
    board = tours.board_of(instance.rows, instance.cols)
    walk = tours.walk_along(board, squares, request.given)
    if walk is None:
        return True
    if len(request.given) == squares - 1:
        yield Found("".join(request.given))
        return True

    listing = request.ask != "count"
    room = max(1, min(256, 65536 // squares)) if listing else 0
    out = np.zeros((room, squares), np.uint32)
    memo = np.zeros(
        (1 << min(MEMO_BITS, squares // 3) if squares <= tours.KEY_SQUARES else 0, 3), np.uint64
    )
    most = min(room or 1 << 62, request.wanted or 1 << 62)
    while walk.top[0] >= 0:
        nodes, found = tours.advance(board, walk, memo, out, most, BUDGET)
        yield Progress(nodes, counted=0 if listing else found)
        yield from map(Found, _spelt(out[:found], board.step))
    return True


def _colours_forbid(instance: Betsy) -> bool:
    """On a chessboard each move changes the colour, so the number of moves fixes the last one."""
    moves = instance.rows * instance.cols - 1
    return moves % 2 != (instance.rows - 1) % 2


def _spelt(paths: np.ndarray, step: np.ndarray) -> list[Moves]:
    moves = np.searchsorted(np.sort(step), np.diff(paths.astype(np.int64)))
    letters = np.frombuffer(tours.MOVES.encode(), np.uint8)[np.argsort(step)]
    return [row.tobytes().decode() for row in letters[moves]]


Square = tuple[int, int]
Walked = tuple[Moves, Square, frozenset[Square]]  # The moves, where they end, and the free squares.


def tree(instance: Betsy) -> Tree[Walked]:
    """The plain tree: step to any free neighbour, but to the goal only last."""
    goal = (instance.rows - 1, 0)
    board = frozenset((row, col) for row in range(instance.rows) for col in range(instance.cols))

    def children(state: Walked) -> Iterator[Walked]:
        moves, (row, col), free = state
        for move, (down, right) in zip(tours.MOVES, tours.STEPS, strict=True):
            square = (row + down, col + right)
            if square in free and (square != goal or len(free) == 1):
                yield moves + move, square, free - {square}

    return Tree(
        root=None if _colours_forbid(instance) else ("", (0, 0), board - {(0, 0)}),
        children=children,
        partial=lambda state: state[0],
        is_solution=lambda state: state[1] == goal and not state[2],
    )
