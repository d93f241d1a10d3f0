"""A tuple cost is compared item by item, by every solver and for every ask."""

import json
from fractions import Fraction

import pytest
from check_support import fails, passes
from in_process import twofold
from ortools.sat.python.cp_model import CpModel

from twofold.api import InputError, Model, Run, compare, report, solve, solve_model
from twofold.core.costs import as_cost, beats, gap, same_cost

WORKERS = ((1, "a"), (1, "b"), (1, "c"), (5, "ab"), (4, "ab"), (4, "bc"))
BEST = {"0 0 1 0 1 0", "1 0 0 0 0 1"}  # Two workers, for 4 + 1.


@pytest.mark.parametrize("solver", ["cpsat", "classic", "fc", "backtrack", "dfs", "constraint"])
def test_every_solver_answers_every_ask(crew, solver):
    file = crew()
    runs = {
        ask: solve(file, WORKERS, solver=solver, ask=ask)
        for ask in ("best", "first", "all", "count", "unique")
    }
    assert all(run.complete and run.cost == run.bound == (2, 5) for run in runs.values())
    assert set(runs["all"].solutions) == BEST and runs["first"].solutions == [min(BEST)]
    assert runs["count"].count == runs["unique"].count == 2


def test_a_search_by_levels_refuses_a_tuple(crew):
    with pytest.raises(InputError, match="only dfs"):
        solve(crew(), WORKERS, solver="bfs")


def test_maximise_turns_every_item_round(crew):
    results = compare(crew(more="MAXIMISE = True\n"), solvers="cpsat,backtrack,mac")
    assert results.verdict == "agree" and results.comparisons[0].best_cost == (6, 16)


def test_objectives_in_the_wrong_order_are_caught(crew):
    file = crew(("[sum(hired), wages]", "[wages, sum(hired)]"), ('(1, "c")', '(2, "c")'))
    assert compare(file).comparisons[0].blame == "cpsat is wrong"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("[sum(hired), wages]", "[sum(hired)]"), "`cost` is a tuple of 2"),
        (
            ("    return Model(", "    cp.minimize(wages)\n    return Model("),
            "must not call minimize",
        ),
        (("[sum(hired), wages]", "[sum(hired), 'wages']"), "must be a linear expression"),
        (("return sum(crew), ", "return 'few', "), "or a tuple of 1 to 20 numbers"),
        (("return sum(crew), ", "return "), "`cost` must return a tuple"),
    ],
)
def test_a_mistake_in_the_objectives_is_named(crew, change, message):
    with pytest.raises(InputError, match=rf"crew.py, line \d+: .*{message}"):
        solve(crew(change), WORKERS)


def test_a_lone_model_is_tested_against_its_rules(crew):
    file = crew(("    wages =", "    cp.add(sum(hired) <= 3)\n    wages ="))
    assert compare(file, solvers="cpsat,classic").verdict == "agree"
    file = crew(("    wages =", "    cp.add(sum(hired) >= 3)\n    wages ="))
    assert compare(file, solvers="cpsat,classic").verdict == "disagree"


def test_it_is_a_list_in_json_and_a_tuple_again_when_loaded(crew):
    printed = twofold("compare", crew(), "--json", "--out", "out", "--repeat", "1").stdout
    assert [run["cost"] for run in json.loads(printed)["runs"]] == [[2, 5], [2, 5], [3, 3]]
    [stored] = report("out").comparisons
    assert stored.verdict == "agree" and [run.gap for run in stored.runs] == [0, 0, 0.5]
    assert stored.runs[0].improvements[-1][1] == (2, 5)


def test_solve_model_takes_objectives_with_decimals():
    cp = CpModel()
    x, y = cp.new_int_var(0, 9, "x"), cp.new_int_var(0, 9, "y")
    cp.add(x + y >= 12)
    run = solve_model(Model(cp, [x, y], objectives=[0.1 * x, -y, 7]))
    assert (run.values, run.cost) == ([(3, 9)], (0.3, -9, 7))


def test_rounding_in_one_item_leaves_the_decision_to_the_next():
    noisy, plain = as_cost((2**0.5 * 2**0.5 * 3**0.5, 1)), as_cost((2 * 3**0.5, 2))
    assert noisy[0] > plain[0] and min(plain, noisy) is noisy and beats(noisy, plain, False)
    assert gap(plain, noisy) == 1 and not same_cost(as_cost((1, 2)), 1)


def test_fractions_are_stored_exactly():
    run = Run("p", "i", "s", "best")
    run.set_cost(as_cost((2, Fraction(1, 3), 1e-30)))
    assert Run.from_json(json.loads(json.dumps(run.to_json()))).precise_cost == run.precise_cost


PROGRAM = """
from itertools import product

def solve(workers):
    wanted = {skill for _, known in workers for skill in known}
    found = []
    for crew in product((0, 1), repeat=len(workers)):
        hired = [worker for worker, x in zip(workers, crew) if x]
        if {skill for _, known in hired for skill in known} == wanted:
            found.append(((len(hired), sum(wage for wage, _ in hired)), crew))
    cost, crew = min(found, key=lambda each: each[0])
    ANSWER
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer",
    [
        "return crew",
        "return cost",
        "return cost, crew",
        "return crew, cost",
        "print(*cost)",
        "print(*crew)",
    ],
)
def test_check_holds_a_program_to_every_item(crew, answer):
    source = PROGRAM.replace("ANSWER", answer)
    passes(crew(), source)
    result = fails("crew.py", source.replace("each[0])", "each[0][0])"), "not-optimal")
    assert "cost (1, " in result.failure.summary or "cost (2, " in result.failure.summary


@pytest.mark.slow
def test_a_returned_cost_must_be_that_of_its_solution(crew):
    fails(crew(), PROGRAM.replace("ANSWER", "return (cost[0], cost[1] + 1), crew"), "wrong-count")
