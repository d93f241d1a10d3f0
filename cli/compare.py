"""`twofold compare`."""

import os
import shlex
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.errors import InputError
from . import options
from .options import option
from .output import Exit, print_json, say

if TYPE_CHECKING:
    from ..api.comparisons import Comparing, Job


def compare(
    context: typer.Context,
    problem: Annotated[
        str | None, options.problem_argument("A built-in or your own .py. Default: tour them all.")
    ] = None,
    instances: Annotated[list[str] | None, options.instances_argument()] = None,
    ask: Annotated[str | None, options.ask_option("count, or best with a cost")] = None,
    solvers: Annotated[
        str | None,
        options.solver_option(
            "Names, programs such as mine.py, or cpsat:NAME=VALUE. Default: cpsat,backtrack.", "S,T"
        ),
    ] = None,
    repeat: Annotated[int | None, option("Runs of each. Default: 3 if under 1 s.", "R")] = None,
    timeout: Annotated[float, option("The time limit for a run. Default: 60.", "SEC")] = 60.0,
    threads: Annotated[int, option("Threads for each solver. Default: 1.", "N")] = 1,
    seed: options.Seed = 0,
    memory: options.Memory = None,
    out: Annotated[Path | None, option("Keep runs and the report here; resumes.", "DIR")] = None,
    hunt: Annotated[
        bool, option("Draw random instances until the solvers disagree.", None, "--hunt")
    ] = False,
    budget: Annotated[float, option("How long --hunt goes on. Default: 10.", "SEC")] = 10.0,
    suite: Annotated[Path | None, option("Take the jobs from a file.", "FILE.toml")] = None,
    cluster: options.Cluster = None,
    words: options.Words = None,
    goal: options.Goal = None,
    start: options.Start = None,
    end: options.End = None,
    walls: options.Walls = None,
    up_to_symmetry: options.UpToSymmetry = False,
    json: options.Json = False,
) -> Exit:
    """Run several solvers on the same instances, cross-check them and time them."""
    from ..api.comparisons import Comparing, jobs_for

    jobs = jobs_for(
        problem,
        instances or (),
        ask=ask,
        solvers=solvers,
        repeat=repeat,
        timeout=timeout,
        seed=seed,
        threads=threads,
        memory=memory,
        reader_options=options.reader_options(context),
    )
    if suite is not None:
        jobs = _suite_jobs(context, suite)
    folder = out or (None if problem else _new_folder("suite" if suite else "tour"))
    command = shlex.join(["twofold", *sys.argv[1:]])
    if hunt:
        from .hunt import hunt_with

        if instances or cluster or not problem:
            raise InputError("--hunt takes a problem, draws its own instances, and runs here")
        return hunt_with(jobs[0], budget, command, folder, json)
    return _run(Comparing(jobs, command, folder, cluster), json)


def _suite_jobs(context: typer.Context, suite: Path) -> "list[Job]":
    from ..api.suites import read_suite, refuse_beside_suite

    names = [name for name in context.params if name not in ("suite", "out", "cluster", "json")]
    sources = {name: context.get_parameter_source(name) for name in names}
    refuse_beside_suite({name: how and how.name == "COMMANDLINE" for name, how in sources.items()})
    return read_suite(suite)


def _new_folder(kind: str) -> Path:
    name = time.strftime(f"{kind}-%Y%m%d-%H%M%S")
    if os.access(".", os.W_OK):
        return Path("twofold-results", name)
    import tempfile

    return Path(tempfile.mkdtemp(prefix=f"twofold-{name}-"))


def _run(comparing: "Comparing", json: bool) -> Exit:
    from ..compare.comparison import Comparison
    from ..compare.sweep import Case
    from ..run.worker import Listener
    from .compare_view import exit_status, messages, print_results
    from .progress import Progress

    results, printed, current = comparing.results, 0, ""
    for error in results.errors:
        say(str(error))
    if not comparing.cases:
        return Exit.BAD_INPUT

    def started(case: Case) -> None:
        nonlocal current
        current = f"{case.plan.problem.name} {case.label}"
        show()

    def show(detail: str = "") -> None:
        progress.show(current + detail, len(results.comparisons), len(comparing.cases))

    def ended(comparison: Comparison) -> None:
        nonlocal printed
        for message in messages(comparison):
            progress.say(message)
        if json:
            progress.hide()
            print_json(comparison.to_json())
            sys.stdout.flush()
            printed += 1

    stopped = None
    with Progress() as progress:
        listener = Listener(progress=lambda run: show(f": {run.solver}"), message=progress.say)
        try:
            comparing.run(progress.say, started, ended, listener)
        except KeyboardInterrupt:
            stopped = Exit.INTERRUPTED
        except InputError as error:
            progress.say(str(error))
            stopped = Exit.BAD_INPUT
    if json:
        for comparison in results.comparisons[printed:]:
            print_json(comparison.to_json())
    elif results.comparisons:
        print_results(results, len(comparing.cases) + len(results.errors))
    sys.stdout.flush()
    if results.folder and stopped is None:
        say(f"wrote {results.folder / 'report.html'}, with the runs and tables beside it")
    elif results.folder and stopped == Exit.INTERRUPTED:
        say(f"finished runs are kept: resume with --out {results.folder}")
    return exit_status(results, stopped)
