"""Runs many comparisons in a row. With a folder, it stores each run and reuses stored ones."""

import functools
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.run import Run
from ..core.solver import Solver
from ..core.source import Entry
from ..run.environment import changes, this_environment
from ..run.inputs import Files
from ..run.journal import Journal, Warn
from ..run.parallel import Task, TaskPool, on_cluster
from ..run.supervisor import Workers
from ..run.system import cores
from ..run.worker import Listener
from ..run.worker_pool import session
from . import store
from .comparison import Comparison, Trial
from .report.folder import write_report
from .results import Results
from .runner import Plan, Runner

# Difficulty often alternates between odd and even sizes, so one failure is not enough to give up.
GIVE_UP_AFTER = 2
MOST_INSTANCES = 500_000  # All are read before the first is run.


@dataclass(frozen=True)
class Case:
    plan: Plan
    instance: Any
    label: str

    @property
    def name(self) -> str:
        return f"{self.plan.problem.name} {self.label}"


class Sweep:
    """Add all the instances, then call `run`. However it ends, `results` holds what was done."""

    def __init__(self, folder: Path | None = None, cluster: str | None = None) -> None:
        self.results, self.cluster = Results(folder=folder), cluster
        self.cases: list[Case] = []
        self._notes: dict[str, None] = {}  # How the readers understood the input.
        self._files = Files()
        self._warned: set[str] = set()
        self._failures: Counter[tuple[int, str]] = Counter()  # In a row, by plan and solver.
        self._last_size: dict[int, int] = {}  # By plan.

    def add(self, plan: Plan, entries: Iterable[Entry | InputError]) -> None:
        for entry in entries:
            if len(self.cases) + len(self.results.errors) == MOST_INSTANCES:
                raise InputError(f"compare takes at most {MOST_INSTANCES:,} instances at once")
            if isinstance(entry, InputError):
                self.results.errors.append(entry)
            else:
                self.cases.append(Case(plan, entry.instance, entry.label))
                self._notes |= dict.fromkeys(entry.notes)

    def run(
        self,
        warn: Warn = warnings.warn,
        on_start: Callable[[str], None] = lambda _: None,
        on_end: Callable[[Comparison], None] = lambda _: None,
        on_progress: Callable[[Run], None] | None = None,
        on_message: Callable[[str], None] | None = None,
    ) -> None:
        """`on_start` gets the name of each instance, and `on_end` its comparison."""
        self.warn, self.on_start, self.on_end = warn, on_start, on_end
        for note in self._notes:
            warn(note)
        folder = self.results.folder
        with ExitStack() as stack:
            self.journal = folder and stack.enter_context(Journal(folder / store.RUNS))
            self._stored = store.load(folder, warn) if folder else {}
            if self.cluster:
                self._run_on_cluster(stack.enter_context(on_cluster(self.cluster, cores())))
            else:
                listener = Listener(progress=on_progress, message=on_message)
                self._run_here(stack.enter_context(session()), listener)
            if folder:
                write_report(folder, warn)

    def _run_here(self, workers: Workers, listener: Listener) -> None:
        for case in self.cases:
            self.on_start(case.name)
            runner = self._runner(case, same_machine=True)
            try:
                runner.run(workers, self._record, listener)
            except BaseException:
                if runner.comparison.trials:
                    self.results.comparisons.append(runner.comparison)
                raise
            self._finish(case, runner.comparison)

    def _run_on_cluster(self, pool: TaskPool) -> None:
        """All runs on an instance stay on one machine, so that their times can be compared."""
        order: dict[int, Case] = {}
        finished: dict[int, Comparison] = {}

        def tasks() -> Iterator[Task[tuple[int, list[Comparison]]]]:
            for number, case in enumerate(self.cases):
                order[number] = case
                self.on_start(case.name)
                runner = self._runner(case, same_machine=False)
                if runner.due() or case.plan.audits:
                    skipped = self._given_up(case)
                    yield functools.partial(_remote_task, number, case, skipped)
                else:
                    finished[number] = runner.comparison
                    self._finish(case, runner.comparison)

        try:
            for number, steps in filter(None, pool.results(tasks())):
                finished[number] = steps[-1]
                for step in steps:
                    self._record(step)
                self._finish(order[number], steps[-1])
        finally:
            self.results.comparisons[:] = [finished[number] for number in sorted(finished)]

    def _runner(self, case: Case, same_machine: bool) -> Runner:
        plan = case.plan
        text = plan.problem.write(case.instance)
        size = int(text) if plan.problem.numbered and text.isdecimal() else 0
        if size <= self._last_size.get(id(plan), 0):  # Solvers are given up on only as sizes rise.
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
            and self._still_holds(trial, case, solver, same_machine)
        ]
        # A user's solver that does its first repeat again does them all, as store.py expects.
        begun = {trial.run.solver for trial in earlier if trial.run.repeat == 0}
        earlier = [t for t in earlier if t.run.solver in begun or not t.setting.fingerprint]
        runner = Runner(plan, case.instance, case.label, earlier, self._given_up(case))
        now = runner.comparison
        fewer = any(new.repeats < old.repeats for old, new in zip(earlier, now.trials, strict=True))
        if self.journal and stored and fewer and stored.gaps and not now.findings:
            for record in store.all_records(now):  # Or the report would miss the other repeats.
                self.journal.append(record)
        return runner

    def _given_up(self, case: Case) -> list[str]:
        names = [solver.name for solver in case.plan.solvers]
        return [name for name in names if self._failures[id(case.plan), name] >= GIVE_UP_AFTER]

    def _still_holds(self, trial: Trial, case: Case, solver: Solver, same_machine: bool) -> bool:
        """Whether a stored run can be reused."""
        plan, runs = case.plan, [run for run in (trial.run, trial.listing) if run]
        then, now = trial.setting, plan.setting(solver)
        changed = changes(then.environment, this_environment(), same_machine)
        if then.fingerprint != now.fingerprint:
            changed.append(f"the source of {solver.name} has changed")
        elif not then.same_solver(now) or trial.run.seed != plan.request.seed + trial.run.repeat:
            changed.append(f"the threads, parameters or seed of {solver.name} have changed")
        elif solver.fingerprint:
            changed += {self._files.why_stale(run, case.instance) or "" for run in runs} - {""}
        if changed:
            self._warn_once(f"{'; '.join(changed)}: earlier runs are made again, not mixed in")
            return False
        cut_short = {"timeout": (then.timeout, now.timeout), "memory": (then.memory, now.memory)}
        for run in runs:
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
        self.results.comparisons.append(comparison)
        for solver in {run.solver for run in comparison.runs}:
            runs = [run for run in comparison.runs if run.solver == solver]
            key = (id(case.plan), solver)
            # A solver that still reaches a cost is worth ranking, however large the instance.
            hit_a_limit = all(
                run.status in ("timeout", "memory") and run.cost is None and not run.heuristic
                for run in runs
            )
            self._failures[key] = self._failures[key] + 1 if hit_a_limit else 0
        self.on_end(comparison)


def _remote_task(
    number: int, case: Case, skipped: list[str], workers: Workers
) -> tuple[int, list[Comparison]]:
    """Return the comparison after each of its runs, without the user's code that it holds."""
    steps: list[Comparison] = []
    Runner(case.plan, case.instance, case.label, skipped=skipped).run(workers, steps.append)
    return number, [replace(s, standard=replace(s.standard, order=None)) for s in steps]
