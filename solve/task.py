"""One solver on one instance or on very many, with a long count shared out among workers."""

import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.reason import Reason
from ..core.run import Run
from ..core.solver import Request, Solver
from ..core.source import Entry
from ..core.subject import Subject
from ..run.journal import Journal, cannot_write
from ..run.parallel import on_cluster, on_threads
from ..run.shared import session
from ..run.split_count import PARTS, SplitCount, can_split
from ..run.supervisor import Workers
from ..run.system import input_has_arrived
from ..run.worker import Listener
from .explanation import ModelExplainer, explain

BATCH = 500  # Instances sent to a worker at once.
SPLIT_AFTER = 0.2  # Seconds. A count that ends sooner is not worth a second process.


class Solved(NamedTuple):
    entry: Entry
    run: Run
    reason: Reason | None = None


@dataclass(frozen=True)
class SolveTask:
    """Everything about a `solve` except its instances."""

    subject: Subject
    solver: Solver
    request: Request
    cluster: str | None = None
    folder: Path | None = None  # Where a count records its finished parts.
    explainer: ModelExplainer | None = None  # If set, each run is explained.
    on_solution: Callable[[str], None] | None = None  # If set, the runs do not keep solutions.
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
        entries: Iterable[Entry | InputError],
        before_waiting: Callable[[], None] | None = None,
    ) -> Generator[Solved | InputError, None, None]:
        """A result for each entry, in order and in constant memory. Close it when you are done.

        Give `before_waiting` if the entries come from standard input. Then no answer is held back
        for an entry that has not arrived yet, and it is called before each wait for one.
        """

        def next_is_ready() -> bool:
            if before_waiting is None or input_has_arrived():
                return True
            before_waiting()
            return False

        waiting = iter(entries)
        batch: list[Entry | InputError] = []
        with session() as workers:
            while batch := batch or list(islice(waiting, 1)):
                while len(batch) < BATCH and next_is_ready() and (entry := next(waiting, None)):
                    batch.append(entry)
                runs = self._runs([e.instance for e in batch if isinstance(e, Entry)], workers)
                upcoming = []
                for entry in batch:
                    if isinstance(entry, InputError):
                        yield entry
                    else:
                        yield self._solved(entry, next(runs), workers)
                    if next_is_ready():  # Read the next batch while the worker is busy.
                        upcoming += islice(waiting, 1)
                next(runs, None)  # This gives the worker back.
                batch = upcoming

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
    def _listener(self) -> Listener:
        take = self.on_solution
        solution = (lambda text, _: take(text)) if take else None
        return Listener(solution=solution, progress=self.on_progress, message=self.on_message)

    def _solved(self, entry: Entry, run: Run, workers: Workers) -> Solved:
        run.notes += entry.notes
        if self.explainer is None:
            return Solved(entry, run)
        reason = explain(self.subject, self.explainer, entry.instance, run, workers)
        return Solved(entry, run, reason)

    def _runs(self, instances: list[Any], workers: Workers) -> Iterator[Run]:
        request = self.request
        if self.cluster or self.folder:
            yield from (self._count_in_parts(instance, workers) for instance in instances)
            return
        splits = request.threads > 1 and can_split(self.problem, request)
        if not splits or request.options.keys() & {"log", "export"}:
            yield from workers.runs(self.problem, self.solver, instances, request, self._listener)
            return
        # Try each count briefly in one piece, and split only those that take longer.
        brief = replace(request, timeout=min(SPLIT_AFTER, request.timeout or SPLIT_AFTER))
        while instances:
            tries = workers.runs(self.problem, self.solver, instances, brief, self._listener)
            for done, run in enumerate(tries, 1):
                if run.status == "timeout" and brief.timeout != request.timeout:
                    tries.close()
                    yield self._long_count(instances[done - 1], workers)
                    instances = instances[done:]
                    break
                yield run
            else:
                return

    def _long_count(self, instance: Any, workers: Workers) -> Run:
        run = self._count_in_parts(instance, workers)
        if run.fault == "unsupported":  # A user's program, for one, cannot count a part.
            return workers.run(self.problem, self.solver, instance, self.request, self._listener)
        return run

    def _count_in_parts(self, instance: Any, workers: Workers) -> Run:
        threads = self.request.threads
        with ExitStack() as stack:
            journal = self.folder and stack.enter_context(Journal(self.folder / PARTS))
            pool = (
                on_cluster(self.cluster, threads) if self.cluster else on_threads(workers, threads)
            )
            pool = stack.enter_context(pool)
            count = SplitCount(self.problem, self.solver, instance, self.request, pool.size)
            if journal:
                count.resume(journal, self.on_message or warnings.warn)
            return count.count(pool, self.on_parts)
