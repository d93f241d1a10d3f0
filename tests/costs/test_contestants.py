"""Any program that `check` can run is a solver in `compare`."""

import json
import os
import sys
from pathlib import Path

import pytest
from check_support import write
from in_process import twofold

from twofold.api import InputError, compare

pytestmark = pytest.mark.slow

COUNT = """
from itertools import permutations

def tally(n, unused):
    rows = permutations(range(n))
    return sum(all(len({c + s * r for r, c in enumerate(p)}) == n for s in (1, -1)) for p in rows)
"""
PYTHON = Path(sys.executable).as_posix()
NEAREST = """
n = int(input())
table = [list(map(int, input().split())) for _ in range(n)]
trip = [0]
while len(trip) < n:
    trip.append(min((c for c in range(n) if c not in trip), key=table[trip[-1]].__getitem__))
print(*trip)
"""
TRAP = "0 1 2 9/1 0 1 2/2 1 0 1/9 2 1 0"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_command_is_timed_and_its_start_up_is_told():
    write(COUNT + "print(tally(int(input()), 0))", "mine.py")
    arguments = "compare", "queens", "5..6", "--solvers", f"cpsat,{PYTHON} mine.py"
    done = twofold(*arguments)
    assert done.returncode == 0 and "mine.py takes about" in done.stdout
    ours, theirs, *_ = json.loads(twofold(*arguments, "--json").stdout.splitlines()[1])["runs"]
    assert ours["startup_seconds"] is None and theirs["startup_seconds"] > 0
    assert theirs["count"] == 4


@pytest.mark.skipif(os.name == "nt", reason="it has a #! line")
def test_a_new_build_of_a_command_is_run_again():
    def verdict(answer):
        write(f"#!{sys.executable}\n{COUNT}n = int(input())\nprint({answer})", "mine")
        os.chmod("mine", 0o755)
        return compare("queens", 7, solvers="backtrack,./mine", repeat=1, out="out").verdict

    assert verdict("tally(n, 0)") == "agree"
    with pytest.warns(UserWarning, match="has changed"):
        assert verdict("tally(n, 0) + (n == 7)") == "disagree"


def test_the_options_of_check_say_how_to_call_and_read_it():
    write(COUNT + "def odd(a, b):\n    return {'k': tally(b, a) - 1}", "mine.py")
    flags = "--call", "odd('x', n)", "--read", "result['k'] + 1"
    done = twofold("compare", "queens", "6", "--solvers", "cpsat,mine.py", *flags, "--out", "out")
    assert done.returncode == 0 and "--call" in Path("out/report.html").read_text("utf-8")
    with pytest.raises(InputError, match="--call is for a program"):
        compare("queens", 6, call="odd(0, n)")


def test_a_greedy_program_is_wrong_unless_it_is_named_a_heuristic():
    command = f"{PYTHON} {write(NEAREST, 'nearest.py')}"
    assert compare("tsp", TRAP, solvers=["cpsat", command], repeat=1).verdict == "disagree"
    [comparison] = compare("tsp", TRAP, heuristics=[command], repeat=1).comparisons
    assert comparison.verdict == "agree" and comparison.runs[-1].cost == 12


def test_a_missing_command_is_named():
    with pytest.raises(InputError, match=r"\./absent: no such command"):
        compare("queens", 6, solvers="cpsat,./absent")
