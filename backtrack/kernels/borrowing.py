"""Kernels that make no arrays of their own, and so need not count references to the ones they use.

numba counts one each time a step takes an array out of a tuple, with an atomic instruction that it
cannot always remove again. In a search made of small steps that can treble the time.
"""

from typing import Any

from .jit import Function, kernel


def borrowing_kernel(function: Function) -> Function:
    """A `kernel` that fails to compile if it allocates. It is inlined into kernels that call it."""
    compiled: Any = kernel(function)
    compiled.targetoptions.update(_nrt=False, forceinline=True)
    return compiled
