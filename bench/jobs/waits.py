"""What a person waits for: whole commands, by the wall clock, once their kernels are compiled.

--peer tdoku-solve=COMMAND is t-dillon/tdoku's `example/solve.c` with a limit of 2. The command
reads a puzzle to a line, and prints `puzzle:count:solution` for each.
"""

import json
import shlex
import tempfile
from functools import partial
from pathlib import Path

from twofold.run.system import cores

from ..measure import DATA, Peers, Row, Rows, Skipped, expect, in_turns, no_data, no_peer, waited

PUZZLES = DATA / "sudoku" / "17clue_first1000.txt"
LONG_COUNTS = {  # The arguments, the repeats, and the least gain from a second thread.
    "18 queens": ("queens 18 --solver backtrack", 5, 1.85),
    "19 queens": ("queens 19 --solver backtrack", 1, 1.8),
    "14 queens by CP-SAT": ("queens 14", 1, 1.8),
    "Betsy 8×10": ("betsy 8x10 --solver backtrack", 1, 1.8),
}


def rows(peers: Peers) -> Rows:
    yield Row("`--help`", waited("--help").seconds, must=0.3)
    yield Row("`solve queens 8`", waited("solve queens 8").seconds, must=1.5)
    yield from _many_sudokus(peers)
    for job, (words, repeats, must) in LONG_COUNTS.items():
        command = f"solve {words} --ask count --json"
        yield from _on_two_cores(f"count {job}, two threads", command, repeats, must)


def _many_sudokus(peers: Peers) -> Rows:
    job = "`solve` a file of 100,000 17-clue Sudokus"
    if not PUZZLES.exists():
        yield no_data(job, PUZZLES)
        return
    solutions = PUZZLES.with_suffix(".solutions").read_text().split() * 100
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "many.txt")
        file.write_text(PUZZLES.read_text().replace("0", ".") * 100)
        words = f"solve sudoku {shlex.quote(str(file))} --solver backtrack --json"
        jobs = [partial(waited, each, 1) for each in (f"{words} --threads 1", words)]
        if "tdoku-solve" in peers:
            jobs.append(partial(waited, "", 1, program=peers["tdoku-solve"], stdin=file))
        one, every, *others = in_turns(5, *jobs)
        for output in (one.result, every.result):
            expect(job, [json.loads(run)["solutions"][0] for run in output.splitlines()], solutions)
        yield Row(f"{job}, all cores", every.seconds, must=10)
    if not others:
        yield from (Row(f"{job}, one thread", one.seconds), no_peer(job, "tdoku-solve"))
        return
    [peer] = others
    expect("tdoku", [line[-81:] for line in peer.result.splitlines()], solutions)
    ratio = peer.seconds / one.seconds
    yield Row(f"{job}, one thread", one.seconds, "tdoku", ratio, must=1 / 6, aim=1 / 3)


def _on_two_cores(job: str, words: str, repeats: int, must: float) -> Rows:
    """The whole command, and the run's own `seconds`, which leave out starting Python."""
    if cores() < 2:
        yield Skipped(job, "needs two cores")
        return
    waited(f"{words} --timeout 1", repeats=1, check=False)
    one, two = in_turns(repeats, *(partial(waited, f"{words} --threads {n}", 1) for n in (1, 2)))
    first, second = json.loads(one.result), json.loads(two.result)
    expect(job, second["count"], first["count"])
    yield Row(job, two.seconds, "one thread", one.seconds / two.seconds, must=must)
    ratio = first["seconds"] / second["seconds"]
    yield Row(f"{job}, by `seconds`", second["seconds"], "one thread", ratio, must=must)
