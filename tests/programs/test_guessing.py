"""The options that are guessed for a file, from its source alone. No program runs here."""

# ruff: noqa: E501 (a program reads best on one line)

import shlex
from itertools import islice

import check_programs as p
import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.check_options import CheckOptions
from twofold.programs.python_file import FileProgram


@pytest.fixture
def entries(tmp_path):
    def entries(problem, source, **given):
        (path := tmp_path / "mine.py").write_text(source)
        return FileProgram(built_in(problem).problem, str(path)).entries(CheckOptions(**given))

    return entries


def guessed(entries, each=1):
    """The likeliest guesses of each entry, as they would be typed."""
    options = (guess.options for entry in entries for guess in islice(entry.guesses(), each))
    return [shlex.join(each.words()) or f":{each.entry}" for each in options]


SEARCH = p.QUEENS.replace("cols=()", "cols")
OWN_BOARD = p.GLOBAL_SIZE.partition("board = [[0]")[0] + "def run():\n    board = [[0, 0], [0, 0]]\n    solve(board, 0)\n    print(board)\nrun()"  # fmt: skip
ONE_LINE = f"""{p.SUDOKU.replace("fill(grid)", "fill(grid, _)")}
def solve(line):
    grid = [[int(c) for c in line[at : at + 9]] for at in range(0, 81, 9)]
    return fill(grid, 0) and "".join(str(d) for row in grid for d in row)

print(solve("{"53" + "0" * 79}"))
"""
ARRAY = f"import numpy as np\n{p.SUDOKU}\ndef solve(grid):\n    return fill(rows := grid.tolist()) and rows"
LIKELIEST = {
    "a plain function": ("queens", p.QUEENS, ":placements"),
    "a wrapper before its search": ("queens", p.queens_solve("return [*placements(n)]"), ":solve"),
    "a script": ("queens", SEARCH + "print(list(placements(int(input()), ())))", ":__main__"),
    "start values": ("queens", SEARCH + "print(list(placements(8, ())))", "--call 'placements(n, ())'"),
    "a global size": ("queens", p.GLOBAL_SIZE, "--set N=n --call 'board = [[0] * N for _ in range(N)]; solve(board, 0)'"),
    "a constructor": ("queens", p.QUEENS_CLASS, "--call 'it = Queens(n); it.solve()'"),
    "a global counter": ("queens", p.GLOBAL_COUNTER, "--call 'cols = []; place(n, cols)'"),
    "a global grid": ("sudoku", p.GLOBAL_GRID, "--set grid=grid --call 'fill()'"),
    "a grid on one line": ("sudoku", ONE_LINE, """--call 'grid = text.replace(".", "0"); solve(grid)'"""),
    "a LeetCode method": ("queens", f"{p.QUEENS}class Solution:\n    def totalNQueens(self, n): return len([*placements(n)])", ":Solution.totalNQueens"),
    "an assigned function": ("queens", f"{p.QUEENS}solve = lambda n: 1", ":solve"),
}  # fmt: skip


@pytest.mark.parametrize("habit", LIKELIEST)
def test_the_likeliest_guess(entries, habit):
    problem, source, expected = LIKELIEST[habit]
    assert guessed(entries(problem, source))[0] == expected


AMONG_THE_FIRST = {
    "a board of the demo's size": ("queens", OWN_BOARD, "--set N=n --call 'solve(board, 0)'"),
    "blanks of -1": ("sudoku", p.MINUS_ONE, "c or -1"),
    "an array": ("sudoku", ARRAY, "np.array(grid)"),
    "walls of 1": ("maze", p.ONES_ARE_WALLS, 'int(c == "#")'),
    "a set of words": ("doublets", p.LADDER.replace("in words:", "in words - {start}:"), "set(words)"),
    "rows of numbers": ("sudoku", p.SUDOKU + "fill([[*map(int, input().split())] for _ in range(9)])", "--stdin '{grid}'"),
}  # fmt: skip


@pytest.mark.parametrize("habit", AMONG_THE_FIRST)
def test_a_form_is_among_the_first_few_that_are_tried(entries, habit):
    problem, source, expected = AMONG_THE_FIRST[habit]
    guesses = guessed(entries(problem, source), each=6)
    assert any(expected in guess for guess in guesses), guesses


def test_every_guess_keeps_the_options_that_were_typed(entries):
    given = {"sets": {"N": "n + 0"}, "read": "result", "sizes": range(2, 5), "only": "n != 3"}
    guesses = [g for entry in entries("queens", p.GLOBAL_SIZE, **given) for g in entry.guesses()]
    assert guesses
    for guess in guesses:
        assert {name: getattr(guess.options, name) for name in given} == given


def test_searches_side_by_side_are_peers_but_a_search_and_its_wrapper_are_not(entries):
    two = p.MAZE.replace("route", "bfs") + p.MAZE.replace("route", "dfs")
    assert [entry.is_peer for entry in entries("maze", two)][:2] == [True, True]
    wrapped = p.MAZE.replace("route", "bfs") + "def solve(rows):\n    return bfs(rows)[0]"
    assert not any(entry.is_peer for entry in entries("maze", wrapped))


@pytest.mark.parametrize(
    ("source", "family"),
    [
        (p.FIFTEEN.replace("len(grid[0])", "3").replace("range(1, len(start))", "range(1, 9)"), "3x3"),
        (p.FIFTEEN + "slides([[1, 2, 3], [4, 5, 6], [7, 0, 8]])", None),
    ],
    ids=["in the search", "in the demo"],
)  # fmt: skip
def test_a_size_is_a_limit_only_where_the_search_has_it(entries, source, family):
    assert next(entries("fifteen", source)[0].guesses()).options.family == family
