"""A user's problem, from a file and from plain functions."""

import json
from itertools import product

import pytest
from in_process import twofold
from ortools.sat.python.cp_model import CpModel
from support import ROOT

from twofold.api import InputError, compare, define, hunt, solve, solve_model
from twofold.core.commands import split_words

pytestmark = pytest.mark.slow

TEMPLATE = (ROOT / "catalogue" / "template.txt").read_text()
TRIANGLE = (3, 2, [(0, 1), (1, 2), (0, 2)])


def edited(folder, old="", new="", name="mine.py"):
    assert old in TEMPLATE
    (folder / name).write_text(TEMPLATE.replace(old, new, 1))
    return folder / name


def line_of(text):
    return TEMPLATE[: TEMPLATE.index(text)].count("\n") + 1


def test_a_new_file_works_at_once_and_is_never_overwritten(tmp_path):
    assert twofold("new", "models", cwd=tmp_path).returncode == 0
    commands = (["compare"], ["describe"], ["solve", TRIANGLE], ["check", "--budget", "1"])
    for command, *more in commands:
        done = twofold(command, "models.py", *more, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert twofold("new", "models", cwd=tmp_path).returncode == 2


def test_the_hunt_shrinks_and_names_the_constraint_that_is_too_strong(tmp_path):
    edited(tmp_path, "colour[u] != colour[v]", "colour[u] < colour[v]")
    done = twofold("compare", "mine.py", "--hunt", cwd=tmp_path)
    assert done.returncode == 1
    assert "(2, 2, [(0, 1)]): cpsat is wrong" in done.stdout
    assert f"0 and 1 differ (mine.py, line {line_of('cp.add(')})" in done.stdout
    replay = split_words(done.stdout.partition("replay: twofold ")[2])
    assert twofold(*replay, cwd=tmp_path).returncode == 1


def test_the_hunt_names_the_rule_that_a_loose_model_breaks(tmp_path):
    results = hunt(edited(tmp_path, "for u, v in edges:", "for u, v in edges[1:]:"))
    [finding] = results.comparisons[-1].findings
    assert (results.verdict, finding.wrong) == ("disagree", "cpsat")
    assert "share a colour" in finding.text


def test_explain_gives_a_minimal_set_of_labelled_constraints(tmp_path):
    graph = (4, 2, [(2, 3), *TRIANGLE[2]])
    done = twofold("solve", edited(tmp_path), graph, "--explain", "--json")
    named = {item.partition(" (")[0] for item in json.loads(done.stdout)["explanation"]["items"]}
    assert named == {"0 and 1 differ", "1 and 2 differ", "0 and 2 differ"}


@pytest.mark.parametrize(
    ("problem", "instance", "ask", "items"),
    [
        ("sudoku", "12....3........4", "one", 3),
        ("queens", "Q.../..../..../...#", "one", 1),
        ("exact-cover", "a b c d\na b\nb c\na c\nd", "one", 3),
        ("sudoku", "12343412.1.3.3.1", "unique", 4),
    ],
)
def test_explain_on_built_in_problems(problem, instance, ask, items):
    done = twofold("solve", problem, instance, "--ask", ask, "--explain", "--json")
    assert len(json.loads(done.stdout)["explanation"]["items"]) == items


@pytest.mark.parametrize(
    ("old", "new", "at", "message"),
    [
        ("def model(graph):", "def model(graph)", "def model", "SyntaxError"),
        ("EXAMPLES = [", "EXAMPLES = undefined + [", "EXAMPLES = [", "NameError"),
        ("def model(graph):", "def model():", "def model", "expected a function model(instance)"),
        ("v = len(done)", "v = 1 // len(done)", "v = len(done)", "ZeroDivisionError"),
        ("yield done\n", "yield list(done)\n", "yield done", "must be hashable"),
        ("return cp, colour ", "return colour ", "def model", "(CpModel, variables)"),
        ("0, colours - 1", "0, 2**62", "def model", "CP-SAT rejects"),
        ("    return None", "    return 0", "def rules", "`rules` must return"),
        ("yield from extend((*", "yield extend((*", "yield from extend((*", "`yield from`"),
        ("yield from extend(())", "return next(extend(()))", "def search", "not return one"),
        ("solution[u] ==", "solution[u][0] ==", "if solution[u]", "the solution was ("),
    ],
)
def test_a_mistake_gets_the_users_file_and_line(tmp_path, old, new, at, message):
    edited(tmp_path, old, new)
    done = twofold("compare", "mine.py", "--repeat", "1", cwd=tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert f"mine.py, line {line_of(at)}: " in done.stderr
    assert message in done.stderr


def test_a_missing_part_is_named(tmp_path):
    with pytest.raises(InputError, match=r"search\(instance\)"):
        compare(edited(tmp_path, "def search", "def serch"), solvers="cpsat,backtrack")
    with pytest.raises(InputError, match="random_instance"):
        hunt(edited(tmp_path, "def random_instance", "def other"))


def test_an_edited_neighbour_is_loaded_again(tmp_path):
    (tmp_path / "mine.py").write_text("from my_helper import TOP\ndef search(n): yield (TOP,)")
    for top in (1, 22):
        (tmp_path / "my_helper.py").write_text(f"TOP = {top}")
        assert solve(tmp_path / "mine.py", 1, solver="backtrack").values == [(top,)]


def test_a_built_in_problem_is_a_problem_file_too(tmp_path):
    lines = [
        f"from twofold.{name}.superprime import *" for name in ("problems", "models", "backtrack")
    ]
    lines.append("from twofold.models.constraint.superprime import model as constraint_model")
    (tmp_path / "mine.py").write_text("\n".join(lines))
    [comparison] = compare(tmp_path / "mine.py", 2, repeat=1).comparisons
    assert (comparison.verdict, comparison.runs[0].count) == ("agree", 9)


def knapsack(room, objective=True, **more):
    """Closures over `room`, with a spare variable that would double a raw count."""

    def model(weights):
        cp = CpModel()
        taken = [cp.new_bool_var("") for _ in weights]
        cp.new_bool_var("spare")
        load = sum(weight * take for weight, take in zip(weights, taken, strict=True))
        cp.add(load <= room)
        if objective:
            cp.maximize(load)
        return cp, taken

    def search(weights):
        choices = product((True, False), repeat=len(weights))
        return (taken for taken in choices if weight_of(weights, taken) <= room)

    return define(model, search, **more)


def weight_of(weights, taken):
    return sum(weight * take for weight, take in zip(weights, taken, strict=True))


@pytest.mark.parametrize(("ask", "count"), [("best", 1), ("first", 1), ("count", 2), ("unique", 2)])
def test_plain_functions_with_a_cost(ask, count):
    problem = knapsack(5, cost=weight_of, maximise=True)
    [comparison] = compare(problem, [[1, 2, 3, 4]], ask=ask, repeat=1).comparisons
    assert comparison.verdict == "agree"
    assert {(run.count, run.cost) for run in comparison.runs} == {(count, 5)}


def test_auxiliary_variables_do_not_multiply_a_count_and_a_note_says_so():
    run = solve(knapsack(3, objective=False), [1, 2, 3], ask="count")
    assert (run.count, len(run.notes)) == (5, 1)


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (knapsack(5, cost=weight_of), "MAXIMISE = True"),
        (knapsack(5, objective=False, cost=weight_of), "no objective"),
        (knapsack(5, maximise=True), "define cost"),
    ],
)
def test_a_cost_and_an_objective_that_do_not_fit_are_refused(problem, message):
    with pytest.raises(InputError, match=message):
        solve(problem, [1, 2, 3, 4], ask="count")


