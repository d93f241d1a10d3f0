"""A timed repeat does all the work of a first run. Work is counted here, never timed."""

import pytest

from twofold.api import compare, define
from twofold.backtrack import queens
from twofold.core.solver import Part, Request
from twofold.models import sudoku
from twofold.problems import sudoku as sudoku_problem
from twofold.problems.queens import Queens
from twofold.run.fresh_start import clear_solver_caches

pytestmark = pytest.mark.slow

SEARCH = """
from twofold.api import Progress
EXAMPLES = [3]
def search(n):
    work = []
    {call}(n, work.append)
    yield Progress(nodes=len(work))
    yield (n,)
"""
MEMO = """
seen = {}
def think(n, work):
    if n not in seen:
        seen[n] = work(n)
"""
CACHED = """
import functools
@functools.cache
def jobs(n):
    return [n]
def think(n, work):
    while jobs(n):
        work(jobs(n).pop())
"""


@pytest.mark.parametrize(
    ("source", "neighbour"),
    [
        (MEMO + SEARCH.format(call="think"), ""),
        (CACHED + SEARCH.format(call="think"), ""),
        ("import memo_helper" + SEARCH.format(call="memo_helper.think"), MEMO),
    ],
    ids=["a global", "functools.cache", "in an imported file"],
)
def test_a_users_memo_is_empty_in_every_repeat(tmp_path, source, neighbour):
    if neighbour:
        (tmp_path / "memo_helper.py").write_text(neighbour)
    (tmp_path / "mine.py").write_text(source)
    [comparison] = compare(tmp_path / "mine.py", [3], solvers=["backtrack"], repeat=3).comparisons
    assert [run.nodes for run in comparison.runs] == [1, 1, 1]


def test_a_memo_in_a_closure_is_empty_in_every_repeat():
    seen = set()

    def search(n):
        yield (len(seen),)
        seen.add(n)

    results = compare(define(search=search), [3], ask="all", solvers=["backtrack"], repeat=2)
    assert [run.solutions for run in results.comparisons[0].runs] == [["0"], ["0"]]


def test_the_rules_of_a_sudoku_are_stated_again():
    puzzle = sudoku_problem.read("12....3.........")
    first, shared = sudoku.model(puzzle), sudoku.model(puzzle)
    clear_solver_caches()
    assert first.variables[0] is shared.variables[0] is not sudoku.model(puzzle).variables[0]


@pytest.mark.parametrize(("parts", "times"), [([None, None], 2), ([Part(0, 2), Part(1, 2)], 1)])
def test_only_the_parts_of_one_count_share_their_openings(monkeypatch, parts, times):
    made, central = [], queens.central
    monkeypatch.setattr(queens, "central", lambda n: made.append(n) or central(n))
    clear_solver_caches()
    for part in parts:
        list(queens.search(Queens(11), Request("count", part=part)))
    assert len(made) == times
