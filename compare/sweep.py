"""Many comparisons in a row, stored as they go and resumed from what a folder already holds."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.solver import Solver
from ..run.environment import changes, this_environment
from ..run.journal import Journal, Warn
from ..run.parallel import Crew, Task
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from . import store
from .comparison import Comparison, Trial
from .runner import Plan, Runner

# Difficulty often alternates between odd and even sizes, so one failure is not enough to give up.
GIVE_UP_AFTER = 2


@dataclass(frozen=True)
class Case:
    plan: Plan
    instance: Any
    label: str


@dataclass
class Sweep:
    warn: Warn
    journal: Journal | None = None
    on_start: Callable[[Case], None] = lambda _: None
    on_end: Callable[[Comparison], None] = lambda _: None
    comparisons: list[Comparison] = field(default_factory=list)  # So far, whatever stops it.

    def __post_init__(self) -> None:
        self._stored = store.load(self.journal.path.parent, self.warn) if self.journal else {}
        self._warned: set[str] = set()
        self._failures: Counter[tuple[int, str]] = Counter()
        self._last_size: dict[int, int] = {}

    def run_here(
        self, cases: Iterable[Case], workers: Workers, listener: Listener = SILENT
    ) -> None:
        for case in cases:
            self.on_start(case)
            runner = self._runner(case, same_machine=True)
            try:
                runner.run(workers, self._record, listener)
            except BaseException:
                self.comparisons += [runner.comparison] if runner.comparison.trials else []
                raise
            self._finish(case, runner.comparison)

    def run_on(self, cases: Iterable[Case], crew: Crew) -> None:
        """All runs on an instance stay on one machine, so that their times can be compared."""
        order: dict[int, Case] = {}
        finished: dict[int, Comparison] = {}

        def tasks() -> Iterator[Task[tuple[int, list[Comparison]]]]:
            for number, case in enumerate(cases):
                order[number] = case
                self.on_start(case)
                runner = self._runner(case, same_machine=False)
                if runner.due():
                    skipped = self._given_up(case)
                    yield functools.partial(_run_on_cluster, number, case, skipped)
                else:
                    finished[number] = runner.comparison
                    self._finish(case, runner.comparison)

        try:
            for number, steps in filter(None, crew.results(tasks())):
                finished[number] = steps[-1]
                for step in steps:
                    self._record(step)
                self._finish(order[number], steps[-1])
        finally:
            self.comparisons[:] = [finished[number] for number in sorted(finished)]

    def _runner(self, case: Case, same_machine: bool) -> Runner:
        plan = case.plan
        text = plan.problem.write(case.instance)
        size = int(text) if plan.problem.numbered and text.isdecimal() else 0
        if size <= self._last_size.get(id(plan), 0):  # Not a rising range.
            for solver in plan.solvers:
                self._failures[id(plan), solver.name] = 0
        self._last_size[id(plan)] = size
        stored = self._stored.get((plan.problem.name, text, plan.request.ask))
        solvers = {solver.name: solver for solver in (plan.referee, *plan.solvers) if solver}
        earlier = [
            trial
            for trial in (stored.trials if stored else ())
            if (solver := solvers.get(trial.run.solver))
            and trial.timed == (solver is not plan.referee)
            and self._still_holds(trial, plan, solver, same_machine)
        ]
        runner = Runner(plan, case.instance, case.label, earlier, self._given_up(case))
        now = runner.comparison
        fewer = any(new.repeats < old.repeats for old, new in zip(earlier, now.trials, strict=True))
        if self.journal and stored and fewer and stored.gaps and not now.findings:
            for record in store.all_records(now):  # Or the report would wait for the other repeats.
                self.journal.append(record)
        return runner

    def _given_up(self, case: Case) -> list[str]:
        names = [solver.name for solver in case.plan.solvers]
        return [name for name in names if self._failures[id(case.plan), name] >= GIVE_UP_AFTER]

    def _still_holds(self, trial: Trial, plan: Plan, solver: Solver, same_machine: bool) -> bool:
        """Whether running it again would only repeat it."""
        then, now = trial.setting, plan.setting(solver)
        changed = changes(then.environment, this_environment(), same_machine)
        if then.fingerprint != now.fingerprint:
            changed.append(f"the source of {solver.name} has changed")
        elif not then.same_solver(now) or trial.run.seed != plan.request.seed + trial.run.repeat:
            changed.append(f"the threads, parameters or seed of {solver.name} have changed")
        if changed:
            self._warn_once(f"{'; '.join(changed)}: earlier runs are made again, not mixed in")
            return False
        cut_short = {"timeout": (then.timeout, now.timeout), "memory": (then.memory, now.memory)}
        for run in filter(None, (trial.run, trial.listing)):
            if run.status in cut_short:
                old, new = cut_short[run.status]
                if old != new and not (old and new and new < old):
                    return False
            elif not run.complete and run.status != "limit" and run.fault in (None, "input"):
                return False
        return True

    def _warn_once(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self.warn(text)

    def _record(self, comparison: Comparison) -> None:
        if self.journal:
            self.journal.append(store.latest_record(comparison))

    def _finish(self, case: Case, comparison: Comparison) -> None:
        self.comparisons.append(comparison)
        for solver in {run.solver for run in comparison.runs}:
            runs = [run for run in comparison.runs if run.solver == solver]
            key = (id(case.plan), solver)
            out_of_reach = all(run.status in ("timeout", "memory") for run in runs)
            self._failures[key] = self._failures[key] + 1 if out_of_reach else 0
        self.on_end(comparison)


def _run_on_cluster(
    number: int, case: Case, skipped: list[str], workers: Workers
) -> tuple[int, list[Comparison]]:
    """The comparison after each of its runs, without the parts that hold a user's code."""
    steps: list[Comparison] = []
    Runner(case.plan, case.instance, case.label, skipped=skipped).run(workers, steps.append)
    return number, [replace(s, standard=replace(s.standard, order=None)) for s in steps]
