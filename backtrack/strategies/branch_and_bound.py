"""Branch and bound: depth first, the most promising child first, and never into a branch whose
estimate shows that it cannot beat the best solution so far.

Invariant: nothing that was passed over is cheaper than `best`. So at the end `best` is optimal.
"""

from math import inf
from typing import Any

from .cost_limited import within
from .tally import Steps
from .traversal import Traversal, strategy


@strategy
def search(traversal: Traversal) -> Steps[None]:
    tree, best, best_cost = traversal.tree, None, inf

    def at_least(state: Any) -> int:
        return traversal.cost(state) + tree.estimate(state)

    def explore(state: Any, depth: int) -> Steps[None]:
        nonlocal best, best_cost
        if tree.is_solution(state):
            yield from traversal.node(state, depth, "solution")
            if traversal.cost(state) < best_cost:  # The root may be the known solution.
                best, best_cost = state, traversal.cost(state)
                yield from traversal.offer(state)
            return
        yield from traversal.node(state, depth)
        for child in sorted(tree.children(state), key=at_least):
            if at_least(child) >= best_cost:  # And so are the children after it.
                yield from traversal.node(child, depth + 1, "cut")
                break
            if traversal.record_if_cheaper(child):
                yield explore(child, depth + 1)
                traversal.leave(child)

    traversal.tally.bound = tree.as_bound(at_least(tree.root))
    if tree.known is not None:
        best, best_cost = tree.known, traversal.cost(tree.known)
        yield from traversal.tally.report()
        yield from traversal.offer(best)
    traversal.record_if_cheaper(tree.root)
    yield explore(tree.root, 0)
    if best is None or traversal.request.ask == "one":
        return
    if traversal.request.ask == "best":
        yield from traversal.answer(best)
    else:
        yield within(traversal, traversal.cost(best), tree.estimate)
