"""Exact cover on bit sets, for instances with few items.

The live options are a set of bits, and so are the options that use each item. Choosing an option
clears from the first set those of its items, apart from the options that agree with it in colour.
An item's options are counted by intersecting. Each depth has its own live set: nothing is undone.

Deep in the search few options are live. Whenever they would fit in half the space, they are
numbered afresh in a new *frame*, and the search below works on shorter sets. A frame is a run of
blocks, each for 256 options. A block holds its share of every set as a *row*: one for each item,
an empty one, one for each colour, and last the live set of each depth.
"""

from typing import NamedTuple

import numpy as np

from ..jit import Integer, inlined_subroutine, no_alloc_kernel
from ..vectors import load, popcount, store, trailing_zeros
from .matrix import Matrix

BLOCK, WORDS, LANES = 256, 4, 8  # A row in bits, in 64-bit words and in 32-bit lanes.
ONE = np.uint64(1)


class Sets(NamedTuple):
    rows: int  # The number of rows in a block.
    live: int  # The row of the live set at depth 0: a multiple of 32.
    lanes: np.ndarray  # The blocks, end to end,
    words: np.ndarray  # and the same memory in words.
    option: np.ndarray  # The option that each bit of each block stands for.
    uses: np.ndarray  # For each option, a bit for each row that it is in.


class Bits(NamedTuple):
    start: np.ndarray  # `start` and `item` are as in `Matrix`.
    item: np.ndarray
    agreeing: np.ndarray  # For each entry, its colour's row. With no colour, the empty one.
    covers: np.ndarray  # `Sets.uses`, in words.
    last_emptied: np.ndarray  # For each option, the item that it last left without options.
    sets: Sets
    untried: np.ndarray  # A stack. Depth d has yet to try untried[bottom[d] : top[d]].
    bottom: np.ndarray
    top: np.ndarray
    frame: np.ndarray  # At each depth: the frame's first block and the one after its last,
    opened: np.ndarray  # the open primary items, as bits,
    chosen: np.ndarray  # and the option being tried.
    depth: np.ndarray  # A single number. It is -1 when the search is over.


