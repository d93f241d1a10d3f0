"""One round of IDA* for the sliding puzzle, on additive pattern tables.

The tiles are shared out among groups, and a group's table says how many moves *of its own tiles*
it takes to bring them home. A move moves one tile, so the sum over the groups never overestimates.
With one tile in each group this is the Manhattan distance.

A view is a symmetry that carries the puzzle to the one that the tables were made for. A square
board has two, one the mirror image of the other, and the larger estimate counts.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ....problems.fifteen import Fifteen
from ..jit import Integer, inlined_subroutine, no_alloc_kernel
from ..vectors import trailing_zeros

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}  # Moves 0 to 3: 3 - m undoes m.


class Patterns(NamedTuple):
    """A group's entry is at its table's start plus the sum of its tiles' squares, weighted."""

    tables: np.ndarray  # Every group's table, end to end.
    start: np.ndarray  # By group.
    group: np.ndarray  # By view and tile.
    weighted: np.ndarray  # By view, tile and square.


class Round(NamedTuple):
    legal: np.ndarray  # By the blank's square: a bit for each move that stays on the board.
    step: np.ndarray  # What each move adds to that square.
    tiles: np.ndarray  # By square, for the position at the top of the path; the blank's is stale.
    blank: np.ndarray  # At each depth: the blank's square,
    untried: np.ndarray  # the moves still to try,
    estimate: np.ndarray  # and the estimate in each view.
    entry: np.ndarray  # By view and group, for the position at the top of the path.
    depth: np.ndarray  # A single number. It is -1 when the search is over.


def begin(patterns: Patterns, position: Fifteen, limit: int) -> Round:
    """Start on the paths of at most `limit` moves from a position that is not the goal."""
    tiles = np.array(position.tiles, np.uint8)
    legal, step = _moves(position.rows, position.cols)
    entry = np.tile(patterns.start, (len(patterns.group), 1))
    for square in np.flatnonzero(tiles):
        for view, groups in enumerate(patterns.group):
            entry[view, groups[tiles[square]]] += patterns.weighted[view, tiles[square], square]
    blank, untried = np.zeros((2, limit + 2), np.uint8)
    estimate = np.zeros((limit + 2, len(entry)), np.int64)
    blank[0] = tiles.argmin()
    untried[0], estimate[0] = legal[blank[0]], patterns.tables[entry].sum(axis=1)
    return Round(legal, step, tiles, blank, untried, estimate, entry, np.zeros(1, np.int64))


@cache
def _moves(rows: int, cols: int) -> tuple[np.ndarray, np.ndarray]:
    legal = np.zeros((rows, cols), np.uint8)
    for row, col in np.ndindex(rows, cols):
        for move, (down, right) in enumerate(STEPS.values()):
            legal[row, col] |= (0 <= row + down < rows and 0 <= col + right < cols) << move
    return legal.ravel(), np.array([down * cols + right for down, right in STEPS.values()])


@no_alloc_kernel
def advance(
    patterns: Patterns, state: Round, limit: int, weight: int, budget: int
) -> tuple[int, int]:
    """Run to the next solution or for `budget` nodes. Return the nodes, and its length or 0.

    A path is cut once its moves and `weight` times its estimate come to more than `limit`. The
    blank's squares on the way to a solution are left in `state.blank`.
    """
    tables, _, group, weighted = patterns
    legal, step, tiles, blank, untried, estimate, entry, resume = state
    depth, nodes, solved = resume[0], 0, 0
    while depth >= 0 and nodes < budget and not solved:
        at = np.uint64(depth)
        moves, hole = untried[at], blank[at]
        if not moves:
            depth -= 1
            if depth >= 0:
                _slide(group, weighted, tiles, entry, blank[depth], hole)
            continue
        untried[at] = moves & (moves - 1)
        move = trailing_zeros(moves)
        square = np.uint8(hole + step[np.uint64(move)])
        tile = tiles[square]
        nodes += 1
        for view in range(len(group)):
            before = entry[view, group[view, tile]]
            after = np.uint32(before + weighted[view, tile, hole] - weighted[view, tile, square])
            left = estimate[at, view] + np.int64(tables[after]) - np.int64(tables[before])
            if depth + 1 + weight * left > limit:
                break
            estimate[depth + 1, view] = left
        else:
            _slide(group, weighted, tiles, entry, square, hole)
            depth += 1
            blank[depth], untried[depth] = square, legal[square] & ~(8 >> move)
            if estimate[depth, 0] == 0:
                untried[depth], solved = 0, depth
    resume[0] = depth
    return nodes, solved


@inlined_subroutine
def _slide(
    group: np.ndarray,
    weighted: np.ndarray,
    tiles: np.ndarray,
    entry: np.ndarray,
    square: Integer,
    hole: Integer,
) -> None:
    tile = tiles[hole] = tiles[square]
    for view in range(len(group)):
        entry[view, group[view, tile]] += weighted[view, tile, hole] - weighted[view, tile, square]
