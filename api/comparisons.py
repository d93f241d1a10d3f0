"""`compare`."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ..catalogue.built_in import problem_names
from ..catalogue.explainer import explain_model
from ..catalogue.heuristics import as_heuristic
from ..catalogue.rules_audit import rules_audit
from ..compare.job import DEFAULT_TIMEOUT, Job, Solvers
from ..compare.results import Results
from ..compare.runner import Plan, choose_referee
from ..compare.suite import read_suite, refuse_beside_suite
from ..compare.sweep import Sweep
from ..core.commands import command_line
from ..core.errors import InputError
from ..core.solver import Request, Solver
from ..core.source import Entry
from ..core.subject import Subject
from ..run.worker_pool import session
from ..solve.explanation import why_lacking
from .arguments import (
    Named,
    entries_of,
    request_for,
    solver_of,
    solvers_by_name,
    subject_of,
    with_files_among,
)
from .keywords import checks_keywords
from .program_options import for_the_reader, program_options

MOST_REPEATS = 1000
MOST_INSPECTED = 3  # Instances of a script that are run to choose the defaults, if they fail.


@checks_keywords
def compare(
    problem: Named | None = None,
    instances: Any = None,
    *,
    ask: str | None = None,
    solvers: Solvers | None = None,
    repeat: int | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    seed: int = 0,
    threads: int = 1,
    memory: float | None = None,
    out: str | os.PathLike[str] | None = None,
    suite: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    heuristics: Solvers | None = None,
    **reader_options: Any,
) -> Results:
    """Run the solvers on each instance. The keywords are the options of `twofold compare`.

    Among the `solvers` may be functions, such as `check` takes.
    With no instances it takes the problem's examples, and with no problem it tours them all.
    `call`, `set`, `stdin`, `read`, `convention` and `family` say how to call and read the programs
    among the solvers, as for `check`.
    `suite`, a TOML file of jobs, replaces all arguments but `out` and `cluster`.
    Bad input raises `InputError`, except that a bad instance among good ones gives a warning and
    an entry in `errors`, and the verdict cannot then be "agree". An exception in your own solver
    gives a warning too, and leaves that instance inconclusive.
    """
    several = isinstance(instances, Iterable) and not isinstance(instances, str | Mapping)
    listed = list(instances) if several else [] if instances is None else [instances]
    if several and not listed:
        raise InputError("there are no instances to compare on")
    if listed and problem is None:
        raise InputError("instances need a problem")
    settings = {"ask": ask, "solvers": solvers, "repeat": repeat, "timeout": timeout, "seed": seed}
    settings |= {"threads": threads, "memory": memory, "heuristics": heuristics}
    if suite is None:
        jobs = jobs_for(problem, listed, reader_options=reader_options, **settings)
        command = _command(problem, listed, settings | reader_options)
    else:
        changed = {"timeout": timeout != DEFAULT_TIMEOUT, "threads": threads != 1}
        jobs = suite_jobs(suite, {"problem": problem} | settings | changed | reader_options)
        command = _command(None, [], {"suite": os.fspath(suite)})
    sweep = sweep_of(jobs, command, None if out is None else Path(out), cluster)
    if not sweep.cases:
        raise sweep.results.errors[0]
    for error in sweep.results.errors:
        warnings.warn(str(error), stacklevel=3)
    sweep.run()
    runs = (run for each in sweep.results.comparisons for run in each.mistakes)
    for mistake in dict.fromkeys(str(run.error) for run in runs):
        warnings.warn(mistake, stacklevel=3)
    return sweep.results


def jobs_for(problem: Named | None, instances: Sequence[Any], **settings: Any) -> list[Job]:
    """With no problem, there is a job for each built-in one."""
    return [
        Job(each, instances, **settings) for each in ([problem] if problem else problem_names())
    ]


def suite_jobs(suite: str | os.PathLike[str], other_options: Mapping[str, object]) -> list[Job]:
    refuse_beside_suite(other_options)
    return read_suite(suite)


def sweep_of(
    jobs: Iterable[Job], command: str = "", folder: Path | None = None, cluster: str | None = None
) -> Sweep:
    """Check the jobs and read their instances. `command` is stored with the runs."""
    sweep = Sweep(folder, cluster)
    for job in jobs:
        try:
            plan = plan_of(job, command)
        except InputError as error:
            raise job.locate(error, job.source and job.rejected_key(plan_of)) from None
        sweep.add(plan, _entries(job))
    return sweep


def plan_of(job: Job, command: str = "") -> Plan:
    subject = subject_of(job.problem)
    ask, solvers = _defaults(subject, job)
    heuristics = solvers_by_name(job.heuristics) if job.heuristics else {}
    names = solvers_by_name(solvers) | heuristics
    subject = with_files_among(subject, names.values())
    if job.repeat is not None and not 1 <= job.repeat <= MOST_REPEATS:
        raise InputError(f"--repeat must be from 1 to {MOST_REPEATS}")
    request = request_for(
        subject.problem,
        ask,
        "count",
        seed=job.seed,
        threads=job.threads,
        timeout=job.timeout,
        memory=job.memory,
        options={"compared": True} if subject.problem.command_lines else None,
        may_optimise=subject.may_optimise,
    )
    given = program_options(subject, job.reader_options)
    chosen = [solver_of(subject, each, request.ask, name, given) for name, each in names.items()]
    if given.words() and not any(solver.is_program for solver in chosen):
        raise InputError(f"{given.words()[0]} is for a program among --solvers, and there is none")
    chosen = [as_heuristic(each) if each.name in heuristics else each for each in chosen]
    return Plan(
        subject.problem,
        chosen,
        replace(request, fresh=True),
        job.repeat,
        None if subject.problem.command_lines else choose_referee(subject.solvers.values(), names),
        command,
        partial(why_lacking, subject, explain_model),
        _audits(subject, [solver for solver in chosen if not solver.is_heuristic]),
        script_options=_options(job.reader_options) if subject.problem.command_lines else None,
    )


def _defaults(subject: Subject, job: Job) -> tuple[str | None, Solvers]:
    """The job's ask and solvers. For a script, what suits is known only once it has been run."""
    ask, solvers = None, ("cpsat", "backtrack")
    if subject.models.keys() >= subject.exact_solvers.keys() or subject.problem.command_lines:
        solvers = (next(iter(subject.models)), "classic")
    if subject.problem.name not in problem_names():  # A user's heuristics are there to be ranked.
        solvers = (*solvers, *subject.heuristics)
    if subject.problem.command_lines and not (job.ask and job.solvers):
        from ..catalogue.scripts.subject import inspector

        entries = (entry for entry in _entries(job) if isinstance(entry, Entry))
        with session() as workers:
            solver, request = inspector(subject), Request("one", timeout=job.timeout)
            for entry in islice(entries, MOST_INSPECTED):
                if found := workers.run(subject.problem, solver, entry.instance, request).values:
                    [(ask, solvers)] = found
                    break
    return job.ask or ask, job.solvers or solvers


