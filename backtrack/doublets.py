"""Doublets: a tree of ladders from the first word, in which two ladders to one word are alike."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from ..problems.core.solving import Events, Request
from ..problems.doublets import Doublets, Ladder
from .strategies import flood
from .strategies.tree import Tree

Neighbours = Callable[[str], list[str]]


def search(puzzle: Doublets, request: Request) -> Events:
    neighbours = _neighbours(puzzle)
    return flood.search(_ladders(puzzle, neighbours), puzzle.goal, neighbours, request)


def tree(puzzle: Doublets) -> Tree[Ladder]:
    return _ladders(puzzle, _neighbours(puzzle))


def _ladders(puzzle: Doublets, neighbours: Neighbours) -> Tree[Ladder]:
    return Tree(
        root=(puzzle.start,),
        children=lambda ladder: [(*ladder, word) for word in neighbours(ladder[-1])],
        partial=lambda ladder: ladder,
        is_solution=lambda ladder: ladder[-1] == puzzle.goal,
        cost=lambda ladder: len(ladder) - 1,
        key=lambda ladder: ladder[-1],
        few_keys=True,
    )


def _neighbours(puzzle: Doublets) -> Neighbours:
    """Two words are a step apart just when they look the same with one letter blanked out."""

    def blanked(word: str) -> list[tuple[str, str]]:
        return [(word[:at], word[at + 1 :]) for at in range(len(word))]

    fitting = defaultdict(list)
    for word in {puzzle.start, puzzle.goal, *puzzle.words}:
        for pattern in blanked(word):
            fitting[pattern].append(word)

    @cache
    def neighbours(word: str) -> list[str]:
        return sorted(near for p in blanked(word) for near in fitting[p] if near != word)

    return neighbours
