"""Depth-first search: try each child in turn, and all that lies below it before the next.

Invariant: every solution to the left of the current path has been seen. So solutions come in the
tree's order, and only the path is held.
"""

from math import inf
from typing import Any

from .cost_limited import within
from .tally import Steps
from .traversal import Walk, strategy


@strategy
def search(walk: Walk) -> Steps[None]:
    if walk.tree.cost is None:
        yield every_solution(walk, walk.tree.root, 0)
    else:
        yield cheapest_solutions(walk)


def every_solution(walk: Walk, state: Any, depth: int) -> Steps[None]:
    if walk.tree.is_solution(state):
        yield from walk.node(state, depth, "solution")
        yield from walk.answer(state)
        return
    yield from walk.node(state, depth)
    for child in walk.tree.children(state):
        yield every_solution(walk, child, depth + 1)


def cheapest_solutions(walk: Walk) -> Steps[None]:
    """With a cost, keep the best so far, and turn back wherever as much is already spent."""
    tree, best, best_cost = walk.tree, None, inf

    def explore(state: Any, depth: int) -> Steps[None]:
        nonlocal best, best_cost
        if walk.cost(state) >= best_cost:
            yield from walk.node(state, depth, "cut")
        elif tree.is_solution(state):
            best, best_cost = state, walk.cost(state)
            yield from walk.node(state, depth, "solution")
            yield from walk.offer(state)
        else:
            yield from walk.node(state, depth)
            for child in filter(walk.is_news, tree.children(state)):
                yield explore(child, depth + 1)
                walk.leave(child)

    walk.is_news(tree.root)
    yield explore(tree.root, 0)
    if best is None or walk.request.ask == "one":
        return
    if walk.one_will_do:
        yield from walk.answer(best)
    else:
        yield within(walk, walk.cost(best), estimate=lambda _: 0)
