"""Measure `twofold solve` on other people's scripts: python -m bench.public_scripts FILE...

Each script first runs by itself, up to the end of its first solve. Then twofold gets it unedited,
and must give the same optimum, the same count, or the same word on whether there is a solution.
A script that cannot do that by itself is left out.
 A FILE may be followed by its arguments, in one string.
"""

import argparse
import json
import os
import random
import runpy
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from .measure import ROOT, TWOFOLD


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.public_scripts", description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--timeout", type=float, default=20.0, metavar="SEC")
    parser.add_argument("--record", type=Path, help=argparse.SUPPRESS)
    arguments, tally = parser.parse_args(), Counter[str]()
    if arguments.record:
        _run_by_itself(shlex.split(arguments.files[0]), arguments.timeout, arguments.record)
    for command in arguments.files:
        verdict, detail = _verdict(command, arguments.timeout)
        tally[verdict] += 1
        print(f"{verdict:10} {command}: {detail}", flush=True)
    print(", ".join(f"{number} {verdict}" for verdict, number in tally.most_common()))


def _verdict(command: str, seconds: float) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "own.json")
        itself = [sys.executable, "-m", "bench.public_scripts", command, "--record", str(record)]
        said = _run([*itself, "--timeout", str(seconds)], ROOT, 2 * seconds).stderr
        if not record.exists():
            return "left out", said.strip().rpartition("\n")[2][
                :150
            ] or "it never solves, or crashes"
        own = json.loads(record.read_text())
    script, *words = shlex.split(command)
    options = ["--json", "--ask", own["ask"], "--timeout", str(3 * seconds if own["done"] else 5)]
    instance = ["--", shlex.join(words)] if words else []
    ours = _run([TWOFOLD, "solve", script, *options, *instance], Path(script).parent, 4 * seconds)
    if not ours.stdout or (run := json.loads(ours.stdout))["error"]:
        return "refused", (ours.stderr + ours.stdout).strip()[-300:]
    if not (own["done"] and run["complete"]):
        return "taken", f"{'twofold' if own['done'] else 'the script'} does not finish in time"
    found = run["cost"] if own["ask"] == "best" and run["count"] else run["count"]
    is_same = abs(found - own["value"]) <= 1e-6 * abs(own["value"])
    return "same" if is_same else "differs", f"{own['ask']} {found}, and by itself {own['value']}"


def _run(words: list[str], folder: Path, seconds: float) -> subprocess.CompletedProcess[str]:
    streams: Any = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    try:
        return subprocess.run(words, cwd=folder, timeout=seconds, check=False, **streams)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(words, 1, "", "it ran out of time")


def _run_by_itself(words: list[str], seconds: float, record: Path) -> NoReturn:
    """Run the script with none of twofold's code, and record what its first solve finds."""
    import constraint
    import numpy
    from ortools.sat.python import cp_model

    def finish(ask: str, value: float, done: bool = True) -> NoReturn:
        record.write_text(json.dumps({"ask": ask, "value": value, "done": done}))
        os._exit(0)

    class Counter(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1

    def solve_once(solver: Any, model: Any, _: Any = None, lists: bool = False) -> NoReturn:
        lists = (lists or solver.parameters.enumerate_all_solutions) and not model.has_objective()
        solver.parameters.max_time_in_seconds, counter = seconds, Counter()
        solver.parameters.enumerate_all_solutions = lists
        if lists:  # With more workers, CP-SAT's count is wrong.
            solver.parameters.num_workers, solver.parameters.num_search_workers = 1, 0
        status = solve(solver, model, counter)
        found, done = status == cp_model.OPTIMAL, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
        if model.has_objective():
            finish("best", solver.objective_value if found else 0, done)
        finish("count" if lists else "one", counter.solutions if lists else int(found), done)

    solver: Any = cp_model.CpSolver
    problem: Any = constraint.Problem
    solve, solutions, solution = solver.solve, problem.getSolutions, problem.getSolution
    solver.solve = solver.SolveWithSolutionCallback = solve_once
    solver.SearchForAllSolutions = lambda *given: solve_once(*given, lists=True)
    problem.getSolutions = problem.getSolutionIter = lambda p: finish("count", len(solutions(p)))
    problem.getSolution = lambda p: finish("one", int(solution(p) is not None))
    random.seed(0)
    numpy.random.seed(0)
    os.chdir(folder := Path(words[0]).parent)
    sys.argv, sys.path[0] = words, str(folder)
    runpy.run_path(words[0], run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    main()
