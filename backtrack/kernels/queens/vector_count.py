"""Counting queens with vectors: the state of the search, and the loop that calls its kernel.

`vector_kernel.py` explains the method. It is imported only when it has to be compiled.
"""

from collections.abc import Iterator
from ctypes import c_void_p

import numpy as np
from numpy.typing import NDArray

from ..machine_code import CKernel, has_feature

WIDEST = 32
NODES_PER_SLICE = 30_000_000
BATCH = 256
# A pile is four runs of masks: the squares attacked in three directions, and the untried ones.
RUN = 2 * BATCH + 16
DOWN, RIGHTWARD, LEFTWARD, UNTRIED, PILE = range(0, 5 * RUN, RUN)
ROW, FREE, HEIGHT = range(3)  # What `levels` holds for each open row.
# Indices of `registers`. The piles before TOP are empty, and FOUND is for the latest call.
BOARD, LEVEL, TOP, LAST, FOUND = range(5)

_KERNELS = {lanes: CKernel(f"queens.vector_kernel:advance_by_{lanes}", 4, 3) for lanes in (8, 16)}


def count(boards: NDArray[np.uint32], lanes: int | None = None) -> Iterator[tuple[int, int]]:
    """Yield (nodes, solutions) at each pause. A board has a mask of free squares for each row."""
    advance = _KERNELS[lanes or (16 if has_feature("avx512f") else 8)].call
    boards = np.array(boards, np.uint32, order="C")  # The kernel changes its copy.
    total, n = boards.shape
    piles, levels = np.empty(n * PILE, np.uint32), np.zeros((n + 2, 3), np.int64)
    registers = np.array([-1, 0, 1, 0, 0], np.int64)
    addresses = [c_void_p(array.ctypes.data) for array in (boards, piles, levels, registers)]
    while registers[BOARD] < total:
        nodes = advance(*addresses, total, n, NODES_PER_SLICE)
        yield nodes, int(registers[FOUND])
