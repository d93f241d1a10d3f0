"""Exact cover with colours, always branching on the item that has the fewest options left."""

from collections.abc import Generator, Iterator
from functools import lru_cache

import numpy as np

from ..problems.core.solving import Events, Found, Progress, Request
from ..problems.exact_cover import Chosen, ExactCover
from .kernels import cover_cells
from .kernels.cover_matrix import Matrix, matrix_of

BUDGET = 20_000_000  # Steps between pauses; a step takes a nanosecond or two.

# The parts of a split count come one after another, all for the same instance.
_matrix_of = lru_cache(maxsize=1)(matrix_of)


def search(instance: ExactCover, request: Request) -> Events:
    given = tuple(set(request.given))
    matrix = _matrix_of(instance).after(given)
    if matrix is None:
        return True
    if request.ask == "first":
        yield from _first(matrix, given)
    else:
        yield from _covers(matrix, given, request.wanted, listing=request.ask != "count")
    return True


def _covers(
    matrix: Matrix, given: Chosen, wanted: int | None, listing: bool = True
) -> Iterator[Progress | Found]:
    """Every solution. `wanted` only keeps the kernel from running on past what is needed."""
    state = cover_cells.begin(matrix)
    room = max(1, min(256, 65536 // (matrix.primaries + 1))) if listing else 0
    out = np.zeros((room, matrix.primaries + 1), np.uint32)
    most = min(room or BUDGET, wanted or BUDGET)
    while state.depth[0] >= 0:
        nodes, found = cover_cells.advance(state, out, most, BUDGET)
        yield Progress(nodes, counted=0 if listing else found)
        for row in out[:found]:
            yield Found(tuple(sorted((*given, *matrix.number[row[1 : row[0] + 1]].tolist()))))


def _first(matrix: Matrix, given: Chosen) -> Iterator[Progress | Found]:
    """Give each item in turn the earliest option that some solution still holds.

    Whether one does is left to the fast search, which may branch in any order. The last solution
    seen holds every option fixed so far, so only the options before its own need that test.
    """
    witness = yield from _any_cover(matrix, given)
    if witness is None:
        return
    while matrix.primaries:
        for number in matrix.numbers_using(0):
            rest = matrix.after([number])
            assert rest is not None, "an option that is left can be chosen"
            if number in witness:
                better = witness
            else:
                better = yield from _any_cover(rest, (*given, number))
            if better is not None:
                matrix, given, witness = rest, (*given, number), better
                break
        yield Progress()
    yield Found(witness)


def _any_cover(matrix: Matrix, given: Chosen) -> Generator[Progress, None, Chosen | None]:
    for event in _covers(matrix, given, wanted=1):
        if isinstance(event, Found):
            return event.solution
        yield event
    return None
