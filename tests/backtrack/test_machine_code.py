"""The kernels that a later process loads without numba."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# The puzzle is a full grid with its first row blanked, so it has one solution.
SCRIPT = """
import sys
from twofold.backtrack import queens, sudoku
from twofold.core.solver import Request
grid = [(3 * row + row // 3 + column) % 9 + 1 for row in range(9) for column in range(9)]
puzzle = sudoku.Sudoku(3, 3, (0,) * 9 + tuple(grid[9:]))
for search, instance in (queens.search, queens.Queens(12)), (sudoku.search, puzzle):
    print(sum(event.counted for event in search(instance, Request("count"))))
print("numba" in sys.modules)
"""


def printed_by(script, cache):
    settings = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, "-c", script], env=settings, text=True).split()


def test_a_later_process_needs_no_numba_and_passes_over_a_damaged_file(tmp_path):
    assert printed_by(SCRIPT, tmp_path) == ["14200", "1", "True"]
    assert printed_by(SCRIPT, tmp_path) == ["14200", "1", "False"]
    [file] = tmp_path.glob("queens*.kernel")
    file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    assert printed_by(SCRIPT, tmp_path) == ["14200", "1", "True"]


def test_a_processor_that_llvm_has_no_name_for(tmp_path):
    script = f"import llvmlite.binding as llvm; llvm.get_host_cpu_name = lambda: 'generic'{SCRIPT}"
    assert printed_by(script, tmp_path)[:2] == ["14200", "1"]
