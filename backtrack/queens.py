"""Queens by backtracking. The ask and the board decide which of three searches does the work.

Small boards are searched row by row, in lexicographic order. Large ones branch on the row or column
with the fewest free squares (MRV). Long counts go row by row with vector instructions.

Rows and columns count from 0 here. An opening is a few queens placed before a search starts.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..core.problem import Partial
from ..core.solver import Events, Found, Part, Progress, Request, splits_itself
from ..problems.queens import Columns, Queens
from .kernels.queens import vector_count
from .kernels.queens.openings import (
    EVERY_SYMMETRY,
    IDENTITY,
    NO_QUEENS,
    Board,
    Numbers,
    as_masks,
    at_least,
    at_random,
    central,
    with_queens,
)
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.lexicographic_first import any_solution, lexicographic_first
from .strategies.tree import Tree

# These kernels import numba, which a long count does without. So they are imported where used.
if TYPE_CHECKING:
    from .kernels.mrv import MrvSearch
    from .kernels.queens.row_by_row import RowSearch

SMALL = 14  # Up to this side, going row by row is quick whatever the board.
TINY = 10  # Up to this side, a count is over before the vectors are set up.
HUGE = 2000  # Above this side, a table of all the squares is too large to start with.
OPENINGS_PER_PART = 64  # Openings vary in cost, and this many make the parts even.

Slices = Iterable[tuple[int, int]]  # The nodes and solutions between two pauses of a kernel.
Listing = Iterator[tuple[int, Numbers | None]]  # The same nodes, and any solution found.


@splits_itself
def search(instance: Queens, request: Request) -> Events:
    if request.trace and request.part is None:
        return as_stand_in(dfs.search(tree, instance, request), "plain search, row by row")
    if request.ask == "count":
        return _count(instance, request)
    if request.ask == "first" and instance.n > SMALL:
        columns = partial(_safe_columns, _board(instance, request.given))
        return lexicographic_first(
            partial(_solutions, instance, seed=request.seed), request.given, columns
        )
    return _solutions(instance, request.given, request.seed)


def tree(instance: Queens) -> Tree[Columns]:
    """Row by row, columns ascending. A node is a queen placed."""
    n, board = instance.n, _board(instance, ())

    def children(done: Columns) -> list[Columns]:
        return [(*done, column) for column in _safe_columns(board, done)] if len(done) < n else []

    def is_solution(done: Columns) -> bool:
        return len(done) == n and (not instance.up_to_symmetry or _is_least(np.array(done) - 1))

    return Tree(root=(), children=children, partial=lambda done: done, is_solution=is_solution)


def _safe_columns(board: Board, done: Partial) -> list[int]:
    """The safe columns in the row below `done`. Columns count from 1 here, as in a solution."""
    gaps = range(len(done), 0, -1)
    attacked = {c + way * gap for c, gap in zip(done, gaps, strict=True) for way in (-1, 0, 1)}
    free = (np.flatnonzero(board[len(done)]) + 1).tolist()
    return [column for column in free if column not in attacked]


def _row_search(masks: NDArray[np.uint32], symmetries: int, each: bool) -> "RowSearch":
    from .kernels.queens.row_by_row import RowSearch

    return RowSearch(masks, symmetries, each)


def _is_least(columns: Numbers) -> bool:
    from .kernels.queens.row_by_row import is_least

    return is_least(columns.astype(np.int64), EVERY_SYMMETRY, np.empty(len(columns), np.int64))


def _board(instance: Queens, given: Partial) -> Board:
    """The free squares. A placed or given queen has the only free square in its row."""
    n = instance.n
    board = np.ones((n, n), np.bool_)
    queens = [*instance.placed, *((r, c) for r, c in enumerate(given, 1) if c is not None)]
    if not all(row <= n and column in range(1, n + 1) for row, column in queens):
        return ~board
    for row, column in instance.forbidden:
        board[row - 1, column - 1] = False
    squares = [(row - 1) * n + int(column) - 1 for row, column in queens]
    return with_queens(board, squares) if squares else board


def _solutions(instance: Queens, given: Partial, seed: int) -> Events:
    board = _board(instance, given)
    for nodes, columns in _listed(board, instance.up_to_symmetry, seed):
        yield Progress(nodes)
        if columns is not None:
            yield Found(tuple((columns + 1).tolist()))
    return True


def _listed(board: Board, only_least: bool, seed: int) -> Listing:
    if len(board) <= SMALL:
        rows = _row_search(as_masks(board, NO_QUEENS)[0], EVERY_SYMMETRY * only_least, each=True)
        yield from ((nodes, rows.columns if found else None) for nodes, found in rows)
        return
    for narrowed in _boards_up_to_symmetry(board) if only_least else [board]:
        for nodes, columns in _by_mrv(narrowed, seed):
            yield (
                nodes,
                None if columns is None or (only_least and not _is_least(columns)) else columns,
            )


def _by_mrv(board: Board, seed: int) -> Listing:
    n = len(board)
    if n <= HUGE:
        return _extending(board, NO_QUEENS[0], seed)
    # The tables for a whole board would take gigabytes. So the solutions that extend one long
    # opening come first. There are so many that a run hardly ever gets to the others.
    opening = at_random(board, HUGE // 2, seed)
    rows, columns = np.divmod(opening, n)
    others = (
        (nodes, None if found is None or (found[rows] == columns).all() else found)
        for nodes, found in _extending(board, NO_QUEENS[0], seed)
    )
    return chain(_extending(board, opening, seed), others)


def _extending(board: Board, opening: Numbers, seed: int) -> Listing:
    mrv, column_of = _mrv_search(with_queens(board, opening), seed, each=True)
    for nodes, found in mrv:
        yield nodes, column_of[mrv.takers[: len(board)]] if found else None


def _boards_up_to_symmetry(board: Board) -> Iterator[Board]:
    """Boards that share no solution, and together hold the least solution of each symmetry class.

    A symmetry can bring any edge queen into the top row. So in a least solution no edge queen is
    nearer to a corner than the top one. If that one is in the corner, transposing the board shows
    that the second row's queen is nearer to the edge than the second column's.
    """
    n = len(board)
    for first in np.flatnonzero(board[0, : (n + 1) // 2]):
        narrowed = with_queens(board, [first])
        for edge in narrowed[-1], narrowed[:, 0], narrowed[:, -1]:
            edge[:first] = edge[n - first :] = False
        if first > 0:
            yield narrowed
            continue
        for second in np.flatnonzero(narrowed[1]):
            cornered = with_queens(narrowed, [n + second])
            cornered[:second, 1] = False
            yield cornered


def _mrv_search(board: Board, seed: int, each: bool) -> tuple["MrvSearch", Numbers]:
    """A queen takes a row and a column, which are required, and two diagonals, which are not."""
    from .kernels.mrv import MrvSearch

    n = len(board)
    rows, columns = np.nonzero(board)
    places = [rows, n + columns, 2 * n + rows + columns, 5 * n + rows - columns]
    return MrvSearch(np.stack(places, axis=1, dtype=np.int32), 2 * n, 6 * n, seed, each), columns


def _count(instance: Queens, request: Request) -> Events:
    n, only_least, seed = instance.n, instance.up_to_symmetry, request.seed
    board, (number, total) = _board(instance, request.given), request.part or Part(0, 1)
    # With a limit on a large board, the first solutions matter more than the time for them all.
    by_vectors = n > TINY and _suits_rows(board) and (request.limit is None or n <= 20)
    symmetric = by_vectors and bool(board.all())
    if by_vectors and not symmetric and n > SMALL:
        # Going by rows would meet a contradiction in the last rows again and again.
        solution = yield from any_solution(_solutions(instance, request.given, seed))
        if solution is None:
            return True

    make_openings = _openings_for_parts if request.part else _openings
    openings, symmetries = make_openings(instance, tuple(request.given), symmetric, total)
    openings, symmetries = openings[number::total], symmetries[number::total]
    for own in sorted(set(symmetries.tolist())):
        group = openings[symmetries == own]
        images = 8 // own.bit_count() if symmetric and not only_least else 1
        if symmetric and only_least and own != IDENTITY:
            # The few openings with a symmetry of their own can reach one class more than once.
            searches = (_row_search(masks, own, each=False) for masks in as_masks(board, group))
        elif symmetric or (by_vectors and not only_least):
            searches = [vector_count.count(as_masks(board, group))]
        else:
            searches = (_counted(with_queens(board, each), only_least, seed) for each in group)
        for nodes, found in chain.from_iterable(searches):
            yield Progress(nodes, found * images)
    return True


def _suits_rows(board: Board) -> bool:
    """A fixed order of rows takes more nodes but far less time for each, unless it is sparse."""
    sizes = board.sum(axis=1)
    open_rows = sizes[sizes > 1]
    roomy = len(open_rows) <= 18 or open_rows.mean() >= 0.4 * len(open_rows)
    return bool(len(board) <= vector_count.WIDEST and roomy)


def _openings(instance: Queens, given: Partial, symmetric: bool, parts: int) -> tuple[Numbers, ...]:
    """The openings of a count, each with the symmetries of the central opening it extends."""
    openings, symmetries = central(instance.n) if symmetric else (NO_QUEENS, np.array([IDENTITY]))
    wanted = OPENINGS_PER_PART * parts if parts > 1 else 1
    openings, ancestors = at_least(wanted, openings, _board(instance, given))
    return openings, symmetries[ancestors]


_openings_for_parts = lru_cache(maxsize=1)(_openings)  # The parts of one count share these.


def _counted(board: Board, only_least: bool, seed: int) -> Slices:
    if len(board) <= SMALL:
        return _row_search(as_masks(board, NO_QUEENS)[0], EVERY_SYMMETRY * only_least, each=False)
    if only_least or len(board) > HUGE:
        listing = _listed(board, only_least, seed)
        return ((nodes, int(found is not None)) for nodes, found in listing)
    return _mrv_search(board, seed, each=False)[0]
