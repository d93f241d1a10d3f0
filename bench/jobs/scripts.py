"""What it costs to start from a script, and to explain one that has no solution.

A script may take 0.5 s longer under `twofold solve` than by itself, and 20% of its own time to
reach its solve. So the peer here is the script's own time with that allowance added.
"""

import json
import shlex
import sys
import tempfile
from functools import partial
from pathlib import Path

from ..measure import Peers, Row, Rows, expect, in_turns, waited

# Its first argument is the number of constraints. With a second, it ends just before its solve.
CHAIN = """
import os, sys
from ortools.sat.python import cp_model

model = cp_model.CpModel()
size = int(sys.argv[1]) // 5
x = [model.NewIntVar(0, 9, f"x[{i}]") for i in range(size + 5)]
for i in range(size):
    for step in range(1, 6):
        model.Add(x[i] + x[i + step] <= 10 + step)
if sys.argv[2:]:
    os._exit(0)
print(cp_model.CpSolver().Solve(model) == cp_model.OPTIMAL)
"""
# Ten of 22 nurses are away on one day, which has 13 places to fill. There are 1,852 constraints.
ROSTER = """
from itertools import product
from ortools.sat.python import cp_model

nurses, days, shifts = range(22), range(28), range(3)
model = cp_model.CpModel()
x = {key: model.new_bool_var(f"shift{list(key)}") for key in product(nurses, days, shifts)}
for d, s in product(days, shifts):
    model.add(sum(x[n, d, s] for n in nurses) >= (5, 5, 3)[s])
for n, d in product(nurses, days):
    model.add_at_most_one(x[n, d, s] for s in shifts)
for n, d in product(nurses, days[:-1]):
    model.add_implication(x[n, d, 2], ~x[n, d + 1, 0])
for n, d in product(nurses, days[:-5]):
    model.add(sum(x[n, e, s] for e in range(d, d + 6) for s in shifts) <= 5)
for n in nurses:
    model.add(sum(x[n, d, s] for d in days for s in shifts) <= 22)
for n, s in product(range(10), shifts):
    model.add(x[n, 13, s] == 0)
cp_model.CpSolver().solve(model)
"""


def rows(peers: Peers) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        chain, roster = Path(folder, "chain.py"), Path(folder, "roster.py")
        chain.write_text(CHAIN)
        roster.write_text(ROSTER)
        for constraints in (100, 100_000):
            yield _start_up(shlex.quote(str(chain)), constraints)
        job = "`solve --explain`, a roster of 1,852 constraints"
        explained = waited(f"solve {shlex.quote(str(roster))} --explain --json")
        lines = json.loads(explained.result)["explanation"]["lines"]
        expect(job, [each["line"] for each in lines], [9, 11, 19])
        yield Row(job, explained.seconds, must=3)


def _start_up(script: str, constraints: int) -> Row:
    job, words = f"`solve` a script of {constraints:,} constraints", f"{script} {constraints}"
    python = partial(waited, repeats=1, program=shlex.quote(sys.executable))
    ours, own, to_its_solve = in_turns(
        5,
        partial(waited, f"solve {words} --json", 1),
        partial(python, words),
        partial(python, f"{words} stop"),
    )
    expect(job, (json.loads(ours.result)["count"], own.result), (1, "True\n"))
    allowed = own.seconds + 0.5 + 0.2 * to_its_solve.seconds
    peer = f"the script's {own.seconds:.2f} s and the allowance"
    return Row(job, ours.seconds, peer, allowed / ours.seconds, must=1)
