"""The right answers: from the first solver for as long as it can, then from the second."""

import math
from collections.abc import Callable, Iterator, Sequence
from time import monotonic
from typing import Any

from ..core.errors import InputError
from ..core.problem import AnyProblem, Partial
from ..core.run import Run
from ..core.solver import Ask, Request, Solver
from ..run.supervisor import Workers
from ..run.worker import Listener

FIRST_SECONDS = 0.6  # The first solver gives way early, so that the budget goes on the program.
_OVERHEAD = 0.15  # A run that takes this much longer than its search was starting or compiling.
_MOST_REMEMBERED = 5000


class Oracle:
    def __init__(
        self,
        problem: AnyProblem,
        solvers: Sequence[Solver],
        workers: Workers,
        listener: Listener,
        refund: Callable[[float], None] = lambda _: None,
    ) -> None:
        self.problem, self.solvers, self.refund = problem, solvers, refund
        self._workers, self._listener = workers, listener
        self.patience = 2.0  # Seconds, for the last solver that is asked.
        self.used: dict[str, int] = {}  # The largest size that each reference has answered for.
        self._beyond: dict[tuple[str, Ask], float] = {}  # The size at which a solver gave way.
        self._known: dict[Any, Run] = {}

    def ask(self, instance: Any, ask: Ask, limit: int | None = None, given: Partial = ()) -> Run:
        """A run that is complete or has reached the limit, if any solver can give one in time."""
        key = (self.problem.write(instance), ask, tuple(given))
        run = self._known.get(key)
        if run is None or not (run.complete or (limit and run.count >= limit)):
            run = self._run(instance, Request(ask, limit, given))
            if len(self._known) < _MOST_REMEMBERED and run.count < 1000:
                self._known[key] = run
        if run.complete or run.count:
            self.credit(run.solver, instance)
        return run

    def credit(self, reference: str, instance: Any) -> None:
        self.used[reference] = max(self.used.get(reference, 0), self._size(instance))

    def _size(self, instance: Any) -> int:
        return self.problem.size(instance) if self.problem.size else 0

    def others(self, name: str | None) -> Iterator["Oracle"]:
        """An oracle for each other solver, to give a second opinion."""
        for place, solver in enumerate(each for each in self.solvers if each.name != name):
            other = Oracle(self.problem, [solver], self._workers, self._listener, self.refund)
            other.patience = 3.0 if place else 15.0
            yield other

    def _run(self, instance: Any, request: Request) -> Run:
        size = self._size(instance)
        *firsts, last = self.solvers[:2]
        for solver in firsts:
            key = (solver.name, request.ask)
            if size < self._beyond.get(key, math.inf):
                run = self._timed(solver, instance, request, FIRST_SECONDS)
                if run.complete or run.status == "limit":
                    return run
                if not request.given:
                    self._beyond[key] = size
        run = self._timed(last, instance, request, self.patience)
        if run.status == "crash" and firsts:
            run = self._timed(firsts[0], instance, request, self.patience)
        if run.fault == "input" and not request.given:
            raise InputError(str(run.error))
        return run

    def _timed(self, solver: Solver, instance: Any, request: Request, seconds: float) -> Run:
        began = monotonic()
        request = Request(request.ask, request.limit, request.given, timeout=seconds)
        run = self._workers.run(self.problem, solver, instance, request, self._listener)
        if (overhead := monotonic() - began - run.seconds) > _OVERHEAD + run.count / 5000:
            self.refund(overhead)
        return run
