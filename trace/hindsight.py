"""Marks the nodes of a search tree that still led to a solution, by asking another solver.

A solution lies below a node if it extends the node's partial solution and does not lie below an
earlier sibling. The second condition matters for a branch such as "x is not 3": its partial
solution cannot show the exclusion, but that of the sibling "x is 3" does. With a cost, only optimal
solutions count.

Known solutions are passed down the tree. The solver is asked again only at a node where none of
them is left and there may be others.
"""

import math
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from ..core.costs import Cost, same_cost
from ..core.problem import Partial
from ..core.run import Run
from ..core.solver import Request, Solver
from ..render.trace.tree import SearchTree, TreeNode
from ..run.supervisor import Workers

AT_THE_ROOT, AT_A_NODE = 100, 8  # How many solutions to ask for.
SECONDS_AT_A_NODE = 10

# Lists the best solutions that extend a partial one, up to a limit; None once its time is spent.
Oracle = Callable[[Partial, int], Run | None]


class _Below(NamedTuple):
    """The solutions that are known to lie below a node."""

    solutions: list[Any]
    is_all: bool  # There are no others.


def solver_oracle(
    tree: SearchTree, solver: Solver, workers: Workers, seconds: float | None
) -> Oracle:
    deadline = monotonic() + (seconds or math.inf)

    def solutions(given: Partial, limit: int) -> Run | None:
        left = deadline - monotonic()
        if left <= 0:
            return None
        timeout = min(left, SECONDS_AT_A_NODE) if given else seconds and left / 2
        request = Request("all", limit, given, timeout=timeout)
        return workers.run(tree.problem, solver, tree.instance, request)

    return solutions


def add_hindsight(tree: SearchTree, oracle: Oracle) -> None:
    """Set `viable` on each node that the oracle can decide."""
    whole = oracle((), AT_THE_ROOT)
    if whole is None or not _is_proved(whole):
        return
    extends = tree.problem.extends
    tree.has_objective = whole.cost is not None
    known: dict[TreeNode | None, _Below] = {None: _Below(whole.values, whole.complete)}
    asked: dict[
        str, _Below
    ] = {}  # Each round of iterative deepening asks the same questions again.

    def ask(partial: Partial) -> _Below:
        if repr(partial) not in asked:
            asked[repr(partial)] = _optimal(oracle(partial, AT_A_NODE), whole)
        return asked[repr(partial)]

    for node in tree.nodes:
        if node.event.outcome == "solution" and _is_answer(tree, node.partial, whole):
            _mark_viable(node)
    for node in tree.nodes:
        solutions, is_all = known[node.parent]
        solutions = [each for each in solutions if extends(each, node.partial)]
        solutions = _not_below_siblings(tree, node, solutions)
        if not solutions and not is_all and not node.viable:
            solutions, is_all = ask(node.partial)
            for branch in node.way_up():
                solutions = _not_below_siblings(tree, branch, solutions)
        known[node] = _Below(solutions, is_all)
        if solutions:
            _mark_viable(node)
        elif is_all and not node.viable:
            node.viable = False


def _is_answer(tree: SearchTree, solution: Any, whole: Run) -> bool:
    """Check a solution that the search reported, since the search may be wrong."""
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


def _not_below_siblings(tree: SearchTree, node: TreeNode, solutions: list[Any]) -> list[Any]:
    """Drop the solutions below an earlier sibling. Different prefixes never share one."""
    if not solutions or node.parent is None or tree.problem.partial == "prefix":
        return solutions
    siblings = node.parent.children
    earlier = [
        sibling.partial
        for sibling in siblings[: siblings.index(node)]
        if sibling.event.outcome != "dead"
        and sibling.partial not in (node.parent.partial, node.partial)
    ]
    return [
        s for s in solutions if not any(tree.problem.extends(s, partial) for partial in earlier)
    ]


def _mark_viable(node: TreeNode) -> None:
    for each in node.way_up():
        if each.viable:
            break
        each.viable = True
