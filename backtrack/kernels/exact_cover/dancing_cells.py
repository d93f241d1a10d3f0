"""Exact cover by dancing cells, for instances of any size.

Each item keeps the entries of its live options at the front of its own stretch of one array. An
entry is removed by swapping it to just past the live ones and shortening the stretch, so to bring
back everything removed since some moment it is enough to lengthen the stretches again. The open
primary items are kept in the same way.

The search takes one option of the open item that has the fewest. First it chooses that option and
removes all that clash with it. Then it undoes this, and removes that option alone.
"""

from typing import NamedTuple

import numpy as np

from ..jit import Integer, inlined_subroutine, no_alloc_kernel
from .matrix import Matrix


class Cells(NamedTuple):
    start: np.ndarray  # The first four fields are as in `Matrix`.
    option: np.ndarray
    item: np.ndarray
    colour: np.ndarray
    cells: np.ndarray  # Entries, item by item.
    place: np.ndarray  # Where each entry is in `cells`.
    first: np.ndarray  # An item's live entries are cells[first:end].
    end: np.ndarray
    opened: np.ndarray  # The primary items, the open ones first.
    rank: np.ndarray  # Where each primary item is in `opened`.
    trail: np.ndarray  # The options removed, in order.
    chosen: np.ndarray  # At each depth, the option being tried,
    removed: np.ndarray  # and from before it was chosen, the length of the trail
    left: np.ndarray  # and the number of open items.
    depth: np.ndarray  # A single number. It is -1 when the search is over.


def begin(matrix: Matrix) -> Cells:
    cells = np.argsort(matrix.item, kind="stable").astype(np.uint32)
    end = np.cumsum(matrix.sizes)
    levels = matrix.primaries + 1
    return Cells(
        matrix.start,
        matrix.option,
        matrix.item,
        matrix.colour,
        cells=cells,
        place=np.argsort(cells).astype(np.uint32),
        first=(end - matrix.sizes).astype(np.uint32),
        end=end.astype(np.uint32),
        opened=np.arange(matrix.primaries, dtype=np.uint32),
        rank=np.arange(matrix.primaries, dtype=np.uint32),
        trail=np.zeros(len(matrix.number), np.uint32),
        chosen=np.zeros(levels, np.uint32),
        removed=np.zeros(levels, np.int64),
        left=np.full(levels, matrix.primaries),
        depth=np.zeros(1, np.int64),
    )


@no_alloc_kernel
def advance(s: Cells, out: np.ndarray, most: int, budget: Integer) -> tuple[int, int]:
    """Run for `most` solutions or `budget` steps. Return the numbers of nodes and of solutions.

    As many solutions as fit go into the rows of `out`: a length, then the options.
    """
    depth, nodes, found = s.depth[0], 0, 0
    while depth >= 0 and found < most and budget > 0:
        item, fewest = _fewest_options(s, s.left[depth])
        budget -= 8 if fewest <= 1 else s.left[depth]
        if s.left[depth] == 0:
            if found < len(out):
                out[found, 0] = depth
                for level in range(depth):
                    out[found, level + 1] = s.chosen[level]
            found += 1
        elif fewest > 0:
            s.chosen[depth] = s.option[s.cells[s.first[item]]]
            depth, nodes = depth + 1, nodes + 1
            if _choose(s, depth - 1):
                continue
        depth -= 1
        if depth >= 0:
            budget -= 16 * (s.removed[depth + 1] - s.removed[depth])
            _back_up(s, depth)
    s.depth[0] = depth
    return nodes, found


@inlined_subroutine
def _fewest_options(s: Cells, left: Integer) -> tuple[Integer, Integer]:
    best, fewest = 0, len(s.trail) + 1
    for at in range(left):
        item = s.opened[at]
        size = np.int64(s.end[item]) - np.int64(s.first[item])
        if size < fewest:
            best, fewest = item, size
            if size <= 1:
                break
    return best, fewest


@inlined_subroutine
def _choose(s: Cells, depth: int) -> bool:
    """Make the next level's state. Stop and return False if an open item loses all its options."""
    option, left, removed = s.chosen[depth], s.left[depth], s.removed[depth]
    for entry in range(s.start[option], s.start[option + 1]):
        item = s.item[entry]
        if item < len(s.opened):
            left -= 1
            last, at = s.opened[left], s.rank[item]
            s.opened[at], s.rank[last] = last, at
            s.opened[left], s.rank[item] = item, left
    s.left[depth + 1] = left
    for entry in range(s.start[option], s.start[option + 1]):
        item, colour = s.item[entry], s.colour[entry]
        # Backwards, since a removal swaps with the end.
        for at in range(np.int64(s.end[item]) - 1, np.int64(s.first[item]) - 1, -1):
            other = s.cells[at]
            if colour == 0 or colour != s.colour[other]:
                s.trail[removed] = s.option[other]
                removed += 1
                if not _remove(s, s.option[other], left):
                    s.removed[depth + 1] = removed
                    return False
    s.removed[depth + 1] = removed
    return True


@inlined_subroutine
def _back_up(s: Cells, depth: int) -> None:
    """Undo the choice at this depth and all below it, and then rule that option out."""
    for at in range(s.removed[depth], s.removed[depth + 1]):
        option = s.trail[at]
        for entry in range(s.start[option], s.start[option + 1]):
            s.end[s.item[entry]] += 1
    _remove(s, s.chosen[depth], s.left[depth])
    s.trail[s.removed[depth]] = s.chosen[depth]
    s.removed[depth] += 1


@inlined_subroutine
def _remove(s: Cells, option: Integer, left: Integer) -> bool:
    """Remove an option. Return False if it was the last for one of the `left` open items."""
    viable = True
    for entry in range(s.start[option], s.start[option + 1]):
        item = s.item[entry]
        end = np.uint32(s.end[item] - 1)
        last, at = s.cells[end], s.place[entry]
        s.cells[at], s.place[last] = last, at
        s.cells[end], s.place[entry] = entry, end
        s.end[item] = end
        if end == s.first[item] and item < len(s.opened) and s.rank[item] < left:
            viable = False
    return viable
