"""A built-in problem and a user's file define the same names, and can do the same things."""

import json
import os
import shutil
import subprocess
import sys
from itertools import combinations
from random import Random

import pytest
from in_process import twofold
from ortools.sat.python.cp_model import CpModel
from support import ROOT, json_lines

from twofold.api import InputError, check, compare, define, solve
from twofold.catalogue.built_in import problem_names
from twofold.catalogue.user_problem import from_file
from twofold.core.solver import Request
from twofold.run.recorder import run_here

RULES = '''"""Split a number into two rising parts."""
EXAMPLES = [5, 7]
SIZES = range(1, 9)

def rules(n, parts):
    return 0 < parts[0] < parts[1] and sum(parts) == n

def random_instance(random, size):
    return size
'''
MODEL = """from ortools.sat.python.cp_model import CpModel

def model(n):
    cp = CpModel()
    low, high = cp.new_int_var(1, n, "low"), cp.new_int_var(1, n, "high")
    cp.add(low < high)
    cp.add(low + high == n)
    return cp, [low, high]
"""
SEARCH = """def search(n):
    for low in range(1, (n + 1) // 2):
        yield low, n - low

def backward(n):
    yield from reversed(list(search(n)))

SEARCHES = {"backward": backward}
"""


def problem_file(folder, *texts):
    (folder / "mine.py").write_text("\n".join(texts))
    return str(folder / "mine.py")


def test_three_new_files_are_a_built_in_problem(tmp_path):
    for package in ROOT.glob("*/py.typed"):
        shutil.copytree(package.parent, tmp_path / "twofold" / package.parent.name)
    for folder, text in {"problems": RULES, "models": MODEL, "backtrack": SEARCH}.items():
        (tmp_path / "twofold" / folder / "two_parts.py").write_text(text)

    def run(*words):
        command = [sys.executable, "-c", "from twofold.cli.main import main; main()", *words]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, capture_output=True, env=environment, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json_lines(done.stdout.decode())

    listed = {each["problem"]: each["solvers"] for each in run("list", "--json")}
    assert listed.keys() == {*problem_names(), "two-parts"}
    assert listed["two-parts"] == ["cpsat", "backtrack", "backward"]
    compared = run("compare", "two-parts", "--repeat", "1", "--json")
    assert [(c["verdict"], c["runs"][0]["count"]) for c in compared] == [("agree", 2), ("agree", 3)]


def test_the_first_problems_keep_their_places():
    released = "queens sudoku superprime exact-cover nurikabe knight-cover betsy udder desert"
    assert problem_names()[:13] == f"{released} addition-chain doublets maze fifteen".split()


def test_a_file_may_use_the_further_names_for_something_else(tmp_path):
    others = """
size = instance_size = 8
ANSWERS, FAMILIES, LIMITS, PARTIAL = {5: 2}, {"Smith": 4}, (1, 9), [0]
def order(n, parts): raise NotImplementedError
def solution_order(): raise NotImplementedError
def tree(n): raise NotImplementedError
"""
    path = problem_file(tmp_path, RULES, SEARCH, others)
    assert solve(path, 7, ask="first", solver="backward").values == [(1, 6)]
    problem = from_file(path).problem
    assert (problem.size(problem.read("7")), list(problem.families)) == (7, ["random"])


def test_define_refuses_a_further_name_that_does_not_fit():
    with pytest.raises(InputError, match="`partial` must be"):
        define(search=lambda n: [], partial="suffix")
    with pytest.raises(InputError, match=r"instance_size\(instance\)"):
        define(search=lambda n: [], instance_size=8)


def test_a_whole_problem_record_still_loads(tmp_path):
    record = """from twofold.core.problem import Problem
PROBLEM = Problem(name="x", read=int, write=str, read_solution=None, write_solution=lambda n, s: "+".join(map(str, s)))
"""  # noqa: E501
    run = solve(problem_file(tmp_path, record, SEARCH), 5, ask="all", solver="backtrack")
    assert run.solutions == ["1+4", "2+3"]


