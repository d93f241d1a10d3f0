"""Programs as people write them, unchanged: a right one and a broken one of each habit."""

# ruff: noqa: E501 (a program reads best on one line)

import shlex
import shutil
import subprocess

import check_programs as p
import pytest

from twofold.api import InputError, check

needs_cc = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")

GLOBAL_SIZE = """
N = 8
LAST = N - 1

def safe(board, row, col):
    return not any(
        board[r][c] and (r == row or abs(r - row) == col - c) for r in range(N) for c in range(col)
    )

def solve(board, col):
    if col > LAST:
        return True
    for row in range(N):
        if safe(board, row, col):
            board[row][col] = 1
            if solve(board, col + 1):
                return True
            board[row][col] = 0
    return False

board = [[0] * N for _ in range(N)]
if solve(board, 0):
    for line in board:
        print(*line)
else:
    print("Solution does not exist")
"""
HALF_DIAGONALS = ("abs(r - row) ==", "r - row ==")
CLASS = f"""{p.QUEENS}
class Queens:
    def __init__(self, size):
        self.size = size
    def solve(self):
        return list(placements(self.size))

puzzle = Queens(8)
print(puzzle.solve())
""".replace("def placements(n, cols=())", "def placements(n, cols)").replace("(self.size)", "(self.size, ())")  # fmt: skip
STRING = f"""{p.SUDOKU.replace("def fill(grid)", "def fill(grid, _)").replace("fill(grid):", "fill(grid, _):")}
def solve(line):
    grid = [[int(c) for c in line[at : at + 9]] for at in range(0, 81, 9)]
    return fill(grid, 0) and "".join(str(d) for row in grid for d in row)

print(solve("{"530070000600195000098000060800060003400803001700020006060000280000419005000080079"}"))
"""  # fmt: skip
COUNTER = """
count = 0
def place(n, cols):
    global count
    count += len(cols) == n
    for c in range(n):
        if all(c != d and abs(c - d) != len(cols) - r for r, d in enumerate(cols)):
            place(n, cols + [c])
place(8, [])
print(count)
"""
GLOBAL_GRID = f"""
grid = {[[0, 0, 3, 0, 2, 0, 6, 0, 0]] + [[0] * 9] * 8}
{p.SUDOKU.replace("fill(grid)", "fill()")}
if fill():
    for row in grid:
        print(row)
"""


OWN_BOARD = GLOBAL_SIZE.partition("board = [[0]")[0] + (
    "def run():\n    board = [[0, 0], [0, 0]]\n    solve(board, 0)\n    print(board)\nrun()"
)
KEEPS_THEM = CLASS.replace("return list(", "self.solutions += list(").replace(
    "= size", "= size\n        self.solutions = []"
)
PAUSES = GLOBAL_GRID + '    input("More?")'


def suggested(problem, file):
    with pytest.raises(InputError) as refusal:
        check(problem, file)
    words = shlex.split(str(refusal.value).partition("twofold check ")[2])[2:]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    options = {flag[2:]: value for flag, value in pairs if flag != "--set"}
    sets = dict(value.split("=", 1) for flag, value in pairs if flag == "--set")
    return options | ({"set": sets} if sets else {})


@pytest.mark.parametrize(
    ("problem", "source", "options", "mistake", "kind"),
    [
        ("queens", GLOBAL_SIZE, {"set": {"N": "n"}, "call": "solve(board, 0)"}, HALF_DIAGONALS, "invalid"),
        ("queens", CLASS, {"call": "Queens(n).solve()"}, p.SKIPS_A_COLUMN, "missed"),
        ("queens", COUNTER, {"call": "place(n, []); count"}, p.ONE_DIAGONAL, "wrong-count"),
        ("queens", OWN_BOARD, {"set": {"N": "n"}, "call": "solve(board, 0)"}, HALF_DIAGONALS, "invalid"),
        ("queens", KEEPS_THEM, {"call": "it = Queens(n); it.solve(); it.solutions"}, p.SKIPS_A_COLUMN, "missed"),
        ("sudoku", PAUSES, {"set": {"grid": "grid"}, "call": "fill()"}, p.NO_NINE, "missed"),
        ("sudoku", STRING, {"call": 'solve(text.replace(".", "0"))'}, p.NO_NINE, "missed"),
        ("sudoku", GLOBAL_GRID, {"set": {"grid": "grid"}, "call": "fill()"}, p.NO_NINE, "missed"),
        ("queens", p.QUEENS + "print(list(placements(int(input()))))\nwhile int(input('Again?')): pass", {}, p.ONE_DIAGONAL, "invalid"),
    ],
    ids=["start arguments", "constructor", "global counter", "own board", "attribute", "pause", "string", "global grid", "prompting demo"],
)  # fmt: skip
def test_the_suggested_options_check_the_file(
    write, both_ways, problem, source, options, mistake, kind
):
    if options:
        assert suggested(problem, write(source)) == options
    both_ways(problem, source, *mistake, kind, **options)


