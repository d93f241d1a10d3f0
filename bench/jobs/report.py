"""The report of 100,000 runs: how long it takes to build, and how large its page is.

The runs are made up, as only their number matters: 25,000 instances, two solvers and two repeats.
"""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from twofold.api import report
from twofold.compare import store
from twofold.compare.comparison import Comparison, Setting, Trial
from twofold.core.run import Run
from twofold.run.environment import this_environment
from twofold.run.journal import Journal

from ..measure import Peers, Row, Rows, expect, timed

INSTANCES, SOLVERS, REPEATS = 25_000, ("cpsat", "backtrack"), 2
LARGEST_PAGE = 2_000_000


def rows(peers: Peers) -> Rows:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with Journal(folder / store.RUNS) as journal:
            for comparison in _comparisons():
                for record in store.all_records(comparison):
                    journal.append(record)
        seconds, made = timed(lambda: report(folder), repeats=1)
        page = (folder / "report.html").stat().st_size
    runs = sum(len(comparison.runs) for comparison in made.comparisons)
    expect("the report", runs, INSTANCES * len(SOLVERS) * REPEATS)
    expect(f"a page of {page:,} bytes being small", page < LARGEST_PAGE, True)
    yield Row(f"report of {runs:,} runs (a page of {page / 1e6:.1f} MB)", seconds, must=60)


def _comparisons() -> Iterator[Comparison]:
    random, setting = Random(0), Setting(timeout=1.0, environment=this_environment())
    for line in range(1, INSTANCES + 1):
        grid = "".join(random.choices("123456789..................", k=81))
        trials = []
        for solver, typical in zip(SOLVERS, (-2.5, -6), strict=True):
            seconds = random.lognormvariate(typical, 1)
            for repeat in range(REPEATS):
                run = Run("sudoku", grid, solver, "unique", seed=repeat, repeat=repeat)
                run.status, run.seconds, run.nodes = "timeout", 1.0, random.randrange(10**6)
                if seconds < 1:
                    found = {"count": 1, "solutions": [grid.replace(".", "1")], "complete": True}
                    taken = seconds * random.uniform(0.9, 1)
                    run = replace(run, status="finished", seconds=taken, **found)
                trials.append(Trial(run, setting, REPEATS))
        yield Comparison("sudoku", grid, "unique", SOLVERS, tuple(trials), f"grids.txt:{line}")
