"""Iterative deepening: depth-first search to depth 0, then afresh to depth 1, 2 and so on.

Invariant: no solution is shallower than the limit. So the first ones found are the shallowest, as
in breadth-first search, while only a path is held. A round that the limit did not cut short has
seen the whole tree, which proves that there is no solution.
"""

from .cost_limited import to_depth
from .tally import Steps
from .traversal import Traversal, strategy


@strategy
def search(traversal: Traversal) -> Steps[None]:
    traversal.refuse_going_on()
    limit = traversal.cost(traversal.tree.root)
    while limit is not None:
        limit = yield to_depth(traversal, limit)