def rows_needed(matrix: Matrix) -> int:
    """The number of rows in the first frame, which measures the work at a node."""
    return (matrix.items + matrix.colours) * (len(matrix.number) // BLOCK + 1)


def begin(matrix: Matrix) -> Bits:
    """The state at the start of a search. The matrix must have a primary item."""
    options, levels = len(matrix.number), matrix.primaries + 1
    blocks, live = options // BLOCK + 1, 32 * ((matrix.items + matrix.colours) // 32 + 1)
    agreeing = (matrix.items + matrix.colour).astype(np.uint32)
    uses = np.zeros((options, live + live % 64), bool)
    uses[matrix.option, matrix.item] = True
    uses[matrix.option, agreeing] = matrix.colour > 0
    covers = _packed(uses)
    # Each frame is at most half the one before, so together they are less than twice the first.
    words = np.zeros(2 * blocks * (live + levels) * WORDS, np.uint64)
    option = np.arange(2 * blocks * BLOCK, dtype=np.uint32)
    sets = Sets(live + levels, live, words.view(np.uint32), words, option, covers.view(np.uint32))
    _fill_frame(sets, 0, options, live)

    first = matrix.option[matrix.item == matrix.mrv_item]
    opened = _packed(np.arange(64 * ((matrix.primaries + 63) // 64)) < matrix.primaries)
    return Bits(
        matrix.start,
        matrix.item,
        agreeing,
        covers,
        last_emptied=np.zeros(options, np.uint32),
        sets=sets,
        untried=np.resize(first, options),
        bottom=np.zeros(levels, np.uint32),
        top=np.full(levels, len(first), np.uint32),
        frame=np.tile([0, blocks], (levels, 1)),
        opened=np.tile(opened, (levels, 1)),
        chosen=np.zeros(levels, np.uint32),
        depth=np.zeros(1, np.int64),
    )


def _packed(bits: np.ndarray) -> np.ndarray:
    return np.packbits(bits, axis=-1, bitorder="little").view(np.uint64)


@no_alloc_kernel
def advance(s: Bits, out: np.ndarray, most: int, budget: int) -> tuple[int, int]:
    """Run for `most` solutions or `budget` steps. Return the numbers of nodes and of solutions.

    As many solutions as fit go into the rows of `out`: a length, then the options.
    """
    sets, depth, nodes, found = s.sets, s.depth[0], 0, 0
    while depth >= 0 and found < most and budget > 0:
        if s.top[depth] == s.bottom[depth]:
            depth -= 1
            continue
        s.top[depth] -= 1
        option = s.chosen[depth] = s.untried[s.top[depth]]
        first, end, live = s.frame[depth, 0], s.frame[depth, 1], sets.live + depth + 1
        nodes, budget = nodes + 1, budget - 32 - (end - first) * len(s.top) // 2
        if not _choose(s, depth, option, first, end):
            if found < len(out):
                out[found, 0] = depth + 1
                for level in range(depth + 1):
                    out[found, level + 1] = s.chosen[level]
            found += 1
            continue

        item, fewest = _fewest_options(s, depth + 1, s.last_emptied[option], first, end)
        if fewest == 0:
            s.last_emptied[option] = item
            continue
        depth += 1
        s.bottom[depth] = s.top[depth - 1]
        s.top[depth] = _list(sets, first, end, live, item, s.untried, s.bottom[depth])
        # A new frame pays for itself only above a fair number of nodes.
        if fewest * (end - first) > 8:
            alive = _count(sets, first, end, live, live)
            if 2 * (alive // BLOCK + 1) <= end - first:
                _list(sets, first, end, live, live, sets.option, end * BLOCK)
                first, end = end, _fill_frame(sets, end, alive, live)
        s.frame[depth, 0], s.frame[depth, 1] = first, end
    s.depth[0] = depth
    return nodes, found


@inlined_subroutine
def _choose(s: Bits, depth: int, option: Integer, first: int, end: int) -> bool:
    """Make the next depth's live options and open items. Returns whether any item is open."""
    lanes, live = s.sets.lanes, s.sets.live + depth
    for block in range(first, end):
        base = block * s.sets.rows
        kept = load(lanes, (base + live) * LANES, LANES)
        for entry in range(s.start[option], s.start[option + 1]):
            using = load(lanes, (base + s.item[entry]) * LANES, LANES)
            kept &= ~using | load(lanes, (base + s.agreeing[entry]) * LANES, LANES)
        store(lanes, (base + live + 1) * LANES, kept)
    rest = np.uint64(0)
    for word in range(s.opened.shape[1]):
        s.opened[depth + 1, word] = s.opened[depth, word] & ~s.covers[option, word]
        rest |= s.opened[depth + 1, word]
    return rest != 0


@inlined_subroutine
def _fewest_options(s: Bits, depth: int, suspect: Integer, first: int, end: int) -> tuple[int, int]:
    """The open item with the fewest options, and how many; or the first seen with one or none.

    Most nodes are dead ends, and often for the same reason as before, so `suspect` is tried first.
    """
    live = s.sets.live + depth
    is_open = s.opened[depth, suspect // 64] >> np.uint64(suspect % 64) & ONE
    if is_open and _count(s.sets, first, end, live, suspect) == 0:
        return suspect, 0
    least = 1 << 62  # The count is in the high half and the item in the low half.
    for word in range(s.opened.shape[1]):
        items = s.opened[depth, word]
        while items and least >> 32 > 1:
            item = 64 * word + trailing_zeros(items)
            least = min(least, _count(s.sets, first, end, live, item) << 32 | item)
            items &= items - ONE
    return least & 0xFFFFFFFF, least >> 32


@inlined_subroutine
def _count(sets: Sets, first: int, end: int, row: int, other: int) -> int:
    """How many options two sets have in common."""
    count = 0
    for block in range(first, end):
        a, b = (block * sets.rows + row) * WORDS, (block * sets.rows + other) * WORDS
        for word in range(WORDS):
            count += popcount(sets.words[np.uint64(a + word)] & sets.words[np.uint64(b + word)])
    return count


@inlined_subroutine
def _list(
    sets: Sets, first: int, end: int, row: int, other: int, into: np.ndarray, at: Integer
) -> int:
    """Write the options that two sets have in common from into[at] on, and return the end."""
    for block in range(first, end):
        a, b = (block * sets.rows + row) * WORDS, (block * sets.rows + other) * WORDS
        for word in range(WORDS):
            bits = sets.words[np.uint64(a + word)] & sets.words[np.uint64(b + word)]
            while bits:
                place = block * BLOCK + 64 * word + trailing_zeros(bits)
                into[np.uint64(at)] = sets.option[np.uint64(place)]
                at, bits = at + 1, bits & (bits - ONE)
    return at


@no_alloc_kernel
def _fill_frame(sets: Sets, first: int, alive: int, live: int) -> int:
    """Make a frame of the `alive` options listed from block `first` on, and return its end.

    Its rows are their `uses`, transposed. Bits past the last option are arbitrary, but not live.
    """
    lanes, end = sets.lanes, first + alive // BLOCK + 1
    for block in range(first, end):
        base = block * sets.rows
        for lane in range(LANES):
            place = block * BLOCK + 32 * lane
            count = max(0, min(32, first * BLOCK + alive - place))
            lanes[(base + live) * LANES + lane] = (1 << count) - 1
            for part in range(sets.live // 32):
                for bit in range(count):
                    uses = sets.uses[sets.option[np.uint64(place + bit)], part]
                    lanes[np.uint64((base + 32 * part + bit) * LANES + lane)] = uses
        for row in range(base, base + sets.live, 32):
            _transpose(lanes, row)
    return end


@inlined_subroutine
def _transpose(lanes: np.ndarray, row: int) -> None:
    """Transpose the 32 by 32 bits in each lane, by swapping ever smaller off-diagonal blocks."""
    for width, mask in (
        (16, 0xFFFF),
        (8, 0xFF00FF),
        (4, 0xF0F0F0F),
        (2, 0x33333333),
        (1, 0x55555555),
    ):
        for pair in range(16):
            upper = (row + pair + (pair & -width)) * LANES
            a, b = load(lanes, upper, LANES), load(lanes, upper + width * LANES, LANES)
            swapped = ((a >> width) ^ b) & mask
            store(lanes, upper, a ^ (swapped << width))
            store(lanes, upper + width * LANES, b ^ swapped)
