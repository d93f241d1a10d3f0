"""One solver on one instance or on very many, with a long count shared out among workers."""

import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run
from ..core.solver import Request, Solver
from ..core.source import Entry, Unread
from ..core.subject import Subject
from ..run.journal import Journal, cannot_write
from ..run.parallel import on_cluster, on_threads
from ..run.split_count import PARTS, SplitCount, can_split
from ..run.supervisor import Workers
from ..run.worker import Job, Listener
from ..run.worker_pool import session
from .batches import in_batches
from .explanation import ModelExplainer, explain
from .lines import Item, LineWriter, solve_to_lines

LONG_COUNT = 2.0  # Seconds.
SPLIT_AFTER = 0.05  # Seconds. A count that ends sooner is not worth splitting.


class Solved(NamedTuple):
    entry: Entry
    run: Run


@dataclass(frozen=True)
class SolveTask:
    """Everything about a `solve` except its instances."""

    subject: Subject
    solver: Solver
    request: Request
    cluster: str | None = None
    folder: Path | None = None  # Where a count records its finished parts.
    explainer: ModelExplainer | None = None  # If set, each run is explained.
    on_solution: Callable[[str, Any], None] | None = None  # If set, the runs do not keep them.
    on_names: Callable[[list[str]], None] | None = None
    write_line: LineWriter | None = None  # If set, the workers format the plain runs of a batch.
    on_progress: Callable[[Run], None] | None = None
    on_message: Callable[[str], None] | None = None  # Without it, warnings use `warnings.warn`.
    on_parts: Callable[[int, int], None] = lambda _done, _total: None

    def __post_init__(self) -> None:
        if (self.cluster or self.folder) and not can_split(self.problem, self.request):
            usage = f"{'--cluster' if self.cluster else '--out FOLDER'} is for a count in parts"
            if self.problem.split is None or self.problem.cost:
                raise InputError(f"{usage}; {self.problem.name} has no split")
            raise InputError(f"{usage}: --ask count, with no --limit")

    @property
    def problem(self) -> AnyProblem:
        return self.subject.problem

    def results(
        self,
        entries: Iterable[Entry | Unread | InputError],
        before_waiting: Callable[[], None] | None = None,
    ) -> Generator[Solved | str | InputError, None, None]:
        """A result for each entry, in order and in constant memory. Close it when you are done.

        A result is a string only if `write_line` made it. See `in_batches` for `before_waiting`.
        """
        with session() as workers:
            start = partial(self._batch, workers)
            threads = 1 if self._has_one_output else self.request.threads
            yield from in_batches(iter(entries), start, threads, before_waiting)

    def save_drawing(self, solved: Solved, path: Path) -> None:
        """Draw the first solution as SVG."""
        from ..render.svg import picture_svg

        assert self.problem.draw is not None
        picture = self.problem.draw(solved.entry.instance, solved.run.values[0])
        try:
            path.write_text(picture_svg(picture), encoding="utf-8")
        except OSError as error:
            raise cannot_write(path, error) from None

    @property
    def _has_one_output(self) -> bool:
        """Whether the solver writes a log or a file, which several workers would garble."""
        return bool(self.request.options.keys() & {"log", "export"})

    @property
    def _may_split(self) -> bool:
        request = self.request
        has_time = request.threads > 1 and (request.timeout or inf) > SPLIT_AFTER
        return has_time and can_split(self.problem, request) and not self._has_one_output

    def _listener(self, workers: Workers | None = None) -> Listener:
        def progress(run: Run) -> None:
            if workers:
                workers.enforce_memory_limits()
            if self.on_message and (advice := self._advice(run)):
                self.on_message(advice)
            if self.on_progress:
                self.on_progress(run)

        return Listener(self.on_solution, self.on_names, progress=progress, message=self.on_message)

    def _job(self, workers: Workers, side_by_side: bool) -> Job:
        request = replace(self.request, threads=1) if side_by_side else self.request
        if self._may_split:  # Each count is tried whole, and split only if that takes too long.
            request = replace(request, timeout=SPLIT_AFTER)
        write_line = None if self.explainer or self.on_solution else self.write_line
        listener = self._listener(workers if side_by_side else None)
        handler = partial(solve_to_lines, write_line)
        return Job(self.problem, self.solver, request, listener, handler)

    def _batch(
        self, workers: Workers, entries: list[Entry | Unread | InputError], side_by_side: bool
    ) -> Generator[Solved | str | InputError | None, None, None]:
        """Sends the entries to a worker, yields None, and then yields a result for each."""
        job = self._job(workers, side_by_side)
        at_once = (
            self.cluster or self.folder or (len(entries) == 1 and self._has_no_worker_yet(workers))
        )
        results = workers.start(job, [] if at_once else _items(entries))
        try:
            yield None
            for done, entry in enumerate(entries, 1):
                try:
                    result = None if isinstance(entry, InputError) else next(results, None)
                except Interrupted as interrupted:
                    if isinstance(entry := self._read(entry), Entry):
                        interrupted.run.instance = self.problem.write(entry.instance)
                    raise
                if isinstance(result, str):
                    yield result
                elif isinstance(entry := self._read(entry), InputError):
                    yield entry
                elif result is None:
                    yield self._solved(entry, self._long_count(entry, workers, True), workers)
                elif result.status == "timeout" and self._may_split:
                    results.close()  # The count needs every core, so the rest of the batch waits.
                    yield self._solved(entry, self._long_count(entry, workers, False), workers)
                    results = workers.start(job, _items(entries[done:]))
                else:
                    result.instance = self.problem.write(entry.instance)
                    if done == len(entries):
                        results.close()  # An explanation can then use the same worker.
                    yield self._solved(entry, result, workers)
        finally:
            results.close()

    def _has_no_worker_yet(self, workers: Workers) -> bool:
        """Whether a built-in count must wait for a worker. Several are then started together."""
        is_ours = not (self.solver.fingerprint or self.solver.is_program)
        return self._may_split and is_ours and not workers.has_idle(self.solver)

    def _read(self, entry: Entry | Unread | InputError) -> Entry | InputError:
        return entry.read(self.problem) if isinstance(entry, Unread) else entry

    def _solved(self, entry: Entry, run: Run, workers: Workers) -> Solved:
        run.notes += entry.notes
        run.notes += filter(None, [self._advice(run)])
        if self.explainer:
            seconds = self.request.timeout
            run.reason = explain(
                self.subject, self.explainer, entry.instance, run, workers, seconds
            )
        return Solved(entry, run)

    def _advice(self, run: Run) -> str | None:
        """A built-in problem has a faster search of its own."""
        is_long_count = run.ask == "count" and run.seconds - run.build_seconds > LONG_COUNT
        if is_long_count and self.solver.name == "cpsat" and self.solver.fingerprint:
            return "CP-SAT counts slowly; --solver classic is often many times faster"
        return None

    def _long_count(self, entry: Entry, workers: Workers, untried: bool) -> Run:
        threads, is_asked_for = self.request.threads, self.cluster or self.folder
        with ExitStack() as stack:
            journal = self.folder and stack.enter_context(Journal(self.folder / PARTS))
            pool = stack.enter_context(
                on_cluster(self.cluster, threads) if self.cluster else on_threads(workers, threads)
            )
            count = SplitCount(self.problem, self.solver, entry.instance, self.request, pool.size)
            if journal:
                count.resume(journal, self.on_message or warnings.warn)
            if untried and not is_asked_for:
                count.also_try_whole(SPLIT_AFTER, Listener(message=self.on_message))
            run = count.count(pool, self.on_parts)
        if run.fault == "unsupported" and not is_asked_for:  # A program cannot count a part.
            listener = self._listener()
            return workers.run(self.problem, self.solver, entry.instance, self.request, listener)
        return run


def _items(entries: list[Entry | Unread | InputError]) -> list[Item]:
    return [
        (entry.label, entry.text, None)
        if isinstance(entry, Unread)
        else (None if entry.notes else entry.label, None, entry.instance)
        for entry in entries
        if not isinstance(entry, InputError)
    ]
