"""IDA*: iterative deepening on the cost so far plus an estimate of the rest.

Invariant: no solution costs less than the limit. The estimate is never too high, so the least
total that one round cut off is a safe limit for the next.
"""

from .cost_limited import within
from .tally import Steps
from .traversal import Traversal, strategy


@strategy
def search(traversal: Traversal) -> Steps[None]:
    tree = traversal.tree
    limit = traversal.cost(tree.root) + tree.estimate(tree.root)
    while limit is not None:
        limit = yield within(traversal, limit, tree.estimate)
