"""Doublets, by flood fill. Two ladders that end at the same word can be finished alike."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from ..core.problem import Partial
from ..core.solver import Events, Request
from ..problems.doublets import Doublets, Ladder
from .strategies import flood_fill
from .strategies.tree import Tree

Neighbours = Callable[[str], list[str]]


def search(puzzle: Doublets, request: Request) -> Events:
    neighbours = _neighbours(puzzle)
    places = flood_fill.Places(puzzle.goal, neighbours, defaultdict(int))
    return flood_fill.search(_ladders(puzzle, neighbours), places, request)


def tree(puzzle: Doublets) -> Tree[Ladder]:
    return _ladders(puzzle, _neighbours(puzzle))


def _ladders(puzzle: Doublets, neighbours: Neighbours) -> Tree[Ladder]:
    def start(given: Partial) -> Ladder | None:
        fits = given[0] == puzzle.start and all(b in neighbours(a) for a, b in pairwise(given))
        return tuple(given) if fits else None

    return Tree(
        root=(puzzle.start,),
        children=lambda ladder: [(*ladder, word) for word in neighbours(ladder[-1])],
        partial=lambda ladder: ladder,
        is_solution=lambda ladder: ladder[-1] == puzzle.goal,
        cost=lambda ladder: len(ladder) - 1,
        key=lambda ladder: ladder[-1],
        few_keys=True,
        start=start,
    )


def _neighbours(puzzle: Doublets) -> Neighbours:
    """Two words are neighbours if they are equal once the letter at one position is removed."""
    words, groups_of = {puzzle.start, puzzle.goal, *puzzle.words}, defaultdict(list)
    for at in range(len(puzzle.start)):  # Taking one position at a time saves memory.
        fitting = defaultdict(list)
        for word in words:
            fitting[word[:at] + word[at + 1 :]].append(word)
        for group in fitting.values():
            for word in group if len(group) > 1 else ():
                groups_of[word].append(group)

    @cache
    def neighbours(word: str) -> list[str]:
        return sorted(near for group in groups_of[word] for near in group if near != word)

    return neighbours