def test_a_set_global_carries_through_a_whole_script(both_ways):
    result = both_ways("queens", GLOBAL_SIZE, *HALF_DIAGONALS, "invalid", set={"N": "n"})
    assert "(with --set N=n)" in str(result)
    assert "completeness was not checked" in str(result)


def test_a_global_size_is_asked_for_before_the_program_is_blamed(checked):
    with pytest.raises(InputError, match=r"N = 8.*--set N=n --call 'solve\(board, 0\)'"):
        checked("queens", GLOBAL_SIZE, call="solve(board, 0)")


def test_a_global_that_is_right_for_every_instance_excuses_nothing(checked):
    source = "N = 9\n" + p.SUDOKU.replace(*p.NO_NINE).replace("range(9)", "range(N)")
    assert checked("sudoku", source).verdict == "fail"


SEARCH = p.QUEENS.replace("cols=()", "cols")
SCRIPTS = {
    "more": ('n = int(input("Size? "))\nfor s in placements(n, ()):\n    print(s)\n    input("More?")', {}),
    "argv": ("import sys\nfor s in placements(int(sys.argv[1]), ()): print(*s)\nsys.exit(3)", {}),
    "files": ('out = open("x.out", "w")\nfor s in placements(int(open("x.in").read()), ()): print(*s, file=out)', {}),
    "until 0": ("while n := int(input()):\n    for s in placements(n, ()): print(s)", {"stdin": "{n}\\n0\\n"}),
    "thread": ("import threading\nthreading.Thread(target=lambda: print(list(placements(int(input()), ())))).start()", {}),
}  # fmt: skip


@pytest.mark.parametrize("habit", SCRIPTS)
def test_a_script_runs_afresh_for_each_instance(both_ways, habit):
    main, options = SCRIPTS[habit]
    result = both_ways("queens", SEARCH + main, *p.ONE_DIAGONAL, "invalid", sizes="1..5", **options)
    assert result.ask == "all"
    assert ("exited with status 3" in str(result)) == (habit == "argv")


def test_a_script_that_wants_other_input_is_not_blamed(write):
    assert suggested("queens", write(SEARCH + SCRIPTS["until 0"][0])) == SCRIPTS["until 0"][1]
    rows = "grid = [[int(x) for x in input().split()] for _ in range(9)]\n"
    script = rows + GLOBAL_GRID.partition("]]\n")[2]
    assert suggested("sudoku", write(script)) == {"stdin": "{grid}"}


@pytest.mark.parametrize(
    "demo", ["print(list(placements(30)))", "input()", "1 / 0", "while True: pass", "exit(1)"]
)
def test_a_demo_is_skipped_with_a_note(checked, demo):
    result = checked("queens", p.QUEENS + demo, sizes="1..5")
    assert result.passed
    assert "skipped the demo from line 7" in str(result)


def test_tables_that_the_file_builds_are_kept_when_its_demo_is_skipped(checked):
    source = p.QUEENS.replace("abs(c - d)", "APART[c, d]") + (
        "APART = {}\ndef build():\n    for a in range(9):\n        for b in range(9):\n"
        "            APART[a, b] = abs(a - b)\nbuild()\nprint(list(placements(30)))\n"
    )
    assert checked("queens", source).passed


def test_sizes_are_never_narrowed_unasked_but_are_offered(checked):
    source = p.QUEENS + "def solve(n):\n    assert n >= 4\n    return list(placements(n))\n"
    result = checked("queens", source, survey=True)
    assert (result.failure.kind, result.failure.instance) == ("crash", "1")
    assert "only the smallest sizes fail" in str(result)
    assert "--sizes 4.." in str(result)
    assert "(with --sizes 4..6)" in str(checked("queens", source, sizes="4..6"))
    broken = checked("queens", source.replace(*p.ONE_DIAGONAL), sizes="5..6")
    assert broken.failure.instance == "5"


def test_a_fixed_array_is_offered_the_sizes_that_it_holds(checked):
    source = p.QUEENS + "def solve(n):\n    [0, 0, 0, 0, 0, 0][n]\n    return list(placements(n))\n"
    assert "only the largest sizes fail" in str(result := checked("queens", source, survey=True))
    assert "--sizes 1..5" in str(result)


def test_a_narrower_family_is_offered(checked):
    source = (
        p.FIFTEEN.replace("len(grid[0]),", "3,")
        + "def solve(grid):\n    assert len(grid) == 3\n    return slides(grid)[1]"
    )
    assert "--family 3x3" in str(checked("fifteen", source, survey=True))
    assert checked("fifteen", source, family="3x3").passed


