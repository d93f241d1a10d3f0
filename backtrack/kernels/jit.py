"""The decorators that compile kernels with numba.

A kernel is called from Python and cached on disk. A subroutine is called only from kernels.
Time spent compiling is left out of a run's time.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy.ma  # noqa: F401  Otherwise numba imports it during the first timed call.

from ...core.solver import off_the_clock
from .numba_internals import cache_on_disk, during, known_options

Function = TypeVar("Function", bound=Callable[..., Any])
Integer = Any  # A machine integer of any width.


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first use, and keep the result on disk."""
    compiled = _compile(function, nogil=True, **options)
    cache_on_disk(compiled)
    return compiled


def no_alloc_kernel(function: Function) -> Function:
    """A kernel that may make no array, and so need not count references to arrays.

    numba counts one each time an array is taken out of a tuple, which can double a search's time.
    """
    return kernel(function, **known_options(_nrt=False, forceinline=True))


def subroutine(function: Function, **options: Any) -> Function:
    """A part of a kernel that makes no array. It compiles faster than a kernel does."""
    bare = known_options(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)
    return _compile(function, **bare)


def inlined_subroutine(function: Function) -> Function:
    """A subroutine that LLVM inlines, since a call would copy each field of a tuple argument."""
    return subroutine(function, forceinline=True)


def inlined(function: Function) -> Function:
    """A function that numba inlines. It compiles slowly, but constant arguments stay constant."""
    return _compile(function, inline="always")


def _compile(function: Function, **options: Any) -> Function:
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


# numba also holds its lock while it loads from the cache, which is too quick to need a message.
during("numba:compiler_lock", lambda: off_the_clock(""))
during("numba:compile", lambda: off_the_clock("compiling a search kernel (first use only)"))
