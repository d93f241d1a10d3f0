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
from .output import Exit, worst


def solve(
    context: typer.Context,
    problem: options.Problem,
    instances: Annotated[list[str], options.instances_argument()],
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
    words: options.Words = None,
    goal: options.Goal = None,
    start: options.Start = None,
    end: options.End = None,
    walls: options.Walls = None,
    up_to_symmetry: options.UpToSymmetry = False,
    json: options.Json = False,
) -> Exit:
    """Solve instances with one solver."""
    from ..api.arguments import entries_of, parameters
    from ..api.solutions import Solving
    from ..core.run import Interrupted
    from ..run.shared import session
    from ..run.system import input_has_arrived
    from ..solve.explanation import explain as explanation
    from .progress import Progress
    from .solve_view import JsonView, PersonView, exit_status, save_drawing

    drawing = out if out and out.suffix.lower() == ".svg" else None
    task = Solving.of(
        problem,
        ask=ask,
        solver=solver,
        threads=threads,
        params=parameters(param or ()),
        log=log,
        export=export,
        cluster=cluster,
        out=None if drawing else out,
        limit=limit,
        timeout=timeout,
        seed=seed,
        memory=memory,
    )
    subject, request = task.subject, task.request
    entries = entries_of(subject, instances, options.reader_options(context))
    head = list(islice(entries, 2))
    if len(head) > 1 and (drawing or export):
        raise InputError(f"{'--out FILE.svg' if drawing else '--export'} takes one instance")
    if drawing and request.ask in ("all", "count"):
        raise InputError("--out FILE.svg draws one solution: ask for one, first, unique or best")
    if drawing and subject.problem.draw is None:
        raise InputError(f"--out FILE.svg needs a `draw` function, and {problem} has none")

    def at_hand() -> bool:
        if "-" not in instances or input_has_arrived():
            return True
        sys.stdout.flush()
        return False

    status = Exit.OK
    with Progress() as progress, session() as workers:
        view = (JsonView if json else PersonView)(subject.problem, request, len(head) > 1, progress)
        in_parts = partial(progress.show, "counting in parts", even=True)
        task = replace(task, warn=progress.say, on_parts=in_parts)
        try:
            for result in task.each(chain(head, entries), workers, view.listener(), at_hand):
                if isinstance(result, InputError):
                    view.refuse(result)
                    status = worst((status, Exit.BAD_INPUT))
                    continue
                entry, run = result
                reason = explanation(subject, entry.instance, run, workers) if explain else None
                view.show(entry, run, reason)
                if run.status != "finished":
                    status = worst((status, exit_status(run)))
                if drawing:
                    save_drawing(subject.problem, entry, run, drawing)
        except Interrupted as interrupted:
            view.show(None, interrupted.run)
            return Exit.INTERRUPTED
    return status
