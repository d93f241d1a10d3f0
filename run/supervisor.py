"""The pool of workers. Each serves one solver, and stays loaded between runs."""

import threading
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any, Self, cast

from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Request, Solver
from .worker import Job, Listener, Worker

SILENT = Listener()
WARM_UP_SECONDS = 0.5
MOST_GROWTH = 200 * 2**20  # Bytes. A worker that grew more would hide the next run's memory use.


class Workers:
    """Starts a worker whenever a solver has no idle one. Several threads may use it at once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._owners: dict[Worker, tuple[str, str]] = {}  # Its solver's name and fingerprint.
        self._busy: dict[Worker, threading.Thread] = {}  # With the thread that waits for it.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def run(
        self,
        problem: AnyProblem,
        solver: Solver,
        instance: Any,
        request: Request,
        listener: Listener = SILENT,
    ) -> Run:
        """A crash or a broken limit is reported in the run. Ctrl-C raises `Interrupted`."""
        [run] = self.runs(problem, solver, [instance], request, listener)
        return run

    def runs(
        self,
        problem: AnyProblem,
        solver: Solver,
        instances: Sequence[Any],
        request: Request,
        listener: Listener = SILENT,
    ) -> Generator[Run, None, None]:
        """A run for each instance. The worker goes on to the next while the caller reads one."""
        runs = self.start(Job(problem, solver, request, listener), instances)
        yield from cast(Generator[Run, None, None], runs)

    def start(self, job: Job, items: Sequence[Any]) -> Generator[Run | str, None, None]:
        """Send a batch now, and collect its results later. Close the generator to drop the rest.

        If a worker is lost, the item that it was working on is blamed, and a new one does the rest.
        """
        results = self._results(job, items)
        next(results, None)
        return results

    def _results(self, job: Job, items: Sequence[Any]) -> Generator[Run | str, None, None]:
        done = 0
        while done < len(items):
            with self._borrowed(job.solver) as worker:
                results = worker.start(job, items[done:])
                if not done:
                    yield ""  # This tells `start` that the batch is sent.
                for result in results:
                    done += 1
                    if isinstance(result, Run) and (
                        result.peak_bytes > MOST_GROWTH or result.status == "memory"
                    ):
                        worker.kill()
                    yield result

    def has_idle(self, solver: Solver) -> bool:
        with self._lock:
            return any(self._idle(solver))

    def enforce_memory_limits(self) -> None:
        """Call this now and then while several of this thread's batches are under way."""
        with self._lock:
            ours = [w for w, thread in self._busy.items() if thread is threading.current_thread()]
        for worker in ours:
            worker.enforce_memory_limit()

    def warm_up(
        self,
        problem: AnyProblem,
        solvers: Sequence[Solver],
        request: Request,
        listener: Listener = SILENT,
    ) -> None:
        """Have each new worker solve an example, so that no timed run includes first-use work."""
        with ExitStack() as stack:
            workers = [stack.enter_context(self._borrowed(solver)) for solver in solvers]
            unloaded = [
                (worker, solver)
                for worker, solver in zip(workers, solvers, strict=True)
                if not worker.has_loaded(problem, solver)
            ]
            if unloaded and problem.examples:
                example = [problem.read(problem.examples[0])]
                brief = replace(request, timeout=WARM_UP_SECONDS, given=(), part=None)
                quiet = Listener(message=listener.message)
                for runs in [w.start(Job(problem, s, brief, quiet), example) for w, s in unloaded]:
                    next(runs)

    def close(self, users_only: bool = False) -> None:
        """End the workers, or just the idle ones that hold a user's code, which may be edited."""
        with self._lock:
            for worker, (_, fingerprint) in list(self._owners.items()):
                if not users_only or (fingerprint and worker not in self._busy):
                    del self._owners[worker]
                    worker.kill()

    def retire(self, solver: Solver) -> None:
        """End this solver's idle workers, so that its next run begins in a new process."""
        with self._lock:
            for worker in self._idle(solver):
                del self._owners[worker]
                worker.kill()

    def end_runs_of(self, threads: Collection[threading.Thread]) -> None:
        """Kill the workers that these threads wait for. Other threads' runs go on."""
        with self._lock:
            for worker, thread in self._busy.items():
                if thread in threads:
                    worker.kill()

    def _idle(self, solver: Solver) -> list[Worker]:
        owner = (solver.name, solver.fingerprint)
        return [w for w, its in self._owners.items() if its == owner and w not in self._busy]

    @contextmanager
    def _borrowed(self, solver: Solver) -> Iterator[Worker]:
        with self._lock:
            idle = (worker for worker in self._idle(solver) if worker.alive)
            worker = next(idle, None) or Worker(solver)
            self._owners[worker] = (solver.name, solver.fingerprint)
            self._busy[worker] = threading.current_thread()
        try:
            yield worker
        finally:
            with self._lock:
                del self._busy[worker]
                if (
                    worker.uncollected or not worker.alive
                ):  # Its caller left in the middle of a run.
                    self._owners.pop(worker, None)
                    worker.kill()
