"""Running a command in the tests' own process, which finds its libraries and workers warm."""

import io
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest import mock

from twofold.cli import main


def twofold(*arguments, cwd="."):
    """As `support.twofold`, but what a worker writes to standard error is not caught."""
    words = ["twofold", *map(str, arguments)]
    out, err = (
        io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2)
    )
    as_typed = mock.patch.object(sys, "argv", words)
    with chdir(cwd), as_typed, redirect_stdout(out), redirect_stderr(err):
        status = main.run()
    return CompletedProcess(
        words, status, *(each.buffer.getvalue().decode() for each in (out, err))
    )
