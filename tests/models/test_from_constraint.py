"""A `constraint.Problem`, translated for CP-SAT."""

from enum import Enum
from itertools import product
from math import prod
from random import Random

import constraint as library
import pytest
from constraint import AllDifferentConstraint, Constraint, Problem
from script_support import written

from twofold.api import InputError, compare, solve, solve_model, trace
from twofold.models.from_constraint import predicates

AUSTRALIA = """\
    from constraint import Problem
    problem = Problem()
    problem.addVariables(["WA", "NT", "SA", "T"], {colours})
    problem.addConstraint(lambda a, b: a != b, ("WA", "NT"))
    problem.addConstraint(lambda t: t == "red", "T")
    for other in ("WA", "NT"):
        problem.addConstraint(lambda a, b: a != b, ("SA", other))
    print(problem.getSolutions())
"""
THREE, TWO = (AUSTRALIA.format(colours=["red", "green", "blue"][:k]) for k in (3, 2))


def problem_with(domains, *constraints):
    problem = Problem()
    for name, domain in domains.items():
        problem.addVariable(name, list(domain))
    for constraint in constraints:
        problem.addConstraint(*constraint)
    return problem


def solutions(problem, *variables):
    run = solve_model(problem, *variables, ask="all", threads=1)
    assert run.complete and len(set(run.values)) == run.count
    return set(run.values)


def weighted(*values):
    return round(2 * values[0] - 0.5 * values[1] + values[2], 10)


BUILT_IN = [
    (library.AllDifferentConstraint(), lambda *x: len(set(x)) == 3),
    (library.AllEqualConstraint(), lambda *x: len(set(x)) == 1),
    (library.ExactSumConstraint(3), lambda *x: round(sum(x), 10) == 3),
    (library.ExactSumConstraint(1, [1 / 3] * 3), lambda *x: round(sum(x), 10) == 3),
    (library.MinSumConstraint(2.5, [2, -0.5, 1]), lambda *x: weighted(*x) >= 2.5),
    (library.MaxSumConstraint(2.25, [2, -0.5, 1]), lambda *x: weighted(*x) <= 2.25),
    (library.VariableExactSumConstraint("c", ["a", "b"]), lambda a, b, c: round(a + b, 10) == c),
    (library.VariableMinSumConstraint("a", ["b", "c"]), lambda a, b, c: round(b + c, 10) >= a),
    (library.VariableMaxSumConstraint("c", ["a"], [2, 1]), lambda a, b, c: 2 * a <= c),
    (library.ExactProdConstraint(0), lambda *x: prod(x) == 0),
    (library.MinProdConstraint(2), lambda *x: prod(x) >= 2),
    (library.MaxProdConstraint(-1), lambda *x: prod(x) <= -1),
    (library.VariableExactProdConstraint("c", ["a", "b"]), lambda a, b, c: round(a * b, 10) == c),
    (library.InSetConstraint({1, 2, 0.1}), lambda *x: {1, 2, 0.1} >= set(x)),
    (library.NotInSetConstraint([1, 0.2]), lambda *x: not {1, 0.2} & set(x)),
    (library.SomeInSetConstraint([1, 2], 2), lambda *x: sum(v in (1, 2) for v in x) >= 2),
    (library.SomeNotInSetConstraint([1], 1, True), lambda *x: sum(v != 1 for v in x) == 1),
]


@pytest.mark.parametrize(("constraint", "meaning"), BUILT_IN)
def test_each_of_the_librarys_constraints_means_what_it_says(constraint, meaning):
    whole, mixed = [-1, 0, 1, 2], [0.1, 0.2, 1, 2.0, 2.7, 0.3]
    for domains in ([whole] * 3, [mixed] * 3, [mixed, whole, mixed]):
        problem = problem_with(dict(zip("abc", domains, strict=True)), (constraint,))
        assert solutions(problem) == {row for row in product(*domains) if meaning(*row)}


def swallows_errors(a, b, c):
    try:
        return str(a) == str(b + c)
    except BaseException:
        return False


FUNCTIONS = [
    lambda a, b, c: 3 * a - b == c + 1,
    lambda a, b, c: a < b <= c or not a,
    lambda a, b, c: abs(a - b) != c and max(a, b) > 1,
    lambda a, b, c: (a + b) % 3 == c // 2,
    lambda a, b, c: a * b + c**2 >= 4,
    lambda *x: sum(v == 1 for v in x) == 2,
    lambda *x: sorted(x) == list(x) and 2 in x,
    lambda a, b, c: a - b,
    lambda a, b, c: True if a == b else None,
    lambda *x: len(set(x)) == 2,
    lambda a, b, c: isinstance(a, int) and a + b + c == 7,
    lambda a, b, c: type(a) is int and a > b,
    lambda a, b, c: a / 2 == b,
    swallows_errors,
]


