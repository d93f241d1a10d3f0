"""Counting queens with vectors: the row-by-row search, on many partial solutions at once.

A plain search loses its time to branches that the processor cannot predict. Here each open row has
a pile of partial solutions that have reached it. A sweep takes a batch off one pile and places the
next untried queen in each, a vector at a time. Those with squares left to try go back; those that
leave a free square in each of the next three rows go on the next pile. Both are packed with
`compress`, so nothing branches on the data. Deeper piles are swept first, which bounds their size.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import carray  # pyright: ignore[reportPrivateImportUsage]
from numpy.typing import NDArray

from ..jit import inlined, inlined_subroutine
from ..vectors import compress, load, nonzero_lanes, popcount, store, trailing_zeros
from .vector_count import (
    BATCH,
    BOARD,
    DOWN,
    FOUND,
    FREE,
    HEIGHT,
    LAST,
    LEFTWARD,
    LEVEL,
    PILE,
    RIGHTWARD,
    ROW,
    TOP,
    UNTRIED,
)

Masks = NDArray[np.uint32]
Numbers = NDArray[np.int64]


def _with_lanes(lanes: int) -> Callable[..., int]:
    """The kernel as `vector_count` calls it: four addresses, the boards' shape, and the budget."""

    def advance(
        boards: Any, piles: Any, levels: Any, r: Any, total: int, n: int, budget: int
    ) -> int:
        registers = carray(r, FOUND + 1, np.int64)
        nodes, registers[FOUND] = _advance(
            carray(boards, (total, n), np.uint32),
            carray(piles, n * PILE, np.uint32),
            carray(levels, (n + 2, 3), np.int64),
            registers,
            budget,
            lanes,
        )
        return nodes

    return advance


advance_by_8, advance_by_16 = _with_lanes(8), _with_lanes(16)


@inlined
def _advance(
    boards: Masks, piles: Masks, levels: Numbers, r: Numbers, budget: int, lanes: int
) -> tuple[int, int]:
    nodes = found = 0
    level, top, last = r[LEVEL], r[TOP], r[LAST]
    while nodes < budget:
        if top > last:
            r[BOARD] += 1
            if r[BOARD] == len(boards):
                break
            level, top, last = 0, 0, _lay_out(boards[r[BOARD]], piles, levels)
        height = levels[level, HEIGHT]
        if level == top and height == 0:
            level = top = top + 1
        elif level > top and height < BATCH:
            level -= 1  # Fill this pile up first.
        elif level == last:  # One column is left, and it is free: each is a solution.
            nodes, found, levels[level, HEIGHT] = nodes + height, found + height, 0
        else:
            nodes += _sweep(piles, levels, level, lanes)
            level += levels[level + 1, HEIGHT] >= BATCH
    r[LEVEL], r[TOP], r[LAST] = level, top, last
    return nodes, found


@inlined
def _sweep(piles: Masks, levels: Numbers, level: int, lanes: int) -> int:
    """Place one more queen in each partial solution of a batch. Returns how many there were."""
    step = levels[level + 1, ROW] - levels[level, ROW]
    second = levels[level + 2, ROW] - levels[level + 1, ROW]
    third = levels[level + 3, ROW] - levels[level + 1, ROW]
    free, free2, free3 = levels[level + 1, FREE], levels[level + 2, FREE], levels[level + 3, FREE]
    pile, next_pile = level * PILE, (level + 1) * PILE
    end = pile + levels[level, HEIGHT]
    start = back = max(pile, end - BATCH)
    onward = next_pile + levels[level + 1, HEIGHT]

    nothing = load(piles, pile, lanes) & 0  # Fill the last vector with dead ends.
    store(piles, end + UNTRIED, nothing)
    store(piles, end + DOWN, ~nothing)
    for at in range(start, end, lanes):
        down, untried = load(piles, at + DOWN, lanes), load(piles, at + UNTRIED, lanes)
        right, left = load(piles, at + RIGHTWARD, lanes), load(piles, at + LEFTWARD, lanes)
        rest = untried & (untried - 1)
        back += _push(piles, back, nonzero_lanes(rest), down, right, left, rest)

        queen = untried ^ rest
        down, right, left = down | queen, (right | queen) << step, (left | queen) >> step
        safe = ~(down | right | left) & free
        stuck = safe == 0
        stuck |= ~(down | right << second | left >> second) & free2 == 0
        stuck |= ~(down | right << third | left >> third) & free3 == 0
        onward += _push(piles, onward, nonzero_lanes(~stuck), down, right, left, safe)
    levels[level, HEIGHT], levels[level + 1, HEIGHT] = back - pile, onward - next_pile
    return end - start


@inlined
def _push(piles: Masks, at: int, kept: int, down: Any, right: Any, left: Any, untried: Any) -> int:
    store(piles, at + DOWN, compress(down, kept))
    store(piles, at + RIGHTWARD, compress(right, kept))
    store(piles, at + LEFTWARD, compress(left, kept))
    store(piles, at + UNTRIED, compress(untried, kept))
    return popcount(kept)


@inlined_subroutine
def _lay_out(board: Masks, piles: Masks, levels: Numbers) -> int:
    """List the open rows and start the first pile. Returns the last level.

    A row with one free square needs no level: its queen's attacks are struck from the board.
    """
    last = -1
    for row in range(len(board)):
        if popcount(board[row]) == 1 and row < len(board) - 1:
            queen = 1 << trailing_zeros(board[row])
            for other in range(len(board)):
                if other != row:
                    board[other] &= ~(queen | queen << abs(other - row) | queen >> abs(other - row))
        else:
            last += 1
            levels[last, ROW] = row
    alive = True
    for level in range(last + 3):  # Looking ahead past the last row sees that row again.
        row = levels[level, ROW] = levels[min(level, last), ROW]
        levels[level, FREE], levels[level, HEIGHT] = board[row], 0
        alive &= board[row] != 0
    piles[DOWN] = piles[RIGHTWARD] = piles[LEFTWARD] = 0
    piles[UNTRIED], levels[0, HEIGHT] = levels[0, FREE], alive
    return last
