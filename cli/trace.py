"""`twofold trace`."""

from pathlib import Path
from typing import Annotated

import typer

from . import options
from .options import option
from .output import Exit, print_json, run_status, say, style


def trace(
    context: typer.Context,
    problem: options.Problem,
    instance: Annotated[
        str | None,
        typer.Argument(metavar="INSTANCE", help="The text itself, a file, or - to read it in."),
    ] = None,
    solver: Annotated[
        str | None, options.solver_option("Which search. Default: the problem's plainest.")
    ] = None,
    out: Annotated[
        Path | None, option("Write FILE.svg, FILE.json, or FILE.html to step through.", "FILE")
    ] = None,
    ask: Annotated[str | None, options.ask_option("one, or best with a cost")] = None,
    nodes: Annotated[
        int | None, option("Cut the tree off here. Default: 200; 2500 for HTML and JSON.", "N")
    ] = None,
    hindsight: Annotated[
        bool, option("Have CP-SAT say which nodes still led to a solution.", None, "--hindsight")
    ] = False,
    no_boards: Annotated[
        bool, option("Leave the boards out of the tree.", None, "--no-boards")
    ] = False,
    timeout: Annotated[
        float, option("The time limit for the search, and for hindsight. Default: 60.", "SEC")
    ] = 60,
    seed: options.Seed = 0,
    json: options.Json = False,
    **_: object,
) -> Exit:
    """Show the tree that a search walks."""
    from ..api import traces

    default_nodes = traces.default_nodes(out, json)
    result = traces.trace(
        problem,
        instance,
        solver=solver,
        ask=ask,
        nodes=default_nodes if nodes is None else nodes,
        hindsight=hindsight,
        timeout=timeout,
        seed=seed,
        on_progress=say,
        **options.reader_options(context),
    )
    if json:
        print_json(result.to_json())
    elif out:
        print("\n".join(result.tree.summary()))
    else:
        print(result.text(colour=style().colour, unicode=style().unicode, boards=not no_boards))
    if out:
        result.save(out, boards=not no_boards)
        say(f"wrote {out}")
    if result.tree.cut_off:
        say("to see more of the tree, raise --nodes")
    return run_status(result.run) if result.run else Exit.OK
