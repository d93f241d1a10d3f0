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
from .traversal import Traversal, strategy

NODES_BETWEEN_MEMORY_CHECKS = 10_000


@strategy
def search(traversal: Traversal) -> Steps[None]:
    tree, tally, root = traversal.tree, traversal.tally, traversal.tree.root
    traversal.refuse_going_on()
    traversal.record_if_cheaper(root)
    if tree.is_solution(root):
        yield from tally.node(root, 0, "solution")
        yield from traversal.answer(root)
        return
    yield from tally.node(root, 0)
    queue = deque([(root, 0, 0)])  # A state, its depth and its number.
    optimum = None
    while queue and (optimum is None or traversal.cost(queue[0][0]) < optimum):
        state, depth, number = queue.popleft()
        tally.bound = tree.as_bound(traversal.cost(state) + 1)
        for child in filter(traversal.record_if_cheaper, tree.children(state)):
            solved = tree.is_solution(child)
            outcome = "solution" if solved else _outcome(traversal, child)
            held = max(len(queue) + 2, len(traversal.cheapest))
            yield from tally.node(child, depth + 1, outcome, held, parent=number)
            if tally.nodes % NODES_BETWEEN_MEMORY_CHECKS == 0:
                _check_memory(traversal.request.memory)
            if not solved:
                queue.append((child, depth + 1, tally.nodes))
            elif tree.key is None or traversal.one_will_do:
                optimum = traversal.cost(child)
                yield from traversal.answer(child)
            else:  # Only one way to each key was kept, so the other solutions take a second pass.
                traversal.tree = replace(
                    tree, few_keys=True
                )  # The table of keys is filled already.
                yield to_depth(traversal, traversal.cost(child))
                return


def _outcome(traversal: Traversal, state: Any) -> Outcome:
    """A trace marks a dead end at once, though the search gets there only a level later."""
    if not traversal.request.trace:
        return "open"
    key = traversal.tree.key
    leads_on = (
        not key or key(child) not in traversal.cheapest for child in traversal.tree.children(state)
    )
    return "open" if any(leads_on) else "dead"


def _check_memory(limit: int | None) -> None:
    if limit is not None and psutil.Process().memory_info().rss > limit:
        raise MemoryError("the breadth-first queue outgrew the memory limit")
