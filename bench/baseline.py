"""Whether `report --baseline` is fit to gate a CI job, with every core kept busy.

    python -m bench.baseline [--comparisons N] [--out DIR]

A suite of 81 rows is run N + 1 times, and each run is held against the one before. At most 1 in 20
of these may report any change. Then one solver, on runs of just over 50 ms, is made to do its work
twice, and its rows are run again. At least 19 in 20 must report it. Exit status 1 on a miss.
With `--out` the runs are kept, and those already there are reused.
"""

import argparse
import contextlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median

from twofold.compare import store
from twofold.compare.comparison import Comparison, Trial
from twofold.compare.report.baseline import changes_since
from twofold.render.quantities import duration
from twofold.run.system import cores

from .measure import TWOFOLD, timed

SHORTEST_SLOWED = 0.05  # Seconds.
SLOWED, SLOWED_ROWS = "subject", 3
# It yields `Progress` and does the same nodes either way, so only its time can give it away.
PROBLEM = """
from math import gcd

from twofold.api import Progress


def coprime_pairs(n, passes=1):
    for _ in range(passes):
        found = sum(gcd(a, b) == 1 for a in range(1, n) for b in range(1, a))
    yield Progress(nodes=n)
    yield (found,)


SEARCHES = {{"subject": lambda n: coprime_pairs(n, {passes}), "control": coprime_pairs}}
"""
OWN_JOB = """
[[job]]
problem = "pairs.py"
instances = {sizes}
solvers = ["subject", "control"]
"""
BUILT_IN_JOBS = """
[[job]]
problem = "queens"
instances = ["4..9"]
solvers = ["cpsat", "backtrack", "wirth", "iterative"]

[[job]]
problem = "addition-chain"
instances = ["8..24"]
solvers = ["cpsat", "backtrack", "iddfs"]
"""

Stored = dict[store.Key, Comparison]
View = Callable[[Trial], Trial | None]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--comparisons", type=int, default=20)
    parser.add_argument("--out", type=Path)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = given.out or Path(temporary)
        rounds = [folder / str(number) for number in range(given.comparisons + 1)]
        sizes = _sizes(folder)
        with _every_core_busy(), ThreadPoolExecutor(2) as pool:
            list(pool.map(partial(_run_round, sizes), rounds))
        same, slowed = ([store.load(r / out, print) for r in rounds] for out in ("same", "slowed"))
    runs = [run for stored in same for each in stored.values() for run in each.runs]
    usual = median(run.own_seconds or 0 for run in runs if run.solver == SLOWED)
    slowness = median(
        run.seconds / run.own_seconds for run in runs if run.solver == SLOWED and run.own_seconds
    )
    print(f"{SLOWED} takes {duration(usual)} of a processor, and {slowness:.1f} times that in all")
    is_fit = _judged("as run", same, slowed, lambda trial: trial)
    _judged("the first repeat only", same, slowed, lambda t: None if t.run.repeat else t)
    _judged("the wall clock only", same, slowed, _without_own_time)
    return 0 if is_fit else 1


def _judged(name: str, same: list[Stored], slowed: list[Stored], view: View) -> bool:
    """Print the figures for the runs as `view` shows them, and say if they meet the targets."""
    same, slowed = ([_viewed(stored, view) for stored in each] for each in (same, slowed))
    unchanged = [changes_since(old, new) for old, new in pairwise(same)]
    changed = [changes_since(old, new) for old, new in zip(same, slowed[1:], strict=False)]
    alarms, total = sum(bool(changes.found) for changes in unchanged), len(unchanged)
    rows = [sum(c.solver == SLOWED for c in changes.of_kind("slower")) for changes in changed]
    caught = sum(map(bool, rows))
    print(
        f"{name}, {unchanged[0].compared} rows: false alarms in {alarms} of {total}; twice as slow "
        f"reported in {caught} of {total}, and in {sum(rows)} of its {SLOWED_ROWS * total} rows"
    )
    return alarms <= total / 20 and caught >= total * 19 / 20


def _viewed(stored: Stored, view: View) -> Stored:
    return {
        key: replace(each, trials=tuple(filter(None, map(view, each.trials))))
        for key, each in stored.items()
    }


def _without_own_time(trial: Trial) -> Trial:
    return replace(trial, run=replace(trial.run, own_seconds=None, pace=None))


def _sizes(folder: Path) -> list[int]:
    """Instances on which the solver takes just over 50 ms on this machine."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pairs.py").write_text(PROBLEM.format(passes=1))
    search = runpy.run_path(str(folder / "pairs.py"))["coprime_pairs"]
    seconds = timed(lambda: list(search(500)), repeats=9).seconds
    size = round(500 * (1.05 * SHORTEST_SLOWED / seconds) ** 0.5)
    return list(range(size, size + SLOWED_ROWS))


def _run_round(sizes: list[int], folder: Path) -> None:
    """Leaves two results folders, which differ only in the rows of `pairs.py`."""
    if (folder / "slowed" / "report.html").exists():
        return
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "slowed").mkdir(parents=True)
    own_job = OWN_JOB.format(sizes=sizes)
    _compare(folder, BUILT_IN_JOBS + own_job, passes=1, out="same")
    shutil.copy(folder / "same" / store.RUNS, folder / "slowed")
    _compare(folder, own_job, passes=2, out="slowed")


def _compare(folder: Path, suite: str, passes: int, out: str) -> None:
    (folder / "suite.toml").write_text(suite)
    (folder / "pairs.py").write_text(PROBLEM.format(passes=passes))
    command = [TWOFOLD, "compare", "--suite", "suite.toml", "--out", out]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"the suite did not agree:\n{done.stdout}{done.stderr}")


@contextlib.contextmanager
def _every_core_busy() -> Iterator[None]:
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: sum(range(100_000))"
    with contextlib.ExitStack() as stack:
        for _ in range(cores()):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        yield


if __name__ == "__main__":
    sys.exit(main())
