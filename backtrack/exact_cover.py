"""Exact cover with colours, always branching on the item that has the fewest options left."""

from collections.abc import Iterator
from functools import lru_cache, partial

import numpy as np

from ..core.solver import Event, Events, Found, Progress, Request
from ..problems.exact_cover import Chosen, ExactCover
from .kernels.exact_cover import bit_sets, dancing_cells
from .kernels.exact_cover.matrix import Matrix, matrix_of
from .kernels.exact_cover.symmetry import representative_options
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.lexicographic_first import any_solution
from .strategies.tree import Tree

BUDGET = 20_000_000  # Steps between pauses; a step takes a nanosecond or two.
# Bit sets are up to twenty times as fast as dancing cells until they grow to about this many rows.
MOST_ROWS = 12_000
FEW_OPTIONS = 64  # Up to this many, neither symmetry nor compiling the bit sets pays off.

WeightedChoices = list[tuple[Chosen, int]]  # First choices, each with the weight of its solutions.


def search(instance: ExactCover, request: Request) -> Events:
    if request.trace:
        plain = partial(tree, in_order=request.ask == "first")
        return (yield from as_stand_in(dfs.search(plain, instance, request), "plain Algorithm X"))
    if request.ask == "count":
        yield from _count(instance, request)
    elif matrix := matrix_of(instance).after(request.given):
        yield from _first(matrix) if request.ask == "first" else _covers(matrix, request.wanted)
    return True


def _count(instance: ExactCover, request: Request) -> Iterator[Progress]:
    """Of symmetric first choices only one is searched, and its count is multiplied.

    That is right for the whole instance, and for the sum of its parts, but not under a `given`.
    """
    in_full = request.limit is None and (request.part is not None or not request.given)
    whole, choices = (_plan_count_for_parts if request.part else _plan_count)(instance, in_full)
    rest = whole.after(request.given)
    for choice, weight in choices:
        if matrix := rest and rest.after([each for each in choice if each not in rest.chosen]):
            for event in _covers(matrix, request.limit, listing=False):
                assert isinstance(event, Progress)
                yield Progress(event.nodes, event.counted * weight)


def _plan_count(instance: ExactCover, symmetry: bool) -> tuple[Matrix, WeightedChoices]:
    whole = matrix_of(instance)
    weights = representative_options(whole) if symmetry and len(whole.number) > FEW_OPTIONS else {}
    return whole, [((number,), weight) for number, weight in weights.items()] or [((), 1)]


_plan_count_for_parts = lru_cache(maxsize=1)(_plan_count)  # The parts share one plan.


def _covers(matrix: Matrix, wanted: int | None, listing: bool = True) -> Iterator[Progress | Found]:
    """Every solution. `wanted` only keeps the kernel from running on past what is needed."""
    if not matrix.primaries:
        yield Found(matrix.solution()) if listing else Progress(counted=1)
        return
    if len(matrix.number) > FEW_OPTIONS and bit_sets.rows_needed(matrix) <= MOST_ROWS:
        advance = partial(bit_sets.advance, state := bit_sets.begin(matrix))
    else:
        advance = partial(dancing_cells.advance, state := dancing_cells.begin(matrix))
    room = max(1, min(256, 65536 // matrix.primaries)) if listing else 0
    out = np.zeros((room, matrix.primaries + 1), np.uint32)
    most = min(room or BUDGET, wanted or BUDGET)
    while state.depth[0] >= 0:
        nodes, found = advance(out, most, BUDGET)
        yield Progress(nodes, counted=0 if listing else found)
        if listing and found:
            yield from map(Found, matrix.solutions(out[:found, 0], out[:found, 1:]))


def _first(matrix: Matrix) -> Iterator[Event]:
    """Give each item in turn the earliest option that some solution still holds.

    The fast search, which may branch in any order, tests each option. The witness is a solution
    that holds every option fixed so far, so its own options need no test.
    """
    witness = yield from any_solution(_covers(matrix, wanted=1))
    while witness is not None:
        earliest = matrix.earliest()
        doubtful = np.flatnonzero(~np.isin(earliest, witness))
        if not len(doubtful):
            yield Found(witness)
            return
        # Fix the items before the first doubtful one. If there are none, test that one.
        rest = matrix.after(earliest[: max(1, doubtful[0])].tolist())
        assert rest is not None, "one option, or several of one solution, can be chosen"
        better = witness if doubtful[0] else (yield from any_solution(_covers(rest, wanted=1)))
        if better is None:
            matrix = matrix.without(earliest[0])
        else:
            matrix, witness = rest, better
        yield Progress()


def tree(instance: ExactCover, in_order: bool = False) -> Tree[Matrix]:
    """Plain Algorithm X. With `in_order` it branches on the first open item."""
    whole = matrix_of(instance)

    def children(matrix: Matrix) -> Iterator[Matrix]:
        if matrix.primaries:
            for number in matrix.numbers_using(0 if in_order else matrix.mrv_item):
                yield from filter(None, [matrix.after([number])])

    return Tree(
        root=whole,
        children=children,
        partial=Matrix.solution,
        is_solution=lambda matrix: not matrix.primaries,
        start=whole.after,
        label=lambda matrix: str(matrix.chosen[-1]) if matrix.chosen else "",
    )
