"""A problem's own reader options work on the command line, with no change to twofold."""

import pytest
from in_process import twofold
from support import json_lines

from twofold.api import InputError, solve

MULTIPLES = """READER_OPTIONS = ["step_size", "low"]
def read(text, step_size="1", low="0"): return (int(low), int(text), int(step_size))
def search(span): return ((number,) for number in range(*span))
SEARCHES = {"again": search}
"""


@pytest.fixture
def problem(tmp_path):
    (tmp_path / "multiples.py").write_text(MULTIPLES)
    return tmp_path / "multiples.py"


@pytest.mark.parametrize(
    ("words", "count"),
    [("10", 10), ("10 --step-size 3", 4), ("--step-size=3 --low -3 10", 5), ("--low 4 -- 10", 6)],
)
def test_solve_passes_them_to_read(problem, words, count):
    options = ["--solver", "backtrack", "--ask", "count", "--json"]
    [run] = json_lines(twofold("solve", problem, *options, *words.split()).stdout)
    assert run["count"] == count


def test_compare_passes_them_to_read(problem):
    done = twofold("compare", problem, 10, "--low", 7, "--solvers", "backtrack,again", "--json")
    [comparison] = json_lines(done.stdout)
    assert {run["count"] for run in comparison["runs"]} == {3}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("10 --low", "--low needs a value"),
        ("10 --low 1 --timout 3", "No such option: --timout"),
        ("10 --high 3", "No such option: --high"),
        ("10 --goal x", "takes no --goal"),
    ],
)
def test_a_mistake_is_named(problem, words, message):
    done = twofold("solve", problem, "--solver", "backtrack", *words.split())
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize("command", ["solve", "compare", "trace"])
@pytest.mark.parametrize("option", ["--goal blank-first", "--words x"])
def test_another_problems_option_is_no_misspelling(command, option):
    done = twofold(command, "queens", 4, *option.split())
    assert done.returncode == 2
    assert f"queens takes no {option.split()[0]}" in done.stderr


def test_from_python_it_may_be_given_if_it_is_not_set():
    assert solve("superprime", 1, solver="backtrack", goal=None, up_to_symmetry=False).count == 1
    with pytest.raises(InputError, match="queens takes no --goal"):
        solve("queens", 4, goal="blank-first")
