"""Depth-first search within a limit on the cost, where no solution is known to cost less.

Whatever it finds is therefore optimal. It is one round of iterative deepening, and it is how the
other strategies list the optimal solutions once they know the optimum.

An optimal solution reaches each of its keys as cheaply as can be, so a dearer way to a key is
dropped. An equally cheap way has the same solutions below it as the one before: it is dropped if
there were none, and for a bare count their number is added without going there again.
"""

from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from .tally import Steps
from .traversal import Walk


def to_depth(walk: Walk, limit: int) -> Steps[int | None]:
    """`within`, where each step costs 1: what is no solution needs at least one step more."""
    return within(walk, limit, lambda state: 0 if walk.tree.is_solution(state) else 1)


def within(walk: Walk, limit: int, estimate: Callable[[Any], int]) -> Steps[int | None]:
    """Give every solution that costs `limit`. Return the next limit worth a try: None if there
    were solutions, or if the limit cut nothing off."""
    tree, request, cheapest = walk.tree, walk.request, walk.cheapest
    only_counting = request.ask == "count" and request.limit is None
    solutions_below: dict[Hashable, int] = {}  # For the keys that this round has finished with.
    beyond: int | None = None

    def explore(state: Any, depth: int) -> Steps[int]:
        nonlocal beyond
        at_least = walk.cost(state) + estimate(state)
        if at_least > limit:
            beyond = at_least if beyond is None else min(beyond, at_least)
            yield from walk.node(state, depth, "cut")
            return 0
        if tree.is_solution(state):
            yield from walk.node(state, depth, "solution")
            yield from walk.answer(state)
            return 1
        yield from walk.node(state, depth)
        solutions = 0
        for child in tree.children(state):
            solutions += yield visit(child, depth + 1)
        return solutions

    def explore_unless_repeated(state: Any, depth: int) -> Steps[int]:
        key, cost = tree.key and tree.key(state), walk.cost(state)
        before = cheapest.get(key, inf)
        if cost > before:
            return 0
        known = solutions_below.get(key) if cost == before else None
        if known is not None and (known == 0 or only_counting):
            walk.tally.counted += known
            return known
        cheapest[key] = cost
        solutions = yield from explore(state, depth)
        if tree.few_keys:
            solutions_below[key] = solutions
        walk.leave(state)
        return solutions

    visit = explore_unless_repeated if tree.key else explore
    walk.tally.bound, walk.tally.round = limit, f"limit {limit}"
    solutions = yield visit(tree.root, 0)
    return None if solutions else beyond
