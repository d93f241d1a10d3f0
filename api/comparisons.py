"""`compare`: several solvers on the same instances, cross-checked and timed."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..catalogue.built_in import PROBLEMS
from ..compare.comparison import Comparison
from ..compare.runner import Plan
from ..compare.store import RUNS
from ..compare.sweep import Case, Sweep
from ..core.commands import command_line
from ..core.errors import InputError
from ..core.judge import Verdict
from ..core.source import Entry
from ..models.cpsat.explanation_text import explain_model
from ..run.journal import Journal, Warn
from ..run.parallel import on_cluster
from ..run.shared import session
from ..run.supervisor import SILENT
from ..run.system import cores
from ..run.worker import Listener
from ..solve.explanation import why_lacking
from .arguments import Named, entries_of, request_for, solver_of, subject_of
from .keywords import checks_keywords

if TYPE_CHECKING:
    import pandas

DEFAULT_SOLVERS = ("cpsat", "backtrack")
DEFAULT_TIMEOUT = 60.0
MOST_REPEATS = 1000
MOST_INSTANCES = 500_000  # All are read before the first is run.


@dataclass(frozen=True)
class Job:
    """One problem's share of a `compare`, in the caller's words."""

    problem: Named
    instances: Sequence[Any] = ()  # None given means the problem's examples.
    ask: str | None = None
    solvers: Sequence[str] | str | None = None
    repeat: int | None = None
    timeout: float | None = DEFAULT_TIMEOUT
    seed: int = 0
    threads: int = 1
    memory: float | None = None
    reader_options: Mapping[str, Any] = field(default_factory=dict)

    def plan(self, command: str = "") -> Plan:
        subject = subject_of(self.problem)
        names = self.solvers.split(",") if isinstance(self.solvers, str) else self.solvers
        names = dict.fromkeys(name.strip() for name in names or DEFAULT_SOLVERS)
        if self.repeat is not None and not 1 <= self.repeat <= MOST_REPEATS:
            raise InputError(f"--repeat must be from 1 to {MOST_REPEATS}")
        request = request_for(
            subject.problem,
            self.ask,
            "count",
            seed=self.seed,
            threads=self.threads,
            timeout=self.timeout,
            memory=self.memory,
            may_optimise=subject.own_instance is not None,
        )
        request = replace(request, fresh=True)
        solvers = [solver_of(subject, name) for name in names]
        # The search first, as the one most likely to reach as far as the two in dispute.
        others = sorted(subject.solvers.values(), key=lambda solver: solver.name != "backtrack")
        taking_part = {name.partition(":")[0] for name in names}
        referee = next((solver for solver in others if solver.name not in taking_part), None)
        diagnose = partial(why_lacking, subject, explain_model)
        return Plan(subject.problem, solvers, request, self.repeat, referee, command, diagnose)

    def entries(self) -> Iterable[Entry | InputError]:
        subject = subject_of(self.problem)
        if not (self.instances or subject.problem.examples):
            raise InputError(f"{subject.problem.name} has no examples, so name an instance")
        return entries_of(subject, self.instances or subject.problem.examples, self.reader_options)


def jobs_for(problem: Named | None, instances: Sequence[Any], **settings: Any) -> list[Job]:
    """With no problem, the tour of them all."""
    return [Job(each, instances, **settings) for each in ([problem] if problem else PROBLEMS)]


@dataclass
class Results:
    comparisons: list[Comparison] = field(default_factory=list)  # One for each instance.
    errors: list[InputError] = field(default_factory=list)  # Instances that could not be read.
    folder: Path | None = None

    @property
    def verdict(self) -> Verdict:
        """Over all instances: "agree" only if every one was read, and agreed."""
        verdicts = {comparison.verdict for comparison in self.comparisons}
        if "disagree" in verdicts:
            return "disagree"
        return "agree" if verdicts == {"agree"} and not self.errors else "inconclusive"

    @cached_property
    def table(self) -> "pandas.DataFrame":
        from ..compare.report.tables import timings_table

        return timings_table(self.comparisons)

    def __repr__(self) -> str:
        return f"Results(verdict={self.verdict!r}, instances={len(self.comparisons)})"


@checks_keywords
def compare(
    problem: Named | None = None,
    instances: Any = None,
    *,
    ask: str | None = None,
    solvers: Sequence[str] | str | None = None,
    repeat: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    threads: int = 1,
    memory: float | None = None,
    out: str | os.PathLike[str] | None = None,
    suite: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    **reader_options: Any,
) -> Results:
    """Run the solvers on each instance. The words are those of `twofold compare`.

    With no instances it takes the problem's examples, and with no problem it tours them all.
    `suite`, a TOML file of jobs, stands in for all but `out` and `cluster`.
    Bad input raises `InputError`, except that one bad instance among good ones is a warning, an
    entry in `errors`, and the end of any hope of "agree". An exception in a run of your own solver
    is a warning too, and leaves that instance inconclusive.
    """
    several = isinstance(instances, Iterable) and not isinstance(instances, str | Mapping)
    listed = list(instances) if several else [] if instances is None else [instances]
    if several and not listed:
        raise InputError("there are no instances to compare on")
    if listed and problem is None:
        raise InputError("instances need a problem")
    words = {"ask": ask, "solvers": solvers, "repeat": repeat, "timeout": timeout, "seed": seed}
    words |= {"threads": threads, "memory": memory}
    jobs = jobs_for(problem, listed, reader_options=reader_options, **words)
    command = _command(problem, listed, words | reader_options)
    if suite is not None:
        from .suites import read_suite, refuse_beside_suite

        changed = {"timeout": timeout != DEFAULT_TIMEOUT, "threads": threads != 1}
        refuse_beside_suite({"problem": problem} | words | changed | reader_options)
        jobs, command = read_suite(suite), _command(None, [], {"suite": os.fspath(suite)})
    comparing = Comparing(jobs, command, None if out is None else Path(out), cluster)
    if not comparing.cases:
        raise comparing.results.errors[0]
    for error in comparing.results.errors:
        warnings.warn(str(error), stacklevel=3)
    comparing.run()
    runs = (run for each in comparing.results.comparisons for run in each.mistakes)
    for mistake in dict.fromkeys(str(run.error) for run in runs):
        warnings.warn(mistake, stacklevel=3)
    return comparing.results


class Comparing:
    """Reads all the input first; `results` then holds what is done, however `run` ends."""

    def __init__(
        self, jobs: Iterable[Job], command: str, folder: Path | None, cluster: str | None
    ) -> None:
        self.results, self.cluster = Results(folder=folder), cluster
        self.cases: list[Case] = []
        self.notes: dict[str, None] = {}  # What the readers took the input to mean.
        for job in jobs:
            plan = job.plan(command)
            for entry in job.entries():
                if len(self.cases) + len(self.results.errors) == MOST_INSTANCES:
                    raise InputError(f"compare takes at most {MOST_INSTANCES:,} instances at once")
                if isinstance(entry, InputError):
                    self.results.errors.append(entry)
                else:
                    self.cases.append(Case(plan, entry.instance, entry.label))
                    self.notes |= dict.fromkeys(entry.notes)

    def run(
        self,
        warn: Warn = warnings.warn,
        on_start: Callable[[Case], None] = lambda _: None,
        on_end: Callable[[Comparison], None] = lambda _: None,
        listener: Listener = SILENT,
    ) -> None:
        for note in self.notes:
            warn(note)
        folder = self.results.folder
        with ExitStack() as stack:
            journal = folder and stack.enter_context(Journal(folder / RUNS))
            sweep = Sweep(warn, journal, on_start, on_end, self.results.comparisons)
            if self.cluster:
                sweep.run_on(self.cases, stack.enter_context(on_cluster(self.cluster, cores())))
            else:
                sweep.run_here(self.cases, stack.enter_context(session()), listener)
            if folder:
                from .reports import report

                report(folder, warn=warn)


def _command(problem: Named | None, instances: Sequence[Any], words: Mapping[str, Any]) -> str:
    """The command line that does what a call from Python did."""
    named = subject_of(problem).problem.name if problem else None
    options = []
    for name, value in words.items():
        if value:
            text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            options += [f"--{name.replace('_', '-')}", *([] if value is True else [text])]
    return command_line("compare", named, list(map(str, instances)), options)
