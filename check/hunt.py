"""Draws instances until the solvers disagree, and then shrinks the one that they disagree on."""

import math
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from ..compare import runner, store
from ..compare.comparison import Comparison
from ..compare.report.folder import write_report
from ..compare.results import Results
from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.source import label_of
from ..core.text import counted
from ..run.journal import Journal, Warn
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from ..run.worker_pool import session
from .loop import first_failure, shrunk
from .plan import Batch, Budget, Instances, Outcome, Plan


@dataclass
class _Compared(Outcome):
    comparison: Comparison = field(kw_only=True)


@dataclass
class Hunt:
    job: runner.Plan
    seconds: float
    on_try: Callable[[str], None] = lambda _: None
    agreed: list[Comparison] = field(default_factory=list)
    unfinished: list[Comparison] = field(default_factory=list)
    catch: Comparison | None = None  # The smallest on which they disagree, or one crashes.

    def run(self, results: Results, warn: Warn, listener: Listener = SILENT) -> Results:
        """`results` and its folder hold what is done, however this ends."""
        if not 0 < self.seconds < math.inf:
            raise InputError("--budget must be a number above 0")
        folder = results.folder
        with ExitStack() as stack:
            journal = folder and stack.enter_context(Journal(folder / store.RUNS))
            try:
                self._search(stack.enter_context(session()), listener)
            finally:
                results.comparisons += [*self.agreed, *filter(None, [self.catch])]
                if journal:
                    for record in chain.from_iterable(map(store.all_records, results.comparisons)):
                        journal.append(record)
            if self.unfinished:
                first, times = self.unfinished[0], counted(len(self.unfinished), "instance")
                if first.mistakes and not results.comparisons:
                    raise InputError(str(first.mistakes[0].error))
                example = f"on {first.label}, {first.gaps[0]}"
                warn(f"{times} went unfinished, so the hunt kept smaller ({example})")
            if folder and results.comparisons:
                write_report(folder, warn)
        return results

    def _search(self, workers: Workers, listener: Listener) -> None:
        job, problem = self.job, self.job.problem
        if len(job.solvers) < 2:
            raise InputError("--hunt takes two or more solvers, to disagree with each other")
        if not problem.families:
            raise InputError("--hunt needs random_instance(random, size)", source=problem.name)
        workers.warm_up(problem, job.solvers, job.request, listener)
        instances = Instances(problem, CheckOptions(), lambda _: True)
        plan = Plan(instances, Budget(self.seconds), job.request.seed)
        examine = partial(self._compared, workers, listener, plan)
        if failure := first_failure(plan, examine(plan.batches())):
            self.catch = failure.comparison
            smallest = shrunk(plan, examine, failure)
            self.catch = found = smallest.comparison
            # The runs are kept. This only adds the diagnosis and the referee.
            last = runner.Runner(job, smallest.trial.instance, found.label, found.trials)
            self.catch = last.run(workers, lambda _: None, listener)

    def _compared(
        self, workers: Workers, listener: Listener, plan: Plan, batches: Iterable[Batch]
    ) -> Generator[_Compared, None, None]:
        for batch in batches:
            limit = min(
                self.job.request.timeout or batch.limit,
                max(1.0, self.seconds / 5),
                max(1.0, batch.limit),
            )
            request = replace(self.job.request, timeout=limit, fresh=False)
            job = replace(self.job, request=request, repeats=1, diagnose=None, referee=None)
            for trial in batch.trials:
                if plan.budget.left <= 0 and plan.passed and self.catch is None:
                    return
                self.on_try(label := label_of(trial.text))
                comparison = runner.Runner(
                    replace(job, counts_nodes=False), trial.instance, label
                ).run(workers, lambda _: None, listener)
                seconds = sum(run.seconds for run in comparison.evidence + comparison.audits)
                outcome = _Compared(
                    trial, _fault(comparison), seconds=seconds, comparison=comparison
                )
                if not outcome.kind and self.catch is None:
                    outcome.stopped = None if comparison.verdict == "agree" else "unfinished"
                    (self.unfinished if outcome.stopped else self.agreed).append(comparison)
                yield outcome


def _fault(comparison: Comparison) -> str | None:
    """What kind of thing went wrong and with whom, which shrinking keeps the same."""
    for finding in comparison.findings:
        return f"{finding.kind} by {finding.wrong}"
    crashed = (run for run in comparison.evidence if run.status == "crash")
    return next((f"crash of {run.solver}" for run in crashed if run.fault != "unsupported"), None)
