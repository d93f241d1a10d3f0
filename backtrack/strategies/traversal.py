"""One run of a strategy over a tree, with the bookkeeping that all the strategies share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import inf
from typing import Any, cast

from ...core.costs import Costs
from ...core.errors import CannotAnswer
from ...core.solver import Event, Events, Improved, Request
from .tally import NodeView, Outcome, Steps, Tally
from .tree import Tree, TreeBuilder, restricted


class Traversal:
    def __init__(self, tree: Tree[Any], request: Request) -> None:
        self.tree, self.request = restricted(tree, request.given), request
        self.tally = Tally(request, self._view)
        self.cost: Any = tree.cost or (lambda _: 0)
        cost, root = cast(Any, self.cost), self.tree.root
        self._has_several_costs = root is not None and isinstance(cost(root), tuple)
        if self._has_several_costs:
            self.cost = lambda state: Costs(cost(state))
        self.cheapest: dict[Hashable, int] = {}  # The least cost at which each key was reached.
        # Whether the first optimal solution that a search meets in the tree's order is the answer.
        self.one_will_do = request.wanted == 1 and (tree.ordered or request.ask != "first")
        self._least: Any = None

    def node(self, state: Any, depth: int, outcome: Outcome = "open") -> Sequence[Event]:
        """Count a node of a depth-first search, which holds its path and any table of keys."""
        return self.tally.node(state, depth, outcome, max(depth + 1, len(self.cheapest)))

    def refuse_going_on(self) -> None:
        if self.tree.goes_on:
            raise CannotAnswer("only dfs can search a tree that goes on past a solution")
        if self._has_several_costs:
            raise CannotAnswer("only dfs can search a tree whose cost is a tuple")

    def record_if_cheaper(self, state: Any) -> bool:
        """Whether this is the cheapest path to its key so far. If so, its cost is recorded."""
        if self.tree.key is None:
            return True
        key, cost = self.tree.key(state), self.cost(state)
        if cost >= self.cheapest.get(key, inf):
            return False
        self.cheapest[key] = cost
        return True

    def leave(self, state: Any) -> None:
        """Call this on backing out of a state. It forgets the key, unless all keys are kept."""
        if self.tree.key and not self.tree.few_keys:
            del self.cheapest[self.tree.key(state)]

    def answer(self, state: Any) -> Iterable[Event]:
        """Report a solution. For `first` on an unordered tree, only the least is kept."""
        solution: Any = self.tree.partial(state)
        if self.tree.ordered or self.request.ask != "first":
            return self.tally.found(solution)
        if self._least is None or solution < self._least:
            self._least = solution
        return ()

    def offer(self, state: Any) -> Iterable[Event]:
        """Pass on a solution that is the best so far. For the ask `one` that is an answer."""
        if self.request.ask == "one":
            return self.answer(state)
        return [Improved(self.tree.partial(state))]

    def follow(self, explore: Callable[["Traversal"], Steps[Any]]) -> Events:
        def steps() -> Steps[None]:
            if self.tree.root is not None:
                yield explore(self)
            if self._least is not None:
                yield from self.tally.found(self._least)

        return self.tally.run(steps())

    def _view(self, state: Any) -> NodeView:
        partial = self.tree.partial(state)
        if self.tree.label:
            return NodeView(partial, self.tree.label(state))
        return NodeView(partial, str(partial[-1]) if partial else "")


def strategy(
    explore: Callable[[Traversal], Steps[Any]],
) -> Callable[[TreeBuilder, Any, Request], Events]:
    """Turn a function that explores a tree into `search(tree, instance, request)`."""

    def search(tree: TreeBuilder, instance: Any, request: Request) -> Events:
        return Traversal(tree(instance), request).follow(explore)

    return search
