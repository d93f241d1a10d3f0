"""The `kernel` decorator: numba's `njit`, with its cache made safe and its compiling untimed."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar, cast

import numba
import numpy.ma  # noqa: F401  numba would import it in the first call, on the clock.
from numba.core import event

from ...core.solver import off_the_clock
from .cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result on disk."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError, OSError):  # With nowhere to keep it, each process compiles its own.
        compiled._cache = KernelCache(function)
    return compiled


def subroutine(function: Function) -> Function:
    """A part of a kernel that Python never calls and that makes no array.

    It compiles faster than a `kernel`, and a call counts no references to the arrays passed.
    """
    bare: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **bare)(function))


def inlined(function: Function) -> Function:
    """A small step of a kernel, compiled into its caller."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


class _OffTheClock(event.Listener):
    def __init__(self, message: str) -> None:
        self.message = message
        self.pauses: list[ExitStack] = []

    def on_start(self, event: event.Event) -> None:
        self.pauses.append(ExitStack())
        self.pauses[-1].enter_context(off_the_clock(self.message))

    def on_end(self, event: event.Event) -> None:
        self.pauses.pop().close()


# numba holds its lock while it loads from the cache too, which is not worth a message.
event.register("numba:compiler_lock", _OffTheClock(""))
event.register("numba:compile", _OffTheClock("compiling a search kernel (first use only)"))
