"""Depth-first search up to a cost limit, for use when no solution costs less than the limit.

So every solution that it finds is optimal. It is one round of iterative deepening, and it is how
the other strategies list the optimal solutions once they know the optimum.

An optimal solution reaches each of its keys at the least cost, so a costlier path to a key is
dropped. An equally cheap path has the same solutions below it as the earlier one. It is dropped if
there were none, and a count adds their number without searching again.
"""

from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from .tally import Steps
from .traversal import Traversal


def to_depth(traversal: Traversal, limit: int) -> Steps[int | None]:
    """`within` for steps that cost 1. A state that is not a solution needs one more at least."""
    return within(traversal, limit, lambda state: 0 if traversal.tree.is_solution(state) else 1)


def within(traversal: Traversal, limit: int, estimate: Callable[[Any], int]) -> Steps[int | None]:
    """Yield every solution that costs `limit`. Return the next limit to try, or None if there
    were solutions or the limit cut nothing off."""
    tree, request, cheapest = traversal.tree, traversal.request, traversal.cheapest
    only_counting = request.ask == "count" and request.limit is None
    solutions_below: dict[Hashable, int] = {}  # For the keys that this round has finished with.
    beyond: int | None = None

    def explore(state: Any, depth: int) -> Steps[int]:
        nonlocal beyond
        cost, rest = traversal.cost(state), estimate(state)
        at_least = cost + rest if rest else cost  # The cost may be a tuple.
        if at_least > limit:
            beyond = at_least if beyond is None else min(beyond, at_least)
            yield from traversal.node(state, depth, "cut")
            return 0
        if tree.is_solution(state):
            yield from traversal.node(state, depth, "solution")
            yield from traversal.answer(state)
            return 1
        yield from traversal.node(state, depth)
        solutions = 0
        for child in tree.children(state):
            solutions += yield visit(child, depth + 1)
        return solutions

    def explore_unless_repeated(state: Any, depth: int) -> Steps[int]:
        key, cost = tree.key and tree.key(state), traversal.cost(state)
        before = cheapest.get(key, inf)
        if cost > before:
            return 0
        known = solutions_below.get(key) if cost == before else None
        if known is not None and (known == 0 or only_counting):
            traversal.tally.counted += known
            return known
        cheapest[key] = cost
        solutions = yield from explore(state, depth)
        if tree.few_keys:
            solutions_below[key] = solutions
        traversal.leave(state)
        return solutions

    visit = explore_unless_repeated if tree.key else explore
    traversal.tally.bound, traversal.tally.round = tree.as_bound(limit), f"limit {limit}"
    solutions = yield visit(tree.root, 0)
    return None if solutions else beyond