def test_a_bare_model_answers_every_ask_and_is_left_unchanged():
    cp = CpModel()
    x, y, _ = (cp.new_int_var(0, 3, name) for name in "xyz")
    cp.add(x + y >= 3)
    assert solve_model(cp, [x, y], ask="count").count == 10
    assert solve_model(cp, [x, y], ask="first").values == [(0, 3)]
    assert solve_model(cp, [x, y], ask="unique", given=(0,)).count == 1
    cut = solve_model(cp, [x, y], ask="all", limit=3)
    assert (len(cut.values), cut.complete) == (3, False)
    cp.maximize(2 - x - y)
    before = str(cp.proto)
    assert solve_model(cp, [x, y]).cost == -1
    assert sorted(solve_model(cp, [x, y], ask="all").values) == [(0, 3), (1, 2), (2, 1), (3, 0)]
    assert str(cp.proto) == before


@pytest.mark.parametrize(
    ("name", "instance", "cost"),
    [
        ("sprinklers", "1 ... ... ...", 7),
        ("routes", "A.B ... A.B", 4),
        ("wiring", "P.O ... .O.", 4),
    ],
)
def test_the_examples(tmp_path, name, instance, cost):
    file = ROOT / "examples" / f"{name}.py"
    assert compare(file, ask="all", repeat=1).verdict == "agree"
    assert hunt(file, budget=0.3).verdict == "agree"
    done = twofold("solve", file, instance, "--json", "--out", tmp_path / "drawn.svg")
    assert json.loads(done.stdout)["cost"] == cost
    assert "<svg" in (tmp_path / "drawn.svg").read_text()
