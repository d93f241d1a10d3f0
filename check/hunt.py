"""Draws instances until the solvers disagree, and then shrinks the one that they disagree on.

If they never do, it shrinks the first instance on which each heuristic is not optimal.
"""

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

    # For each heuristic, the smallest on which it is not optimal.
    shortfalls: dict[str, _Compared] = field(default_factory=dict)
    _is_shrinking: bool = False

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
                last = (
                    [self.catch] if self.catch else [x.comparison for x in self.shortfalls.values()]
                )
                by_instance = {each.instance: each for each in last}
                others = [each for each in self.agreed if each.instance not in by_instance]
                results.comparisons += [*others, *by_instance.values()]
                if journal:
                    for record in chain.from_iterable(map(store.all_records, results.comparisons)):
                        journal.append(record)
            if self.unfinished:
                first, times = self.unfinished[0], counted(len(self.unfinished), "instance")
                if first.mistakes and not results.comparisons:
                    raise InputError(str(first.mistakes[0].error))
                example = f"on {first.label}, {first.loose_ends[0]}"
                warn(f"{times} went unfinished, so the hunt kept smaller ({example})")
            if folder and results.comparisons:
                write_report(folder, warn)
        return results

    def _search(self, workers: Workers, listener: Listener) -> None:
        job, problem = self.job, self.job.problem
        if len(job.solvers) < 2 or all(solver.is_heuristic for solver in job.solvers):
            raise InputError("--hunt takes two or more solvers to compare, and not only heuristics")
        if not problem.families:
            raise InputError("--hunt needs random_instance(random, size)", source=problem.name)
        workers.warm_up(problem, job.solvers, job.request, listener)
        instances = Instances(problem, CheckOptions(), lambda _: True)
        plan = Plan(instances, Budget(self.seconds), job.request.seed)
        examine = partial(self._compared, workers, listener, plan, _fault)
        failure = first_failure(plan, examine(plan.batches()))
        self._is_shrinking = True
        for name, first in () if failure else list(self.shortfalls.items()):
            find = partial(self._compared, workers, listener, plan, partial(_shortfall, name))
            plan.passed.clear()  # Those were only free of disagreement.
            self.shortfalls[name] = shrunk(plan, find, replace(first, kind=name))
        if failure:
            self.catch = failure.comparison
            smallest = shrunk(plan, examine, failure)
            self.catch = found = smallest.comparison
            # The runs are kept. This only adds the diagnosis and the referee.
            last = runner.Runner(job, smallest.trial.instance, found.label, found.trials)
            self.catch = last.run(workers, lambda _: None, listener)

    def _compared(
        self,
        workers: Workers,
        listener: Listener,
        plan: Plan,
        kind_of: Callable[[Comparison], str | None],
        batches: Iterable[Batch],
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
                if plan.budget.left <= 0 and plan.passed and not self._is_shrinking:
                    return
                self.on_try(label := label_of(trial.text))
                comparison = runner.Runner(
                    replace(job, counts_nodes=False), trial.instance, label
                ).run(workers, lambda _: None, listener)
                seconds = sum(run.seconds for run in comparison.evidence + comparison.audits)
                outcome = _Compared(
                    trial, kind_of(comparison), seconds=seconds, comparison=comparison
                )
                if not (outcome.kind or self._is_shrinking):
                    self._keep(outcome)
                yield outcome

    def _keep(self, outcome: _Compared) -> None:
        comparison = outcome.comparison
        outcome.stopped = "unfinished" if comparison.loose_ends else None
        (self.unfinished if outcome.stopped else self.agreed).append(comparison)
        for name in (each for each in comparison.heuristics if _shortfall(each, comparison)):
            known = self.shortfalls.get(name)
            if known is None or outcome.trial.size < known.trial.size:
                self.shortfalls[name] = outcome


def _shortfall(heuristic: str, comparison: Comparison) -> str | None:
    is_short = any(finding.wrong == heuristic for finding in comparison.shortfalls)
    return heuristic if is_short and not comparison.loose_ends else None


def _fault(comparison: Comparison) -> str | None:
    """What kind of thing went wrong and with whom, which shrinking keeps the same."""
    for finding in comparison.findings:
        return f"{finding.kind} by {finding.wrong}"
    crashed = (run for run in comparison.evidence if run.status == "crash")
    return next((f"crash of {run.solver}" for run in crashed if run.fault != "unsupported"), None)
