"""Permutations, place by place. Of equal items only the first is tried, so none comes twice."""

from collections.abc import Iterator

from ..core.solver import Events, Request
from ..problems.permutations import Permutations
from .strategies import dfs
from .strategies.tree import Tree

State = tuple[tuple[int, ...], tuple[int, ...]]  # The items placed, and the others, sorted.


def search(listed: Permutations, request: Request) -> Events:
    return dfs.search(tree, listed, request)


def tree(listed: Permutations) -> Tree[State]:
    def children(state: State) -> Iterator[State]:
        placed, left = state
        for at, item in enumerate(left):
            if at == 0 or left[at - 1] != item:
                yield (*placed, item), left[:at] + left[at + 1 :]

    return Tree(
        root=((), tuple(sorted(listed.numbers))),
        children=children,
        partial=lambda state: state[0],
        is_solution=lambda state: not state[1],
    )
