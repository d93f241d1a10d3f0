"""The one place where CP-SAT is called: a blocking solve, turned into a generator of events.

CP-SAT solves in a thread of its own, so that the caller's thread can report progress and take
Ctrl-C. After each event that thread waits until the caller asks for the next one, so that it does
no work while the caller's clock is stopped.

CP-SAT aborts the whole process if its last solution breaks the model. It shows each solution to a
callback first, so a callback that finds one broken never returns, and the run ends with an error.
A count checks its solutions in batches. For the last batch, that callback is the one for CP-SAT's
log, which it writes after its search and before its own check.
"""

import atexit
import sys
from collections.abc import Callable, Mapping, Sequence
from queue import Empty, SimpleQueue
from threading import Event as Signal
from threading import Thread
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback, IntVar
from ortools.sat.python.cp_model_helper import SatParameters

from ...core.solver import HEARTBEAT, Event, Note, Request
from ..asks.session import Session, Steps, Unfinished, Visit, invalid
from .hazards import made_safe, repeats_solutions
from .model import Model, Values
from .parameters import read_parameters
from .verifier import BrokenSolution, Verifier

_ONE_WORKER_AS_TUNED = 'subsolver_params { name: "as_tuned" } extra_subsolvers: "as_tuned"'
REPEATS_NOTE = Note(
    "the decision variables leave other variables a choice, so CP-SAT's own enumeration would "
    "count some solutions more than once; each is counted once here"
)
ONE_THREAD_NOTE = Note(
    "CP-SAT used one thread, because on a Mac it can hang with more if pyarrow is installed; "
    "to use them all, install twofold in an environment without pyarrow"
)


class CpSatSession(Session):
    """A `Visit` runs in CP-SAT's thread."""

    learns = True

    def __init__(self, request: Request, verify: bool = False) -> None:
        super().__init__(request, verify)
        self._verifier: Verifier | None = None
        self._in_batches = False  # Whether the latest solve's solutions are checked in batches.
        self._overrides: Mapping[str, Any] = request.options.get("params") or {}
        self._parameters = read_parameters(self._overrides, request.ask)
        self._seconds = self._work = 0.0
        self.core: Sequence[int] = ()  # After a solve with no solution: assumptions that conflict.

    def begin(self, model: Model) -> None:
        self.tune({**model.parameters, **model.parameters_for.get(self.request.ask, {})})
        if self.verify and not model.cp.validate():  # An invalid one is refused when it is solved.
            self._verifier = Verifier(model.cp)

    def tune(self, preferred: Mapping[str, Any]) -> None:
        self._parameters = read_parameters({**preferred, **self._overrides}, self.request.ask)

    def values(self, assignment: Any, indices: Sequence[int]) -> Values:
        if isinstance(assignment, CpSolver):
            return tuple(map(assignment.response_proto.solution.__getitem__, indices))
        # Reading values from CP-SAT is slow, so those just checked are reused.
        if self._verifier and not self._in_batches:
            return tuple(map(self._verifier.latest.__getitem__, indices))
        return tuple(map(assignment.SolutionIntegerValue, indices))

    def lists_each_once(self, model: Model, cp: CpModel) -> bool:
        """CP-SAT lists the assignments of all variables, so the others must have no choice."""
        if repeats_solutions(cp):
            return False
        if model.determined:
            return True
        decided = {variable.index for variable in model.variables if isinstance(variable, IntVar)}
        variables = enumerate(cp.proto.variables)
        return all(index in decided or len(set(each.domain)) == 1 for index, each in variables)

    def repeats_note(self, cp: CpModel) -> Event | None:
        """Where CP-SAT itself causes the repeats, the model is not to blame."""
        return None if repeats_solutions(cp) else REPEATS_NOTE

    def solve(
        self,
        cp: CpModel,
        visit: Visit | None = None,
        *,
        listing: bool = False,
        in_order: bool = False,
        on_bound: Callable[[float], None] | None = None,
    ) -> Steps[CpSolver | None]:
        if listing and visit is None:
            visit = self._count
        safe = made_safe(cp)
        solver = self._solver(listing)
        solver.parameters.merge_from(read_parameters(safe.parameters, self.request.ask))
        if _may_deadlock(solver.parameters):
            solver.parameters.num_workers, solver.parameters.num_search_workers = 1, 0
            yield ONE_THREAD_NOTE
        solver.best_bound_callback = on_bound
        before, verifier = self._branches, self._verifier
        self._in_batches = listing and self.request.ask == "count" and self.request.limit is None
        check = verifier and (verifier.check_later if self._in_batches else verifier.check)
        thread = _SolverThread(solver, safe.cp, visit, check)
        if verifier and self._in_batches:
            thread.call_after_search(verifier.flush)
        try:
            thread.start()
            if verifier:
                verifier.prepare()
            while (message := thread.listen()) is not thread:
                self._branches = max(self._branches, before + thread.branches)
                yield from self.progress()
                if message is not None:
                    yield message
                    thread.resume()
        finally:
            thread.halt()
        self._branches = max(self._branches, before + thread.branches)
        if thread.status is not None:
            self._branches = max(self._branches, before + solver.num_branches)
            self._seconds += solver.wall_time
            self._work += solver.deterministic_time
        yield from self.progress()
        if verifier:
            verifier.flush()
        if thread.error:
            raise thread.error
        if thread.status == cp_model.MODEL_INVALID:
            raise invalid(cp.validate() or solver.solution_info(), cp)
        if thread.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise Unfinished
        if thread.status == cp_model.INFEASIBLE:
            self.core = list(solver.sufficient_assumptions_for_infeasibility())
        return solver if thread.status == cp_model.OPTIMAL else None

    def _count(self, _: object) -> None:
        self.counted += 1

    def _solver(self, listing: bool) -> CpSolver:
        solver = CpSolver()
        parameters: SatParameters = solver.parameters
        parameters.random_seed = self.request.seed % 2**31
        parameters.absolute_gap_limit = 0  # CP-SAT tests the gap in inexact floats.
        parameters.catch_sigint_signal = False
        parameters.log_search_progress = bool(self.request.options.get("log"))
        if not self._parameters.num_search_workers:
            parameters.num_workers = self.request.threads
        parameters.merge_from(self._parameters)
        # A limit is for the run, however many solves that takes.
        parameters.max_time_in_seconds = max(0, parameters.max_time_in_seconds - self._seconds)
        parameters.max_deterministic_time = max(0, parameters.max_deterministic_time - self._work)
        if listing:
            parameters.enumerate_all_solutions = True
            parameters.keep_all_feasible_solutions_in_presolve = True
            parameters.num_workers, parameters.num_search_workers = 1, 0
        elif parameters.num_workers > 1 and parameters.linearization_level != 1:
            # CP-SAT's own workers ignore this level, so two could be far slower than one.
            parameters.merge_text_format(_ONE_WORKER_AS_TUNED)
        parameters.log_to_stdout = False
        if parameters.log_search_progress:
            solver.log_callback = lambda line: print(line, file=sys.stderr)
        return solver


