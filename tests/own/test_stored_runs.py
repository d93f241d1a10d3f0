"""A stored run of a user's code is reused only if all that it came from is unchanged."""

import os
import py_compile
import warnings
from pathlib import Path

import pytest

from twofold.api import compare, define, solve
from twofold.compare import store

pytestmark = pytest.mark.slow

RIGHT = 'SEARCHES = {"right": lambda n: [(1,)]}\n'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("twofold.compare.sweep.write_report", lambda *_, **__: None)


def attempt(problem="mine.py", instance=1, solvers="right,backtrack", repeat=1):
    """The verdict, and how many runs are stored."""
    with warnings.catch_warnings(action="ignore"):
        verdict = compare(problem, instance, solvers=solvers, repeat=repeat, out="out").verdict
    return verdict, len(Path("out/runs.jsonl").read_text().splitlines())


def edit_unseen(file, text):
    """An edit that leaves the size and the time as they were, which fools a .pyc file."""
    before = os.stat(file)
    Path(file).write_text(text)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    "search",
    [
        "from number import N\ndef search(n): yield (N,)",
        "def search(n):\n    from number import N\n    yield (N,)",
        "TEXT = open('number.py').read()\ndef search(n): yield (int(TEXT[-1]),)",
        "import pathlib\ndef search(n): yield (int(pathlib.Path('number.py').read_text()[-1]),)",
    ],
)
def test_runs_are_reused_until_a_file_that_they_read_changes(search):
    Path("mine.py").write_text(RIGHT + search)
    Path("number.py").write_text("N = 1")
    py_compile.compile("number.py")
    assert attempt() == ("agree", 2)
    Path("notes.txt").write_text("Nothing reads this.")
    assert attempt() == ("agree", 2)
    edit_unseen("number.py", "N = 2")
    assert attempt()[0] == "disagree"


def test_a_file_that_appears_is_a_change():
    Path("mine.py").write_text(f"{RIGHT}import os\ndef search(n): yield (1 + os.path.exists('x'),)")
    assert attempt() == ("agree", 2)
    Path("x").touch()
    assert attempt() == ("disagree", 3)


def test_an_instance_that_read_makes_from_a_file_is_an_input():
    Path("mine.py").write_text(
        f"{RIGHT}def read(name): return int(open(name + '.txt').read())\ndef search(n): yield (n,)"
    )
    for number, verdict in (("1", "agree"), ("2", "disagree")):
        Path("data.txt").write_text(number)
        assert attempt(instance="data")[0] == verdict


def test_code_that_starts_a_process_is_always_run_again():
    Path("mine.py").write_text(f"{RIGHT}import os\ndef search(n): yield (1 + os.system('exit 0'),)")
    assert [attempt(), attempt()] == [("agree", 2), ("agree", 3)]


def test_stale_repeats_do_not_stay_in_the_folder():
    Path("mine.py").write_text(f"{RIGHT}def search(n): yield (int(open('data.txt').read()),)")
    Path("data.txt").write_text("2")
    assert attempt(repeat=2)[0] == "disagree"
    Path("data.txt").write_text("1")
    assert attempt(repeat=1)[0] == "agree"
    assert [each.verdict for each in store.load(Path("out"), pytest.fail).values()] == ["agree"]


def test_a_defined_problem_sees_a_later_change_to_its_closure():
    answers = [(1,)]
    problem = define(search=lambda n: answers, searches={"right": lambda n: [(1,)]})
    assert [attempt(problem), attempt(problem)] == [("agree", 2)] * 2
    answers.append((2,))
    assert attempt(problem) == ("disagree", 3)


def test_a_program_is_run_again_when_a_module_that_it_imports_changes():
    Path("counts.py").write_text("KNOWN = {4: 2, 5: 10}")
    Path("mine.py").write_text("from counts import KNOWN\ndef count(n): return KNOWN.get(n, 0)")
    assert attempt("queens", 4, "wirth,mine.py")[0] == "agree"
    edit_unseen("counts.py", "KNOWN = {4: 3, 5: 10}")
    assert attempt("queens", 4, "wirth,mine.py")[0] == "disagree"


def test_the_parts_of_a_count_are_not_reused_after_a_change():
    Path("mine.py").write_text(
        "def split(n, partial): return None if partial else [(0,), (1,)]\n"
        "def search(n, given):\n"
        "    from number import N\n"
        "    return [(side, k) for side in (0, 1) for k in range(N)]"
    )
    for number in (3, 4):
        Path("number.py").write_text(f"N = {number}")
        with warnings.catch_warnings(action="ignore"):
            assert (
                solve("mine.py", 1, ask="count", solver="backtrack", out="out").count == 2 * number
            )
