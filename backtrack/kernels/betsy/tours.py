"""Betsy's tours, depth first. The twelve squares around the walker decide which moves to try.

The board has a margin of walls, except for one free square below the goal. With that way out, the
goal needs no rule of its own: every free square must be entered and then left.

A fork is a square with more than one move to try. A count keeps a memo of how many ways there were
to finish from each fork. Its key is the whole set of free squares and the walker's square, so it
never gives a false match. A search that lists the tours remembers only the forks that had none.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..jit import Integer, inlined_subroutine, no_alloc_kernel
from ..vectors import popcount, trailing_zeros

MOVES = "DLRU"
STEPS = ((1, 0), (0, -1), (0, 1), (-1, 0))
RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))  # Clockwise from up.
SIGHT = (*RING, (-2, 0), (0, 2), (2, 0), (0, -2))
MARGIN = 2

KEY_SQUARES = 120  # A key of two words holds this many squares, and the walker's position.
MEMO_BITS = 16  # A memo that outgrows the processor's caches loses as much as it gains.
MANY = 1 << 32  # Counts from here up are not remembered, so that no sum of them can overflow.
MIX = np.uint64(0x9E3779B97F4A7C15)


@cache
def moves_by_sight() -> np.ndarray:
    """For each pattern of free squares in SIGHT, a bit for each move that is worth making.

    Split. The walls and the walk so far are connected, and so were the free squares. If the
    walker's free neighbours lie on two separate arcs of its ring, the walk has closed a loop
    between them, and whichever side it enters, it can never reach the other.

    Dead end. A free neighbour with just one free neighbour of its own can be entered and left only
    if it is entered now. If there are two such neighbours, the walk is stuck.
    """
    patterns = np.arange(1 << len(SIGHT))
    free = {square: (patterns >> bit) & 1 for bit, square in enumerate(SIGHT)} | {(0, 0): 0}
    arcs = sum(free[RING[at]] & ~(free[RING[at - 1]] & free[RING[at - 2]]) for at in (0, 2, 4, 6))
    possible = forced = np.zeros_like(patterns)
    for move, (row, col) in enumerate(STEPS):
        exits = sum(free[row + down, col + right] for down, right in STEPS)
        possible = possible | free[row, col] << move
        forced = forced | (free[row, col] & (exits <= 1)) << move
    stuck = (arcs > 1) | (forced & (forced - 1) > 0)
    return np.where(stuck, 0, np.where(forced, forced, possible)).astype(np.uint8)


class Board(NamedTuple):
    """Squares are numbered row by row, margins included."""

    width: int
    free: np.ndarray  # For each square: 1 or 0.
    moves_by_sight: np.ndarray
    step: np.ndarray  # What each move adds to a square's number.
    marks: np.ndarray  # For each square: its bit in the two words of a key, and the walker's mark.


class Walk(NamedTuple):
    path: np.ndarray  # The squares walked, with room for a whole tour.
    depth: np.ndarray  # At each fork on the path: how many moves lead to it,
    untried: np.ndarray  # the moves still to try from it,
    ways: np.ndarray  # the tours found through it so far,
    key: np.ndarray  # and its memo key.
    top: np.ndarray  # The number of the last fork (-1 at the end), and the length of the path.


def board_of(rows: int, cols: int) -> Board:
    width = cols + 2 * MARGIN
    free = np.pad(np.ones((rows, cols), np.uint8), MARGIN).ravel()
    marks = np.zeros((len(free), 3), np.uint64)
    if rows * cols <= KEY_SQUARES:
        for number, square in enumerate(np.flatnonzero(free)):
            marks[square, number // 64] = 1 << number % 64
            marks[square, 2] = (number + 1) << (KEY_SQUARES - 64)
    free[(MARGIN + rows) * width + MARGIN] = 1
    step = np.array([down * width + right for down, right in STEPS])
    return Board(width, free, moves_by_sight(), step, marks)


def memo_for(squares: int) -> np.ndarray:
    """A hash table whose rows hold a key and a count. It is empty if the board is too large."""
    rows = 1 << min(MEMO_BITS, squares // 3) if squares <= KEY_SQUARES else 0
    return np.zeros((rows, 3), np.uint64)


def walk_along(board: Board, squares: int, given: Sequence[str]) -> Walk | None:
    """Make the given moves on the board. None if one of them cannot be part of a tour."""
    width, free, table, step, marks = board
    path = [MARGIN * width + MARGIN]
    free[path[0]] = 0
    for letter in given:
        moves = worthwhile(free, path[-1], width, table)
        if len(path) == squares or letter not in [*MOVES] or not moves >> MOVES.index(letter) & 1:
            return None
        path.append(path[-1] + int(step[MOVES.index(letter)]))
        free[path[-1]] = 0
    depth, untried, ways = np.zeros((3, squares), np.int64)
    key = np.zeros((squares, 2), np.uint64)
    depth[0], untried[0] = len(given), worthwhile(free, path[-1], width, table)
    key[0] = np.bitwise_or.reduce(marks[path, :2])
    whole = np.pad(np.array(path, np.uint32), (0, squares - len(path)))
    return Walk(whole, depth, untried, ways, key, np.array([0, len(path)]))


@no_alloc_kernel
def worthwhile(free: np.ndarray, square: Integer, width: int, moves_by_sight: np.ndarray) -> int:
    pattern = 0
    for bit in range(len(SIGHT)):
        down, right = SIGHT[bit]
        pattern |= np.int64(free[np.uint64(square + down * width + right)]) << bit
    return moves_by_sight[np.uint64(pattern)]


@no_alloc_kernel
def advance(
    board: Board, walk: Walk, memo: np.ndarray, out: np.ndarray, most: int, budget: int
) -> tuple[int, Integer]:
    """Run for `most` tours or `budget` nodes. Return the numbers of nodes and of tours.

    If `out` has rows, each tour's squares go into one.
    """
    width, free, moves_by_sight, step, marks = board
    path, depth, untried, ways, key, top = walk
    fork, length, nodes, found = top[0], top[1], 0, 0
    while fork >= 0 and found < most and nodes < budget:
        moves, low, high = untried[fork], key[fork, 0], key[fork, 1]
        if not moves:
            if len(memo) and ways[fork] < (1 if len(out) else MANY):
                high |= marks[path[depth[fork]], 2]
                row = _row(memo, low, high)
                memo[row, 0], memo[row, 1], memo[row, 2] = low, high, ways[fork]
            fork -= 1
            if fork >= 0:
                ways[fork] = min(ways[fork] + ways[fork + 1], MANY)
            continue
        untried[fork] = moves & (moves - 1)
        while length > depth[fork] + 1:
            length -= 1
            free[path[np.uint64(length)]] = 1

        square = path[length - 1]
        while True:  # Up to the next fork or dead end.
            square = np.uint32(square + step[np.uint64(trailing_zeros(moves))])
            path[np.uint64(length)], free[square] = square, 0
            low, high = low | marks[square, 0], high | marks[square, 1]
            length, nodes = length + 1, nodes + 1
            moves = worthwhile(free, square, width, moves_by_sight)
            if popcount(moves) != 1 or length == len(path):
                break

        tours = 0
        if length == len(path):
            if len(out):
                for at in range(length):
                    out[found, at] = path[at]
            tours = 1
        elif moves:
            walker = high | marks[square, 2]
            row = _row(memo, low, walker)
            if len(memo) and memo[row, 0] == low and memo[row, 1] == walker:
                tours = np.int64(memo[row, 2])
            else:
                fork += 1
                depth[fork], untried[fork], ways[fork] = length - 1, moves, 0
                key[fork, 0], key[fork, 1] = low, high
        ways[fork] += tours
        found += tours
    top[0], top[1] = fork, length
    return nodes, found


@inlined_subroutine
def _row(memo: np.ndarray, low: np.uint64, high: np.uint64) -> np.uint64:
    mixed = (low * MIX ^ high ^ (high >> np.uint64(32)) ^ (low >> np.uint64(32))) * MIX
    return (mixed >> np.uint64(32)) & np.uint64(len(memo) - 1)
