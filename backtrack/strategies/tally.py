"""The bookkeeping of a plain Python search: counts, heartbeats, the trace and deep recursion.

A search is written as a generator of `Steps`, and `Tally.run` turns it into a solver's events:

    yield from tally.node(state, depth)    # for each node, as it is generated
    yield from tally.found(solution)       # for each answer
    result = yield explore(child)          # a recursive call
"""

from collections.abc import Callable, Generator, Sequence
from time import monotonic
from types import GeneratorType
from typing import Any, Literal, NamedTuple, TypeVar

from ...core.picture import Picture
from ...core.problem import Partial
from ...core.solver import HEARTBEAT, Bound, Event, Events, Found, Node, Note, Progress, Request

DEAD_ROOT = Node(0, None, (), "dead")

Result = TypeVar("Result")
Steps = Generator[Any, Any, Result]  # Yields events, and other `Steps` in order to call them.
Outcome = Literal["open", "dead", "cut", "solution"]


class NodeView(NamedTuple):
    """How a state appears in a trace."""

    partial: Partial
    label: str = ""
    picture: Picture | None = None
    why: Sequence[str] = ()


class Tally:
    def __init__(self, request: Request, view: Callable[[Any], NodeView]) -> None:
        self.tracing = request.trace
        self.view = view  # This is called only when tracing.
        self.nodes = self.counted = self.depth = self.held = 0
        self.bound: int | None = None  # This is sent with the next report.
        self.round = ""  # The label of the next root.
        self._reported = 0
        self._due = monotonic() + HEARTBEAT
        self._path: list[int] = []  # The number of the latest node at each depth.
        self._waiting: tuple[int, Node] | None = None  # An open node, with its depth.

    def node(
        self,
        state: Any,
        depth: int,
        outcome: Outcome = "open",
        held: int | None = None,
        parent: int | None = None,
    ) -> Sequence[Event]:
        """Count a node; a root, at depth 0, is only traced. `held` is the number of states in
        memory. It and `parent` default to those of a depth-first search."""
        if depth:
            self.nodes += 1
        if depth > self.depth:
            self.depth = depth
        if held is None:
            held = depth + 1
        if held > self.held:
            self.held = held
        if self.tracing:
            return [*self._trace(state, depth, outcome, parent), *self.heartbeat()]
        return self.report() if monotonic() > self._due else ()

    def add(self, nodes: int, depth: int) -> None:
        """Count many nodes at once, of a depth-first search that is not traced."""
        self.nodes += nodes
        self.depth = max(self.depth, depth)
        self.held = max(self.held, depth + 1)

    def heartbeat(self) -> Sequence[Event]:
        """Report progress if a report is due. Call this during long work between nodes."""
        return self.report() if monotonic() > self._due else ()

    def report(self) -> list[Event]:
        events: list[Event] = [] if self.bound is None else [Bound(self.bound)]
        events.append(Progress(self.nodes - self._reported, self.counted, self.depth, self.held))
        self._reported, self.counted, self.bound = self.nodes, 0, None
        self._due = monotonic() + HEARTBEAT
        return events

    def found(self, solution: Any) -> list[Event]:
        return [*self._release(), *self.report(), Found(solution)]

    def run(self, steps: Steps[Any]) -> Events:
        """Run a search. Its calls are stacked here, since Python's stack is too short."""
        calls, result = [steps], None
        while calls:
            try:
                step, result = calls[-1].send(result), None
            except StopIteration as end:
                calls.pop()
                result = end.value
            except RecursionError:
                yield from self.report()
                yield Note("gave up: the search is deeper than Python's recursion limit")
                return False
            else:
                if isinstance(step, GeneratorType):
                    calls.append(step)
                else:
                    yield step
        yield from self._release()
        if self.tracing and not self._path:  # The search saw at once that there is no solution.
            yield DEAD_ROOT
        yield from self.report()
        return True

    def _trace(self, state: Any, depth: int, outcome: Outcome, parent: int | None) -> list[Event]:
        partial, label, picture, why = self.view(state)
        if depth:
            node = Node(self.nodes, parent, partial, outcome, label, picture, why=why)
        else:
            node = Node(0, None, partial, outcome, self.round, picture, why=why)
        if parent is not None:
            return [*self._release(depth), node]
        if depth:
            node = node._replace(parent=self._path[depth - 1])
        self._path[depth:] = [node.number]
        events = self._release(depth)
        if outcome != "open":
            return [*events, node]
        self._waiting = depth, node
        return events

    def _release(self, next_depth: int = 0) -> list[Event]:
        """Send the open node that was held back. It is a dead end if no child comes next."""
        if self._waiting is None:
            return []
        (depth, node), self._waiting = self._waiting, None
        return [node if next_depth > depth else node._replace(outcome="dead")]
