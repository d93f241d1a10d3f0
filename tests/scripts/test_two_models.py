"""Whether a second script has the same model."""

import json

import pytest
from in_process import twofold
from script_support import script, written

from twofold.api import compare, report

pytestmark = pytest.mark.slow

XY = "x = model.new_int_var(0, 5, 'x')\ny = model.new_int_var(0, 5, 'y')\n"
YX = "y = model.new_int_var(0, 5, 'y')\nx = model.new_int_var(0, 5, 'x')\n"
OLD = XY + "model.add(x < y)\nmodel.minimize(x + y)\n"
MANY = "x = [model.new_int_var(0, 9, f'x{i}') for i in range(30)]\n"


def compared(folder, old, new, **options):
    first, second = script(folder, old, "old.py"), script(folder, new, "new.py")
    return compare(first, solvers=["cpsat", str(second)], repeat=1, **options).comparisons[0]


def test_variables_are_matched_by_name_and_helpers_need_vars(tmp_path):
    new = YX + "gap = model.new_int_var(1, 9, 'gap')\nmodel.add(x + gap == y)\n"
    new += "total = model.new_int_var(0, 20, 'total')\nmodel.add(total >= x + y)\n"
    new += "model.minimize(total)\n"
    unmatched = compared(tmp_path, OLD, new)
    assert unmatched.verdict == "inconclusive" and not unmatched.mistakes
    assert "gap, total in" in unmatched.gaps[0] and "--vars x --vars y" in unmatched.gaps[0]
    same = compared(tmp_path, OLD, new, vars=["x", "y"])
    assert (same.verdict, same.same_model) == ("agree", False)
    assert same.remarks == ["both models allow the same 15 solutions, with the same objective"]


def test_equal_optima_do_not_hide_a_lost_solution(tmp_path):
    script(tmp_path, OLD, "old.py"), script(tmp_path, OLD + "model.add(x != 4)\n", "new.py")
    words = ("compare", "old.py", "--solvers", "cpsat,new.py", "--out", "r")
    done = twofold(*words, cwd=tmp_path)
    assert done.returncode == 1
    assert "x = 4   y = 5" in done.stdout and "new.py, line 8: model.add(x != 4)" in done.stdout
    assert report(tmp_path / "r").verdict == "disagree"
    script(tmp_path, OLD, "new.py")
    assert json.loads(twofold(*words, "--json", cwd=tmp_path).stdout)["verdict"] == "agree"
    assert report(tmp_path / "r").verdict == "agree"
    runs = tmp_path / "r" / "runs.jsonl"  # As if it had been interrupted before the last run.
    runs.write_text("".join(runs.read_text().splitlines(keepends=True)[:-1]))
    assert report(tmp_path / "r").verdict == "inconclusive"


def test_equal_optima_do_not_hide_another_objective(tmp_path):
    [finding] = compared(tmp_path, OLD, OLD.replace("x + y", "2 * x + y")).findings
    x, y = map(int, finding.solution.split())
    assert x and f"gives {x + y}, and" in finding.text and finding.text.endswith(f"{2 * x + y}")


def test_too_many_solutions_can_differ_but_never_agree(tmp_path):
    old = MANY + "model.minimize(sum(x))\n"
    same = compared(tmp_path, old, old, timeout=3)
    assert same.verdict == "inconclusive" and "too much to list" in same.gaps[0]
    [finding] = compared(tmp_path, old, old + "model.add(sum(x) != 269)\n").findings
    assert sum(map(int, finding.solution.split())) == 269 and "line 6" in finding.why[1]


def test_random_data_is_the_same_for_every_solver_or_proves_nothing(tmp_path):
    body = "import random\nmodel.new_int_var(0, random.{}randrange(2000), 'x')\n"
    assert compared(tmp_path, body.format(""), body.format("")).verdict == "agree"
    path = script(tmp_path, body.format("SystemRandom()."))
    [unsteady] = compare(path, solvers="cpsat,cpsat:linearization_level=0").comparisons
    assert unsteady.verdict == "inconclusive" and "another model on each run" in unsteady.gaps[0]


def test_a_lost_objective_is_a_difference(tmp_path):
    [finding] = compared(tmp_path, OLD, OLD.replace("model.minimize(x + y)\n", "")).findings
    assert "new.py has no objective" in finding.text


def test_a_helpers_bounds_are_named_where_they_are_the_cause(tmp_path):
    body = XY + "total = model.new_int_var(0, {}, 'total')\nmodel.add(total == x + y)\n"
    [finding] = compared(tmp_path, body.format(10), body.format(9), vars=["x", "y"]).findings
    assert "line 7" in finding.why[1] and "the domain of total" in finding.why[2]
    [finding] = compared(
        tmp_path, body.format(10), body.format(10) + "model.add(x != 2)\n", vars=["x", "y"]
    ).findings
    assert len(finding.why) == 2


def test_a_value_that_a_python_constraint_script_lacks_is_named_with_its_line(tmp_path):
    body = "from constraint import *\np = Problem()\np.addVariable('a', {})\np.getSolution()\n"
    old = written(tmp_path, body.format(["r", "b"]), "old.py")
    new = written(tmp_path, body.format(["r", "y"]), "new.py")
    [finding] = compare(old, solvers=["cpsat", str(new)], repeat=1).comparisons[0].findings
    assert "the domain of a" in finding.why[1] and "line 3" in finding.why[1]
