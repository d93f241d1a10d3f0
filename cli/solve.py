"""`twofold solve`."""

import sys
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import InputError
from . import options
from .options import option
from .output import Exit, run_status, say, worst


def solve(
    context: typer.Context,
    problem: options.Problem,
    instances: Annotated[list[str] | None, options.instances_argument()] = None,
    ask: Annotated[str | None, options.ask_option("one, or best with a cost")] = None,
    solver: Annotated[str, options.solver_option("Which solver. Default: cpsat.")] = "cpsat",
    limit: Annotated[int | None, option("Stop all or count after this many.", "K")] = None,
    timeout: Annotated[float | None, option("The time limit for each instance.", "SEC")] = None,
    threads: Annotated[int | None, option("How many cores to use. Default: all.", "N")] = None,
    seed: options.Seed = 0,
    memory: options.Memory = None,
    explain: Annotated[
        bool, option("Show why there is no solution, or where two differ.", None, "--explain")
    ] = False,
    param: Annotated[list[str] | None, option("Set a CP-SAT parameter.", "NAME=VALUE")] = None,
    log: Annotated[bool, option("Show CP-SAT's log.", None, "--log")] = False,
    export: Annotated[str | None, option("Write the model for OR-Tools' tools.", "FILE")] = None,
    out: Annotated[
        Path | None,
        option("Draw the solution in FILE.svg, or keep a count's parts in a folder.", "PATH"),
    ] = None,
    cluster: options.Cluster = None,
    json: options.Json = False,
    **_: object,
) -> Exit:
    """Solve instances with one solver."""
    from ..api.arguments import default_instance, parameters, scanned_entries
    from ..api.solutions import solve_task
    from ..core.run import Interrupted
    from .progress import Progress
    from .solve_view import JsonView, PersonView

    drawing = out if out and out.suffix.lower() == ".svg" else None
    task = solve_task(
        problem,
        ask=ask,
        solver=solver,
        threads=threads,
        params=parameters(param or ()),
        log=log,
        export=export,
        cluster=cluster,
        out=None if drawing else out,
        explain=explain,
        limit=limit,
        timeout=timeout,
        seed=seed,
        memory=memory,
    )
    subject, request = task.subject, task.request
    instances = instances or [default_instance(subject)]
    entries = scanned_entries(subject, instances, options.reader_options(context))
    # JSON is the same for one instance as for several, so it need not wait for a second.
    head = list(islice(entries, 1 if json and not (drawing or export) else 2))
    if len(head) > 1 and (drawing or export):
        raise InputError(f"{'--out FILE.svg' if drawing else '--export'} takes one instance")
    if drawing and request.ask in ("all", "count"):
        raise InputError("--out FILE.svg draws one solution: ask for one, first, unique or best")
    if drawing and subject.problem.draw is None:
        raise InputError(f"--out FILE.svg needs a `draw` function, and {problem} has none")

    status = Exit.OK
    with Progress() as progress:
        view = (JsonView if json else PersonView)(subject.problem, request, len(head) > 1, progress)
        task = replace(
            task,
            on_solution=view.stream if request.ask == "all" else None,
            on_names=view.take_names,
            write_line=None if drawing else view.line_writer(),
            on_progress=view.show_progress,
            on_message=progress.say,
            on_parts=partial(progress.show, "counting in parts", even=True),
        )
        results = task.results(chain(head, entries), sys.stdout.flush if "-" in instances else None)
        try:
            for result in results:
                if isinstance(result, str):
                    view.show_line(result)
                    continue
                if isinstance(result, InputError):
                    view.refuse(result)
                    status = worst((status, Exit.BAD_INPUT))
                    continue
                view.show(*result)
                if result.run.status != "finished":
                    status = worst((status, run_status(result.run)))
                if drawing and result.run.values:
                    task.save_drawing(result, drawing)
                    say(f"wrote {drawing}")
                elif drawing:
                    say(f"there is no solution to draw in {drawing}")
        except Interrupted as interrupted:
            view.show(None, interrupted.run)
            return Exit.INTERRUPTED
        finally:
            results.close()
    return status
