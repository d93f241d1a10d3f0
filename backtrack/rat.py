"""The rat, move by move. The fast search turns back once the end is out of reach.

A set of cells is an integer with a bit for each. A spare bit after each row keeps a shift from
wrapping round.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.rat import OPEN, Rat
from .strategies import dfs
from .strategies.chain import Chain, items_of
from .strategies.tree import Tree


class Walk(NamedTuple):
    here: int
    free: int  # The open cells that it has not been to.
    moves: Chain | None = None


def search(rat: Rat, request: Request) -> Events:
    return dfs.search(_tree_without_dead_ends, rat, request)


def tree(rat: Rat) -> Tree[Walk]:
    shifts, end = _shifts(rat), _end(rat)
    cells = "0".join(rat.rows)
    free = sum(1 << place for place, cell in enumerate(cells) if cell == OPEN)

    def children(walk: Walk) -> Iterator[Walk]:
        for move, shift in shifts.items() if walk.here != end else ():
            if there := _shifted(walk.here, shift) & walk.free:
                yield Walk(there, walk.free ^ there, Chain(move, walk.moves))

    return Tree(
        root=Walk(1, free ^ 1) if free & 1 else None,
        children=children,
        partial=lambda walk: "".join(items_of(walk.moves)),
        is_solution=lambda walk: walk.here == end,
    )


def _tree_without_dead_ends(rat: Rat) -> Tree[Walk]:
    plain, shifts, end = tree(rat), _shifts(rat).values(), _end(rat)

    def can_finish(walk: Walk) -> bool:
        reached, before = walk.here, 0
        while reached != before and not reached & end:
            before = reached
            for shift in shifts:
                reached |= _shifted(reached, shift) & walk.free
        return bool(reached & end)

    return replace(plain, children=lambda walk: filter(can_finish, plain.children(walk)))


def _shifts(rat: Rat) -> dict[str, int]:
    row = len(rat.rows[0]) + 1
    return {move: {"D": row, "L": -1, "R": 1, "U": -row}[move] for move in rat.moves}


def _shifted(cells: int, shift: int) -> int:
    return cells << shift if shift > 0 else cells >> -shift


def _end(rat: Rat) -> int:
    return 1 << len(rat.rows) * (len(rat.rows[0]) + 1) - 2
