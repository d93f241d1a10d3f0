"""The solvers for any model, on the models that most people write.

Our time is the `seconds` of `twofold solve --ask count` on a script. The peer is the script's own
time from building its model to its count, with its imports done.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path
from shlex import quote

from ..measure import TWOFOLD, Peers, Row, Rows, Timed, expect, in_turns, output_of

CP_SAT = """
import time
from itertools import product
from ortools.sat.python import cp_model

class Counter(cp_model.CpSolverSolutionCallback):
    solutions = 0
    def on_solution_callback(self):
        self.solutions += 1

began, model = time.perf_counter(), cp_model.CpModel()
{}
solver, counter = cp_model.CpSolver(), Counter()
solver.parameters.enumerate_all_solutions = True
solver.parameters.num_workers = 1
solver.solve(model, counter)
print(counter.solutions, time.perf_counter() - began)
"""
QUEENS = """
q = [model.new_int_var(0, {n} - 1, f"q[{{i}}]") for i in range({n})]
for slope in (0, 1, -1):
    model.add_all_different([x + slope * i for i, x in enumerate(q)])
"""
ROSTER = """
nurses, days, shifts = range(4), range(4), range(3)
x = {key: model.new_bool_var(f"shift{list(key)}") for key in product(nurses, days, shifts)}
for d, s in product(days, shifts):
    model.add_exactly_one(x[n, d, s] for n in nurses)
for n, d in product(nurses, days):
    model.add_at_most_one(x[n, d, s] for s in shifts)
for n in nurses:
    model.add(sum(x[n, d, s] for d in days for s in shifts) == 3)
"""
PYTHON_CONSTRAINT = """
import time
from itertools import combinations
from constraint import Problem

began, problem = time.perf_counter(), Problem()
problem.addVariables(range(10), range(10))
for i, j in combinations(range(10), 2):
    problem.addConstraint(lambda a, b, gap=j - i: a != b and abs(a - b) != gap, (i, j))
print(len(problem.getSolutions()), time.perf_counter() - began)
"""


def rows(peers: Peers) -> Rows:
    eleven, ten = (CP_SAT.format(QUEENS.format(n=n)) for n in (11, 10))
    roster, plain = CP_SAT.format(ROSTER), "CP-SAT's enumeration"
    yield _row("11 queens", 2680, "classic", eleven, plain, eleven, must=15)
    yield _row("a roster", 31_104, "classic", roster, plain, roster, must=30)
    library = "python-constraint2", PYTHON_CONSTRAINT
    yield _row("10 queens", 724, "fc:order=mrv", ten, *library, must=1, aim=10)


def _row(
    what: str, count: int, solver: str, script: str, peer: str, peers_script: str, **targets: float
) -> Row:
    job = f"`{solver}`, count {what}"
    with tempfile.TemporaryDirectory() as folder:
        mine, theirs = Path(folder, "mine.py"), Path(folder, "theirs.py")
        mine.write_text(script)
        theirs.write_text(peers_script)
        ours, other = in_turns(3, partial(_solved, mine, solver), partial(_by_itself, theirs))
    expect(job, (ours.result, other.result), (count, count))
    return Row(job, ours.seconds, peer, other.seconds / ours.seconds, **targets)


def _solved(script: Path, solver: str) -> Timed:
    options = "--ask", "count", "--solver", solver, "--json"
    run = json.loads(output_of(quote(TWOFOLD), "solve", script, *options))
    return Timed(run["seconds"], run["count"])


def _by_itself(script: Path) -> Timed:
    count, seconds = output_of(quote(sys.executable), script).split()
    return Timed(float(seconds), int(count))