@pytest.mark.parametrize("small_table", [0, 1000], ids=["on symbols", "as a table"])
@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_allows_just_the_values_that_it_accepts(function, small_table, monkeypatch):
    monkeypatch.setattr(predicates, "SMALL_TABLE", small_table)
    domains = [[-2, -1, 0, 1, 2, 3], [-3, 0, 1, 2], [-1, 0, 1, 2, 4]]
    problem = problem_with(dict(zip("abc", domains, strict=True)), (function, "abc"))
    assert solutions(problem) == {row for row in product(*domains) if function(*row)}


def test_a_sum_over_too_many_combinations_for_a_table_is_still_taken():
    problem = problem_with(dict.fromkeys(range(12), range(10)), (lambda *x: sum(x) == 2,))
    assert solve_model(problem, ask="count").count == 12 + 66


def test_variables_that_all_differ_need_only_their_arrangements(monkeypatch):
    monkeypatch.setattr(predicates, "MOST_COMBINATIONS", 30)
    domains = {"a": "xyz", "b": "xyzw", "c": "xyzw"}
    rule = (lambda *x: "".join(x) < "xz", "abc")
    expected = {tuple(word) for word in ("xwy", "xwz", "xyw", "xyz")}
    assert solutions(problem_with(domains, (AllDifferentConstraint(),), rule)) == expected
    with pytest.raises(InputError, match=r"the lambda cannot be translated: .*\(a, b, c\) have 48"):
        solve_model(problem_with(domains, rule))


def test_values_may_be_any_objects_and_first_takes_their_order():
    Suit = Enum("Suit", "CLUBS HEARTS")
    domains = {"a": ["z", None, 2.5, 1], "b": [[2], [1, 5]], "c": list(Suit), "d": [True, False]}
    problem = problem_with(domains, (lambda a, d: (a is None) == d, "ad"))
    assert len(solutions(problem)) == 16
    assert solutions(problem, ["d", "a"]) == {(True, None), (False, "z"), (False, 2.5), (False, 1)}
    assert solve_model(problem, ask="first").values == [(1, (1, 5), Suit.CLUBS, False)]
    assert solve_model(problem, ask="count", given=("z", (2,))).count == 2


def test_a_string_is_read_as_python_and_loses_no_solution():
    problem = problem_with({"a": [0, 1], "b": [1, 2], "c": [1, 2]}, ("a * b * c == 0",))
    assert solutions(problem) == set(product([0], [1, 2], [1, 2]))


def test_a_class_of_the_users_own_is_asked_and_a_variable_may_come_twice():
    class Rising(Constraint):
        def __call__(self, variables, domains, assignments, forwardcheck=False):
            return [assignments[v] for v in variables] == sorted(assignments.values())

    twice = (lambda x, y, z: x + y > z, "aab")
    problem = problem_with({"a": range(3), "b": range(3)}, (Rising(), "ab"), twice)
    assert solutions(problem) == {(1, 1), (2, 2)}


def test_a_function_that_raises_is_reported():
    guarded = problem_with({"a": [0, 1, 2]}, (lambda a: 2 / a == 1, "a"))
    run = solve_model(guarded, ask="all")
    assert run.values == [(2,)] and "raises ZeroDivisionError" in run.notes[0]
    with pytest.raises(InputError, match=r"raises AttributeError .* for a = 0"):
        solve_model(problem_with({"a": [0, 1]}, (lambda a: a.colour, "a")))
    with pytest.raises(InputError, match="is on 'b', which is no variable"):
        solve_model(problem_with({"a": [0, 1]}, (AllDifferentConstraint(), "ab")))


def test_the_library_and_the_translation_agree_on_random_problems():
    for seed in range(25):
        random = Random(seed)
        domains = {name: random.sample(range(1, 6), 3) for name in "abcd"}
        drawn = [(random.choice(FUNCTIONS), random.sample("abcd", 3)) for _ in range(2)]
        problem = problem_with(domains, *drawn)
        ours = solutions(problem)
        assert ours == {tuple(each[name] for name in "abcd") for each in problem.getSolutions()}


@pytest.mark.slow
def test_a_script_is_compared_with_its_own_solver_and_explained_by_lines(tmp_path):
    path = written(tmp_path, THREE)
    for ask in ("count", "first"):
        [comparison] = compare(path, ask=ask, repeat=1).comparisons
        assert comparison.verdict == "agree"
        assert [run.solver for run in comparison.runs] == ["cpsat", "constraint"]
    assert solve(path, ask="count", solver="constraint", vars="SA").count == 3
    assert solve(path, ask="first").values == [("blue", "green", "red", "red")]
    assert trace(path, solver="fc").tree.nodes[1].label == "WA = blue"
    reason = solve(written(tmp_path, TWO, "two.py"), explain=True).reason
    assert [line.line for line in reason.lines] == [4, 7]
