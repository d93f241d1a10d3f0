"""Unchanged scripts and model files, through `solve`."""

import json

import pytest
from in_process import twofold
from ortools.sat.python.cp_model import CpModel
from script_support import QUEENS, SOLVE, script, written
from support import as_printed, json_lines
from support import twofold as in_a_process

from twofold.api import InputError, solve

pytestmark = pytest.mark.slow

X = "x = model.new_int_var(0, 3, 'x')\n"


def test_each_instance_is_a_command_line_even_if_it_names_a_file(tmp_path):
    written(tmp_path, "LIMIT = 100", "settings.py")
    written(tmp_path, "2", "low.txt")
    text = """\
        from absl import app, flags
        from ortools.sat.python import cp_model
        import settings
        TOP = flags.DEFINE_integer("top", 3, "")
        def main(argv):
            settings.LIMIT -= 50  # The next run must not see this.
            model = cp_model.CpModel()
            low = int(open(argv[1]).read()) if argv[1:] else 0
            model.new_int_var(low, min(TOP.value, settings.LIMIT), "x")
            cp_model.CpSolver().solve(model)
        if __name__ == "__main__":
            app.run(main)
    """
    written(tmp_path, text)
    lines = ("", "low.txt", "--top 9 'low.txt'", "--top=70", "")
    done = twofold("solve", "mine.py", "--ask", "count", "--json", "--", *lines, cwd=tmp_path)
    runs = json_lines(done.stdout)
    assert [run["count"] for run in runs] == [4, 2, 8, 51, 4]
    assert [run["instance"] for run in runs] == list(lines)


def test_no_parameter_hint_or_callback_changes_the_count_and_prints_go_aside(tmp_path):
    ending = """\
model.AddHint(q[0], 0)
model.AddDecisionStrategy(q[:2], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
class Stop(cp_model.CpSolverSolutionCallback):
    def on_solution_callback(self): self.StopSearch()
solver = cp_model.CpSolver()
p = solver.parameters
p.num_workers, p.max_time_in_seconds, p.stop_after_first_solution = 8, 1e-6, True
p.fix_variables_to_their_hinted_value, p.search_branching = True, cp_model.FIXED_SEARCH
print("solving")
try:
    solver.SearchForAllSolutions(model, Stop())
except:
    model.Add(q[0] == 0)
    raise ValueError
"""
    path = script(tmp_path, QUEENS, ending=ending)
    done = in_a_process("solve", path, "6..8", "--ask", "count", "--json")
    assert [run["count"] for run in json_lines(done.stdout)] == [4, 40, 92]
    assert "solving" in done.stderr and "max_time_in_seconds is not used" in done.stderr


def test_the_objective_makes_the_default_ask_and_assumptions_hold(tmp_path):
    body = X + "b = model.new_bool_var('b')\nmodel.add(x <= 2).only_enforce_if(b)\n"
    body += "model.add_assumption(b)\nif sys.argv[1:]: model.maximize(2.5 * x)\n"
    path = script(tmp_path, body)
    run = solve(path, "max")
    assert (run.ask, run.cost, run.maximise, run.values) == ("best", 5, True, [(2, 1)])
    assert (solve(path).ask, solve(path, ask="count").count) == ("one", 3)
    with pytest.raises(InputError, match="no objective"):
        solve(path, ask="best")


def test_vars_picks_the_decision_variables_and_a_note_says_how(tmp_path):
    body = "import pandas\nx = model.new_bool_var_series('x', pandas.Index(['a', 'b']))\n"
    body += "spare = model.new_int_var(0, 4, 'spare')\nmodel.add_bool_or([*x, False])\n"
    path = script(tmp_path, body)
    every = solve(path, ask="count")
    assert (every.count, every.names) == (15, ["x[a]", "x[b]", "spare"])
    assert as_printed("use --vars 'x[*]'") in every.notes[0]
    table = solve(path, ask="all", vars="x[*]").table
    assert list(table) == ["x[a]", "x[b]"] and sorted(table.values.tolist()) == [
        [0, 1],
        [1, 0],
        [1, 1],
    ]
    assert solve(path, ask="first", vars=["spare", "x[b]"]).names == ["x[b]", "spare"]
    assert "x[a] = 0" in twofold("solve", path, "--ask", "first").stdout


