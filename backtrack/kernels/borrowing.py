"""Kernels made of small steps, which make no arrays and so need not count references to them.

numba counts one each time a step takes an array out of a tuple, and passes a tuple to a step field
by field. Either can double the time of a search, so here nothing is counted and no step is called.
"""

from typing import Any

from .jit import Function, kernel, subroutine

Integer = Any  # A machine integer of whichever width the caller has.


def borrowing_kernel(function: Function) -> Function:
    """A `kernel` that fails to compile if it makes an array."""
    compiled: Any = kernel(function)
    compiled.targetoptions.update(_nrt=False, forceinline=True)
    return compiled


def kernel_step(function: Function) -> Function:
    """A `subroutine` that LLVM always inlines, which compiles faster than an `inlined` one."""
    compiled: Any = subroutine(function)
    compiled.targetoptions.update(forceinline=True)
    return compiled
