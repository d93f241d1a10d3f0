"""`twofold compare --hunt`."""

import textwrap
from pathlib import Path

from ..api.comparisons import Job, Results
from ..api.hunting import run_hunt
from ..core.commands import command_for_text
from ..core.text import counted
from ..run.worker import Listener
from .compare_view import exit_status, messages, print_trouble
from .output import Exit, coloured, print_json
from .progress import Progress


def hunt_with(job: Job, budget: float, command: str, folder: Path | None, json: bool) -> Exit:
    results, stopped = Results(folder=folder), None
    with Progress() as progress:
        try:
            run_hunt(
                job,
                budget,
                command,
                results,
                progress.say,
                lambda label: progress.show(f"trying {label}"),
                Listener(message=progress.say),
            )
        except KeyboardInterrupt:
            stopped = Exit.INTERRUPTED
        for comparison in results.comparisons:
            for message in messages(comparison):
                progress.say(message)
    if json:
        for comparison in results.comparisons:
            print_json(comparison.to_json())
    else:
        _print_outcome(results, job.seed)
    return exit_status(results, stopped)


def _print_outcome(results: Results, seed: int) -> None:
    if not results.comparisons:
        print(f"{coloured('inconclusive')}: no instance was finished by every solver")
        return
    last = results.comparisons[-1]
    if last.verdict == "agree":
        tried = counted(len(results.comparisons), "instance")
        print(f"{coloured('agree')} on {tried}, asked for {last.ask}; no disagreement was found")
        return
    print_trouble(last)
    if last.instance != last.label:
        print("  the instance:", textwrap.indent(last.instance, "    "), sep="\n")
    options = ["--ask", last.ask, "--solvers", ",".join(last.solvers)]
    options += ["--seed", str(seed)] if seed else []
    print(f"  replay: {command_for_text('compare', last.problem, last.instance, options)}")
