"""Parentheses, from the left: open one while any is left, and close one while any is open."""

from collections.abc import Iterator

from ..core.solver import Events, Request
from .strategies import dfs
from .strategies.tree import Tree


def search(pairs: int, request: Request) -> Events:
    return dfs.search(tree, pairs, request)


def tree(pairs: int) -> Tree[str]:
    def children(written: str) -> Iterator[str]:
        opened = written.count("(")
        if opened < pairs:
            yield written + "("
        if len(written) - opened < opened:
            yield written + ")"

    return Tree(
        root="", children=children, partial=str, is_solution=lambda done: len(done) == 2 * pairs
    )
