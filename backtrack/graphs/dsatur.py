"""Brélaz's DSATUR: colour next the vertex whose neighbours have the most different colours.

Colours that no vertex has yet are all alike, so only one of them is tried. Each way to divide the
vertices into classes of one colour is therefore found once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...core.problem import Partial
from ..strategies.tally import Steps, Tally
from .bit_sets import members

Classes = list[int]  # The set of vertices that has each colour.
# Sees each colouring, and returns the most colours that later ones may have.
Visit = Callable[[Classes], Steps[int]]


def given_classes(beside: Sequence[int], given: Partial) -> dict[int, int] | None:
    """The vertices of each given colour. None if two neighbours are given the same."""
    classes: dict[int, int] = {}
    for vertex, colour in enumerate(given):
        if colour is not None:
            if vertex >= len(beside) or beside[vertex] & classes.get(colour, 0):
                return None
            classes[colour] = classes.get(colour, 0) | 1 << vertex
    return classes


def colourings(
    beside: Sequence[int], start: Iterable[int], most: int, visit: Visit, tally: Tally
) -> Steps[None]:
    """Visit each colouring with at most `most` colours that extends the classes in `start`."""
    classes = list(start)
    barred = [_union(beside[vertex] for vertex in members(each)) for each in classes]

    def explore(blank: int, depth: int) -> Steps[None]:
        nonlocal most
        if not blank:
            most = yield from visit(classes)
            return
        vertex = _most_saturated(beside, barred, blank)
        bit, used = 1 << vertex, len(classes)
        for colour in range(used + 1):
            if max(used, colour + 1) > most:
                break
            if colour == used:
                classes.append(0)
                barred.append(0)
            if not (before := barred[colour]) & bit:
                classes[colour], barred[colour] = classes[colour] | bit, before | beside[vertex]
                yield from tally.node(None, depth + 1)
                yield explore(blank ^ bit, depth + 1)
                classes[colour], barred[colour] = classes[colour] ^ bit, before
        del classes[used:], barred[used:]

    if len(classes) <= most:
        yield explore((1 << len(beside)) - 1 ^ _union(classes), 0)


def colours_of(classes: Classes, names: Iterable[int], vertices: int) -> tuple[int, ...]:
    """Each vertex's colour, where the classes get these colours in turn."""
    colours = [0] * vertices
    for each, name in zip(classes, names, strict=False):
        for vertex in members(each):
            colours[vertex] = name
    return tuple(colours)


def cliques(beside: Sequence[int]) -> Iterator[int]:
    """The sizes of cliques that are grown greedily, one from each of the busiest vertices."""
    for start in sorted(range(len(beside)), key=lambda vertex: -beside[vertex].bit_count())[:50]:
        size, left = 1, beside[start]
        while left:
            size, left = size + 1, max((beside[v] & left for v in members(left)), key=int.bit_count)
        yield size


def _most_saturated(beside: Sequence[int], barred: Sequence[int], blank: int) -> int:
    """All the vertices are counted at once: `digits[i]` holds bit i of each one's count."""
    digits: list[int] = []
    for carry in barred:
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
        if carry:
            digits.append(carry)
    best = blank
    for digit in reversed(digits):
        best = best & digit or best
    if best & (best - 1):
        return max(members(best), key=lambda vertex: (beside[vertex] & blank).bit_count())
    return best.bit_length() - 1


def _union(sets: Iterable[int]) -> int:
    union = 0
    for each in sets:
        union |= each
    return union
