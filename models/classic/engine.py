"""Searches a translated model: every solution once, or ever better ones."""

from collections.abc import Generator, Sequence
from contextlib import closing
from time import monotonic
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ...core.flat_model import Goal
from ...core.solver import HEARTBEAT, Built, Progress, Request
from ..asks.engine_session import Engine
from ..coroutine import Closed, Send, generate
from .translation import Translation

MOST_AT_ONCE = 64  # Solutions that are held back, to save switches between threads.
MOST_STEPS = 32  # After this many improvements in one search, the next one aims halfway down.
FEW_VALUES = 64  # A larger domain is cut in halves, not tried value by value.


def engine(request: Request) -> Engine:
    return lambda cp, goal: generate(lambda send: _Search(goal, send).run(cp))


class _Search:
    def __init__(self, goal: Goal, send: Send) -> None:
        self._goal, self._send = goal, send
        self._due = monotonic() + HEARTBEAT
        self._stopped = False
        self._held: list[list[int]] = []
        self._nodes_sent = self._counted_sent = 0

    def run(self, cp: CpModel) -> None:
        self._model = model = Translation(cp, self._building)
        self._solver = model.solver
        self._variables = model.variables[: len(model.proto.variables)]
        chosen = set(self._goal.decisions)
        self._decisions = [self._variables[index] for index in self._goal.decisions]
        self._others = [each for index, each in enumerate(self._variables) if index not in chosen]
        self._optimising = model.proto.HasField("objective")
        if not self._send([Built()]):
            return
        self._limit = self._solver.CustomLimit(self._must_stop)
        try:
            self._minimise() if self._optimising else self._list()
            self._report()
        finally:  # The solver holds a callback to this object, where the collector cannot see it.
            del self._model, self._solver

    def _list(self) -> None:
        phases = self._phases(self._decisions, self._goal.in_order)
        if helpers := self._helper_phases():  # One way to complete a solution is enough.
            phases.append(self._solver.SolveOnce(self._solver.Compose(helpers), [self._limit]))
        if self._goal.counting:
            keep_going = self._solver.LastSolutionCollector()
            self._solver.Solve(self._chain(phases), [self._limit, keep_going])
            return
        with closing(self._solutions(phases)) as solutions:
            for found, values in enumerate(solutions, 1):
                self._held.append(values)
                if found <= MOST_AT_ONCE or len(self._held) == MOST_AT_ONCE:
                    self._report()

    def _minimise(self) -> None:
        """Branch and bound. Where that only creeps down, halve the range of the cost."""
        solver, cost = self._solver, self._model.cost
        phases = [*self._promising_phases(), *self._phases(self._decisions), *self._helper_phases()]
        improve = solver.Minimize(cost, 1)
        low, high = cost.Min(), cost.Max()  # Any better solution costs from `low` to `high`.
        aim = high
        while low <= high and not self._stopped:
            steps, within = 0, solver.ConstraintAdder(solver.BetweenCt(cost, low, aim))
            with closing(self._solutions([within, *phases], improve)) as solutions:
                for values in solutions:
                    high, steps = cost.Value() - 1, steps + 1
                    self._held.append(values)
                    self._report()
                    if steps == MOST_STEPS:
                        aim = (low + high) // 2
                        break
                else:
                    low, aim = aim + 1, high

    def _solutions(self, phases: list[Any], *monitors: Any) -> Generator[list[int], None, None]:
        self._solver.NewSearch(self._chain(phases), [self._limit, *monitors])
        try:
            while not self._stopped and self._solver.NextSolution():
                yield [each.Value() for each in self._variables]
        finally:
            self._solver.EndSearch()

    # The order of the search.

    def _chain(self, phases: list[Any]) -> Any:
        return self._solver.Compose(
            phases or [self._solver.ConstraintAdder(self._solver.TrueConstraint())]
        )

    def _phases(self, variables: Sequence[Any], in_order: bool = False) -> list[Any]:
        """One phase, or none if these variables leave no choice."""
        solver = self._solver
        if not (variables := [each for each in variables if not each.Bound()]):
            return []
        span = max(each.Max() - each.Min() for each in variables)
        first = in_order or span == 1
        which = solver.CHOOSE_FIRST_UNBOUND if first else solver.CHOOSE_MIN_SIZE_LOWEST_MIN
        value = solver.ASSIGN_MIN_VALUE if span < FEW_VALUES else solver.SPLIT_LOWER_HALF
        return [solver.Phase(variables, which, value)]

    def _helper_phases(self) -> list[Any]:
        return [*self._phases(self._others), *self._phases(self._model.free)]

    def _promising_phases(self) -> list[Any]:
        """Settle the dearest Booleans the cheap way first. Then order tasks, before timing them."""
        model, solver = self._model, self._solver
        phases = self._phases(model.natives([*model.dear_literals(), *model.orders]), in_order=True)
        if sequences := [machine.SequenceVar() for machine in model.machines]:
            phases.append(solver.Phase(sequences, solver.SEQUENCE_DEFAULT))
        return phases

    # Reports.

    def _building(self) -> None:
        if monotonic() > self._due:
            if not self._send([Built()]):
                raise Closed
            self._due = monotonic() + HEARTBEAT

    def _must_stop(self) -> bool:
        """The solver asks at each node, and now and then during a long propagation."""
        if monotonic() > self._due:
            self._report()
        return self._stopped

    def _report(self) -> None:
        nodes = self._solver.Branches()
        counted = self._solver.Solutions() if self._goal.counting and not self._optimising else 0
        progress = Progress(nodes - self._nodes_sent, counted - self._counted_sent)
        self._nodes_sent, self._counted_sent = nodes, counted
        held, self._held = self._held, []
        self._stopped = not self._send([progress, *held])
        self._due = monotonic() + HEARTBEAT
