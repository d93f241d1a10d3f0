"""`twofold check`."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.errors import InputError
from . import options
from .options import option
from .output import Exit, print_json, say, style, worst

if TYPE_CHECKING:
    from ..check.result import Checked

_STATUSES = {"pass": Exit.OK, "fail": Exit.FAILED, "inconclusive": Exit.INCONCLUSIVE}


class WithCommand(TyperCommand):
    """Keeps the words after `--` apart, where the parser would mix them with the files."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" in args:
            args, ctx.meta["command"] = args[: args.index("--")], args[args.index("--") + 1 :]
        return super().parse_args(ctx, args)


def check(
    context: typer.Context,
    problem: options.Problem,
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE.py[:NAME]...",
            help="Your program, or several. For any other language, end with -- COMMAND. "
            "With none, a problem file's own search.",
        ),
    ] = None,
    ask: Annotated[str | None, options.ask_option("inferred from the output")] = None,
    budget: Annotated[float, option("Time for each program. Default: 10.", "SEC")] = 10.0,
    seed: options.Seed = 0,
    family: Annotated[str | None, option("The kind of instance; see `describe`.", "F")] = None,
    sizes: Annotated[str | None, option("Only these sizes.", "A..B")] = None,
    instance: Annotated[str | None, option("Only this instance; \\n is a new line.", "I")] = None,
    after: Annotated[str | None, option("Have it answer this one before --instance.", "I")] = None,
    call: Annotated[str | None, option("How to call it, as in 'solve(board, 0)'.", "EXPR")] = None,
    sets: Annotated[
        list[str] | None,
        option("Replace a global, as in N=n. May be repeated.", "NAME=EXPR", "--set"),
    ] = None,
    stdin: Annotated[str | None, option("Its input, as in '{n}\\n0\\n'.", "TEXT")] = None,
    convention: Annotated[
        str | None, option("How it writes a solution, as in 'rows from 0'.", "NAME")
    ] = None,
    csv: Annotated[Path | None, option("Also write a row for each program here.", "FILE")] = None,
    json: options.Json = False,
) -> Exit:
    """Find the smallest instance on which your own program is wrong."""
    from ..api.checking import checking, sizes_of
    from ..check.describing import unescaped
    from ..check.options import Options, read_set
    from .progress import Progress

    targets = _targets(problem, files or [], context.meta.get("command"))
    if csv and not csv.absolute().parent.is_dir():
        raise InputError("no such folder", source=str(csv.parent))
    settings = dict(map(read_set, sets or ()))
    chosen = Options(
        ask, budget, seed, family, sizes_of(sizes), None, None, convention, call, settings, stdin
    )
    only = [
        text if text is None or os.path.exists(text) else unescaped(text)
        for text in (instance, after)
    ]
    results: list[Checked] = []
    try:
        with Progress() as progress, checking(problem, chosen, *only, say=progress.say) as run:

            def show(result: "Checked") -> None:
                text = f"{result.program}: {result.tried:,} right"
                progress.show(text, len(results), len(targets) if len(targets) > 1 else None)

            for target in targets:
                results.append(
                    run(target, show)
                    if len(targets) == 1
                    else _or_error(run, problem, target, show)
                )
                if json:
                    progress.hide()
                    print_json(results[-1].to_json())
                    sys.stdout.flush()
    finally:  # Ctrl-C keeps the rows that are finished.
        _show(results, len(targets) > 1, json, csv)
    return worst(Exit.BAD_INPUT if each.error else _STATUSES[each.verdict] for each in results)


def _targets(
    problem: str, files: list[str], command: list[str] | None
) -> Sequence[str | list[str]]:
    from ..api.arguments import subject_of
    from ..catalogue.checking import search_targets

    if files and command is not None:
        raise InputError("name Python files, or a command after --, but not both")
    return [command] if command else files or search_targets(subject_of(problem))


def _or_error(run: Callable[..., "Checked"], problem: str, target: Any, show: Any) -> "Checked":
    from ..check.result import Checked

    try:
        return run(target, show)
    except InputError as error:
        return Checked(problem, target, error=str(error).removeprefix(f"{target}: "))
    except (RecursionError, MemoryError, UnicodeError) as error:
        return Checked(problem, target, error=f"too odd to read: {type(error).__name__}")


def _show(results: Sequence["Checked"], as_table: bool, json: bool, csv: Path | None) -> None:
    from ..check.table import table_lines, write_csv
    from ..render.terminal import printable

    if results and not json:
        if as_table:
            print("\n".join(printable(line, style().unicode) for line in table_lines(results)))
        else:
            print(
                results[0].report(
                    colour=style().colour, unicode=style().unicode, painted=style().verdict
                )
            )
    if results and csv:
        with csv.open("w", newline="", encoding="utf-8") as stream:
            write_csv(results, stream)
        say(f"wrote {csv}")
