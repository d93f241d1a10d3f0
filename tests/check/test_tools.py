"""`check` from the shell, from Python, from pytest and in a timing table."""

import csv
import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import check_programs as p
import pytest
from typer.testing import CliRunner

from twofold.api import InputError, assert_correct, check, compare, define, solve
from twofold.catalogue.built_in import built_in
from twofold.check.saved import SavedFailures
from twofold.cli.main import app


def twofold(*words):
    result = CliRunner().invoke(app, list(words), standalone_mode=False, catch_exceptions=False)
    return result.return_value, result.stdout


def test_the_replay_command_fails_in_the_same_way(write):
    source = p.MAZE.replace(*p.NEVER_UP) + "def solve(rows):\n    return route(rows)[0]"
    status, text = twofold("check", "maze", write(source), "--json")
    record = json.loads(text)
    assert (status, record["verdict"], record["ask"]) == (1, "fail", "best")
    assert {"convention", "reference", "tried", "up_to"} <= record.keys()
    status, text = twofold(*shlex.split(record["failure"]["replay"])[1:], "--json")
    again = json.loads(text)["failure"]
    assert status == 1
    assert all(
        again[key] == record["failure"][key] for key in ("kind", "instance", "solution", "rule")
    )


def test_one_bad_file_does_not_stop_the_table(write):
    files = [
        write(p.QUEENS, "a.py"),
        write("def (", "=b.py"),
        write(p.QUEENS.replace(*p.ONE_DIAGONAL), "c.py"),
    ]
    status, text = twofold("check", "queens", *files, "--sizes", "1..5", "--csv", "marks.csv")
    rows = list(csv.DictReader(Path("marks.csv").read_text().splitlines()))
    assert status == 1
    assert len(text.splitlines()) == 4
    assert [(row["verdict"], row["failing_instance"], row["size_reached"]) for row in rows] == [
        ("pass", "", "5"),
        ("not checked", "", ""),
        ("fail", "2", "1"),
    ]
    assert rows[1]["program"] == "'=b.py"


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
        ("mine.py --instance eight", "eight"),
        ("-- ./absent", "no such command"),
        ("mine.py -- cat", "not both"),
        ("", "name the program"),
    ],
)
def test_bad_usage_is_one_clear_line(write, words, message):
    write(p.QUEENS)
    with pytest.raises(InputError, match=message):
        twofold("check", "queens", *words.split())


def test_a_closure_is_checked_as_it_stands():
    known = {1: 1, 2: 0, 3: 0, 4: 2, 5: 10}
    assert check("queens", lambda n: known[n], sizes=range(1, 6)).passed
    known[4] = 3
    with pytest.raises(AssertionError, match="it counts 3, where there are 2"):
        assert_correct("queens", lambda n: known[n], sizes=range(1, 6))


def test_a_saved_failure_of_format_1_is_tried_first(write, checked):
    source = p.CHAIN + "def solve(n):\n    return None if n == 21 else chain(n)"
    assert checked("addition-chain", source, saved="kept").passed
    store = SavedFailures("kept", built_in("addition-chain").problem, "mine.py:solve")
    store.path.parent.mkdir()
    shutil.copy(Path(__file__).with_name("saved-format-1.json"), store.path)
    assert checked("addition-chain", source, saved="kept").failure.instance == "21"
    checked("addition-chain", source.replace("21", "5"), saved="kept")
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


def test_a_program_joins_a_timing_table(write):
    results = compare("queens", [6], solvers=["cpsat", write(p.QUEENS)], repeat=1)
    assert results.comparisons[0].verdict == "agree"
    results = compare(
        "queens", [7], solvers=["cpsat", write(p.QUEENS.replace(*p.SKIPS_A_COLUMN))], repeat=1
    )
    assert results.comparisons[0].verdict == "disagree"


@pytest.mark.parametrize("value", ["next(placements(n), None)", "len(list(placements(n)))"])
@pytest.mark.filterwarnings("ignore:.*cannot answer")
def test_a_timed_program_is_not_taken_for_more_than_it_gives(write, value):
    file = write(f"{p.QUEENS}\ndef solve(n):\n    return {value}")
    [comparison] = compare("queens", [1], ask="all", solvers=["cpsat", file], repeat=1).comparisons
    assert comparison.verdict == "inconclusive"
    assert comparison.runs[1].fault == "unsupported"


def test_a_timed_program_that_needs_options_says_so(write):
    with pytest.raises(InputError, match="compare takes no --call"):
        solve("queens", 4, solver=write(p.QUEENS.replace("cols=()", "cols")))


def test_a_users_own_problem_is_checked_in_its_own_form():
    def model(n):
        from ortools.sat.python import cp_model

        cp = cp_model.CpModel()
        pair = [cp.new_int_var(0, n, name) for name in "ab"]
        cp.add(sum(pair) == n)
        return cp, pair

    def search(n):
        yield from ((a, n - a) for a in range(n + 1))

    sums = define(model=model, search=search, examples=[1, 2], random_instance=lambda _, n: n)
    listed = check(sums, lambda n: [[a, n - a] for a in range(n + 1)], sizes="1..4")
    assert (listed.verdict, listed.ask) == ("pass", "all")
    assert check(sums, lambda n: [0, n], sizes="1..4").ask == "one"
    wrong = check(sums, lambda n: [n, n // 3], sizes="1..4").failure
    assert (wrong.kind, wrong.instance) == ("invalid", "3")
