"""Subsets, by adding ever later items of the sorted list. Every node is a solution."""

from collections.abc import Iterator

from ..core.solver import Events, Request
from ..problems.subsets import Subsets
from .strategies import dfs
from .strategies.tree import Tree

State = tuple[tuple[int, ...], int]  # The items chosen, and the first place still open.


def search(listed: Subsets, request: Request) -> Events:
    return dfs.search(tree, listed, request)


def tree(listed: Subsets) -> Tree[State]:
    items = sorted(listed.numbers)

    def children(state: State) -> Iterator[State]:
        chosen, first = state
        for at in range(first, len(items)):
            if at == first or items[at - 1] != items[at]:  # An equal item would repeat a subset.
                yield (*chosen, items[at]), at + 1

    return Tree(
        root=((), 0),
        children=children,
        partial=lambda state: state[0],
        is_solution=lambda _: True,
        goes_on=True,
    )
