"""A user's own search: its tree, its nodes, and the line that is wrong."""

import json
import sys
from pathlib import Path

import pytest
from check_support import checked, edited, write
from in_process import twofold

from twofold.api import InputError, check, compare, load_results, solve, trace
from twofold.programs.call.values import plain

pytestmark = pytest.mark.slow

SAFE = """
def safe(queens, c):
    return all(c != q and abs(c - q) != len(queens) - r for r, q in enumerate(queens))
"""
IN_PLACE = f"""{SAFE}
def solve(n):
    found, queens = [], []
    def place():
        if len(queens) == n:
            found.append(queens[:])
            return
        for c in range(n):
            if safe(queens, c):
                queens.append(c)
                place()
                queens.pop()
    place()
    return found
"""
GENERATOR = f"""{SAFE}
def solve(n, queens=()):
    if len(queens) == n:
        yield queens
    for c in range(n):
        if safe(queens, c):
            yield from solve(n, (*queens, c))
"""
METHOD = f"""{SAFE}
class Solution:
    def totalNQueens(self, n):
        self.columns = [0] * n
        return self.count(0, n)

    def count(self, row, n):
        total = int(row == n)
        for c in range(n):
            if safe(self.columns[:row], c) and row < n:
                self.columns[row] = c
                total += self.count(row + 1, n)
        return total
"""
MUTUAL = f"""{SAFE}
def even(n, queens):
    return [queens] if len(queens) == n else [s for c in range(n) if safe(queens, c) for s in odd(n, queens + [c])]

def odd(n, queens):
    return [queens] if len(queens) == n else [s for c in range(n) if safe(queens, c) for s in even(n, queens + [c])]

def solve(n):
    return even(n, [])
"""  # noqa: E501
SCRIPT = """
n = int(input())
board = [[0] * n for _ in range(n)]

def clear(r, c, step):
    return r < 0 or not 0 <= c < n or (not board[r][c] and clear(r - 1, c + step, step))

def place(r):
    total = int(r == n)
    for c in range(n * (r < n)):
        if all(clear(r, c, step) for step in (-1, 0, 1)):
            board[r][c] = 1
            total += place(r + 1)
            board[r][c] = 0
    return total

print(place(0))
"""
STACK = f"""from twofold.api import visit{SAFE}
def solve(n):
    waiting = [[]]
    while waiting:
        queens = waiting.pop()
        visit(queens)
        if len(queens) == n:
            yield queens
        waiting += [[*queens, c] for c in reversed(range(n)) if safe(queens, c)]
"""
PROGRAMS = {
    "in place": IN_PLACE,
    "generator": GENERATOR,
    "method": METHOD,
    "mutual": MUTUAL,
    "script with a recursive helper": SCRIPT,
    "stack": STACK,
}
SUMS = """
from ortools.sat.python.cp_model import CpModel

def model(n):
    cp = CpModel()
    parts = [cp.new_int_var(0, n, f"x{i}") for i in range(3)]
    cp.add(sum(parts) == n)
    return cp, parts

def search(n, done=()):
    if len(done) == 3:
        if sum(done) == n:
            yield done
        return
    for part in range(n - sum(done) + 1):
        yield from search(n, (*done, part))

def rules(n, parts):
    return len(parts) == 3 and sum(parts) == n and min(parts) >= 0

def random_instance(random, size):
    return size
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shape(result):
    fields = ("parent", "partial", "outcome", "viable")
    return [[node[each] for each in fields] for node in result.to_json()["nodes"]]


def filled(nodes):
    return [[parent, [x for x in partial if x], *rest] for parent, partial, *rest in nodes]


@pytest.mark.parametrize("name", PROGRAMS)
def test_each_form_of_a_program_has_the_tree_of_our_own_search(name):
    ask = "count" if PROGRAMS[name] in (METHOD, SCRIPT) else "all"
    mine = trace("queens", 5, solver=write(PROGRAMS[name]), ask=ask, hindsight=True)
    ours = trace("queens", 5, solver="dfs", ask="all", hindsight=True)
    assert filled(shape(mine)) == shape(ours) and mine.run.count == 10


def test_a_command_reports_its_nodes_on_standard_error():
    write(STACK + "for each in solve(int(input())):\n    print(*each)\n")
    mine = trace("queens", 5, solver=f"{sys.executable} mine.py", ask="all")
    assert shape(mine) == shape(trace("queens", 5, solver="dfs", ask="all"))


def test_a_long_search_is_stopped_at_the_limit_on_nodes():
    tree = trace("queens", 30, solver=write(IN_PLACE), nodes=50).tree
    assert (tree.size, tree.cut_off, tree.nodes[1].label) == (50, True, "queens + 0")


def test_a_search_with_no_recursion_is_told_how_to_report_its_nodes():
    with pytest.raises(InputError, match=r"twofold\.api\.visit"):
        trace("queens", 4, solver=write(edited(STACK, "        visit(queens)\n", "")))


def test_a_problem_files_search_is_traced_with_hindsight():
    tree = trace(write(SUMS), 2, ask="all", hindsight=True).tree
    assert (tree.size, tree.solutions) == (19, 6)
    assert sum(not node.viable for node in tree.nodes) == 4


def test_compare_counts_nodes_and_unknown_ones_are_null(tmp_path):
    silent = write(edited(STACK, "        visit(queens)\n", ""), "silent.py")
    solvers = ["dfs", write(GENERATOR), write(STACK, "stack.py"), silent]
    compare("queens", 8, solvers=solvers, out=tmp_path / "runs")
    nodes = load_results(tmp_path / "runs")["nodes"]
    assert [*nodes.fillna(-1)] == [2056, 2056, 2056, -1]
    assert solve("queens", 5, solver=silent).nodes is None
    printed = twofold("solve", write(SUMS, "sums.py"), "2", "3", "--solver", "backtrack", "--json")
    assert [json.loads(line)["nodes"] for line in printed.stdout.splitlines()] == [None, None]
    assert [*compare("sums.py", 2).table["nodes"]][1] == 19


@pytest.mark.parametrize(
    ("old", "new", "kind", "code", "why"),
    [
        ("in range(n)", "in range(n - 1)", "missed", "for c in", "it is right"),
        ("                queens.pop()\n", "", "missed", "queens.append", "never undone"),
        ("queens[:]", "queens", "invalid", "found.append", "goes on changing"),
        ("abs(c - q)", "c - q", "invalid", "return all", "abs("),
        (
            " and abs(c - q) != len(queens) - r",
            "",
            "invalid",
            "return all",
            "lets this one through",
        ),
        (
            "queens.append(c)",
            "queens.append(queens[n] if n == 5 else c)",
            "crash",
            "queens.app",
            "crashes",
        ),
    ],
)
def test_the_faulty_line_is_the_first_suspect(old, new, kind, code, why):
    failure = checked("queens", edited(IN_PLACE, old, new)).failure
    first = failure.to_json()["lines"][0]
    assert failure.kind == kind and first["code"].startswith(code) and why in first["why"]
    assert Path(first["file"]).read_text().splitlines()[first["line"] - 1].strip() == first["code"]


@pytest.mark.parametrize(
    ("old", "new", "code", "why"),
    [
        ("                queens.pop()", "            queens.pop()", "queens.", ""),
        (
            "    place()\n    return found",
            "    place()\n    return found[:1]",
            "return found",
            "right",
        ),
        (
            "(n):\n    found, queens = [], []",
            "(n, found=[]):\n    queens = []",
            "def solve",
            "default",
        ),
        (
            "def solve(n):\n    found, queens = [], []",
            "found = []\ndef solve(n):\n    queens = []",
            "found = []",
            "earlier calls",
        ),
    ],
)
def test_misplaced_lines_and_lasting_state_are_suspected(old, new, code, why):
    first = checked("queens", edited(IN_PLACE, old, new)).failure.lines[0]
    assert first.code.startswith(code) and why in first.why


def test_an_endless_recursion_names_the_test_that_should_end_it():
    source = """
        def combinationSum(candidates, target, i=0):
            if target == 0:
                return [[]]
            if i == len(candidates):
                return []
            rests = combinationSum(candidates, target - candidates[i], i)
            return [[candidates[i], *r] for r in rests] + combinationSum(candidates, target, i + 1)
    """
    assert 4 in [each.line for each in checked("combination-sum", source).failure.lines]


def test_a_missing_diagonal_is_found_as_the_mirror_image_of_the_other():
    source = edited(IN_PLACE, "abs(c - q) != len(queens) - r", "c != q + (len(queens) - r)")
    first = checked("queens", source).failure.lines[0]
    assert first.code.startswith("return all") and "it is right on this instance and" in first.why


def test_a_script_and_a_problem_files_search_get_suspects_too():
    [first, *_] = checked("queens", edited(SCRIPT, "total +=", "total =")).failure.lines
    assert first.code.startswith("total = place")
    path = write(edited(SUMS, "sum(done) + 1", "sum(done)"), "sums.py")
    assert check(path, path).failure.lines[0].code.startswith("for part")


def test_there_is_no_line_without_evidence_and_no_edit_of_what_could_do_harm():
    assert checked("queens", "def count(n):\n    return n * n * 7 + 40\n").failure.lines == []
    source = "import shutil\n" + edited(IN_PLACE, "in range(n)", "in range(n - 1)")
    assert checked("queens", source).failure.lines == []


def test_out_opens_the_tree_where_the_search_went_wrong():
    source = edited(IN_PLACE, "in range(n)", "in range(n - (len(queens) == 1))")
    checked("queens", source, out="tree.html", instance=4)
    page = Path("tree.html").read_text()
    assert "It went wrong at node 3: a solution lies below it" in page and '"opensAt":3' in page
    assert checked("queens", IN_PLACE, out="none.html").passed and not Path("none.html").exists()


def test_a_list_that_holds_itself_is_read_at_once():
    endless = []
    endless += [endless] * 30
    assert plain(endless) == ["..."] * 30
