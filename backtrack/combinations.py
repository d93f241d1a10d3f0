"""Combinations, by rising numbers. Each leaves room for those still to come."""

from collections.abc import Iterator

from ..core.solver import Events, Request
from ..problems.combinations import Combination, Combinations
from .strategies import dfs
from .strategies.tree import Tree


def search(choice: Combinations, request: Request) -> Events:
    return dfs.search(tree, choice, request)


def tree(choice: Combinations) -> Tree[Combination]:
    def children(chosen: Combination) -> Iterator[Combination]:
        missing, last = choice.k - len(chosen), chosen[-1] if chosen else 0
        numbers = range(last + 1, choice.n - missing + 2) if missing else ()
        return ((*chosen, number) for number in numbers)

    return Tree(
        root=(), children=children, partial=tuple, is_solution=lambda done: len(done) == choice.k
    )
