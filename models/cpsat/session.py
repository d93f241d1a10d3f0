"""The one place where CP-SAT is called: a blocking solve, turned into a generator of events.

CP-SAT solves in a thread of its own, so that the caller's thread can send heartbeats and take
Ctrl-C. When it has an event to hand over it waits until the caller asks for the next one, so it
does not work on while the caller's clock is stopped.
"""

import atexit
import sys
from collections.abc import Callable, Generator, Mapping
from math import floor
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback
from ortools.sat.python.cp_model_helper import SatParameters

from ...core.errors import InputError
from ...core.solver import Bound, Event, Progress, Request
from .objective import Objective
from .parameters import read_parameters

HEARTBEAT = 0.1  # Seconds.
_ONE_WORKER_AS_TUNED = 'subsolver_params { name: "as_tuned" } extra_subsolvers: "as_tuned"'

Result = TypeVar("Result")
Steps = Generator[Event, None, Result]
# Runs in CP-SAT's thread at each solution, and may return an event to hand over.
Visit = Callable[[CpSolverSolutionCallback], Event | None]


class Unfinished(Exception):
    """One of CP-SAT's own limits ended a solve, which therefore proves nothing."""


class Enough(Exception):
    """Raised by a `Visit` to end the solve. It comes out of `Session.solve`."""


class Session:
    """The solves of one run, with the parameters and the tallies that they share."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.counted = 0  # A `Visit` adds the answers that it does not hand over.
        self._overrides: Mapping[str, Any] = request.options.get("params") or {}
        self._parameters = read_parameters(self._overrides, request.ask)
        self._seconds = self._effort = 0.0
        # Only CP-SAT's thread raises the tallies, and only the caller's notes what was sent.
        self._branches = self._branches_sent = self._counted_sent = 0
        self._bound: int | None = None
        self._bound_sent: int | None = None

    def tune(self, preferred: Mapping[str, Any]) -> None:
        """Use a model's parameters, except where the request has its own."""
        self._parameters = read_parameters({**preferred, **self._overrides}, self.request.ask)

    def raise_bound(self, objective: Objective, score: int) -> None:
        cost = floor(objective.cost(score))
        if self._bound is None or cost > self._bound:
            self._bound = cost

    def news(self) -> Steps[None]:
        """The work done since the last call, and the bound if it has risen."""
        branches, counted, bound = self._branches, self.counted, self._bound
        progress = Progress(branches - self._branches_sent, counted - self._counted_sent)
        self._branches_sent, self._counted_sent = branches, counted
        if bound is not None and bound != self._bound_sent:
            self._bound_sent = bound
            yield Bound(bound)
        yield progress

    def solve(
        self,
        cp: CpModel,
        visit: Visit | None = None,
        *,
        listing: bool = False,
        on_bound: Callable[[float], None] | None = None,
    ) -> Steps[CpSolver | None]:
        """Solve to the end. Returns the solver, to read values from, or None if infeasible."""
        solver = self._solver(listing)
        solver.best_bound_callback = on_bound
        before = self._branches

        def tally_and_visit(found: CpSolverSolutionCallback) -> Event | None:
            self._branches = max(self._branches, before + found.num_branches)
            return visit(found) if visit else None

        job = _Job(solver, cp, tally_and_visit if visit else None)
        try:
            job.start()
            while (message := job.listen()) is not job:
                yield from self.news()
                if message is not None:
                    yield message
                    job.resume()
        finally:
            job.halt()
        if job.status is not None:
            self._branches = max(self._branches, before + solver.num_branches)
            self._seconds += solver.wall_time
            self._effort += solver.deterministic_time
        yield from self.news()
        if job.error:
            raise job.error
        if job.status == cp_model.MODEL_INVALID:
            raise invalid(cp.validate() or solver.solution_info())
        if job.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise Unfinished
        return solver if job.status == cp_model.OPTIMAL else None

    def _solver(self, listing: bool) -> CpSolver:
        solver = CpSolver()
        parameters: SatParameters = solver.parameters
        parameters.random_seed = self.request.seed % 2**31
        parameters.absolute_gap_limit = 0  # It is tested in floating point.
        parameters.catch_sigint_signal = False
        parameters.log_search_progress = bool(self.request.options.get("log"))
        if not self._parameters.num_search_workers:
            parameters.num_workers = self.request.threads
        parameters.merge_from(self._parameters)
        # A limit is for the run, however many solves that takes.
        parameters.max_time_in_seconds = max(0, parameters.max_time_in_seconds - self._seconds)
        parameters.max_deterministic_time = max(0, parameters.max_deterministic_time - self._effort)
        if listing:
            parameters.enumerate_all_solutions = True
            parameters.keep_all_feasible_solutions_in_presolve = True
            parameters.num_workers, parameters.num_search_workers = 1, 0
        elif parameters.num_workers > 1 and parameters.linearization_level != 1:
            # Each of CP-SAT's own workers sets this afresh, so two could be far slower than one.
            parameters.merge_text_format(_ONE_WORKER_AS_TUNED)
        parameters.log_to_stdout = False
        if parameters.log_search_progress:
            solver.log_callback = lambda line: print(line, file=sys.stderr)
        return solver


def invalid(reason: str) -> InputError:
    return InputError(
        f"CP-SAT rejects the model or its parameters: {' '.join(reason.split())[:300]}"
    )


class _Job(CpSolverSolutionCallback):
    """One solve in its own thread."""

    def __init__(self, solver: CpSolver, cp: CpModel, visit: Visit | None) -> None:
        super().__init__()
        self.status: cp_model.CpSolverStatus | None = None
        self.error: BaseException | None = None
        self._solver, self._cp, self._visit = solver, cp, visit
        self._messages: SimpleQueue[Any] = SimpleQueue()
        self._permits: SimpleQueue[None] = SimpleQueue()
        self._halted = False
        self._thread = Thread(target=self._run, name="cp-sat", daemon=True)

    def start(self) -> None:
        _running.add(self)
        self._thread.start()

    def listen(self) -> Any:
        """An event, which holds the solve until `resume`; None if all is quiet; at last self."""
        try:
            return self._messages.get(timeout=HEARTBEAT)
        except Empty:
            return None

    def resume(self) -> None:
        self._permits.put(None)

    def halt(self) -> None:
        self._halted = True
        self.resume()
        while self._thread.is_alive():  # A stop that comes before the solve has begun is lost.
            self._solver.stop_search()
            self._thread.join(0.01)
        _running.discard(self)

    def on_solution_callback(self) -> None:
        if self._halted or self._visit is None:
            return
        try:
            if (event := self._visit(self)) is not None:
                self._messages.put(event)
                self._permits.get()
        except BaseException as error:  # It must not unwind through CP-SAT.
            self.error, self._halted = error, True
        if self._halted:
            self.stop_search()

    def _run(self) -> None:
        try:
            self.status = self._solver.solve(self._cp, self if self._visit else None)
        except BaseException as error:
            self.error = error
        finally:
            self._messages.put(self)


_running: set[_Job] = set()


@atexit.register
def _halt_abandoned() -> None:
    """A solve that outlives the interpreter aborts the process."""
    for job in list(_running):
        job.halt()