def test_methods_that_or_tools_has_dropped_or_broken_still_work(tmp_path):
    body = """
        x = [model.NewIntVar(0, 3, f"x{i}") for i in range(2)]
        for _ in range(50):
            low, high = x[0].Proto().domain
        model.Add(cp_model.LinearExpr.ScalProd(x, [1, 2]) == high)
    """
    ending = "cp_model.CpSolver().SolveWithSolutionCallback(model, None)\n"
    assert solve(script(tmp_path, body, ending=ending), ask="count").count == 2


def test_model_k_takes_a_later_solve_after_the_earlier_ones_have_run(tmp_path):
    later = "model.add(x < solver.value(x))\nmodel.clear_objective()\nsolver.solve(model)\n"
    path = script(tmp_path, X + "model.maximize(x)\n", ending=SOLVE + later)
    assert solve(path).cost == 3 and solve(path, model=2, ask="count").count == 3
    with pytest.raises(InputError, match="after 2 solves, so there is no --model 3"):
        solve(path, model=3)


def test_set_replaces_an_assignment_and_a_model_need_not_be_solved(tmp_path):
    body = "def main():\n    top = 3\n    model.new_int_var(1, top, 'x')\nmain()\n"
    path = script(tmp_path, body, ending="")
    assert solve(path, ask="count").count == 3
    assert solve(path, 4, ask="count", set={"top": "2 * n"}).count == 8
    assert twofold("solve", path, "--set", "tip=1").returncode == 2


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("1 / 0\n", 2, "line 4: ZeroDivisionError"),
        ("import missing_module\n", 2, "line 4: ModuleNotFoundError"),
        ("sys.exit('no data')\n", 2, "line 4: the script exits before its solve, saying 'no data'"),
        ("n = input()\n", 2, "line 4: the script waits for input"),
        ("for line in sys.stdin.buffer: pass\n", 2, "line 4: the script waits for input"),
        ("cp_model.CpModel()\nsys.exit()\n", 2, "line 5: the script exits with 2 models built"),
        ("import time\ntime.sleep(100)\n", 3, "line 5: the script was still here after 1 s"),
        ("while True: pass\n", 3, "line 4: the script was still here after 1 s"),
        ("model.new_int_var(3, 2, 'x')\n", 2, "mine.py, line 4: CP-SAT rejects model"),
    ],
)
def test_a_script_that_gives_no_model_gets_a_short_message(tmp_path, body, status, message):
    script(tmp_path, body)
    limit = ["--timeout", 1] if status == 3 else []
    done = twofold("solve", "mine.py", *limit, cwd=tmp_path)
    said = done.stdout + done.stderr
    assert (done.returncode, said.count("\n")) == (status, 1) and message in said


def test_a_file_with_no_model_is_told_what_a_problem_file_has(tmp_path):
    with pytest.raises(InputError, match=r"no CpModel .* model\(instance\)"):
        solve(written(tmp_path, "def modle(n): ..."))


@pytest.mark.parametrize("name", ["m.pb", "m.pb.txt"])
def test_a_model_file_is_solved_and_a_broken_one_refused(tmp_path, name):
    cp, path = CpModel(), tmp_path / name
    x, y = cp.new_int_var(0, 3, "x"), cp.new_int_var(0, 3, "y")
    cp.add(x < y)
    cp.export_to_file(str(path))
    assert solve(path, ask="count").count == 6 and solve(path, ask="count", vars="y").count == 3
    assert json.loads(twofold("solve", path, "--json").stdout)["names"] == ["x", "y"]
    assert twofold("solve", path, "8").returncode == 2
    for broken in (path.read_bytes()[:-3], b""):
        path.write_bytes(broken)
        with pytest.raises(InputError, match=r"no (binary )?CP-SAT model"):
            solve(path)


def test_the_lines_that_call_a_wrapper_are_the_ones_that_conflict(tmp_path):
    body = "def need(rule):\n    model.add(rule)\nx = model.new_int_var(0, 9, 'x')\n"
    run = solve(script(tmp_path, body + "need(x > 5)\nneed(x != 1)\nneed(x < 3)\n"), explain=True)
    assert [each.line for each in run.reason.lines] == [7, 9]


@pytest.mark.parametrize(
    "line", ["model.new_int_var(5, 2, 'y')", "model.add_modulo_equality(x, x, x)"]
)
def test_a_model_that_cp_sat_rejects_is_refused_with_its_line(tmp_path, line):
    script(tmp_path, f"x = model.new_int_var(0, 9, 'x')\n{line}\n")
    done = twofold("solve", "mine.py", cwd=tmp_path)
    assert done.returncode == 2 and f"mine.py, line 5: CP-SAT rejects {line}" in done.stderr
