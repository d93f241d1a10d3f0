"""Knight's tours, leap by leap. A set of squares is an integer with a bit for each.

A square that is left with only one way in must be the end of the tour. The fast search turns back
at a second such square, or at one of the wrong colour. To find any one tour it follows Warnsdorff's
rule: go to the square with the fewest ways on, and among those to the farthest from the centre.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.knights_tour import KnightsTour
from .strategies import dfs
from .strategies.chain import Chain, items_of
from .strategies.tree import Tree

_LEAPS = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))


class Walk(NamedTuple):
    free: int
    path: Chain | None = None  # Of the squares' numbers, from 0 and row by row.
    ends: int = -1  # The squares at which the tour can still end.


def search(board: KnightsTour, request: Request) -> Events:
    return dfs.search(partial(_pruned_tree, request.ask in ("one", "unique")), board, request)


def tree(board: KnightsTour) -> Tree[Walk]:
    leaps, starts = _leaps(board), _starts(board)
    squares = [(r + 1, c + 1) for r in range(board.rows) for c in range(board.cols)]

    def children(walk: Walk) -> Iterator[Walk]:
        for square in leaps[walk.path.last] if walk.path else starts:
            if walk.free >> square & 1:
                yield Walk(walk.free ^ 1 << square, Chain(square, walk.path))

    return Tree(
        root=Walk((1 << len(squares)) - 1),
        children=children,
        partial=lambda walk: tuple([squares[each] for each in items_of(walk.path)]),
        is_solution=lambda walk: not walk.free,
        label=lambda walk: "{},{}".format(*squares[walk.path.last]) if walk.path else "",
    )


def _pruned_tree(any_order: bool, board: KnightsTour) -> Tree[Walk]:
    leaps, size = _leaps(board), board.rows * board.cols
    around = [sum(1 << square for square in each) for each in leaps]
    places = [divmod(square, board.cols) for square in range(size)]
    colours = [sum(1 << at for at in range(size) if sum(places[at]) % 2 == c) for c in (0, 1)]
    outward = [(2 * r + 1 - board.rows) ** 2 + (2 * c + 1 - board.cols) ** 2 for r, c in places]

    def first_steps(free: int) -> list[Walk]:
        """Leaps change the colour, so an odd board's tour starts and ends on the commoner one."""
        starts = [square for square in _starts(board) if size % 2 == 0 or colours[0] >> square & 1]
        last = [colours[(sum(places[square]) + size - 1) % 2] for square in starts]
        return [Walk(free ^ 1 << s, Chain(s, None), e) for s, e in zip(starts, last, strict=True)]

    def next_steps(free: int, path: Chain, ends: int) -> list[Walk]:
        ahead = [square for square in leaps[path.last] if free >> square & 1]
        # Each of these, unless it is entered now, can only be entered as the last square.
        stranded = [square for square in ahead if (around[square] & free).bit_count() < 2]
        walks = []
        for square in ahead if len(stranded) < 2 else stranded:
            left = ends & free & ~(1 << square)
            for other in stranded:
                left &= -1 if other == square else 1 << other
            if left or free == 1 << square:
                walks.append(Walk(free ^ 1 << square, Chain(square, path), left))
        return walks

    def warnsdorff(walk: Walk) -> tuple[int, int]:
        assert walk.path
        return (around[walk.path.last] & walk.free).bit_count(), -outward[walk.path.last]

    def children(walk: Walk) -> list[Walk]:
        walks = next_steps(walk.free, walk.path, walk.ends) if walk.path else first_steps(walk.free)
        return sorted(walks, key=warnsdorff) if any_order else walks

    return replace(tree(board), children=children, ordered=not any_order)


def _leaps(board: KnightsTour) -> list[list[int]]:
    rows, cols = range(board.rows), range(board.cols)
    return [
        [(r + a) * board.cols + c + b for a, b in _LEAPS if r + a in rows and c + b in cols]
        for r in rows
        for c in cols
    ]


def _starts(board: KnightsTour) -> list[int]:
    if board.start:
        return [(board.start[0] - 1) * board.cols + board.start[1] - 1]
    return list(range(board.rows * board.cols))
