"""A long count as independent parts, run side by side and recorded so that it can resume."""

import functools
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic
from typing import Any

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run
from ..core.solver import Part, Request, Solver
from .environment import this_environment
from .journal import Journal, Warn, records
from .parallel import Task, TaskPool
from .supervisor import Workers

PARTS = "parts.jsonl"
LEAST_PARTS, PARTS_PER_THREAD = 128, 16  # Parts are uneven, so each thread needs many.
TRIES = 2  # A worker may be killed through no fault of its part.


def can_split(problem: AnyProblem, request: Request) -> bool:
    whole = request.limit is None and not request.given and problem.cost is None
    return request.ask == "count" and whole and problem.split is not None


class SplitCount:
    """Parts are kept by number, so none is ever counted twice."""

    def __init__(
        self, problem: AnyProblem, solver: Solver, instance: Any, request: Request, threads: int
    ) -> None:
        self.problem, self.solver, self.instance, self.request = problem, solver, instance, request
        self.total = max(LEAST_PARTS, PARTS_PER_THREAD * threads)
        self.done: dict[int, Run] = {}
        self._journal: Journal | None = None
        self._blank = Run(problem.name, problem.write(instance), solver.name, "count")

    def resume(self, journal: Journal, warn: Warn) -> None:
        """Take over the parts that this very count has finished before, and record the rest."""
        self._journal = journal
        ours = self._blank.problem, self._blank.instance, self._blank.solver
        stale = 0
        for _, record in records(journal.path, warn):
            if tuple(record.get(key) for key in ("problem", "instance", "solver")) != ours:
                continue
            if record.get("source") != self._source():
                stale += 1
            elif not self.done or record["parts"] == self.total:
                self.total = record["parts"]
                self.done[record["part"]] = Run.from_json(record)
        if self.done:
            warn(f"resuming: {len(self.done)} of {self.total} parts are done")
        elif stale:
            warn(f"the solver has changed, so {stale} recorded parts are counted again")

    def count(self, pool: TaskPool, progress: Callable[[int, int], None]) -> Run:
        began = monotonic()
        deadline = began + (self.request.timeout or float("inf"))
        waiting = deque(number for number in range(self.total) if number not in self.done)
        tries: Counter[int] = Counter()

        def tasks() -> Iterator[Task[tuple[int, Run]]]:
            while waiting:
                yield self._task(waiting.popleft(), deadline)

        try:
            while waiting:
                for result in pool.results(tasks()):
                    if result is not None:
                        number, part = result
                        tries[number] += 1
                        if part.complete:
                            self._keep(number, part)
                        elif part.status == "crash" and not part.fault and tries[number] < TRIES:
                            waiting.append(number)
                        else:
                            return self._sum(part, began)
                    progress(len(self.done), self.total)
                    if monotonic() > deadline and len(self.done) < self.total:
                        return self._sum(replace(self._blank, status="timeout"), began)
        except KeyboardInterrupt:
            raise Interrupted(
                self._sum(replace(self._blank, status="interrupted"), began)
            ) from None
        return self._sum(replace(self._blank, status="finished", complete=True), began)

    def _task(self, number: int, deadline: float) -> Task[tuple[int, Run]]:
        timeout = self.request.timeout and max(deadline - monotonic(), 0.001)
        request = replace(self.request, part=Part(number, self.total), threads=1, timeout=timeout)
        job = (self.problem, self.solver, self.instance, request)
        return functools.partial(_count_part, *job, _our_code())

    def _keep(self, number: int, part: Run) -> None:
        self.done[number] = part
        if self._journal:
            place = {"part": number, "parts": self.total, "source": self._source()}
            self._journal.append(part.to_json() | place)

    def _source(self) -> list[Any]:
        """Other code may cut the count differently, and its parts would not add up with ours."""
        return [_our_code(), self.solver.fingerprint]

    def _sum(self, ending: Run, began: float) -> Run:
        parts = self.done.values()
        return replace(
            ending,
            count=sum(part.count for part in parts),
            nodes=sum(part.nodes for part in parts),
            seconds=monotonic() - began,
            build_seconds=sum(part.build_seconds for part in parts),
            peak_bytes=max((part.peak_bytes for part in parts), default=0),
            seed=self.request.seed,
            machine=", ".join(sorted({part.machine for part in parts})),
            notes=list({note: None for part in parts for note in part.notes}),
        )


def _our_code() -> str:
    return this_environment()["versions"]["solvers"]


def _count_part(
    problem: AnyProblem,
    solver: Solver,
    instance: Any,
    request: Request,
    senders_code: str,
    workers: Workers,
) -> tuple[int, Run]:
    assert request.part is not None
    if senders_code != _our_code():
        machine = this_environment()["machine"]
        raise InputError(f"{machine} has another twofold, whose parts would not add up with ours")
    return request.part.number, workers.run(problem, solver, instance, request)
