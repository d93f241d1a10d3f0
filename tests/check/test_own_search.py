"""A problem file's own search is held against its model, and never against itself."""

import pytest
from typer.testing import CliRunner

from twofold.api import InputError, check, define
from twofold.api.arguments import subject_of
from twofold.catalogue.checking import references, search_targets
from twofold.cli.main import app

PARTS = """
from twofold.core.solver import Progress

EXAMPLES = [2, 3]

def model(n):
    from ortools.sat.python import cp_model
    cp = cp_model.CpModel()
    pair = [cp.new_int_var(0, n, name) for name in "ab"]
    cp.add(sum(pair) == n)
    cp.minimize(pair[0])
    return cp, pair

def search(n):
    for a in range(n, -1, -1):
        yield Progress(nodes=1)
        yield a, n - a

def rules(n, pair):
    return sum(pair) == n

def cost(n, pair):
    return pair[0]

def random_instance(random, size):
    return size
"""


def test_worse_solutions_and_progress_on_the_way_are_not_blamed(write, only):
    only(0)
    words = ["check", write(PARTS), "--ask", "all", "--sizes", "0..4"]
    result = CliRunner().invoke(app, words, standalone_mode=False, catch_exceptions=False)
    assert result.return_value == 0, result.stdout
    assert "took mine.py:search" in result.stdout
    assert "backtrack" not in result.stdout


def test_a_search_that_never_reaches_the_best_fails(write):
    file = write(PARTS.replace("-1, -1)", "0, -1)"))
    failure = check(file, file).failure
    assert failure.kind == "not-optimal"
    assert failure.replay.startswith("twofold check mine.py mine.py:search --ask best")


def test_a_program_that_shares_the_search_is_not_held_against_it(write):
    subject = subject_of(write(PARTS))
    programs = {
        "mine.py:search": ["cpsat"],
        write("from mine import search as solve", "borrows.py"): ["cpsat"],
        write("def solve(n):\n    return 0, n", "apart.py"): ["cpsat", "backtrack"],
    }
    for program, names in programs.items():
        assert [solver.name for solver in references(subject, program)] == names


def test_a_search_alone_has_nothing_to_be_checked_against():
    def search(n):
        yield (n,)

    alone = define(search=search, random_instance=lambda _, size: size)
    with pytest.raises(InputError, match="against itself"):
        check(alone, lambda n: list(search(n)))


def test_what_a_problem_file_lacks_is_named(write):
    file = write(PARTS.replace("def random_instance", "def other"))
    with pytest.raises(InputError, match="random_instance"):
        check(file, file)
    with pytest.raises(InputError, match="defines no search"):
        search_targets(subject_of(write(PARTS.replace("def search", "def other"))))
