"""Programs as people write them, unchanged: `check` works out how to call each, and says so."""

# ruff: noqa: E501 (a program reads best on one line)

import check_programs as p
import pytest
from check_support import assert_replays, both_ways, edited, fails, passes, refusal
from support import as_printed

from twofold.core.commands import split_words

pytestmark = pytest.mark.slow

SEARCH = p.QUEENS.replace("cols=()", "cols")
HELD = f"""{p.SUDOKU.replace("fill(grid)", "fill(grid, _)")}
class Puzzle:
    def __init__(self):
        self.cells = {[[5, 3, 0, 0, 7, 0, 0, 0, 0]] + [[0] * 9] * 8}
    def solve(self):
        return fill(self.cells, 0)
Puzzle().solve()
"""
ASSUMED = {
    "a global size": ("queens", p.GLOBAL_SIZE, "--set N=n", p.HALF_DIAGONALS, "invalid"),
    "a global counter": ("queens", p.GLOBAL_COUNTER, "count", p.ONE_DIAGONAL, "wrong-count"),
    "a grid in an object": ("sudoku", HELD, "cells", p.NO_NINE, "missed"),
    "walls of 1": ("maze", p.ONES_ARE_WALLS, 'int(c == "#")', ("(r - 1, c), ", ""), "missed"),
}  # fmt: skip


@pytest.mark.parametrize("habit", ASSUMED)
def test_the_options_that_fit_are_assumed_and_the_replay_has_them(habit):
    problem, source, assumed, mistake, kind = ASSUMED[habit]
    right, broken = both_ways(problem, source, mistake, kind)
    assert assumed in " ".join(split_words(right.assumed))
    assert assumed in " ".join(split_words(broken.assumed))
    assert right.assumed in str(right)
    assert_replays(broken)


def test_a_demo_that_pauses_has_its_global_grid_replaced():
    assert "--set grid=grid" in passes("sudoku", p.GLOBAL_GRID + '    input("More?")').assumed


def test_options_that_are_typed_are_not_called_assumed():
    result = passes("queens", p.GLOBAL_SIZE, set={"N": "n"}, call="solve(board, 0)")
    assert result.assumed == ""
    assert as_printed("(with --set N=n --call 'solve(board, 0)'") in str(result)
    assert "completeness was not checked" in str(result)


def test_a_global_size_is_set_beside_a_call_that_is_typed():
    assert passes("queens", p.GLOBAL_SIZE, call="solve(board, 0)").assumed == "--set N=n"


def test_a_global_that_is_right_for_every_instance_excuses_nothing():
    source = "N = 9\n" + edited(p.SUDOKU, *p.NO_NINE).replace("range(9)", "range(N)")
    fails("sudoku", source, "missed")


def test_a_call_that_only_crashes_is_not_held_against_the_program():
    source = (
        "def walk(rows, r, c):\n    return rows[r][c] and walk(rows, r, c)\nwalk(['ab'], 70, 9)"
    )
    assert "--call" in refusal("maze", source, sizes="12..12")


SCRIPTS = {
    "until 0": "while n := int(input()):\n    for s in placements(n, ()): print(s)",
    "more": 'n = int(input("Size? "))\nfor s in placements(n, ()):\n    print(s)\n    input("More?")',
    "argv": "import sys\nfor s in placements(int(sys.argv[1]), ()): print(*s)\nsys.exit(3)",
    "files": 'out = open("x.out", "w")\nfor s in placements(int(open("x.in").read()), ()): print(*s, file=out)',
    "a log": 'n = int(input())\nprint(n, file=open("layouts.log", "a"))\nfor s in placements(n, ()): print(*s)',
    "carriage returns": 'for s in placements(int(input()), ()): [print(*at, end="\\r\\r\\n") for at in enumerate(s)]; print(end="\\r\\r\\n")',
}  # fmt: skip


@pytest.mark.parametrize("habit", SCRIPTS)
def test_a_script_runs_afresh_for_each_instance(habit):
    source = SEARCH + SCRIPTS[habit]
    right = passes("queens", source, ":__main__", sizes="1..5")
    assert right.ask == "all"
    assert ("exited with status 3" in str(right)) == (habit == "argv")


def test_a_script_that_misreads_its_input_without_a_crash_is_handed_another_form():
    source = p.SUDOKU + (
        "import sys\n"
        "cells = [int(w) for w in sys.stdin.read().split() if len(w) == 1] + [0] * 81\n"
        "grid = [cells[at : at + 9] for at in range(0, 81, 9)]\n"
        "print([[1] * 9] * 9 if not any(cells) else fill(grid) and grid)\n"
    )
    assert "--stdin" in passes("sudoku", source, ":__main__", sizes="0..3").assumed


def test_a_function_may_make_a_folder():
    source = "import os\n" + p.queens_solve(
        "os.makedirs('layouts', exist_ok=True); return [*placements(n)]"
    )
    passes("queens", source, ":solve")


def test_a_function_may_spawn_processes():
    source = p.QUEENS + (
        "from multiprocessing import get_context\n"
        "def count(n): return len(list(placements(n)))\n"
        "def solve(n):\n"
        "    with get_context('spawn').Pool(1) as pool:\n"
        "        return pool.apply(count, [n])\n"
        "if __name__ == '__main__': print(solve(8))\n"
    )
    passes("queens", source, ":solve", sizes="4..5")


