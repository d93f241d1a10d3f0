"""What a person waits for: whole commands, by the wall clock, once their kernels are compiled."""

import json
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from twofold.run.system import cores

from ..measure import DATA, Peers, Row, Rows, Skipped, Timed, expect, no_data

TWOFOLD = str(Path(sysconfig.get_path("scripts"), "twofold"))
PUZZLES = DATA / "sudoku" / "top95.txt"
LONG_COUNTS = {
    "19 queens": "queens 19 --solver backtrack",
    "14 queens by CP-SAT": "queens 14",
    "Betsy 8×10": "betsy 8x10 --solver backtrack",
}


def rows(_: Peers) -> Rows:
    yield Row("`--help`", _waited("--help").seconds, must=0.3)
    yield Row("`solve queens 8`", _waited("solve queens 8").seconds, must=1.5)
    yield _many_sudokus()
    for job, words in LONG_COUNTS.items():
        yield _on_two_cores(f"count {job}, two threads", f"solve {words} --ask count --json")


def _many_sudokus() -> Row | Skipped:
    job = "`solve` a file of 100,000 Sudokus"
    if not PUZZLES.exists():
        return no_data(job, PUZZLES)
    puzzles = PUZZLES.read_text().split()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "many.txt")
        file.write_text("\n".join(puzzles[number % len(puzzles)] for number in range(100_000)))
        seconds, output = _waited("solve sudoku --solver backtrack --json", file, repeats=2)
    expect(job, output.count('"count": 1,'), 100_000)
    return Row(job, seconds, must=10)


def _on_two_cores(job: str, words: str) -> Row | Skipped:
    if cores() < 2:
        return Skipped(job, "needs two cores")
    _waited(f"{words} --timeout 1", repeats=1, check=False)
    one, two = (_waited(f"{words} --threads {threads}", repeats=1) for threads in (1, 2))
    expect(job, json.loads(two.result)["count"], json.loads(one.result)["count"])
    return Row(job, two.seconds, "one thread", one.seconds / two.seconds, must=1.8)


def _waited(words: str, *more: Path, repeats: int = 5, check: bool = True) -> Timed:
    runs = []
    for _ in range(repeats):
        began = time.perf_counter()
        command = [TWOFOLD, *words.split(), *more]
        output = subprocess.run(command, capture_output=True, text=True, check=check).stdout
        runs.append(Timed(time.perf_counter() - began, output))
    return min(runs)
