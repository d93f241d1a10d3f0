"""Standard streams that are closed, or that cannot be written."""

import errno
import io
import os
import sys
from typing import Any


def repair_standard_streams() -> None:
    """After this, closed input is empty, a message that cannot be written is dropped, and a
    result that cannot be written raises OSError."""
    # A closed descriptor is filled, or the next file to be opened would get its number.
    for descriptor in range(3):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.FileIO(0, closefd=False))
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_ClosedOutput(1, "w", closefd=False)))
    if sys.stderr is None:
        sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), errors="backslashreplace")
    elif not sys.stderr.isatty():
        messages = io.BufferedWriter(_LossyOutput(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(
            messages, sys.stderr.encoding, "backslashreplace", line_buffering=True
        )


class _ClosedOutput(io.FileIO):
    def write(self, data: Any, /) -> int:
        if sys.is_finalizing():  # The error has been reported by then.
            return len(data)
        raise OSError(errno.EBADF, "standard output is closed")


class _LossyOutput(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)