def test_a_users_tree_gets_the_general_searches_and_a_trace(tmp_path):
    tree = """from twofold.api import ConstraintModel, Tree, general_searches
def tree(n):
    return Tree(
        root=(),
        children=lambda done: [(*done, p) for p in range(max(done, default=0) + 1, n) if len(done) < 2],
        partial=lambda done: done,
        is_solution=lambda done: len(done) == 2 and sum(done) == n,
    )
def constraint_model(n):
    return ConstraintModel([range(1, n)] * 2, [(lambda a, b: a < b and a + b == n, [0, 1])])
SEARCHES = general_searches("dfs", "constraint")
"""  # noqa: E501
    path = problem_file(tmp_path, RULES, tree)
    [comparison] = compare(path, 7, solvers="dfs,constraint", repeat=1).comparisons
    assert (comparison.verdict, comparison.runs[0].count) == ("agree", 3)
    # Four first parts, and the six pairs of them.
    assert "10 nodes" in twofold("trace", path, 5, "--ask", "all").stdout


def test_a_users_order_options_remark_and_clues_are_used(tmp_path):
    hooks = """from twofold.api import Clue
READER_OPTIONS, COST_NAME, LIMITS = ["start"], "gap", "ten digits"
def read(text, start="0"): return [int(start), *map(int, text.split())]
def separate_instances(lines): return enumerate(lines, 1)
def search(banned): return ((digit,) for digit in range(4) if digit not in banned)
def solution_order(banned, solution): return -solution[0]
def why_no_solution(banned): return f"{len(banned)} digits are banned"
def list_clues(banned): return [Clue(f"ban {digit}") for digit in banned]
def without_clues(banned, gone): return [d for d in banned if Clue(f"ban {d}") not in gone]
"""
    path, options = problem_file(tmp_path, hooks), ("--solver", "backtrack")
    assert solve(path, "1", ask="first", solver="backtrack", start=3).values == [(2,)]
    counts = twofold("solve", path, "1\n1 2", "--ask", "count", "--json", *options).stdout
    assert [run["count"] for run in json_lines(counts)] == [2, 1]
    said = twofold("solve", path, "1 2 3 9", "--explain", *options).stdout
    assert "5 digits are banned" in said
    assert "ban 3" in said and "ban 9" not in said
    assert json.loads(twofold("describe", path, "--json").stdout)["limits"] == "ten digits"


def test_a_users_families_and_answer_forms_serve_check(tmp_path):
    hooks = """from twofold.api import Answers, Family, Form, Misfit, Read
FAMILIES = {"odd": Family("odd numbers", lambda n: {"n": n}, [3, 5, 7], lambda random, size: size, required=[3], holds=lambda n: n % 2)}
def by_gap(n, gap):
    if not isinstance(gap, str) or not gap.startswith("gap"):
        raise Misfit
    return Read(((n - int(gap[3:])) // 2, (n + int(gap[3:])) // 2))
ANSWERS = Answers(lambda samples: [Form("gaps", by_gap)])
"""  # noqa: E501
    path = problem_file(tmp_path, RULES, SEARCH, hooks)
    for first, verdict in ((1, "pass"), (3, "fail")):
        program = tmp_path / f"from{first}.py"
        program.write_text(f"def solve(n):\n    return [f'gap{{g}}' for g in range({first}, n, 2)]")
        assert check(path, program, family="odd", ask="all", budget=1).verdict == verdict


def test_a_mistake_in_a_users_form_is_placed_in_their_file(tmp_path):
    hooks = """from twofold.api import Answers, Form
ANSWERS = Answers(lambda samples: [Form("broken", lambda n, value: 1 / 0)])
"""
    (tmp_path / "theirs.py").write_text("def solve(n):\n    return [(1, n - 1)]")
    with pytest.raises(InputError, match=r"mine.py, line 2: ZeroDivisionError"):
        check(problem_file(tmp_path, hooks, RULES, SEARCH), tmp_path / "theirs.py", budget=1)


