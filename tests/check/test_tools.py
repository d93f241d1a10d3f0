"""`check` from the shell, from Python, from pytest, in a timing table and as a hunt."""

import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import check_programs as p
import pytest
from check_support import edited, fails, pasted, write
from in_process import twofold
from support import json_lines

from twofold.api import assert_correct, check, compare, solve
from twofold.catalogue.built_in import built_in
from twofold.check.saved import SavedFailures
from twofold.core.commands import split_words

pytestmark = pytest.mark.slow


def test_the_replay_command_fails_in_the_same_way():
    source = edited(p.MAZE, *p.NEVER_UP) + "def solve(rows):\n    return route(rows)[0]"
    done = twofold("check", "maze", write(source), "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["verdict"], record["ask"]) == (1, "fail", "best")
    assert {"convention", "reference", "tried", "up_to", "program_seconds"} <= record.keys()
    status, again = pasted(record["failure"]["replay"])
    assert status == 1
    for key in ("kind", "instance", "solution", "rule"):
        assert again["failure"][key] == record["failure"][key]


def test_one_bad_file_does_not_stop_the_table():
    files = [
        write(p.QUEENS, "a.py"),
        write('print "hello"', "=b.py"),
        write(edited(p.QUEENS, *p.ONE_DIAGONAL), "c.py"),
    ]
    done = twofold("check", "queens", *files, "--sizes", "1..5", "--csv", "marks.csv")
    rows = list(csv.DictReader(Path("marks.csv").read_text().splitlines()))
    assert done.returncode == 1
    assert len(done.stdout.splitlines()) == 4
    assert [(row["verdict"], row["failing_instance"], row["size_reached"]) for row in rows] == [
        ("pass", "", "5"),
        ("not checked", "", ""),
        ("fail", "2", "1"),
    ]
    assert rows[1]["program"] == "'=b.py"


@pytest.mark.parametrize(
    ("source", "status", "verdict", "error"),
    [
        ("import sys\ndef solve(n)\n    return 1", 1, "fail", "line 2"),
        ("def solve(n):\n    print n", 2, "inconclusive", "Python 2"),
    ],
    ids=["a syntax error", "Python 2"],
)
def test_a_submission_that_does_not_compile(source, status, verdict, error):
    files = write(source, "a.py"), write(p.QUEENS, "b.py")
    done = twofold("check", "queens", *files, "--sizes", "1..4", "--json")
    broken, right = json_lines(done.stdout)
    assert (done.returncode, broken["verdict"], right["verdict"]) == (status, verdict, "pass")
    assert error in broken["error"]
    assert error in broken["failure"]["summary"] if status == 1 else broken["failure"] is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("absent.py", "no such file"),
        ("mine.py:placement", "did you mean 'placements'"),
        ("mine.py --sizes 9..2", "runs backward"),
        ("mine.py --family bords", "did you mean 'boards'"),
        ("mine.py --ask best", "no cost"),
        ("mine.py --budget 0", "above 0"),
        ("mine.py --set N=n", "--set N"),
        ("mine.py --call solv(n)", "--call failed: NameError"),
        ("mine.py --call placements(4)", "the same for every instance"),
        ("mine.py --read result[", "--read is not a Python expression"),
        ("mine.py --read reslt", "--read failed with NameError"),
        ("mine.py --only m>3", "--only failed with NameError"),
        ("mine.py --only n>999", "no instance that --sizes and --only allow"),
        ("mine.py --instance eight", "eight"),
        ("-- ./absent", "no such command"),
        ("mine.py -- cat", "not both"),
        ("", "name the program"),
    ],
)
def test_bad_usage_is_one_clear_line(words, message):
    write(p.QUEENS)
    done = twofold("check", "queens", *words.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stdout + done.stderr
    assert message in done.stderr


def test_a_closure_is_checked_as_it_stands():
    known = {1: 1, 2: 0, 3: 0, 4: 2, 5: 10}
    assert check("queens", lambda n: known[n], sizes=range(1, 6)).passed
    known[4] = 3
    with pytest.raises(AssertionError, match="it counts 3, where there are 2"):
        assert_correct("queens", lambda n: known[n], sizes=range(1, 6))


def test_a_saved_failure_of_format_1_is_tried_first():
    source = p.CHAIN + "def solve(n):\n    return None if n == 21 else chain(n)"
    store = SavedFailures("kept", built_in("addition-chain").problem, "mine.py:solve")
    store.path.parent.mkdir()
    shutil.copy(Path(__file__).with_name("saved-format-1.json"), store.path)
    options = {"saved": "kept", "sizes": "1..21"}
    seen = fails("addition-chain", source, "missed", ":solve", **options)
    assert (seen.failure.instance, seen.tried < 20) == ("21", True)
    fails("addition-chain", source.replace("21", "5"), "missed", ":solve", **options)
    assert store.instances() == [5, 21]


def test_the_pytest_plugin_imports_nothing_else_of_ours():
    code = "import sys, twofold.api.pytest_plugin; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert {name for name in loaded if "twofold." in name} == {
        "twofold.api",
        "twofold.api.pytest_plugin",
    }


def test_a_program_joins_a_timing_table():
    results = compare("queens", [6], solvers=["cpsat", write(p.QUEENS)], repeat=1)
    assert results.comparisons[0].verdict == "agree"
    results = compare(
        "queens", [7], solvers=["cpsat", write(p.QUEENS.replace(*p.SKIPS_A_COLUMN))], repeat=1
    )
    assert results.comparisons[0].verdict == "disagree"


@pytest.mark.parametrize("value", ["next(placements(n), None)", "len(list(placements(n)))"])
@pytest.mark.filterwarnings("ignore:.*cannot answer")
def test_a_timed_program_is_not_taken_for_more_than_it_gives(value):
    file = write(f"{p.QUEENS}\ndef solve(n):\n    return {value}")
    [comparison] = compare("queens", [1], ask="all", solvers=["cpsat", file], repeat=1).comparisons
    assert comparison.verdict == "inconclusive"
    assert comparison.runs[1].fault == "unsupported"


def test_a_timed_program_is_called_as_check_would_call_it():
    assert solve("queens", 6, ask="count", solver=write(p.GLOBAL_COUNTER)).count == 4


def test_a_hunt_shrinks_what_a_program_gets_wrong_and_replays_it():
    file = write(edited(p.MAZE, *p.NEVER_UP) + "def solve(rows):\n    return route(rows)[1]")
    done = twofold("compare", "maze", "--hunt", "--budget", 30, "--solvers", f"backtrack,{file}")
    replay = split_words(done.stdout.partition("replay: twofold ")[2])
    assert (done.returncode, replay[2].replace("/", " ").split()) == (1, ["E", "S"]), done.stdout
    assert twofold(*replay).returncode == 1


def test_a_hunt_finds_nothing_in_a_right_program():
    file = write(p.MAZE + "def solve(rows):\n    return route(rows)[1]")
    done = twofold("compare", "maze", "--hunt", "--budget", 0.5, "--solvers", f"backtrack,{file}")
    assert done.returncode == 0, done.stdout + done.stderr