@pytest.mark.parametrize("demo", ["1 / 0", "while True: pass"])
def test_a_demo_is_skipped_with_a_note(demo):
    assert "skipped the demo from line 7" in str(passes("queens", p.QUEENS + demo))


def test_tables_that_the_file_builds_are_kept_when_its_demo_is_skipped():
    source = edited(p.QUEENS, "abs(c - d)", "APART[c, d]") + (
        "APART = {}\ndef build():\n    for a in range(9):\n        for b in range(9):\n"
        "            APART[a, b] = abs(a - b)\nbuild()\nprint(list(placements(30)))\n"
    )
    passes("queens", source)


LEETCODE = [
    ("queens", p.QUEENS, "solveNQueens(self, n: int) -> List[List[str]]", '[["." * c + "Q" + "." * (n - c - 1) for c in s] for s in placements(n)]'),
    ("queens", p.QUEENS, "totalNQueens(self, n: int) -> int", "reduce(add, map(truth, deque(chain(placements(n)))), 0)"),
    ("sudoku", p.SUDOKU.replace("== 0", '== "."').replace("= 0", '= "."').replace("range(1, 10)", '"123456789"'), "solveSudoku(self, board: List[List[str]]) -> None", "[fill(board), None][1]"),
    ("doublets", p.LADDER, "ladderLength(self, beginWord: str, endWord: str, wordList: List[str]) -> int", "len(ladder(beginWord, endWord, wordList) or [])"),
]  # fmt: skip


def leetcode(search, signature, value):
    return f"{search}\nclass Solution:\n    def {signature}:\n        return {value}\n"


@pytest.mark.parametrize("case", LEETCODE, ids=lambda case: case[2].partition("(")[0])
def test_a_leetcode_method_has_the_judges_imports_and_conventions(case):
    problem, source = case[0], leetcode(*case[1:])
    assert "Solution." in passes(problem, source).program


def test_the_judge_wants_0_where_the_last_word_is_not_listed():
    source = leetcode(
        p.LADDER, LEETCODE[-1][2], "len(ladder(beginWord, endWord, [*wordList, endWord]) or [])"
    )
    fails("doublets", source, "wrong-count")


def test_ladder_length_counts_words_outside_a_class_too():
    passes(
        "doublets",
        p.LADDER + "def ladderLength(a, b, words):\n    return len(ladder(a, b, words) or [])",
    )


def test_the_judges_parameters_bring_its_conventions_under_any_name():
    source = p.LADDER + (
        "def shortest(begin_word, end_word, word_list):\n"
        "    return len(ladder(begin_word, end_word, word_list) or [])"
    )
    right, _ = both_ways("doublets", source, p.TWO_LETTERS, "wrong-count")
    assert "as on LeetCode" in str(right)


@pytest.mark.parametrize("source", ['print "hello"', "def solve(n):\n    return list(xrange(n))"])
def test_python_2_is_named(source):
    assert "Python 2" in refusal("queens", source)


def test_a_solve_that_is_assigned_is_checked_and_not_what_it_is_built_on():
    source = f"from functools import cache\n{p.QUEENS}def wrong(n): return 1\nsolve = cache(wrong)"
    assert fails("queens", source, "wrong-count").program == "mine.py:solve"


MAZE_FILE = """
def escape(filename):
    rows = open(filename).read().splitlines()
    starts = [(r, row.index("A")) for r, row in enumerate(rows) if "A" in row]
    if not starts:
        raise ValueError("mark the start with A")
    queue, seen = [(starts[0], [])], set(starts)
    for (r, c), moves in queue:
        if rows[r][c] == "B":
            return moves
        for move, (y, x) in dict(up=(r-1, c), down=(r+1, c), left=(r, c-1), right=(r, c+1)).items():
            if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and rows[y][x] in " B" and (y, x) not in seen:
                seen.add((y, x))
                queue.append(((y, x), [*moves, move]))
    raise ValueError("no path found")

print(escape("maze.txt"))
"""


def test_a_program_may_take_a_file_name_and_raise_where_there_is_no_way():
    passes("maze", MAZE_FILE, sizes="2..5", budget=1)


PEER = """
def {name}(rows):
    start = next((r, row.index("S")) for r, row in enumerate(rows) if "S" in row)
    paths, seen = [[start]], {{start}}
    while paths:
        r, c = (path := paths.pop({end}))[-1]
        if rows[r][c] == "E":
            return path
        for y, x in [(r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c)][:{ways}]:
            if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] != "#" and (y, x) not in seen:
                seen.add((y, x))
                paths.append([*path, (y, x)])
"""


def peers(dfs_ways=4):
    return PEER.format(name="dfs", end=-1, ways=dfs_ways) + PEER.format(name="bfs", end=0, ways=4)


def test_a_depth_first_search_beside_a_breadth_first_one_need_not_find_the_shortest():
    result = passes("maze", peers(), budget=0.8)
    assert result.program == "mine.py:bfs"
    assert any(note.startswith("mine.py:dfs") for note in result.notes)


def test_a_right_search_does_not_hide_a_broken_one_beside_it():
    assert fails("maze", peers(dfs_ways=3), "missed", budget=0.8).program == "mine.py:dfs"
