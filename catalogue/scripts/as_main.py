"""Runs a script in a worker as `python FILE.py` would, and leaves the worker fit for the next."""

import ast
import gc
import io
import os
import random
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import CodeType, ModuleType
from typing import Any, NoReturn

import numpy

from ...core.errors import InputError, Unanswered
from ...core.solver import off_the_clock
from ...core.user_errors import as_input_error, is_users, short_path
from ...programs.call.at_hand import compiled
from ...programs.source.outline import Outline
from ...programs.source.slices import with_sets
from ...run.fresh_start import unload_users_modules
from ...run.user_file import look_for_imports_in
from .invocation import Invocation

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_REPEAT_ALARM = 0.1  # Seconds. A script may swallow the first alarm.


class EndOfScript(BaseException):
    """Raise this inside a script to end it. `except Exception` does not catch it."""


class _OutOfTime(BaseException):
    pass


class _WaitsForInput(BaseException):
    pass


def run_as_main(path: str, invocation: Invocation, seconds: float, quiet: bool) -> None:
    """Whatever ends the script early, but for `EndOfScript`, is an error that names its line."""
    file, module = os.path.abspath(path), ModuleType("__main__")
    code, sets = _compiled(path, invocation), dict(invocation.sets)

    def value_to_set(name: str) -> Any:
        try:
            return eval(compiled(sets[name], "--set"), vars(module) | _at_hand(invocation))
        except Exception as error:
            raise InputError(f"--set {name}: {type(error).__name__}: {error}") from None

    vars(module).update(__file__=file, __twofold_set__=value_to_set)
    try:
        with _surroundings(module, [path, *invocation.words], quiet), _alarm_after(seconds):
            exec(code, vars(module))
    except EndOfScript:
        pass
    except SystemExit as leaving:
        how = f"with the status {leaving.code}" if isinstance(leaving.code, int) else "saying"
        said = f" {str(leaving.code)[:200]!r}" if how == "saying" else ""
        if leaving.code:
            raise _at_its_line(leaving, f"the script exits before its solve, {how}{said}") from None
        raise Ended(_at_its_line(leaving, "the script exits")) from None
    except _WaitsForInput as waiting:
        cause = "the script waits for input; give the value as an argument, or with --set NAME=EXPR"
        raise _at_its_line(waiting, cause) from None
    except _OutOfTime as late:
        cause = f"the script was still here after {seconds:g} s, and had not reached its solve"
        raise Unanswered("timeout", str(_at_its_line(late, cause))) from None
    except MemoryError:
        raise
    except Exception as error:
        raise as_input_error(error) or InputError(str(error), source=path) from None


class Ended(Exception):
    """The script called `exit` with no error. Its argument is an `InputError` that says where."""


def _compiled(path: str, invocation: Invocation) -> CodeType:
    file = os.path.abspath(path)
    if not invocation.sets:
        with open(file, "rb") as source:
            return compile(source.read(), file, "exec", dont_inherit=True)
    outline = Outline(path)
    body = with_sets(outline, outline.tree.body, dict(invocation.sets))
    return compile(ast.Module(body, []), file, "exec", dont_inherit=True)


def _at_hand(invocation: Invocation) -> dict[str, Any]:
    """What `--set` sees, besides the script's globals."""
    with suppress(ValueError):
        return {"text": invocation.command_line, "n": int(invocation.command_line)}
    return {"text": invocation.command_line}


def _at_its_line(error: BaseException, cause: str) -> InputError:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if is_users(each.filename)]
    if not frames:
        return InputError(cause)
    return InputError(cause, frames[-1].lineno, short_path(frames[-1].filename))


class _NoKeyboard(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise _WaitsForInput

    readline = read  # pyright: ignore[reportAssignmentType]
    buffer = property(lambda self: self)


@contextmanager
def _surroundings(module: ModuleType, argv: list[str], quiet: bool) -> Iterator[None]:
    """A script that draws its data at random must give every solver the same model."""
    before = sys.modules["__main__"], sys.argv, sys.stdin, sys.stdout, list(sys.path), os.getcwd()
    with off_the_clock():
        unload_users_modules()
    for name in [name for name in sys.modules if name.partition(".")[0] == "absl"]:
        del sys.modules[name]  # absl refuses to define a flag twice.
    random.seed(0)
    numpy.random.seed(0)
    os.environ.setdefault("MPLBACKEND", "agg")  # A plot's window would wait to be closed.
    look_for_imports_in(os.path.dirname(os.path.realpath(argv[0])))
    sys.modules["__main__"], sys.argv, sys.stdin = module, argv, _NoKeyboard()
    try:
        with ExitStack() as stack:
            # Building a model makes many objects and little garbage, so look for it less often.
            stack.callback(gc.set_threshold, *gc.get_threshold())
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            if quiet:
                nowhere = stack.enter_context(open(os.devnull, "w", encoding="utf-8"))
                stack.enter_context(redirect_stdout(nowhere))
                stack.enter_context(redirect_stderr(nowhere))
            yield
    finally:
        sys.modules["__main__"], sys.argv, sys.stdin, sys.stdout, sys.path[:], folder = before
        os.chdir(folder)


@contextmanager
def _alarm_after(seconds: float) -> Iterator[None]:
    """Raise `_OutOfTime` in the script, so that its traceback shows where the script had got to."""
    is_over, main = threading.Event(), threading.get_ident()

    def on_signal(*_: object) -> None:
        if not is_over.is_set():
            raise _OutOfTime

    def ring() -> None:
        wait = seconds
        while not is_over.wait(wait):
            wait = _REPEAT_ALARM
            if hasattr(signal, "pthread_kill"):  # Only this ends a `sleep`.
                signal.pthread_kill(main, signal.SIGINT)
            else:
                signal.raise_signal(signal.SIGINT)

    usual, ringer = signal.signal(signal.SIGINT, on_signal), threading.Thread(target=ring)
    ringer.start()
    try:
        yield
    finally:
        is_over.set()
        ringer.join()
        signal.signal(signal.SIGINT, usual)