LEETCODE = [
    ("queens", p.QUEENS, "solveNQueens(self, n: int) -> List[List[str]]", '[["." * c + "Q" + "." * (n - c - 1) for c in s] for s in placements(n)]', p.SKIPS_A_COLUMN, "missed"),
    ("queens", p.QUEENS, "totalNQueens(self, n: int) -> int", "len(deque(placements(n)))", p.ONE_DIAGONAL, "wrong-count"),
    ("sudoku", p.SUDOKU.replace("== 0", '== "."').replace("= 0", '= "."').replace("range(1, 10)", '"123456789"'), "solveSudoku(self, board: List[List[str]]) -> None", "[fill(board), None][1]", ('    for digit in "123456789":', '    for digit in "12345678":'), "missed"),
    ("doublets", p.LADDER, "ladderLength(self, beginWord: str, endWord: str, wordList: List[str]) -> int", "len(ladder(beginWord, endWord, wordList) or [])", ("return path", "return path[1:]"), "wrong-count"),
]  # fmt: skip


@pytest.mark.parametrize("case", LEETCODE, ids=lambda case: case[2].partition("(")[0])
def test_a_leetcode_method_keeps_its_own_conventions(both_ways, case):
    problem, search, signature, value, mistake, kind = case
    source = f"{search}\nclass Solution:\n    def {signature}:\n        return {value}\n"
    assert "Solution." in both_ways(problem, source, *mistake, kind).program


def test_ladder_length_counts_words_outside_a_class_too(checked):
    source = p.LADDER + "def ladderLength(a, b, words):\n    return len(ladder(a, b, words) or [])"
    assert checked("doublets", source).passed


@pytest.mark.parametrize("source", ['print "hello"', "def solve(n):\n    return list(xrange(n))"])
def test_python_2_is_named(checked, source):
    with pytest.raises(InputError, match="Python 2"):
        checked("queens", source)


def test_several_things_returned_at_once_are_not_guessed_at(write, checked):
    source = p.QUEENS + "def solve(n):\n    return 17, list(placements(n))\n"
    assert suggested("queens", write(source)) == {"call": "solve(n)[1]"}
    assert checked("queens", source, call="solve(n)[1]").passed


def test_lists_of_rows_are_offered_and_never_assumed(checked):
    source = p.QUEENS + (
        "def solve(rows):\n    n = len(rows)\n    return [s for s in placements(n) if all(\n"
        '        rows[r][c] != "#" and all(line[c] != "Q" for line in rows[:r] + rows[r + 1 :])\n'
        "        for c, r in enumerate(s))]\n"
    )
    result = checked("queens", source, family="boards")
    assert "--convention 'rows from 0'" in str(result)
    assert checked("queens", source, family="boards", convention="rows from 0").passed


C_QUEENS = r"""
#include <stdio.h>
#include <stdlib.h>
int n, col[20], total;
void place(int row) {
    if (row == n) {
        if (total++ < 3) for (int r = 0; r < n; r++) printf("%d%c", col[r] + 1, r + 1 < n ? ' ' : '\n');
        return;
    }
    for (int c = 0, r; c < n; c++) {
        for (r = 0; r < row && col[r] != c && abs(col[r] - c) != row - r; r++);
        if (r == row) { col[row] = c; place(row + 1); }
    }
}
int main(void) {
    if (!freopen("checker.in", "r", stdin) || !freopen("checker.out", "w", stdout)) return 1;
    if (scanf("%d", &n) != 1) return 1;
    if (n == CRASH_AT) *(volatile int *)0 = 1;
    place(0);
    printf("%d\n", total);
}
"""


@needs_cc
def test_a_compiled_program_may_list_fewer_than_its_total_only_when_asked_to_count(write, only):
    only(0)
    for name, crash_at in (("right", 0), ("broken", 5)):
        subprocess.run(
            ["cc", f"-DCRASH_AT={crash_at}", "-o", name, write(C_QUEENS, "q.c")], check=True
        )
    inferred = check("queens", ["./right"])
    assert (inferred.failure.kind, inferred.failure.instance) == ("wrong-count", "5")
    assert check("queens", ["./right"], ask="count").passed
    crash = check("queens", ["./broken"], ask="count").failure
    assert (crash.kind, crash.instance) == ("crash", "5")
    assert "SIGSEGV" in crash.summary
    assert crash.replay.endswith("--instance 5 -- ./broken")


PRINTS_BOARDS = """
def solve(n, done=()):
    if len(done) == n:
        for queen in done:
            print(*("Q" if column == queen else "." for column in range(n)))
        print()
    for c in range(n):
        if all(c != d and abs(c - d) != len(done) - r for r, d in enumerate(done)):
            solve(n, (*done, c))
"""


def test_a_board_of_the_wrong_width_among_right_ones_is_not_passed_over(both_ways):
    stray = "print()\n        if n == 6: print('Q . . . . . .\\n' * n)"
    both_ways("queens", PRINTS_BOARDS, "print()", stray, "unreadable")


@pytest.mark.parametrize("value", ["lambda n: 1", "cache(wrong)"])
def test_a_solve_that_is_assigned_is_checked_and_not_what_it_is_built_on(checked, value):
    source = PRINTS_BOARDS.replace("solve", "place") + "def wrong(n): return 1\n"
    result = checked("queens", f"from functools import cache\n{source}solve = {value}\n")
    assert (result.program, result.failure.kind) == ("mine.py:solve", "wrong-count")
