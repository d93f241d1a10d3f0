"""Every registered solver of every problem, against the rules and against the others.

Each run goes through the harness's recorder, which refuses a solution that breaks a rule.
"""

from functools import cache
from random import Random

import pytest

from twofold.catalogue.built_in import built_in, problem_names
from twofold.core.solver import ASKS, Part, Request, Solver
from twofold.run.parts import with_parts
from twofold.run.recorder import run_here

# Generate and test cannot get further.
LARGEST = {"any-square": 3, "distinct-squares": 4, "one-per-column": 5}
MOST_SOLUTIONS = 40
PAIRS = [
    (problem, solver) for problem in problem_names() for solver in built_in(problem).exact_solvers
]


def run(name, solver, instance, ask, **request):
    subject = built_in(name)
    result = run_here(subject.problem, subject.solver(solver), instance, Request(ask, **request))
    assert result.error is None, (result.instance, result.error)
    return result


@cache
def cases(name):
    """Small instances, each with what both CP-SAT and the backtracker say its answers are."""
    problem, random = built_in(name).problem, Random(0)
    texts = [problem.examples[0]]
    for family in problem.families.values():
        fixed = family.required
        texts += [*fixed[:1], *random.sample(fixed, min(3, len(fixed)))]
    found = []
    for instance in map(problem.read, dict.fromkeys(texts)):
        ours = run(name, "backtrack", instance, "all", limit=MOST_SOLUTIONS)
        if ours.complete:
            assert set(ours.values) == set(run(name, "cpsat", instance, "all").values)
            found.append((instance, ours.values, ours.cost))
    assert any(answers for _, answers, _ in found)
    return found


def cases_for(name, solver):
    size = built_in(name).problem.size
    return [case for case in cases(name) if size(case[0]) <= LARGEST.get(solver, 10**9)]


@pytest.mark.parametrize(("name", "solver"), PAIRS)
def test_every_ask_gets_the_answer_that_the_others_give(name, solver):
    problem = built_in(name).problem
    for instance, answers, cost in cases_for(name, solver):
        got = {
            ask: run(name, solver, instance, ask) for ask in ASKS if ask != "best" or problem.cost
        }
        assert all(each.complete for each in got.values())
        assert {each.cost for ask, each in got.items() if ask != "one"} == {cost}
        in_order = sorted(answers, key=lambda solution: problem.order(instance, solution))
        assert sorted(got["all"].values) == sorted(answers)
        assert got["count"].count == len(answers)
        assert got["first"].values == in_order[:1]
        assert len(set(got["unique"].values) & set(answers)) == min(2, len(answers))
        assert got["one"].count == min(1, len(answers))
        assert "best" not in got or len(set(got["best"].values) & set(answers)) == got["one"].count


@pytest.mark.parametrize(("name", "solver"), PAIRS)
def test_answers_extend_what_is_given(name, solver):
    problem = built_in(name).problem
    for instance, answers, _ in cases_for(name, solver):
        for given in [answer[: (len(answer) + 1) // 2] for answer in answers[-1:]]:
            expected = [answer for answer in answers if problem.extends(answer, given)]
            assert sorted(run(name, solver, instance, "all", given=given).values) == sorted(
                expected
            )


@pytest.mark.parametrize(("name", "solver"), PAIRS)
def test_a_limit_leaves_the_run_incomplete(name, solver):
    for instance, answers, _ in cases_for(name, solver):
        if len(answers) > 1:
            for ask in ("all", "count"):
                cut = run(name, solver, instance, ask, limit=1)
                assert (cut.status, cut.complete, cut.count) == ("limit", False, 1)


@pytest.mark.parametrize("solver", ["cpsat", "backtrack"])
@pytest.mark.parametrize("name", [name for name in problem_names() if built_in(name).problem.split])
def test_the_parts_of_a_count_add_up_to_it(name, solver):
    subject = built_in(name)
    in_parts = Solver(solver, lambda: with_parts(subject.problem, subject.solver(solver).load()))
    for instance in map(subject.problem.read, subject.problem.examples):
        requests = [Request("count", part=Part(number, 7)) for number in range(7)]
        parts = [run_here(subject.problem, in_parts, instance, each) for each in requests]
        assert all(part.complete for part in parts)
        assert sum(part.count for part in parts) == run(name, "backtrack", instance, "count").count
