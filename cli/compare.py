"""`twofold compare`."""

import os
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..core.commands import twofold_command, typed_words
from ..core.errors import InputError
from . import options
from .options import option
from .output import Exit, print_json, results_status, say, style
from .progress import Progress

if TYPE_CHECKING:
    from ..api import Comparison
    from ..api.comparisons import Job, Sweep


def compare(
    context: typer.Context,
    problem: Annotated[
        str | None, options.problem_argument("A built-in or your own file. Default: tour them all.")
    ] = None,
    instances: Annotated[list[str] | None, options.instances_argument()] = None,
    ask: Annotated[str | None, options.ask_option("count, or best with a cost")] = None,
    solvers: Annotated[
        str | None,
        options.solver_option(
            "Names, files such as mine.py, commands such as ./mine, or NAME:SETTING=VALUE. "
            "Default: cpsat,backtrack; with no search, cpsat,classic.",
            "S,T",
        ),
    ] = None,
    heuristics: Annotated[
        str | None, option("More solvers, such as ./greedy, that prove nothing.", "S,T")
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
    call: options.Call = None,
    stdin: options.Stdin = None,
    read: options.Read = None,
    convention: options.Convention = None,
    family: options.Family = None,
    json: options.Json = False,
    **_: object,
) -> Exit:
    """Run several solvers on the same instances, cross-check them and time them."""
    from ..api.comparisons import jobs_for, suite_jobs, sweep_of

    calling = {
        "call": call,
        "stdin": stdin,
        "read": read,
        "convention": convention,
        "family": family,
    }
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
        heuristics=heuristics,
        reader_options=options.reader_options(context) | {k: v for k, v in calling.items() if v},
    )
    if suite is not None:
        jobs = suite_jobs(suite, _given_beside_suite(context))
    folder = out or (None if problem else _new_folder("suite" if suite else "tour"))
    command = twofold_command(typed_words(sys.argv[1:]))
    if hunt:
        if instances or cluster or not problem:
            raise InputError("--hunt takes a problem, draws its own instances, and runs here")
        return _hunt(jobs[0], budget, command, folder, json)
    return _compare(sweep_of(jobs, command, folder, cluster), json)


def _given_beside_suite(context: typer.Context) -> dict[str, bool]:
    names = [name for name in context.params if name not in ("suite", "out", "cluster", "json")]
    sources = {name: context.get_parameter_source(name) for name in names}
    return {name: bool(source and source.name == "COMMANDLINE") for name, source in sources.items()}


def _new_folder(kind: str) -> Path:
    name = time.strftime(f"{kind}-%Y%m%d-%H%M%S")
    if os.access(".", os.W_OK):
        return Path("twofold-results", name)
    import tempfile

    return Path(tempfile.mkdtemp(prefix=f"twofold-{name}-"))


def _compare(sweep: "Sweep", json: bool) -> Exit:
    from ..api.text import results_lines

    results, printed, current = sweep.results, 0, ""
    for error in results.errors:
        say(str(error))
    if not sweep.cases:
        return Exit.BAD_INPUT

    def started(name: str) -> None:
        nonlocal current
        current = name
        show()

    def show(detail: str = "") -> None:
        progress.show(current + detail, len(results.comparisons), len(sweep.cases))

    def ended(comparison: "Comparison") -> None:
        nonlocal printed
        _say_notes(comparison, progress)
        if json:
            progress.hide()
            print_json(comparison.to_json())
            sys.stdout.flush()
            printed += 1

    stopped = Exit.OK
    with Progress() as progress:
        try:
            sweep.run(
                progress.say, started, ended, lambda run: show(f": {run.solver}"), progress.say
            )
        except KeyboardInterrupt:
            stopped = Exit.INTERRUPTED
        except InputError as error:
            progress.say(str(error))
            stopped = Exit.BAD_INPUT
    if json:
        for comparison in results.comparisons[printed:]:
            print_json(comparison.to_json())
    elif results.comparisons:
        print(*results_lines(results, len(sweep.cases) + len(results.errors), style()), sep="\n")
    sys.stdout.flush()
    if results.folder and stopped == Exit.OK:
        say(f"wrote {results.folder / 'report.html'}, with the runs and tables beside it")
    elif results.folder and stopped == Exit.INTERRUPTED:
        say(f"finished runs are kept: resume with --out {results.folder}")
    return results_status(results, stopped)


def _hunt(job: "Job", budget: float, command: str, folder: Path | None, json: bool) -> Exit:
    from ..api import Results
    from ..api.hunts import run_hunt
    from ..api.text import hunt_lines

    def trying(label: str) -> None:
        progress.show(f"trying {label}")

    results, stopped = Results(folder=folder), Exit.OK
    with Progress() as progress:
        try:
            run_hunt(job, budget, command, results, progress.say, trying)
        except KeyboardInterrupt:
            stopped = Exit.INTERRUPTED
        for comparison in results.comparisons:
            _say_notes(comparison, progress)
    if json:
        for comparison in results.comparisons:
            print_json(comparison.to_json())
    else:
        print(*hunt_lines(results, job.seed, style()), sep="\n")
    return results_status(results, stopped)


def _say_notes(comparison: "Comparison", progress: Progress) -> None:
    notes = [note for run in comparison.evidence for note in run.notes]
    mistakes = [str(run.error) for run in comparison.mistakes if run.fault == "input"]
    for message in notes + mistakes:
        progress.say(message)
