"""Breadth-first search: take a state from the front of a queue, and add its children at the back.

Invariant: the queue holds states of at most two depths, the shallower first, each depth in the
tree's order, and every shallower state has been seen. So the first solutions are the cheapest. The
price is memory: a whole level of the tree is held at once.
"""

from collections import deque
from dataclasses import replace
from typing import Any

import psutil

from .cost_limited import to_depth
from .tally import Outcome, Steps
from .traversal import Walk, strategy

NODES_BETWEEN_MEMORY_CHECKS = 10_000


@strategy
def search(walk: Walk) -> Steps[None]:
    tree, tally, root = walk.tree, walk.tally, walk.tree.root
    walk.is_news(root)
    if tree.is_solution(root):
        yield from tally.node(root, 0, "solution")
        yield from walk.answer(root)
        return
    yield from tally.node(root, 0)
    queue = deque([(root, 0, 0)])  # A state, its depth and its number.
    optimum = None
    while queue and (optimum is None or walk.cost(queue[0][0]) < optimum):
        state, depth, number = queue.popleft()
        tally.bound = walk.cost(state) + 1
        for child in filter(walk.is_news, tree.children(state)):
            solved = tree.is_solution(child)
            outcome = "solution" if solved else _prospect(walk, child)
            held = max(len(queue) + 2, len(walk.cheapest))
            yield from tally.node(child, depth + 1, outcome, held, parent=number)
            if tally.nodes % NODES_BETWEEN_MEMORY_CHECKS == 0:
                _check_memory(walk.request.memory)
            if not solved:
                queue.append((child, depth + 1, tally.nodes))
            elif tree.key is None or walk.one_will_do:
                optimum = walk.cost(child)
                yield from walk.answer(child)
            else:  # Only one way to each key was kept, so the other solutions take a second pass.
                walk.tree = replace(tree, few_keys=True)  # The table is there already.
                yield to_depth(walk, walk.cost(child))
                return


def _prospect(walk: Walk, state: Any) -> Outcome:
    """A trace marks a dead end at once, though the search gets there only a level later."""
    if not walk.request.trace:
        return "open"
    key = walk.tree.key
    leads_on = (not key or key(child) not in walk.cheapest for child in walk.tree.children(state))
    return "open" if any(leads_on) else "dead"


def _check_memory(limit: int | None) -> None:
    if limit is not None and psutil.Process().memory_info().rss > limit:
        raise MemoryError("the breadth-first queue outgrew the memory limit")
