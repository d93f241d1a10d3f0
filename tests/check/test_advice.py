"""Options found by trying them: they lead a right program to pass, and a broken one to fail."""

import re
import shlex

import check_programs as p
import pytest

from twofold.api import InputError, check


def suggested(problem, program, **options):
    with pytest.raises(InputError) as refusal:
        check(problem, program, **options)
    words = shlex.split(re.split("try: twofold check", str(refusal.value))[1])[2:]
    return {flag[2:]: value for flag, value in zip(words[::2], words[1::2], strict=True)}


MINUS_ONE = p.SUDOKU.replace("== 0", "== -1").replace("] = 0", "] = -1")
HELD = f"""{p.SUDOKU.replace("fill(grid)", "fill(grid, _)")}
class Puzzle:
    def __init__(self):
        self.cells = {[[5, 3, 0, 0, 7, 0, 0, 0, 0]] + [[0] * 9] * 8}
    def solve(self):
        return fill(self.cells, 0)
Puzzle().solve()
"""
ONES_ARE_WALLS = """
def walk(maze, source, target):
    queue = [[source]]
    for path in queue:
        r, c = path[-1]
        if (r, c) == target:
            return path
        for to in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= to[0] < len(maze) and 0 <= to[1] < len(maze[0]) and to not in path:
                if maze[to[0]][to[1]] != 1:
                    queue.append([*path, to])
print(walk([[0, 1, 0], [0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)))
"""
ARRAY = f"""import numpy as np
{p.SUDOKU}
def solve(grid):
    return fill(rows := grid.tolist()) and rows
"""
WORD_SET = p.LADDER.replace("in words:", "in sorted(words - {start}):")
COLLECTS = f"""{p.QUEENS.replace("cols=()", "cols")}
found = []
def queens(n):
    return [found.append(each) for each in placements(n, ())]
"""
ONLY_SIX = p.QUEENS.replace("(n, ", "(").replace("== n", "== 6").replace("(n)", "(6)") + (
    "for cols in placements(): print(*cols)"
)
HABITS = {
    "blanks of -1": ("sudoku", MINUS_ONE, "c or -1", p.NO_NINE, "missed"),
    "held by an object": ("sudoku", HELD, "it.cells = grid", p.NO_NINE, "missed"),
    "walls of 1": ("maze", ONES_ARE_WALLS, 'int(c == "#")', ("(r - 1, c), ", ""), "missed"),
    "an array": ("sudoku", ARRAY, "np.array(grid)", p.NO_NINE, "missed"),
    "a set of words": ("doublets", WORD_SET, "set(words)", p.TWO_LETTERS, "invalid"),
    "answers in a global": ("queens", COLLECTS, "; found", p.ONE_DIAGONAL, "invalid"),
    "one size": ("queens", ONLY_SIX, "6..6", p.ONE_DIAGONAL, "invalid"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_the_form_that_a_program_wants_is_suggested(write, both_ways, habit):
    problem, source, expected, mistake, kind = HABITS[habit]
    options = suggested(problem, write(source))
    assert expected in " ".join(options.values())
    both_ways(problem, source, *mistake, kind, advice=True, **options)


def test_a_broken_program_gets_the_same_suggestion(write):
    assert "c or -1" in suggested("sudoku", write(MINUS_ONE.replace(*p.NO_NINE)))["call"]


def test_a_script_that_misreads_its_input_without_a_crash_is_not_blamed(write):
    source = p.SUDOKU + (
        "import sys\n"
        "cells = [int(w) for w in sys.stdin.read().split() if len(w) == 1] + [0] * 81\n"
        "grid = [cells[at : at + 9] for at in range(0, 81, 9)]\n"
        "print([[1] * 9] * 9 if not any(cells) else fill(grid) and grid)\n"
    )
    assert suggested("sudoku", write(source) + ":__main__", sizes="0..3") == {
        "stdin": "{grid}",
        "sizes": "0..3",
    }


def test_a_call_that_only_crashes_is_not_recommended(write):
    source = (
        "def walk(rows, r, c):\n    return rows[r][c] and walk(rows, r, c)\nwalk(['ab'], 70, 9)"
    )
    with pytest.raises(InputError, match=r"say how to call it, since it crashes \(IndexError"):
        check("maze", write(source), sizes="12..12")


def test_a_call_that_is_refused_is_not_recommended(write):
    source = "def walk(n):\n    return n and walk(limit)\nlimit = int(input())\ndel limit"
    with pytest.raises(InputError, match="say how to call it with --call"):
        check("queens", write(source), call="walk(n)")


def test_a_script_that_asks_again_for_a_larger_size_is_offered_those(checked):
    source = p.QUEENS + (
        "n = 0\nwhile n < 3:\n    n = int(input('Size? ') or 0)\nprint(len(list(placements(n))))"
    )
    assert "add --sizes 3..6" in str(
        checked("queens", source, ":__main__", survey=True, sizes="1..6")
    )


def test_a_count_of_steps_is_not_taken_for_the_answer(checked):
    counts = p.SUDOKU.replace("    blanks =", "    global count\n    count += 1\n    blanks =")
    assert checked("sudoku", "count = 0\n" + counts).convention == "grids, left in grid"
