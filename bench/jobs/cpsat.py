"""Our CP-SAT models beside the ones that most people write, both on one worker.

The usual models have an integer for each row or cell and `add_all_different`, and CP-SAT's default
parameters. Both sides' times include building the model; ours for Sudoku copies the rules of the
empty grid, which it states once.
"""

from functools import partial

from ortools.sat.python.cp_model import OPTIMAL, CpModel, CpSolver, CpSolverSolutionCallback

from twofold.core.solver import Request
from twofold.models import queens, sudoku
from twofold.models.asks.runner import search
from twofold.problems.queens import Queens
from twofold.problems.sudoku import Sudoku

from ..measure import DATA, Peers, Row, Rows, answers, count, expect, no_data, timed

Grid = tuple[int, ...]


def rows(peers: Peers) -> Rows:
    job = "CP-SAT, count 11 queens"
    ours = timed(partial(count, partial(search, queens.model), Queens(11)))
    usual = timed(partial(_usual_queens, 11), 1)
    expect(job, (ours.result, usual.result), (2680, 2680))
    yield Row(job, ours.seconds, "usual model", usual.seconds / ours.seconds, must=3, aim=10)

    job, path = "CP-SAT, top95", DATA / "sudoku" / "top95.txt"
    if not path.exists():
        yield no_data(job, path)
        return
    puzzles, solutions = (
        [tuple(map(int, line)) for line in file.read_text().replace(".", "0").split()]
        for file in (path, path.with_suffix(".solutions"))
    )
    ours = timed(lambda: list(map(_our_sudoku, puzzles)))
    usual = timed(lambda: list(map(_usual_sudoku, puzzles)))
    expect(job, ours.result, solutions)
    expect("the usual Sudoku model", usual.result, solutions)
    yield Row(job, ours.seconds, "usual model", usual.seconds / ours.seconds, must=2, aim=5)


def _our_sudoku(cells: Grid) -> Grid:
    return answers(partial(search, sudoku.model), Sudoku(3, 3, cells), Request("one"))[0]


class _Counter(CpSolverSolutionCallback):
    solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def _usual_queens(n: int) -> int:
    cp = CpModel()
    columns = [cp.new_int_var(0, n - 1, f"column[{row}]") for row in range(n)]
    for slope in (0, 1, -1):
        cp.add_all_different([column + slope * row for row, column in enumerate(columns)])
    solver, counter = CpSolver(), _Counter()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    expect("the usual queens model", solver.solve(cp, counter), OPTIMAL)
    return counter.solutions


def _usual_sudoku(givens: Grid) -> Grid:
    cp = CpModel()
    cells = [cp.new_int_var(given or 1, given or 9, "") for given in givens]
    for unit in range(9):
        corner = 27 * (unit // 3) + 3 * (unit % 3)
        cp.add_all_different(cells[9 * unit : 9 * unit + 9])
        cp.add_all_different(cells[unit::9])
        cp.add_all_different([cells[corner + 9 * r + c] for r in range(3) for c in range(3)])
    solver = CpSolver()
    solver.parameters.num_workers = 1
    expect("the usual Sudoku model", solver.solve(cp), OPTIMAL)
    return tuple(map(solver.value, cells))
