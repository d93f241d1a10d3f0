"""IDA*: iterative deepening on the cost so far plus an estimate of the rest.

Invariant: no solution costs less than the limit. The estimate is never too high, so the least
total that one round cut off is a safe limit for the next.
"""

from .cost_limited import within
from .tally import Steps
from .traversal import Walk, strategy


def deepen(walk: Walk) -> Steps[None]:
    tree = walk.tree
    limit = walk.cost(tree.root) + tree.estimate(tree.root)
    while limit is not None:
        limit = yield within(walk, limit, tree.estimate)


search = strategy(deepen)
