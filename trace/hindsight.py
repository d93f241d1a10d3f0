"""Which nodes of a search still led to a solution, by the word of an oracle.

A solution lies below a node if it extends the node's partial solution and no earlier branch has a
claim to it. The second part matters where a branch says "is not", or leaves out what its elders
chose: a partial solution cannot show that, but the elders' do. With a cost, only the optimal
solutions count.

The oracle's solutions are handed down the tree, so it is asked again only where none of them is
left and they were not all there are.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.costs import Cost, same_cost
from ..core.problem import Partial
from ..core.run import Run
from ..render.trace.tree import SearchTree, TreeNode

AT_THE_ROOT, AT_A_NODE = 100, 8  # How many solutions to ask for.

# Lists the best solutions that extend a partial one, up to a limit; None once its time is spent.
Oracle = Callable[[Partial, int], Run | None]


class _Below(NamedTuple):
    solutions: list[Any]
    is_all: bool


def add_hindsight(tree: SearchTree, oracle: Oracle) -> None:
    """Set `viable` on each node that the oracle can decide."""
    whole = oracle((), AT_THE_ROOT)
    if whole is None or not _is_proved(whole):
        return
    extends = tree.problem.extends
    known: dict[TreeNode | None, _Below] = {None: _Below(whole.values, whole.complete)}
    asked: dict[str, _Below] = {}  # Each round of a search asks the same questions again.

    def ask(partial: Partial) -> _Below:
        if repr(partial) not in asked:
            asked[repr(partial)] = _optimal(oracle(partial, AT_A_NODE), whole)
        return asked[repr(partial)]

    for node in tree.nodes:
        if node.event.outcome == "solution" and _is_answer(tree, node.partial, whole):
            _vouch_for(node)
    for node in tree.nodes:
        solutions, is_all = known[node.parent]
        solutions = [each for each in solutions if extends(each, node.partial)]
        solutions = _unclaimed(tree, node, solutions)
        if not solutions and not is_all and not node.viable:
            solutions, is_all = ask(node.partial)
            for branch in node.way_up():
                solutions = _unclaimed(tree, branch, solutions)
        known[node] = _Below(solutions, is_all)
        if solutions:
            _vouch_for(node)
        elif is_all and not node.viable:
            node.viable = False


def _is_answer(tree: SearchTree, solution: Any, whole: Run) -> bool:
    """The search's word is not enough: it may be the very thing that is wrong."""
    rules, cost = tree.problem.rules, tree.problem.cost
    if rules is None or rules(tree.instance, solution):
        return False
    return cost is None or _is_optimal(cost(tree.instance, solution), whole)


def _is_optimal(cost: Cost | None, whole: Run) -> bool:
    optimum = whole.precise_cost
    if cost is None or optimum is None:
        return cost is optimum
    return same_cost(cost, optimum, whole.tolerance)


def _is_proved(run: Run) -> bool:
    """An unfinished run may hold a best-so-far, which is not known to be optimal."""
    return run.complete or (bool(run.values) and run.fault is None and run.cost == run.bound)


def _optimal(run: Run | None, whole: Run) -> _Below:
    if run is None or not _is_proved(run):
        return _Below([], is_all=False)
    if _is_optimal(run.precise_cost, whole):
        return _Below(run.values, run.complete)
    return _Below([], is_all=True)


def _unclaimed(tree: SearchTree, node: TreeNode, solutions: list[Any]) -> list[Any]:
    """Those that do not lie below an elder sibling. Different prefixes never share one."""
    if not solutions or node.parent is None or tree.problem.partial == "prefix":
        return solutions
    siblings = node.parent.children
    claims = [
        elder.partial
        for elder in siblings[: siblings.index(node)]
        if elder.event.outcome != "dead"
        and elder.partial not in (node.parent.partial, node.partial)
    ]
    return [s for s in solutions if not any(tree.problem.extends(s, claim) for claim in claims)]


def _vouch_for(node: TreeNode) -> None:
    for each in node.way_up():
        if each.viable:
            break
        each.viable = True
