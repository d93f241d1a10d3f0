"""Solving a Sudoku and proving it unique: the time for one puzzle, beside tdoku.

Each set gets two rows. One times `search`, a puzzle at a time from Python, as the harness calls it.
The other times the kernel from a compiled loop, which is how the peer is called.

--peer tdoku=COMMAND is t-dillon/tdoku with a limit of 2 solutions. The command reads a puzzle to a
line, with `.` for a blank, and prints for each a line with the number of solutions.
"""

from functools import partial

import numba
import numpy as np
from numpy.typing import NDArray

from twofold.backtrack.kernels.sudoku.nine_by_nine import advance
from twofold.backtrack.kernels.sudoku.nine_by_nine_state import NEW, STATE_SIZE
from twofold.backtrack.sudoku import search
from twofold.core.solver import Request
from twofold.problems.sudoku import Sudoku

from ..measure import (
    DATA,
    Peers,
    Row,
    Rows,
    answers,
    expect,
    no_data,
    no_peer,
    output_of,
    timed,
)

# Each set is repeated until it is long enough to hide the time that the peer takes to start.
SETS = {
    "top95": ("top95", 100),
    "17-clue": ("17clue_first1000", 50),
    "hardest 500": ("hardest_1905_11plus_first500", 5),
}


def rows(peers: Peers) -> Rows:
    for name, (stem, copies) in SETS.items():
        job, path = f"Sudoku, {name}", DATA / "sudoku" / f"{stem}.txt"
        if not path.exists():
            yield no_data(job, path)
            continue
        lines = path.read_text().replace("0", ".").split() * copies
        solutions = path.with_suffix(".solutions").read_text().split() * copies
        ours = {"from Python": _by_search(lines, solutions), "kernel": _by_kernel(lines)}
        if "tdoku" not in peers:
            yield from (Row(f"{job}, {way}", seconds) for way, seconds in ours.items())
            yield no_peer(job, "tdoku")
            continue
        peer = timed(partial(output_of, peers["tdoku"], stdin="\n".join(lines) + "\n"), 5)
        expect("tdoku", peer.result.split(), ["1"] * len(lines))
        for way, seconds in ours.items():
            ratio = peer.seconds / len(lines) / seconds
            yield Row(f"{job}, {way}", seconds, "tdoku", ratio, must=0.5, aim=1)


def _cells(line: str) -> tuple[int, ...]:
    return tuple(map(int, line.replace(".", "0")))


def _by_search(lines: list[str], solutions: list[str]) -> float:
    puzzles, request = [Sudoku(3, 3, _cells(line)) for line in lines], Request("unique")
    found = [answers(search, puzzle, request) for puzzle in puzzles]
    expect("the search", found, [[_cells(solution)] for solution in solutions])

    def solve_all() -> None:
        for puzzle in puzzles:
            for _ in search(puzzle, request):
                pass

    return timed(solve_all, 5).seconds / len(lines)


def _by_kernel(lines: list[str]) -> float:
    grids = np.array([_cells(line) for line in lines], np.uint8)
    seconds, unique = timed(lambda: _unique_ones(grids.copy()), 5)
    expect("the kernel", unique, len(lines))
    return seconds / len(lines)


@numba.njit
def _unique_ones(grids: NDArray[np.uint8]) -> int:
    state, unique = np.empty(STATE_SIZE, np.uint32), 0
    for grid in grids:
        height, solutions = NEW, 0
        while height and solutions < 2:
            height, _, found = advance(grid, state, height, True, 1 << 40)
            solutions += found
        unique += solutions == 1
    return unique
