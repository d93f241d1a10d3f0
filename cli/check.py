"""`twofold check`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from ..core.check_options import CheckOptions, read_set, read_sizes, unescaped
from ..core.errors import InputError
from . import options
from .options import option
from .output import Exit, print_json, say, style, worst

if TYPE_CHECKING:
    from ..api.checks import Checked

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
    family: options.Family = None,
    sizes: Annotated[str | None, option("Only these sizes.", "A..B")] = None,
    only: Annotated[
        str | None, option("Only instances for which this is true, as in 'n >= 4'.", "EXPR")
    ] = None,
    instance: Annotated[str | None, option("Only this instance; \\n is a new line.", "I")] = None,
    after: Annotated[str | None, option("Have it answer this one before --instance.", "I")] = None,
    call: options.Call = None,
    sets: Annotated[
        list[str] | None,
        option("Replace a global, as in N=n. May be repeated.", "NAME=EXPR", "--set"),
    ] = None,
    stdin: options.Stdin = None,
    read: options.Read = None,
    convention: options.Convention = None,
    csv: Annotated[Path | None, option("Also write a row for each program here.", "FILE")] = None,
    out: Annotated[
        Path | None, option("On a failure, write its search tree to FILE.html.", "FILE")
    ] = None,
    json: options.Json = False,
) -> Exit:
    """Find the smallest instance on which your own program is wrong."""
    from ..api.checks import check_each
    from .progress import Progress

    command = context.meta.get("command")
    if files and command is not None:
        raise InputError("name Python files, or a command after --, but not both")
    if csv and not csv.absolute().parent.is_dir():
        raise InputError("no such folder", source=str(csv.parent))
    given = CheckOptions(
        ask=ask,
        budget=budget,
        seed=seed,
        family=family,
        sizes=read_sizes(sizes),
        convention=convention,
        call=call,
        sets=dict(map(read_set, sets or ())),
        stdin=stdin,
        read=read,
        only=only,
    )
    instance, after = (
        text if text is None or os.path.exists(text) else unescaped(text)
        for text in (instance, after)
    )
    targets = [command] if command else files or []
    results: list[Checked] = []
    try:
        with Progress() as progress:

            def show(result: "Checked", total: int) -> None:
                text = f"{result.program}: {result.tried:,} right"
                progress.show(text, len(results), total if total > 1 else None)

            for result in check_each(
                problem, targets, given, instance, after, progress.say, show, out
            ):
                results.append(result)
                if json:
                    progress.hide()
                    print_json(result.to_json())
                    sys.stdout.flush()
    finally:  # Ctrl-C keeps the rows that are finished.
        _show(results, max(len(targets), len(results)) > 1, json, csv)
    return worst(
        Exit.BAD_INPUT if each.error and not each.failure else _STATUSES[each.verdict]
        for each in results
    )


def _show(results: Sequence["Checked"], as_table: bool, json: bool, csv: Path | None) -> None:
    from ..api.checks import table_lines, write_csv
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
