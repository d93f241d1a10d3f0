import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from twofold.backtrack.kernels.vectors import (
    compress,
    load,
    nonzero_lanes,
    popcount,
    shuffler,
    store,
    trailing_zeros,
)

swap_pairs = shuffler([1, 0, 3, 2])


def test_bits_are_counted_in_the_width_of_their_type():
    counts = numba.njit(lambda x: (popcount(x), trailing_zeros(x)))
    assert [counts(np.uint64(x)) for x in (0, 12, 2**63, 2**64 - 1)] == [
        (0, 64),
        (2, 2),
        (1, 63),
        (64, 0),
    ]
    assert counts(np.int32(-2)) == (31, 1)


def test_operators_work_lane_by_lane_as_on_unsigned_integers():
    @numba.njit
    def mix(array):
        a = load(array, 0, 4)
        b = swap_pairs(a)
        store(array, 4, (~a >> 3 ^ b << 5) + a * 7 - (a & b | 9))
        return nonzero_lanes(a == 5), nonzero_lanes(a)

    array = np.array([0, 5, 2**31, 2**32 - 1, 0, 0, 0, 0], np.uint32)
    assert mix(array) == (0b0010, 0b1110)
    a, b = array[:4], array[[1, 0, 3, 2]]
    assert list(array[4:]) == list((~a >> 3 ^ b << 5) + a * 7 - (a & b | 9))


@pytest.mark.parametrize("lanes", [8, 16])
def test_compress_keeps_the_chosen_lanes_in_order(lanes):
    pack = numba.njit(
        lambda array, chosen: store(array, 0, compress(load(array, 0, lanes), chosen))
    )
    for chosen in range(0, 2**lanes, 2 ** (lanes - 8) | 1):
        array = np.arange(lanes, dtype=np.uint32)
        pack(array, chosen)
        assert list(array[: chosen.bit_count()]) == [i for i in range(lanes) if chosen >> i & 1]


def test_the_vector_kernels_are_right_on_a_processor_without_any_extension():
    script = """
from support import count
from twofold.backtrack import queens, sudoku
from twofold.backtrack.kernels.numba_internals import has_feature
rows = "123456789456789123789123456214365897365897214897214365"
puzzle = sudoku.Sudoku(3, 3, tuple(map(int, rows.ljust(81, "0"))))
print(has_feature("avx2"), count(queens.search, queens.Queens(13)), count(sudoku.search, puzzle))
"""
    settings = {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "-c", script], env=os.environ | settings)
    # The last band has the same three sets of digits under each box, and so 12 ** 3 completions.
    assert output.split() == [b"False", b"73712", b"1728"]
