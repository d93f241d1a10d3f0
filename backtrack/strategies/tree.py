"""A problem's search tree: all that a general strategy needs to know about the problem.

A problem's module offers `tree(instance) -> Tree`. For queens, with a state that is simply the
columns chosen so far:

    Tree(
        root=(),
        children=lambda done: [(*done, col) for col in range(1, n + 1) if safe(done, col)],
        partial=lambda done: done,
        is_solution=lambda done: len(done) == n,
    )

A strategy is then called as `search(tree, instance, request)`, with `tree` that function. It takes
care of the ask, `given`, the counts and the trace.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ...core.problem import Partial

State = TypeVar("State")


@dataclass(frozen=True, kw_only=True)
class Tree(Generic[State]):
    """A state is anything but None, and never changes. Each solution is at exactly one state."""

    root: State | None  # None if it is already known that there is no solution.
    # Each child adds one item to the partial solution, in lexicographic order. List every legal
    # step, even one that undoes the last or goes on from a solution, since `given` may take it.
    children: Callable[[State], Iterable[State]]
    # The items so far. At a solution it is the solution, in the problem's own type.
    partial: Callable[[State], Partial]
    is_solution: Callable[[State], bool]
    # True if a longer solution may start with a shorter one. Only `dfs` takes such a tree.
    goes_on: bool = False

    # For a problem with a cost: the cost so far, which no step lowers. Breadth-first search
    # and iterative deepening need each step to add exactly 1.
    cost: Callable[[State], int] | None = None
    # A lower bound on the cost still to come. Only IDA* and branch and bound use it.
    estimate: Callable[[State], int] = lambda _: 0
    # A solution that is known from the start, for branch and bound to beat. It extends `given`.
    known: State | None = None
    # Where `cost` is not the problem's own: the least that one can be, negated if it is maximised.
    as_bound: Callable[[int], int] = lambda cost: cost
    # With a cost: states with equal keys can be finished in the same ways, at the same price. A
    # tree with endless branches needs it, so that no search walks in circles.
    key: Callable[[State], Hashable] | None = None
    # True if all the keys fit in memory, as the cells of a maze do. Otherwise a depth-first
    # search keeps only the keys on its path.
    few_keys: bool = False

    # The last three are for a tree whose items do not come in the solution's own order.
    # False if the children are in some other order, so that `first` has to see every answer.
    ordered: bool = True
    # The state below which lie just the solutions that extend `given`, or None if none does.
    # Without it, `given` is matched against `partial` place by place.
    start: Callable[[Partial], State | None] | None = None
    # A trace's label for the last choice. The default is the last item.
    label: Callable[[State], str] | None = None


TreeBuilder = Callable[[Any], Tree[Any]]  # A problem's `tree` function.


def restricted(tree: Tree[State], given: Partial) -> Tree[State]:
    """The part of `tree` whose solutions extend `given`."""
    if tree.root is None or not given:
        return tree
    if tree.start:
        return replace(tree, root=tree.start(given))

    def agrees(state: State) -> bool:
        pairs = zip(given, tree.partial(state), strict=False)
        return all(wanted is None or wanted == item for wanted, item in pairs)

    def children(state: State) -> Iterable[State]:
        return filter(agrees, tree.children(state))

    def unmet(state: State) -> int:
        return max(0, length - len(tree.partial(state)))

    length = max((at for at, item in enumerate(given, 1) if item is not None), default=0)
    root = tree.root if agrees(tree.root) else None
    while root is not None and unmet(root) and given[len(tree.partial(root))] is not None:
        root = next(iter(children(root)), None)
    if root is None or not unmet(root):
        return replace(tree, root=root)
    key = tree.key
    return replace(
        tree,
        root=root,
        children=children,
        is_solution=lambda state: not unmet(state) and tree.is_solution(state),
        key=key and (lambda state: (unmet(state), key(state))),
    )
