"""`solve`: one solver on one instance or on very many, with a long count spread over workers."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Self

from ..core.errors import InputError
from ..core.problem import AnyProblem, Partial
from ..core.run import Run
from ..core.solver import Request, Solver
from ..core.source import Entry
from ..core.subject import Subject
from ..run.journal import Journal, Warn
from ..run.parallel import on_cluster, on_threads
from ..run.shared import session
from ..run.split_count import PARTS, SplitCount, can_split
from ..run.supervisor import SILENT, Workers
from ..run.system import cores
from ..run.worker import Listener
from .arguments import (
    Named,
    cpsat_options,
    only_entry,
    partial_of,
    request_for,
    solver_of,
    subject_of,
)
from .keywords import checks_keywords

BATCH = 500
SPLIT_AFTER = 0.2  # Seconds. A count that is over by then is not worth a second process.


@checks_keywords
def solve(
    problem: Named,
    instance: Any,
    *,
    ask: str | None = None,
    solver: str = "cpsat",
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: float | None = None,
    given: Partial = (),
    params: Mapping[str, Any] | None = None,
    log: bool = False,
    export: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    on_solution: Callable[[str], None] | None = None,
    **reader_options: Any,
) -> Run:
    """Solve one instance. Read `complete` on the result before you rely on its count or cost.

    The words are those of `twofold solve`. Answers extend the partial solution `given`,
    which is the start of a solution's `values` or of its text.
    `on_solution` gets each solution as it is found, and the run then does not keep them.
    Bad input raises `InputError`.
    """
    task = Solving.of(
        problem,
        ask=ask,
        solver=solver,
        threads=threads,
        params={name: str(value) for name, value in (params or {}).items()},
        log=log,
        export=export,
        cluster=cluster,
        out=out,
        limit=limit,
        timeout=timeout,
        seed=seed,
        memory=memory,
    )
    entry = only_entry(task.subject, instance, reader_options)
    given = partial_of(task.problem, entry.instance, given)
    task = replace(task, request=replace(task.request, given=given))
    listener = Listener(solution=(lambda text, _: on_solution(text)) if on_solution else None)
    with session() as workers:
        [(_, run)] = task.runs([entry], workers, listener)
    if run.fault in ("input", "unsupported"):
        raise InputError(str(run.error))
    return run


@dataclass(frozen=True)
class Solving:
    subject: Subject
    solver: Solver
    request: Request
    cluster: str | None = None
    folder: Path | None = None  # Where a count records its finished parts.
    warn: Warn = warnings.warn
    on_parts: Callable[[int, int], None] = lambda _done, _total: None

    @classmethod
    def of(
        cls,
        problem: Named,
        *,
        ask: str | None,
        solver: str,
        threads: int | None,
        params: Mapping[str, str],
        log: bool,
        export: str | os.PathLike[str] | None,
        cluster: str | None,
        out: str | os.PathLike[str] | None,
        **limits: Any,
    ) -> Self:
        subject = subject_of(problem)
        chosen = solver_of(subject, solver)
        params = {**chosen.options.get("params", {}), **params}
        path = export and os.fspath(export)
        request = request_for(
            subject.problem,
            ask,
            "one",
            threads=cores() if threads is None else threads,
            options=cpsat_options(subject, chosen, params=params, log=log, export=path),
            may_optimise=subject.own_instance is not None,
            **limits,
        )
        return cls(subject, chosen, request, cluster, None if out is None else Path(out))

    @property
    def problem(self) -> AnyProblem:
        return self.subject.problem

    def __post_init__(self) -> None:
        if (self.cluster or self.folder) and not can_split(self.problem, self.request):
            what = "--cluster" if self.cluster else "--out FOLDER"
            if self.problem.split is None or self.problem.cost:
                raise InputError(
                    f"{what} is for a count in parts; {self.problem.name} has no split"
                )
            raise InputError(f"{what} is for a count in parts: --ask count, with no --limit")

    def each(
        self,
        entries: Iterable[Entry | InputError],
        workers: Workers,
        listener: Listener = SILENT,
        at_hand: Callable[[], bool] = lambda: True,
    ) -> Iterator[tuple[Entry, Run] | InputError]:
        """In order, and in constant memory however many there are.

        `at_hand` says that the next entry can be read without waiting. No answer is held back for
        an entry that has yet to arrive.
        """
        waiting = iter(entries)
        batch: list[Entry | InputError] = []
        while batch := batch or list(islice(waiting, 1)):
            while len(batch) < BATCH and at_hand() and (entry := next(waiting, None)):
                batch.append(entry)
            runs = self.runs([e for e in batch if isinstance(e, Entry)], workers, listener)
            upcoming = []
            for entry in batch:
                yield entry if isinstance(entry, InputError) else next(runs)
                upcoming += islice(waiting, int(at_hand()))  # Read on while the worker is busy.
            next(runs, None)
            batch = upcoming

    def runs(
        self, batch: list[Entry], workers: Workers, listener: Listener
    ) -> Iterator[tuple[Entry, Run]]:
        for entry, run in zip(batch, self._runs(batch, workers, listener), strict=True):
            run.notes += entry.notes
            yield entry, run

    def _runs(self, batch: list[Entry], workers: Workers, listener: Listener) -> Iterator[Run]:
        request, instances = self.request, [entry.instance for entry in batch]
        if self.cluster or self.folder:
            yield from (self._in_parts(instance, workers) for instance in instances)
            return
        splits = request.threads > 1 and can_split(self.problem, request)
        if not splits or request.options.keys() & {"log", "export"}:
            yield from workers.runs(self.problem, self.solver, instances, request, listener)
            return
        brief = replace(request, timeout=min(SPLIT_AFTER, request.timeout or SPLIT_AFTER))
        while instances:
            tries = workers.runs(self.problem, self.solver, instances, brief, listener)
            for done, run in enumerate(tries, 1):
                if run.status == "timeout" and brief.timeout != request.timeout:
                    tries.close()
                    yield self._in_parts_if_it_can(instances[done - 1], workers, listener)
                    instances = instances[done:]
                    break
                yield run
            else:
                return

    def _in_parts_if_it_can(self, instance: Any, workers: Workers, listener: Listener) -> Run:
        run = self._in_parts(instance, workers)
        if run.fault == "unsupported":  # Such as a user's program, which only counts the whole.
            return workers.run(self.problem, self.solver, instance, self.request, listener)
        return run

    def _in_parts(self, instance: Any, workers: Workers) -> Run:
        lanes = self.request.threads
        with ExitStack() as stack:
            journal = self.folder and stack.enter_context(Journal(self.folder / PARTS))
            crew = on_cluster(self.cluster, lanes) if self.cluster else on_threads(workers, lanes)
            crew = stack.enter_context(crew)
            count = SplitCount(self.problem, self.solver, instance, self.request, crew.lanes)
            if journal:
                count.resume(journal, self.warn)
            return count.count(crew, self.on_parts)
