"""Turns an exception that a user's own code raised into one line that names their file."""

import functools
import os
import sys
import sysconfig
import traceback
from pathlib import Path

from .errors import InputError

_ROOT = Path(__file__).parents[1]
_OURS = (
    "api",
    "backtrack",
    "catalogue",
    "check",
    "cli",
    "compare",
    "core",
    "models",
    "problems",
    "programs",
    "render",
    "run",
    "solve",
    "trace",
    "twofold",
)


def _other_folders() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    others = [paths[key] for key in ("stdlib", "purelib", "platlib", "scripts")]
    others += [os.path.join(sys.base_prefix, "DLLs"), *(str(_ROOT / each) for each in _OURS)]
    return tuple(os.path.normcase(folder + os.sep) for folder in others)


# Found at once, since `is_users` is asked about every import, and sysconfig makes one of its own.
_OTHER_FOLDERS = _other_folders()


@functools.cache
def is_users(filename: str) -> bool:
    """Whether code in this file is neither ours, nor Python's, nor an installed library's."""
    if filename.startswith("<frozen") or filename.endswith((".pyx", ".pxi")):
        return False
    path = os.path.normcase(filename)
    # Libraries may be in several such folders, as after `pip install --user`.
    is_installed = "site-packages" in path or "dist-packages" in path
    return not (is_installed or path.startswith(_OTHER_FOLDERS))


def as_input_error(error: BaseException) -> InputError | None:
    """None if the error never passed through a user's code, and so is a fault of ours."""
    if isinstance(error, InputError):
        return error
    if isinstance(error, SyntaxError) and error.filename and is_users(error.filename):
        return InputError(f"SyntaxError: {error.msg}", error.lineno, short_path(error.filename))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_users(frame.filename):
            reason = str(error).strip().partition("\n")[0][:300]
            cause = f"{type(error).__name__}: {reason}" if reason else type(error).__name__
            return InputError(cause, frame.lineno, short_path(frame.filename))
    return None


def short_path(filename: str) -> str:
    return filename.removeprefix(os.getcwd() + os.sep)
