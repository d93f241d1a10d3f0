"""A long count as independent parts, run side by side and recorded so that it can resume."""

import functools
import platform
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run, total_nodes
from ..core.solver import Part, Request, Solver
from .environment import solvers_digest
from .inputs import Files, with_instance
from .journal import Journal, Warn, records, run_in
from .parallel import Task, TaskPool
from .supervisor import Workers
from .worker import Listener

PARTS = "parts.jsonl"
LEAST_PARTS, PARTS_PER_THREAD = 64, 16  # Parts are uneven, so each thread needs many.
LEAST_RECORDED_PARTS = 128  # A count that is interrupted loses the parts that were under way.
EARLY_WORKERS = 4  # The most that are started before a count is known to be long.
# The `solvers_digest` of release 0.1.0. A test holds that our solvers cut counts as it did.
RELEASE_WITH_SAME_PARTS = "ba7df793c74c"
TRIES = 2  # A worker may be killed through no fault of its part.


def can_split(problem: AnyProblem, request: Request) -> bool:
    whole = request.limit is None and not request.given and problem.cost is None
    return request.ask == "count" and whole and problem.split is not None


class SplitCount:
    """One count. Its finished parts are kept by number, so none is ever added twice."""

    def __init__(
        self, problem: AnyProblem, solver: Solver, instance: Any, request: Request, threads: int
    ) -> None:
        self.problem, self.solver, self.instance, self.request = problem, solver, instance, request
        self.total = max(LEAST_PARTS, PARTS_PER_THREAD * threads)
        self.done: dict[int, Run] = {}
        self._journal: Journal | None = None
        self._whole: Task[tuple[None, Run]] | None = None  # Set until that try has ended.
        self._began = 0.0
        # The run to fill in, whichever way the count ends.
        self._blank = Run(problem.name, problem.write(instance), solver.name, "count")

    def resume(self, journal: Journal, warn: Warn) -> None:
        """Reuse the parts of this same count that the journal holds, and record the rest in it."""
        self._journal, self.total = journal, max(self.total, LEAST_RECORDED_PARTS)
        ours = self._blank.problem, self._blank.instance, self._blank.solver
        sources = [self._source()]
        if not self.solver.fingerprint:
            sources.append([RELEASE_WITH_SAME_PARTS, ""])
        stale, files = 0, Files()
        for line, record in records(journal.path, warn):
            if tuple(record.get(key) for key in ("problem", "instance", "solver")) != ours:
                continue
            try:
                part = run_in(record, part=int, parts=int)
            except TypeError as error:
                warn(str(InputError(f"not a run ({error}), and left out", line, str(journal.path))))
                continue
            changed = self.solver.fingerprint and files.why_stale(part, self.instance)
            if changed or record.get("source") not in sources:
                stale += 1
            elif not self.done or record["parts"] == self.total:
                self.total = record["parts"]
                self.done[record["part"]] = part
        if self.done:
            warn(f"resuming: {len(self.done)} of {self.total} parts are done")
        elif stale:
            warn(f"the solver has changed, so {stale} recorded parts are counted again")

    def also_try_whole(self, seconds: float, listener: Listener) -> None:
        """Have one worker try the whole count for so long, while the others begin on parts."""
        job = (self.problem, self.solver, self.instance, replace(self.request, timeout=seconds))
        self._whole = lambda workers: (None, workers.run(*job, listener))

    def count(self, pool: TaskPool, progress: Callable[[int, int], None]) -> Run:
        self._began = monotonic()
        try:
            return self._count(pool, progress)
        except KeyboardInterrupt:
            raise Interrupted(self._sum(replace(self._blank, status="interrupted"))) from None

    def _count(self, pool: TaskPool, progress: Callable[[int, int], None]) -> Run:
        waiting = deque(number for number in range(self.total) if number not in self.done)
        tries: Counter[int] = Counter()
        full_size = pool.size
        pool = replace(pool, size=min(full_size, EARLY_WORKERS) if self._whole else full_size)

        def tasks() -> Iterator[Task[tuple[int | None, Run]]]:
            if self._whole:
                yield self._whole
            while waiting:
                yield self._task(waiting.popleft())

        while waiting:
            for result in pool.results(tasks()):
                match result:
                    case (None, whole) if whole.status != "timeout":
                        return whole
                    case (None, whole):  # Starting its worker is not part of the count's time.
                        self._whole, pool.size = None, full_size
                        self._began = monotonic() - whole.seconds
                    case (int(number), part) if part.complete:
                        self._keep(number, part)
                    case (int(number), part):
                        tries[number] += 1
                        if part.status != "crash" or part.fault or tries[number] == TRIES:
                            return self._sum(part)
                        waiting.append(number)
                    case _:
                        pass
                if not self._whole:
                    progress(len(self.done), self.total)
                    if self._seconds_left() <= 0 and len(self.done) < self.total:
                        return self._sum(replace(self._blank, status="timeout"))
        return self._sum(replace(self._blank, status="finished", complete=True))

    def _seconds_left(self) -> float:
        spent = 0 if self._whole else monotonic() - self._began
        return (self.request.timeout or float("inf")) - spent

    def _task(self, number: int) -> Task[tuple[int, Run]]:
        timeout = self.request.timeout and max(self._seconds_left(), 0.001)
        request = replace(self.request, part=Part(number, self.total), threads=1, timeout=timeout)
        job = (self.problem, self.solver, self.instance, request)
        return functools.partial(_count_part, *job, solvers_digest())

    def _keep(self, number: int, part: Run) -> None:
        self.done[number] = part
        if self._journal:
            place = {"part": number, "parts": self.total, "source": self._source()}
            part.inputs = with_instance(part.inputs, self.instance)
            self._journal.append(part.to_stored_json() | place)

    def _source(self) -> list[Any]:
        """Names the code. Other code may cut a count differently, so its parts cannot be used."""
        return [solvers_digest(), self.solver.fingerprint]

    def _sum(self, ending: Run) -> Run:
        parts = self.done.values()
        return replace(
            ending,
            count=sum(part.count for part in parts),
            nodes=total_nodes(part.nodes for part in parts),
            seconds=monotonic() - self._began,
            build_seconds=sum(part.build_seconds for part in parts),
            peak_bytes=max((part.peak_bytes for part in parts), default=0),
            seed=self.request.seed,
            machine=", ".join(sorted({part.machine for part in parts})),
            notes=list({note: None for part in parts for note in part.notes}),
        )


def _count_part(
    problem: AnyProblem,
    solver: Solver,
    instance: Any,
    request: Request,
    senders_code: str,
    workers: Workers,
) -> tuple[int, Run]:
    assert request.part is not None
    if senders_code != solvers_digest():
        machine = platform.node()
        raise InputError(f"{machine} has another twofold, whose parts would not add up with ours")
    return request.part.number, workers.run(problem, solver, instance, request)
