"""The pattern tables of the sliding puzzle, for the goal in which tile t is on square t.

An entry's number holds the square of each of the group's tiles in four bits. A table is filled
breadth-first from the goal. Moves of other tiles cost nothing, so the blank moves freely over the
squares that the group leaves, and a state is an entry with the set of squares that the blank
can be on. The table keeps the least distance over these.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ..jit import inlined_subroutine, no_alloc_kernel
from ..table_cache import cached_table
from ..vectors import trailing_zeros
from .ida_round import Patterns

BITS = 4
UNSEEN = 255

View = tuple[np.ndarray, np.ndarray]  # The tables' number for each square and for each tile.

# Any grouping of the tiles is correct. Neighbours get in each other's way most, so compact groups
# give the best estimates; six tiles take 16 MB. Smaller boards need no tables.
GROUPS = {
    (4, 4): ((1, 4, 5, 8, 9, 12), (2, 3, 6, 7, 10, 11), (13, 14, 15)),
    (3, 4): ((2, 3, 6, 7, 10, 11), (1, 4, 5, 8, 9)),
    (4, 3): ((6, 7, 8, 9, 10, 11), (1, 2, 3, 4, 5)),
}
# Tables from the disk. They are not in a `functools` cache, which each timed run would empty.
_loaded: dict[tuple[int, int], np.ndarray] = {}


@cache
def manhattan(rows: int, cols: int, blank_first: bool) -> Patterns:
    tiles = range(1, rows * cols)
    tables = np.concatenate([_manhattan_table(cols, tile) for tile in tiles])
    return _patterns(tables, [[tile] for tile in tiles], _views(rows, cols, blank_first)[:1])


@cache
def databases(rows: int, cols: int, blank_first: bool) -> Patterns:
    """The pattern databases for a board whose shape is in GROUPS."""
    return _patterns(_tables(rows, cols), GROUPS[rows, cols], _views(rows, cols, blank_first))


def _tables(rows: int, cols: int) -> np.ndarray:
    if (rows, cols) not in _loaded:
        groups = GROUPS[rows, cols]
        _loaded[rows, cols] = cached_table(
            f"{rows}x{cols} pattern databases",
            recipe=Path(__file__).read_bytes(),
            build=lambda: np.concatenate([pattern_table(rows, cols, g) for g in groups]),
        )
    return _loaded[rows, cols]


def _views(rows: int, cols: int, blank_first: bool) -> list[View]:
    """A half turn maps the blank-last goal to the blank-first one. Mirroring keeps that goal."""
    squares = np.arange(rows * cols)
    square = squares if blank_first else squares[::-1]
    tile = squares if blank_first else np.roll(square, 1)
    mirror = squares.reshape(rows, cols).T.ravel()
    return [(square, tile), (mirror[square], mirror[tile])][: 2 if rows == cols else 1]


def _patterns(tables: np.ndarray, groups: Sequence[Sequence[int]], views: list[View]) -> Patterns:
    group_of, weight = np.zeros((2, len(views[0][0])), np.uint32)
    for number, tiles in enumerate(groups):
        for place, tile in enumerate(tiles):
            group_of[tile], weight[tile] = number, 1 << BITS * place
    return Patterns(
        tables,
        start=np.cumsum([0, *(1 << BITS * len(tiles) for tiles in groups[:-1])], dtype=np.uint32),
        group=np.array([group_of[tile] for _, tile in views], np.uint8),
        weighted=np.array([np.outer(weight[tile], square) for square, tile in views], np.uint32),
    )


def _manhattan_table(cols: int, tile: int) -> np.ndarray:
    row, col = np.divmod(np.arange(1 << BITS), cols)
    return (abs(row - tile // cols) + abs(col - tile % cols)).astype(np.uint8)


def pattern_table(rows: int, cols: int, tiles: Sequence[int]) -> np.ndarray:
    size = 1 << BITS * len(tiles)
    table = np.full(size, UNSEEN, np.uint8)
    seen, layer, following = np.zeros((3, size), np.uint16)
    layer[sum(tile << BITS * place for place, tile in enumerate(tiles))] = 1
    first_col = sum(1 << row * cols for row in range(rows))
    shape = ((1 << rows * cols) - 1, cols, first_col, first_col << (cols - 1))
    distance = 0
    while _expand(shape, len(tiles), distance, table, seen, layer, following):
        distance, layer, following = distance + 1, following, layer
    return table


@no_alloc_kernel
def _expand(
    shape: tuple[int, int, int, int],
    tiles: int,
    distance: int,
    table: np.ndarray,
    seen: np.ndarray,
    layer: np.ndarray,
    following: np.ndarray,
) -> bool:
    """Empty `layer` into `seen`, and put what is one move further into `following`.

    All three hold a set of squares for each entry. Returns whether anything was new.
    """
    grew = False
    for entry in range(len(table)):
        if not layer[entry]:
            continue
        reach, layer[entry] = layer[entry] & ~np.int64(seen[entry]), 0
        if not reach:
            continue
        empty = shape[0]
        for place in range(tiles):
            empty &= ~(1 << (entry >> BITS * place & 15))
        before = 0
        while reach != before:
            before = reach
            reach |= _beside(before, shape) & empty
        seen[entry] |= reach
        table[entry] = min(table[entry], distance)
        grew = True
        for place in range(tiles):
            square = entry >> BITS * place & 15
            holes = _beside(1 << square, shape) & reach
            while holes:
                moved = entry + ((trailing_zeros(holes) - square) << BITS * place)
                following[np.uint64(moved)] |= 1 << square
                holes &= holes - 1
    return grew


@inlined_subroutine
def _beside(squares: int, shape: tuple[int, int, int, int]) -> int:
    _, cols, first_col, last_col = shape
    sideways = (squares & ~last_col) << 1 | (squares & ~first_col) >> 1
    return sideways | squares << cols | squares >> cols
