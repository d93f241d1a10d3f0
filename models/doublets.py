"""Doublets: the cheapest unit of flow from the last given word to the goal."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise, permutations

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.core.problem import Partial
from ..problems.doublets import Doublets
from .cpsat.model import Growing, Model
from .cpsat.pieces.paths import add_flow


def model(puzzle: Doublets) -> Growing:
    return Growing(partial(_rounds, puzzle))


def _rounds(puzzle: Doublets, given: Partial) -> Iterator[Model]:
    """The given words may wander, but the rest of a best ladder repeats none."""
    links = dict.fromkeys(_links(sorted({puzzle.start, puzzle.goal, *puzzle.words})))
    climbed = tuple(given) or (puzzle.start,)
    if climbed[0] != puzzle.start or not all(link in links for link in pairwise(climbed)):
        return
    cp = CpModel()
    path = add_flow(cp, [(a, b, b) for a, b in links], climbed[-1], puzzle.goal)
    cp.minimize(len(climbed) - 1 + LinearExpr.sum(path.used))
    yield Model(
        cp,
        path.used,
        read=lambda values: climbed + path.read(values),
        determined=True,
        order=path.order,
        parameters={"linearization_level": 2},
    )


def _links(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The ordered pairs of words that differ in one letter."""
    alike = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            alike[word[:place], word[place + 1 :]].append(word)
    for group in alike.values():
        yield from permutations(group, 2)
