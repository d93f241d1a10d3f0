"""Palindromes: cut one off the front, the shortest first, and go on with the rest."""

from collections.abc import Iterator

from ..core.solver import Events, Request
from ..problems.palindromes import Pieces
from .strategies import dfs
from .strategies.tree import Tree

State = tuple[Pieces, int]  # The pieces so far, and where the rest starts.


def search(word: str, request: Request) -> Events:
    return dfs.search(tree, word, request)


def tree(word: str) -> Tree[State]:
    # Where the palindromes from each place end. Each is a shorter one between equal letters.
    ends: list[list[int]] = [[] for _ in range(len(word) + 1)]
    for start in reversed(range(len(word))):
        inner = [start + 1, *ends[start + 1]]
        ends[start] = [start + 1, *(end + 1 for end in inner if word[end : end + 1] == word[start])]

    def children(state: State) -> Iterator[State]:
        pieces, start = state
        return (((*pieces, word[start:end]), end) for end in ends[start])

    return Tree(
        root=((), 0),
        children=children,
        partial=lambda state: state[0],
        is_solution=lambda state: state[1] == len(word),
    )
