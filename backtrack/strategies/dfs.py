"""Depth-first search: try each child in turn, and all that lies below it before the next.

Invariant: every solution to the left of the current path has been seen. So solutions come in the
tree's order, and only the path is held.
"""

from math import inf
from typing import Any

from .cost_limited import within
from .tally import Steps
from .traversal import Traversal, strategy


@strategy
def search(traversal: Traversal) -> Steps[None]:
    if traversal.tree.cost is None:
        yield every_solution(traversal, traversal.tree.root, 0)
    else:
        yield cheapest_solutions(traversal)


def every_solution(traversal: Traversal, state: Any, depth: int) -> Steps[None]:
    if traversal.tree.is_solution(state):
        yield from traversal.node(state, depth, "solution")
        yield from traversal.answer(state)
        if not traversal.tree.goes_on:
            return
    else:
        yield from traversal.node(state, depth)
    for child in traversal.tree.children(state):
        yield every_solution(traversal, child, depth + 1)


def cheapest_solutions(traversal: Traversal) -> Steps[None]:
    """Keep the best solution so far, and turn back at any state that costs as much."""
    tree, best, best_cost = traversal.tree, None, inf

    def explore(state: Any, depth: int) -> Steps[None]:
        nonlocal best, best_cost
        if traversal.cost(state) >= best_cost:
            yield from traversal.node(state, depth, "cut")
        elif tree.is_solution(state):
            best, best_cost = state, traversal.cost(state)
            yield from traversal.node(state, depth, "solution")
            yield from traversal.offer(state)
        else:
            yield from traversal.node(state, depth)
            for child in filter(traversal.record_if_cheaper, tree.children(state)):
                yield explore(child, depth + 1)
                traversal.leave(child)

    traversal.record_if_cheaper(tree.root)
    yield explore(tree.root, 0)
    if best is None or traversal.request.ask == "one":
        return
    if traversal.one_will_do:
        yield from traversal.answer(best)
    else:
        yield within(traversal, traversal.cost(best), estimate=lambda _: 0)
