"""A heuristic is held to the rules and ranked, and counts neither for nor against agreement."""

import json
from random import Random

import pytest
from in_process import twofold

from twofold.api import InputError, compare, hunt, solve
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Request
from twofold.run.recorder import run_here

GREEDY = "    return crew\n"


def test_it_is_run_by_default_and_is_never_complete(crew):
    [comparison] = compare(crew(), repeat=1).comparisons
    *_, run = comparison.runs
    assert (run.solver, run.complete, run.cost, run.gap) == ("cheapest", False, (3, 3), 0.5)
    assert comparison.verdict == "agree" and not comparison.findings
    assert comparison.shortfalls[0].text == "cheapest reaches (3, 3), and the optimum is (2, 5)"


@pytest.mark.parametrize("ask", ["one", "first", "all", "count", "unique"])
def test_no_ask_holds_its_answer_against_agreement(crew, ask):
    assert compare(crew(), ask=ask, repeat=1).verdict == "agree"


def test_it_is_no_second_opinion(crew):
    [comparison] = compare(crew(), solvers="cpsat,cheapest", repeat=1).comparisons
    assert comparison.gaps == ["agreement takes two different solvers, besides heuristics"]


def test_finding_nothing_is_no_claim_that_there_is_nothing(crew):
    [comparison] = compare(crew((GREEDY, "    return None\n")), repeat=1).comparisons
    assert comparison.verdict == "agree" and comparison.shortfalls[0].kind == "missed"


def test_breaking_a_rule_is_a_disagreement(crew):
    [comparison] = compare(crew((GREEDY, "    return [0] * len(crew)\n")), repeat=1).comparisons
    assert comparison.blame == "cheapest is wrong"


def test_beating_a_claimed_optimum_blames_who_claimed_it(crew):
    file = crew(("    wages =", "    cp.add(sum(hired) >= 4)\n    wages ="))
    assert compare(file, solvers="cpsat,cheapest").comparisons[0].blame == "cpsat is wrong"


def test_of_several_solutions_the_best_is_kept(crew):
    file = crew((GREEDY, "    yield from [(1,) * 6, crew, (1, 1, 1, 1, 0, 0)]\n"))
    run = compare(file, solvers="cheapest", repeat=1).comparisons[0].runs[0]
    assert [cost for _, cost in run.improvements] == [(6, 16), (3, 3)]
    assert run.solutions == ["1 1 1 0 0 0"]


def test_a_file_may_use_the_name_for_something_else(crew):
    file = crew(more='HEURISTICS = {"manhattan": lambda state, goal: 0}\n')
    assert compare(file, repeat=1).comparisons[0].solvers == ("cpsat", "backtrack")


def test_its_name_must_be_its_own(crew):
    with pytest.raises(InputError, match="'dfs' names both"):
        compare(crew(('"cheapest":', '"dfs":')))


@pytest.mark.parametrize(
    ("problem", "instance", "solution", "cost"),
    [
        ("tsp", "0 1 2 9/1 0 1 2/2 1 0 1/9 2 1 0", "1 2 3 4", 12),
        ("knapsack", "3 5/6 1/10 2/12 3", "1 2", 16),
        ("chromatic", "p edge 4 3/e 1 3/e 3 4/e 2 4", "1 1 2 3", 3),
        ("job-shop", "2 2/0 1 1 1/0 2 1 2", "2 4/0 2", 5),
    ],
)
def test_the_textbook_greedy_rules(problem, instance, solution, cost):
    run = solve(problem, instance, solver="greedy")
    assert (run.solutions, run.cost, run.complete, run.bound) == ([solution], cost, False, None)


def test_solve_does_not_call_it_optimal():
    done = twofold("solve", "knapsack", "3 5/6 1/10 2/12 3", "--solver", "greedy")
    assert done.returncode == 3 and "proves nothing; the best so far has value 16" in done.stdout


@pytest.mark.slow
def test_a_hunt_finds_the_smallest_instance_on_which_it_is_not_optimal():
    results = hunt("chromatic", solvers="cpsat,backtrack,greedy", budget=3)
    last = results.comparisons[-1]
    # First fit is optimal on every graph of three vertices, and not on a path of four.
    assert results.verdict == "agree" and last.instance.startswith("p edge 4 3")
    assert [(each.wrong, each.kind) for each in last.shortfalls] == [("greedy", "not-optimal")]


@pytest.mark.slow
def test_the_command_says_that_it_is_no_disagreement(crew):
    done = twofold("compare", crew(), "--hunt", "--budget", "3")
    assert done.returncode == 0 and "cheapest is not optimal on crew.py" in done.stdout
    assert "DISAGREE" not in done.stdout
    last = twofold("compare", "crew.py", "--hunt", "--budget", "3", "--json").stdout.splitlines()[
        -1
    ]
    assert json.loads(last)["findings"] == [] and json.loads(last)["shortfalls"]


@pytest.mark.parametrize("name", ["tsp", "knapsack", "chromatic", "job-shop"])
def test_a_greedy_rule_obeys_the_rules_on_every_family(name):
    subject, random = built_in(name), Random(0)
    for family in subject.problem.families.values():
        drawn = [family.random(random, size) for size in family.sizes for _ in range(10)]
        for instance in (*map(subject.problem.read, family.required), *drawn):
            run = run_here(subject.problem, subject.solver("greedy"), instance, Request("best"))
            assert (run.count, run.fault) == (1, None), run