def _audits(subject: Subject, solvers: Sequence[Solver]) -> list[Solver]:
    """Two scripts are tested against each other, and a lone model of a user's against the rules."""
    if not solvers:
        return []
    readers = {solver.model: solver for solver in reversed(solvers)}
    first, *others = (readers[model] for model in dict.fromkeys(s.model for s in solvers))
    if subject.problem.command_lines:
        from ..catalogue.scripts.subject import two_model_audit

        return [two_model_audit(subject, first, other) for other in others]
    is_lone_model = first.model and first.fingerprint and not others
    return [rules_audit(subject, first.model)] if is_lone_model and subject.problem.rules else []


def _entries(job: Job) -> Iterator[Entry | InputError]:
    subject = subject_of(job.problem)
    instances = job.instances or subject.problem.examples or [""] * subject.problem.command_lines
    try:
        if not instances:
            raise InputError(f"{subject.problem.name} has no examples, so name an instance")
        for entry in entries_of(subject, instances, for_the_reader(subject, job.reader_options)):
            yield job.locate_instance_error(entry) if isinstance(entry, InputError) else entry
    except InputError as error:
        raise job.locate(error, "problem") from None


def _command(problem: Named | None, instances: Sequence[Any], settings: Mapping[str, Any]) -> str:
    """The command line that repeats a call from Python."""
    named = subject_of(problem).problem.name if problem else None
    return command_line("compare", named, list(map(str, instances)), _options(settings))


def _options(settings: Mapping[str, Any]) -> list[str]:
    options = []
    for name, value in settings.items():
        if name in ("vars", "set") and not isinstance(value, str | None):
            each = [f"{k}={v}" for k, v in value.items()] if isinstance(value, Mapping) else value
            options += [word for item in each for word in (f"--{name}", str(item))]
        elif name == "solvers" and value:
            options += ["--solvers", ",".join(solvers_by_name(value))]
        elif value:
            text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            options += [f"--{name.replace('_', '-')}", *([] if value is True else [text])]
    return options
