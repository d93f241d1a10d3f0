"""Branch and bound: depth first, the most promising child first, and never into a branch whose
estimate shows that it cannot beat the best solution so far.

Invariant: nothing that was passed over is cheaper than `best`. So at the end `best` is optimal.
"""

from math import inf
from typing import Any

from .cost_limited import within
from .tally import Steps
from .traversal import Walk, strategy


@strategy
def search(walk: Walk) -> Steps[None]:
    tree, best, best_cost = walk.tree, None, inf

    def at_least(state: Any) -> int:
        return walk.cost(state) + tree.estimate(state)

    def explore(state: Any, depth: int) -> Steps[None]:
        nonlocal best, best_cost
        if tree.is_solution(state):
            best, best_cost = state, walk.cost(state)
            yield from walk.node(state, depth, "solution")
            yield from walk.offer(state)
            return
        yield from walk.node(state, depth)
        for child in sorted(tree.children(state), key=at_least):
            if at_least(child) >= best_cost:  # And so are the children after it.
                yield from walk.node(child, depth + 1, "cut")
                break
            if walk.is_news(child):
                yield explore(child, depth + 1)
                walk.leave(child)

    walk.tally.bound = at_least(tree.root)
    walk.is_news(tree.root)
    yield explore(tree.root, 0)
    if best is None or walk.request.ask == "one":
        return
    if walk.request.ask == "best":
        yield from walk.answer(best)
    else:
        yield within(walk, walk.cost(best), tree.estimate)