def test_a_users_input_habits_tell_check_how_a_judges_method_is_called(tmp_path):
    hooks = """from twofold.api import Answers, InputHabits, Method
JUDGE = Method(lambda n: {"text": "x" * n})
ANSWERS = Answers(lambda samples: [], input_habits=InputHabits(methods={"countCuts": JUDGE}))
"""
    path = problem_file(tmp_path, RULES, SEARCH, hooks)
    for less, verdict in ((1, "pass"), (0, "fail")):
        program = tmp_path / f"less{less}.py"
        method = f"def countCuts(self, text): return (len(text) - {less}) // 2"
        program.write_text(f"class Solution:\n    {method}")
        assert check(path, program, budget=1).verdict == verdict


def falling_pair(numbers):
    cp = CpModel()
    high, low = (cp.new_int_var(1, 9, "") for _ in range(2))
    cp.add_allowed_assignments([high, low], [(b, a) for a, b in combinations(sorted(numbers), 2)])
    cp.add(high + low == 10)
    return cp, [high, low]


def pairs_of_ten(numbers):
    return (pair for pair in combinations(numbers, 2) if sum(pair) == 10)


def test_unordered_solutions_are_the_same_in_any_order():
    numbers = [4, 9, 6, 1, 2, 8]
    unordered = define(falling_pair, pairs_of_ten, unordered=True)
    assert compare(unordered, [numbers], repeat=1).verdict == "agree"
    problem, instance = unordered.problem, unordered.own_instance(numbers)
    for solver in unordered.solvers.values():
        assert run_here(problem, solver, instance, Request("first")).solutions == ["1 9"]
        assert run_here(problem, solver, instance, Request("all", given=[8])).values == [(2, 8)]


def test_check_takes_the_items_of_an_unordered_solution_in_any_order(tmp_path):
    problem = """from itertools import combinations
UNORDERED = True
SIZES = range(2, 8)
def search(numbers): return (pair for pair in combinations(numbers, 2) if sum(pair) % 2)
def random_instance(random, size): return random.sample(range(20), size)
"""
    (tmp_path / "theirs.py").write_text(
        "def solve(xs):\n    return [[a, b] for a in xs for b in xs if a > b and (a + b) % 2]"
    )
    assert (
        check(problem_file(tmp_path, problem), tmp_path / "theirs.py", budget=1).verdict == "pass"
    )


@pytest.mark.parametrize(
    ("draw", "smaller", "size"),
    [
        (lambda random, size: [0] * size, [0, 0], 2),
        (lambda random, size: (random.randint(1, 3), size), (9, 4), 4),
        (lambda random, size: (7, [0] * size), (7, [0, 0, 0]), 3),
        (lambda random, size: {"grid": [[0] * size] * 2}, {"grid": [[0], [0]]}, 1),
        (lambda random, size: [0] * (2 * size), [0, 0], 0),  # Nothing in it is the size.
    ],
)
def test_a_shrunk_instance_has_a_size_of_its_own(draw, smaller, size):
    problem = define(search=list, random_instance=draw, shrink=lambda _: [smaller]).problem
    drawn = problem.families["random"].random(Random(0), 5)
    assert [problem.size(each) for each in (drawn, *problem.shrink(drawn))] == [5, size]


def test_shrinking_stays_within_the_sizes_asked_for(tmp_path):
    problem = """def search(numbers): return ((number,) for number in numbers)
def random_instance(random, size): return random.sample(range(20), size)
def shrink(numbers): yield numbers[1:]
def rules(numbers, solution): return solution[0] in numbers
"""
    (tmp_path / "theirs.py").write_text("def solve(xs):\n    return [[x] for x in [*xs, 99]]")
    path = problem_file(tmp_path, problem)
    words = ("check", path, tmp_path / "theirs.py", "--sizes", "3..6", "--ask", "all", "--json")
    failure = json.loads(twofold(*words, cwd=tmp_path).stdout)["failure"]
    assert len(json.loads(failure["instance"])) == 3
