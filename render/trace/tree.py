"""The tree that a traced search walked, put together from its `Node` events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.picture import Picture
from ...core.problem import AnyProblem, Partial
from ...core.solver import Node
from ...core.text import counted

MOST_CELLS = 6_000_000  # A tree with more cells on all its boards is shown without them.
OUTCOME_WORDS = {"open": "", "dead": "dead end", "cut": "cut off", "solution": "solution"}


@dataclass(eq=False, repr=False)
class TreeNode:
    index: int  # Its place among all the nodes, roots included.
    event: Node
    parent: "TreeNode | None"
    depth: int
    children: list["TreeNode"] = field(default_factory=list)
    viable: bool | None = None  # In hindsight, whether it still led to a solution.

    @property
    def label(self) -> str:
        return self.event.label or ("" if self.parent else "start")

    @property
    def partial(self) -> Partial:
        return self.event.partial

    @property
    def is_outdone(self) -> bool:
        """It is a solution, but in hindsight not a best one."""
        return self.event.outcome == "solution" and self.viable is False

    @property
    def outcome_words(self) -> str:
        return (
            "solution, but not the best" if self.is_outdone else OUTCOME_WORDS[self.event.outcome]
        )

    def way_up(self) -> Iterator["TreeNode"]:
        """Itself, its parent, and so on to its root."""
        node = self
        while node:
            yield node
            node = node.parent

    def subtree(self) -> Iterator["TreeNode"]:
        """Itself and all below it, each node before its children."""
        waiting: list[TreeNode] = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class WrongTurn(NamedTuple):
    """A node with no solution below it, whose parent still had one."""

    node: TreeNode
    spent: int  # Nodes generated from there down, itself included.
    noticed: bool  # False if the trace ends before the search is back out.

    @property
    def words(self) -> str:
        return f"wrong turn: {'' if self.noticed else 'at least '}{counted(self.spent, 'node')}"


@dataclass(eq=False, repr=False)
class SearchTree:
    problem: AnyProblem
    instance: Any
    nodes: list[TreeNode]  # In the order generated. There is a root for each round of the search.
    title: str
    cut_off: bool = False  # The search had more nodes than these.
    has_objective: bool = False  # A model may have one where the problem has no cost.
    notices: list[str] = field(default_factory=list)  # Sentences on how the search ended.
    opens_at: TreeNode | None = None  # The node that a page shows first.

    @classmethod
    def grown(
        cls, problem: AnyProblem, instance: Any, events: Iterable[Node], title: str, cut_off: bool
    ) -> "SearchTree":
        nodes: list[TreeNode] = []
        numbered: dict[int, TreeNode] = {}  # A new round's root takes over the number 0.
        for event in events:
            if not nodes and event.parent is not None:
                numbered[0] = TreeNode(0, Node(0, None, ()), None, 0)
                nodes.append(numbered[0])
            if event.parent is not None and event.parent not in numbered:
                raise InputError(f"node {event.number} comes before its parent, {event.parent}")
            parent = None if event.parent is None else numbered[event.parent]
            node = TreeNode(len(nodes), event, parent, parent.depth + 1 if parent else 0)
            numbered[event.number] = node
            nodes.append(node)
            if parent:
                parent.children.append(node)
        return cls(problem, instance, nodes, title, cut_off)

    @cached_property
    def roots(self) -> list[TreeNode]:
        return [node for node in self.nodes if node.parent is None]

    @property
    def size(self) -> int:
        return len(self.nodes) - len(self.roots)

    @property
    def caption(self) -> str:
        """What the tree shows, where that is not the solver's whole search."""
        return self.nodes[0].event.caption

    @property
    def tells_choices(self) -> bool:
        return self.nodes[0].event.tells_choices

    @property
    def solutions(self) -> int:
        return sum(node.event.outcome == "solution" for node in self.nodes)

    @property
    def has_hindsight(self) -> bool:
        return any(node.viable is not None for node in self.nodes)

    @property
    def goal(self) -> str:
        return "an optimal solution" if self.problem.cost or self.has_objective else "a solution"

    def picture(self, node: TreeNode) -> Picture | None:
        return None if self._too_large_to_draw else self._picture(node)

    def wrong_turns(self) -> dict[TreeNode, WrongTurn]:
        turns = {}
        for node in self.nodes:
            if node.viable is False and node.parent and node.parent.viable:
                below = list(node.subtree())
                waits = any(each.event.outcome == "open" and not each.children for each in below)
                is_cut = self.cut_off and self.nodes[-1] in below
                turns[node] = WrongTurn(node, len(below), not (waits or is_cut))
        return turns

    def summary(self) -> list[str]:
        """What happened, a sentence to a line."""
        outcomes = [node.event.outcome for node in self.nodes]
        rounds = f" in {len(self.roots)} rounds" if len(self.roots) > 1 else ""
        counts = [
            counted(self.size, "node") + rounds,
            counted(outcomes.count("dead"), "dead end"),
            *([f"{outcomes.count('cut'):,} cut off by a bound"] if "cut" in outcomes else []),
            counted(self.solutions, "solution"),
        ]
        lines = [self.caption] if self.caption else []
        lines.append("No node was reported." if outcomes == ["open"] else ", ".join(counts) + ".")
        if self.cut_off:
            lines.append(
                f"The tree is cut off at {counted(self.size, 'node')}; the search went on."
            )
        if self._too_large_to_draw:
            lines.append("The boards are left out: they are too large for so many nodes.")
        return [*lines, *self._hindsight_summary(), *self.notices]

    def _hindsight_summary(self) -> Iterator[str]:
        if not self.has_hindsight:
            return
        turns = self.wrong_turns().values()
        if all(root.viable is False for root in self.roots):
            yield "In hindsight there was no solution from the start."
        elif turns:
            worst = max(turns, key=lambda turn: turn.spent)
            label = worst.node.label and f" ({worst.node.label})"
            yield (
                f"In hindsight it took {counted(len(turns), 'wrong turn')}, and spent "
                f"{sum(turn.spent for turn in turns):,} of its nodes on them."
            )
            yield (
                f"The costliest was node {worst.node.event.number}{label}: "
                f"{counted(worst.spent, 'node')} "
                f"{'to notice' if worst.noticed else 'and not noticed yet'}."
            )
        elif all(node.viable for node in self.nodes):
            yield f"In hindsight every node led to {self.goal}."
        if unknown := sum(node.viable is None for node in self.nodes):
            yield f"Hindsight is undecided on {counted(unknown, 'node')}."

    @cached_property
    def _too_large_to_draw(self) -> bool:
        last = self._picture(self.nodes[-1])
        cells = sum(map(len, last.cells)) + 10 * len(last.lines) if last else 0
        return cells * len(self.nodes) > MOST_CELLS

    def _picture(self, node: TreeNode) -> Picture | None:
        draw = self.problem.draw
        return node.event.picture or (draw(self.instance, node.partial) if draw else None)
