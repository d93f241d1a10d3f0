"""The `twofold` command. A command imports what it needs when it runs, so `--help` is quick."""

import errno
import io
import os
import signal
import sys
import threading
from typing import Annotated, Any, cast

import typer

from ..core.commands import typed_words
from ..core.errors import InputError
from ..core.streams import repair_standard_streams
from . import check, compare, new, problems, report, solve, trace
from .conversion import QuickGroup
from .options import UsageError, add_reader_command
from .output import Exit, say

_interrupted = threading.Event()

app = typer.Typer(
    cls=QuickGroup,
    help="Solve a problem twice, by CP-SAT and by backtracking, and see whether the two agree.\n\n"
    "Start with: twofold compare queens 4..10",
    epilog="Exit status: 0 answered, agreed or passed; 1 disagreed or failed; "
    "2 bad usage or input; 3 inconclusive; 130 interrupted.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
add_reader_command(app, solve.solve)
add_reader_command(app, compare.compare)
app.command("check", cls=check.WithCommand)(check.check)
add_reader_command(app, trace.trace)
app.command("report")(report.report)
app.command("new")(new.new)
app.command("list")(problems.list_problems)
app.command("describe")(problems.describe)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        print(f"twofold {metadata.version('twofold')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _twofold(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    repair_standard_streams()
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A shell may ignore it.
        signal.signal(signal.SIGINT, _interrupt)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Buffering is faster, and is safe because the commands flush before they wait.
        terminal = sys.stdout.isatty()
        sys.stdout.reconfigure(errors="backslashreplace", write_through=terminal)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Otherwise cmd.exe shows the codes for colours.
        signal.signal(signal.SIGBREAK, _interrupt)
    status = run()
    for each in (signal.SIGINT, signal.SIGTERM):  # Nothing catches KeyboardInterrupt from here on.
        signal.signal(each, signal.SIG_DFL)
    try:
        sys.stdout.flush()
    except OSError:  # Python would flush again at exit, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(status)


def _interrupt(*_: object) -> None:
    _interrupted.set()
    raise KeyboardInterrupt


def run() -> int:
    """Status 1 means "disagreed or failed", so no unexpected error may end with it."""
    try:
        status = app(typed_words(sys.argv[1:]), standalone_mode=False)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except SystemExit as leaving:
        # typer turns a closed pipe into status 1.
        if isinstance(leaving.__context__, BrokenPipeError):
            return Exit.PIPE_CLOSED
        raise
    except Exception as error:
        if _is_closed_pipe(error):
            return Exit.PIPE_CLOSED
        # A library that is being imported may turn Ctrl-C into an error of its own.
        return Exit.INTERRUPTED if _interrupted.is_set() else _show_error(error)
    return status or 0


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and getattr(error, "winerror", None) is None
    return isinstance(error, BrokenPipeError)


def _show_error(error: Exception) -> Exit:
    import traceback

    from ..core.user_errors import as_input_error

    if isinstance(error, UsageError):
        say(" ".join(cast(Any, error).format_message().split()))
    elif isinstance(error, OSError):
        say(str(InputError(error.strerror or str(error), source=error.filename)))
    elif blamed := as_input_error(error):
        say(str(blamed))
    else:
        traceback.print_exception(error)
        say("this is a fault in twofold itself; please report it, with the lines above")
        return Exit.INCONCLUSIVE
    return Exit.BAD_INPUT
