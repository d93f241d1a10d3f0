"""Betsy's tour: depth-first, cutting a walk as soon as it splits the board or leaves a dead end."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.solver import Events, Found, Progress, Request
from ..problems.betsy import Betsy, Moves
from .kernels.betsy import tours
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.tree import Tree

BUDGET = 2_500_000  # Nodes between pauses.


def search(instance: Betsy, request: Request) -> Events:
    if request.trace:
        events = dfs.search(_pruned_tree, instance, request)
        return (yield from as_stand_in(events, "depth-first search with pruning, and no memo"))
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
    memo = tours.memo_for(squares)
    most = min(room or sys.maxsize, request.wanted or sys.maxsize)
    while walk.top[0] >= 0:
        nodes, found = tours.advance(board, walk, memo, out, most, BUDGET)
        yield Progress(nodes, counted=0 if listing else found)
        yield from map(Found, _as_moves(out[:found], board.step))
    return True


def _colours_forbid(instance: Betsy) -> bool:
    """Each move changes the chessboard colour, so the number of moves fixes the last colour."""
    moves = instance.rows * instance.cols - 1
    return moves % 2 != (instance.rows - 1) % 2


def _as_moves(paths: np.ndarray, step: np.ndarray) -> list[Moves]:
    moves = np.searchsorted(np.sort(step), np.diff(paths.astype(np.int64)))
    letters = np.frombuffer(tours.MOVES.encode(), np.uint8)[np.argsort(step)]
    return [row.tobytes().decode() for row in letters[moves]]


Square = tuple[int, int]
State = tuple[Moves, Square, frozenset[Square]]  # The moves, where they end, and the free squares.


def tree(instance: Betsy) -> Tree[State]:
    """The plain tree: step to any free neighbour, but to the goal only last."""
    goal = (instance.rows - 1, 0)
    board = frozenset((row, col) for row in range(instance.rows) for col in range(instance.cols))

    def children(state: State) -> Iterator[State]:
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


def _pruned_tree(instance: Betsy) -> Tree[State]:
    """The tree that the kernel would walk if it had no memo."""
    plain, way_out = tree(instance), (instance.rows, 0)

    def children(state: State) -> Iterator[State]:
        _, (row, col), free = state
        seen = [(row + down, col + right) for down, right in tours.SIGHT]
        pattern = sum((at in free or at == way_out) << bit for bit, at in enumerate(seen))
        worthwhile = tours.moves_by_sight()[pattern]
        for child in plain.children(state):
            if worthwhile >> tours.MOVES.index(child[0][-1]) & 1:
                yield child

    return replace(plain, children=children)
