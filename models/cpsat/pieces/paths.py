"""A path through a directed graph, as a Boolean for each arc."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ....core.problem import Partial
from ..model import Model, Values


class Arc(NamedTuple):
    tail: Any
    head: Any
    label: Any  # How a solution writes this step. It differs among the arcs that leave a node.


@dataclass(frozen=True)
class Path:
    """A solution is the sequence of labels. The methods fit `Model`'s fields of those names."""

    start: Hashable
    arcs: list[Arc]
    used: list[IntVar]  # One for each arc: the decision variables.
    leaving: dict[Hashable, list[int]]  # The numbers of each node's arcs, by rising label.

    def read(self, values: Values) -> tuple[Any, ...]:
        return tuple(self.arcs[number].label for number in self._walk(values))

    def order(self, values: Values) -> list[LinearExpr]:
        """At each node on the way, the rank of the label taken."""
        choices = (self.leaving[self.arcs[number].tail] for number in self._walk(values))
        return [
            LinearExpr.weighted_sum([self.used[number] for number in numbers], range(len(numbers)))
            for numbers in choices
        ]

    def given(self, cp: CpModel, prefix: Partial) -> None:
        node, seen = self.start, {self.start}
        for label in prefix:
            number = next((n for n in self.leaving[node] if self.arcs[n].label == label), None)
            if number is None or (node := self.arcs[number].head) in seen:
                cp.add(False)
                return
            seen.add(node)
            cp.add(self.used[number] == 1)

    def _walk(self, values: Values) -> Iterator[int]:
        node = self.start
        while taken := [number for number in self.leaving[node] if values[number]]:
            yield taken[0]
            node = self.arcs[taken[0]].head


def path_model(cp: CpModel, path: Path, read: Callable[[Any], Any] = tuple, **more: Any) -> Model:
    """The model whose solutions are the path's labels, as `read` writes them."""
    hooks = {"given": path.given, "order": path.order, "determined": True}
    return Model(cp, path.used, lambda values: read(path.read(values)), **hooks | more)


def path_model_without_end(cp: CpModel, path: Path, end: Any, **more: Any) -> Model:
    """The same, where the last label is `end`, which is no part of the solution."""

    def given(cp: CpModel, prefix: Partial) -> object:
        return cp.add(False) if end in prefix else path.given(cp, prefix)

    return path_model(cp, path, lambda labels: labels[:-1], given=given, **more)


def add_path(
    cp: CpModel,
    arcs: Iterable[tuple[Hashable, Hashable, Any]],
    start: Hashable,
    end: Hashable,
    through: Iterable[Hashable] = (),
) -> Path:
    """The used arcs are one path from `start` to `end` that repeats no node.

    `arcs` are (tail, head, label). The path visits every node in `through`, and perhaps others.
    """
    path = _new_path(cp, arcs, start, end)
    required = {start, end, *through}
    nodes = dict.fromkeys([start, end, *(node for arc in path.arcs for node in arc[:2])])
    if not required <= nodes.keys():  # A circuit ignores a node that has no arcs.
        cp.add(False)
    index = {node: number for number, node in enumerate(nodes)}
    circuit: list[Any] = [(index[end], index[start], True)]
    circuit += [
        (index[arc.tail], index[arc.head], used)
        for arc, used in zip(path.arcs, path.used, strict=True)
    ]
    circuit += [(index[n], index[n], cp.new_bool_var("")) for n in nodes if n not in required]
    cp.add_circuit(circuit)
    return path


def add_flow(
    cp: CpModel, arcs: Iterable[tuple[Hashable, Hashable, Any]], start: Hashable, end: Hashable
) -> Path:
    """Like `add_path`, but the used arcs may also form loops apart from the path.

    It is much lighter, and just as good where every arc adds to a cost that is minimised.
    """
    path = _new_path(cp, arcs, start, end)
    entering, leaving = defaultdict(list), defaultdict(list)
    for arc, used in zip(path.arcs, path.used, strict=True):
        entering[arc.head].append(used)
        leaving[arc.tail].append(used)
    for node in dict.fromkeys([start, end, *entering, *leaving]):
        surplus = (node == start) - (node == end)
        cp.add(LinearExpr.sum(leaving[node]) - LinearExpr.sum(entering[node]) == surplus)
        cp.add_at_most_one(leaving[node])
    return path


def _new_path(
    cp: CpModel, arcs: Iterable[tuple[Hashable, Hashable, Any]], start: Hashable, end: Hashable
) -> Path:
    usable = [
        Arc(tail, head, label)
        for tail, head, label in arcs
        if start != end and tail != head and tail != end and head != start
    ]
    leaving = defaultdict(list)
    for number, arc in enumerate(usable):
        leaving[arc.tail].append(number)
    for numbers in leaving.values():
        numbers.sort(key=lambda number: usable[number].label)
    return Path(start, usable, [cp.new_bool_var("") for _ in usable], leaving)
