"""Describes an exception that a program raised. A script's process imports this, so it is light."""

import os
from typing import NamedTuple

_OUR_FILES = ("<--call>", "<--set>", "<entry>")
_READING = ("input(", "stdin", "argv", ".read", "open(")


class Crash(NamedTuple):
    traceback: str
    cause: str  # The line that names the error.
    error_type: str = ""
    file: str = ""  # With `line`, where the program's own code last was.
    line: int = 0
    is_deliberate: bool = False  # It comes from a `raise`, an `assert` or an exit.
    at_input: bool = False  # It was reading its input.
    farewell: str = ""  # The text in `sys.exit(text)`, which may be an answer.


def describe(error: BaseException, folder: str, starved: bool) -> Crash:
    """`folder` holds the program. `starved` says that it has asked for more input than it got."""
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_next and _is_ours(trace.tb_frame.f_code.co_filename):
        trace = trace.tb_next
    frames = traceback.extract_tb(trace)
    own = [frame for frame in frames if frame.filename.startswith(folder)] or frames
    last, code = own[-1], own[-1].line or ""
    text = "".join(traceback.format_exception(type(error), error, trace, limit=-12)).rstrip()
    message = str(error).strip().partition("\n")[0][:200]
    name = type(error).__name__
    return Crash(
        text,
        f"{name}: {message}" if message else name,
        name,
        last.filename,
        last.lineno or 0,
        isinstance(error, SystemExit)
        or (last is frames[-1] and any(word in code for word in ("raise ", "assert"))),
        starved or isinstance(error, EOFError) or any(word in code for word in _READING),
        f"{error.code}\n" if isinstance(error, SystemExit) and isinstance(error.code, str) else "",
    )


def _is_ours(file: str) -> bool:
    return file in _OUR_FILES or os.path.dirname(file) == os.path.dirname(__file__)
