"""The right answers, from our own solvers: the quickest one first, and others to confirm."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from time import monotonic

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Request, Solver
from ..run.supervisor import Workers
from ..run.worker import Listener
from .plan import Trial

USUAL_PATIENCE, REQUIRED_PATIENCE = 2.0, 20.0  # Seconds for one instance.
_START_UP = 0.15  # A batch that takes this much longer than its searches was starting or compiling.
_MOST_REMEMBERED = 5000


class Doubt(Exception):
    """Our own solvers are wrong, disagree with each other, or cannot confirm a failure."""

    @property
    def scope(self) -> str:
        return f"since nobody is blamed on a doubt: {self}"


class References:
    """Several programs may share one, and with it the answers that it remembers."""

    def __init__(
        self, problem: AnyProblem, solvers: Sequence[Solver], workers: Workers, listener: Listener
    ) -> None:
        self.problem, self.solvers = problem, list(solvers)
        self._workers, self._listener = workers, listener
        self.refund: Callable[[float], None] = lambda _: None
        self.used: dict[str, int] = {}  # The largest size that each has answered for.
        self.notes: list[str] = []
        self._beyond: dict[tuple[str, str], float] = {}  # The size at which a solver gave way.
        self._known: dict[tuple[object, ...], Run] = {}

    def runs(self, trials: Sequence[Trial], request: Request) -> list[Run]:
        """A run for each, which has answered if either of the first two solvers could in time."""
        keys = [(trial.text, request.ask, request.limit, tuple(request.given)) for trial in trials]
        found = {key: self._known[key] for key in keys if key in self._known}
        for solver in self.solvers[:2]:
            beyond = self._beyond.get((solver.name, request.ask), math.inf)
            is_last = solver is self.solvers[:2][-1]
            waiting = {
                key: trial
                for key, trial in zip(keys, trials, strict=True)
                if not (key in found and has_answered(found[key]))
                and (trial.size < beyond or is_last)
            }
            for key, run in zip(
                waiting, self.runs_of(solver, [*waiting.values()], request), strict=True
            ):
                found[key] = found[key] if key in found and run.status == "crash" else run
                if run.status == "timeout" and not request.given:
                    self._beyond[solver.name, request.ask] = min(beyond, waiting[key].size)
        for key in keys:
            self._take(key, found[key], request)
        return [found[key] for key in keys]

    def run(self, trial: Trial, request: Request) -> Run:
        return self.runs([trial], request)[0]

    def runs_of(self, solver: Solver, trials: Sequence[Trial], request: Request) -> list[Run]:
        if not trials:
            return []
        patience = REQUIRED_PATIENCE if trials[0].required else USUAL_PATIENCE
        request, began = replace(request, timeout=request.timeout or patience), monotonic()
        instances = [trial.instance for trial in trials]
        runs = list(self._workers.runs(self.problem, solver, instances, request, self._listener))
        overhead = monotonic() - began - sum(run.seconds + run.count / 5000 for run in runs)
        if overhead > _START_UP + len(runs) / 1000:
            self.refund(overhead)
        return runs

    def second_opinions(self, trial: Trial, request: Request, first: str) -> Iterator[Run]:
        others = (solver for solver in self.solvers if solver.name != first)
        for place, solver in enumerate(others):
            patient = replace(request, timeout=3.0 if place else 15.0)
            yield self.runs_of(solver, [trial], patient)[0]

    def credit(self, reference: str, size: int) -> None:
        self.used[reference] = max(self.used.get(reference, 0), size)

    def set_aside(self, name: str, reason: str) -> None:
        """The rules have shown this solver to be wrong, as a user's own search or model may be."""
        self.solvers = [solver for solver in self.solvers if solver.name != name]
        self._known = {key: run for key, run in self._known.items() if run.solver != name}
        self.used.pop(name, None)
        if not self.solvers:
            raise Doubt(reason)
        self.notes.append(f"{name} was set aside, since it is wrong: {reason}")

    def _take(self, key: tuple[object, ...], run: Run, request: Request) -> None:
        if run.fault in ("input", "invalid") and not request.given:
            raise InputError(str(run.error))
        if has_answered(run) and len(self._known) < _MOST_REMEMBERED and run.count < 1000:
            self._known[key] = run


def has_answered(run: Run) -> bool:
    return run.complete or (run.status == "limit" and not run.error)
