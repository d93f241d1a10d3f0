"""Doublets: the cheapest unit of flow from the last given word to the goal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, permutations

from ..core.problem import Partial
from ..problems.doublets import Doublets
from .cpsat.model import Growing, Model
from .cpsat.pieces.shortest_path import shortest_path


def model(puzzle: Doublets) -> Growing:
    return Growing(partial(_rounds, puzzle))


def _rounds(puzzle: Doublets, given: Partial) -> Iterator[Model]:
    """The given words may include detours, but the rest of a shortest ladder repeats no word."""
    links = dict.fromkeys(_links(sorted({puzzle.start, puzzle.goal, *puzzle.words})))
    climbed = tuple(given) or (puzzle.start,)
    if climbed[0] != puzzle.start or not all(link in links for link in pairwise(climbed)):
        return
    arcs = [(word, other, other) for word, other in links]
    yield shortest_path(
        arcs, climbed[-1], puzzle.goal, lambda rest: climbed + rest, len(climbed) - 1
    )


def _links(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The ordered pairs of words that differ in one letter."""
    for place in range(len(words[0])):
        alike = defaultdict(list)
        for word in words:
            alike[word[:place], word[place + 1 :]].append(word)
        for group in alike.values():
            yield from permutations(group, 2)