def _may_deadlock(parameters: SatParameters) -> bool:
    """pandas loads pyarrow, which has its own copy of CP-SAT's locks, and macOS mixes the two."""
    threads = parameters.num_search_workers or parameters.num_workers  # 0 means every core.
    return threads != 1 and sys.platform == "darwin" and "pyarrow" in sys.modules


class _SolverThread(CpSolverSolutionCallback):
    """One solve in its own thread."""

    def __init__(
        self, solver: CpSolver, cp: CpModel, visit: Visit | None, check: Visit | None
    ) -> None:
        super().__init__()
        self.status: cp_model.CpSolverStatus | None = None
        self.error: BaseException | None = None
        self.branches = 0  # As of the latest solution.
        self._solver, self._cp, self._visit = solver, cp, visit
        self._messages: SimpleQueue[Any] = SimpleQueue()
        self._permits: SimpleQueue[None] = SimpleQueue()
        self._check = check
        self._halted = self._abandoned = False
        self._thread = Thread(target=self._run, name="cp-sat", daemon=True)

    def call_after_search(self, check: Callable[[], None]) -> None:
        """Have CP-SAT's thread call `check` at each line of its log, except for solutions."""
        show = self._solver.log_callback

        def on_line(line: str) -> None:
            try:
                if show:
                    show(line)
                if line[:1] != "#":
                    check()
            except BaseException as error:
                self._fail(error)

        self._solver.log_callback, self._solver.parameters.log_search_progress = on_line, True

    def start(self) -> None:
        _running.add(self)
        self._thread.start()

    def listen(self) -> Any:
        """The next event, None after a heartbeat without one, or `self` once the solve ends."""
        try:
            return self._messages.get(timeout=HEARTBEAT)
        except Empty:
            return None

    def resume(self) -> None:
        """Let the solve go on after an event."""
        self._permits.put(None)

    def halt(self) -> None:
        self._halted = True
        self.resume()
        # A stop that comes before the solve has begun is lost, so it is repeated.
        while self._thread.is_alive() and not self._abandoned:
            self._solver.stop_search()
            self._thread.join(0.01)
        _running.discard(self)

    def on_solution_callback(self) -> None:
        try:
            self.branches = self.NumBranches()
            if self._check:
                self._check(self)
            if self._visit and not self._halted and (event := self._visit(self)) is not None:
                self._messages.put(event)
                self._permits.get()
        except BaseException as error:
            self._fail(error)
        if self._halted:
            self.stop_search()

    OnSolutionCallback = on_solution_callback  # CP-SAT calls this name, so a call is saved.

    def _fail(self, error: BaseException) -> None:
        """Keep an exception, which must not pass through CP-SAT's C++.

        After a broken solution this thread sleeps for good, so that CP-SAT cannot abort.
        """
        self.error, self._halted = error, True
        if isinstance(error, BrokenSolution):
            self.stop_search()
            self._abandoned = True
            self._messages.put(self)
            Signal().wait()

    def _run(self) -> None:
        try:
            self.status = self._solver.solve(self._cp, self if self._visit or self._check else None)
        except BaseException as error:
            self.error = error
        finally:
            self._messages.put(self)


_running: set[_SolverThread] = set()


@atexit.register
def _halt_all() -> None:
    """A solve that outlives the interpreter aborts the process."""
    for thread in list(_running):
        thread.halt()
