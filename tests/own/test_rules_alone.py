"""A model and its rules, with no search."""

from itertools import combinations

import pytest
from ortools.sat.python.cp_model import CpModel

from twofold.api import Model, compare, define, hunt

pytestmark = pytest.mark.slow

BOTH = "cpsat,cpsat:linearization_level=0"


def rising(mistake=None):
    """n numbers from 0 to n, each above the one before."""

    def model(n):
        cp = CpModel()
        x = [cp.new_int_var(0, n - (mistake == "narrow"), f"x{i}") for i in range(n)]
        for i in range(n - 1):
            cp.add(x[i] + (mistake != "loose") <= x[i + 1])
        if mistake == "extra" and n > 2:
            cp.add(x[0] + x[2] != 4)
        return cp, x

    def rules(n, x):
        if not all(0 <= each <= n for each in x):
            return "out of range"
        return "not rising" if any(a >= b for a, b in combinations(x, 2)) else None

    return define(model, rules=rules, random_instance=lambda _, size: size, sizes=range(1, 6))


def test_only_a_brute_force_past_the_bounds_vouches_for_a_model():
    small, large = compare(rising(), [3, 12], repeat=1).comparisons
    assert small.solvers == ("cpsat", "classic")
    assert (small.verdict, small.same_model) == ("agree", False)
    assert "all 512 assignments" in small.remarks[0]
    assert (large.verdict, large.to_json()["same_model"]) == ("agree", True)
    assert "tried on all 13 solutions of the model, and on" in large.remarks[1]


@pytest.mark.parametrize("n", [3, 12])
@pytest.mark.parametrize(
    ("mistake", "kind", "why"),
    [
        ("loose", "invalid", ""),
        ("narrow", "missed", "the domain of x"),
        ("extra", "missed", "!= 4"),
    ],
)
def test_both_kinds_of_mistake_are_found(n, mistake, kind, why):
    [comparison] = compare(rising(mistake), n, ask="one", solvers=BOTH, repeat=1).comparisons
    [finding] = comparison.findings
    assert (finding.kind, finding.wrong) == (kind, "cpsat") and why in " ".join(finding.why)


def test_the_hunt_finds_the_smallest_instance_with_a_lost_solution():
    last = hunt(rising("extra"), solvers=BOTH, budget=30).comparisons[-1]
    assert (last.instance, last.findings[0].solution) == ("3", "1 2 3")


@pytest.mark.parametrize(("least", "verdict"), [(2, "agree"), (3, "disagree")])
def test_a_horizon_is_no_mistake_unless_it_cuts_off_the_optimum(least, verdict):
    def model(_):
        cp = CpModel()
        start = cp.new_int_var(least, 5, "start")
        cp.minimize(start)
        return cp, [start]

    problem = define(model, rules=lambda _, s: s[0] >= 2, cost=lambda _, s: s[0])
    assert compare(problem, 0, solvers=BOTH, repeat=1).verdict == verdict


def test_another_way_to_write_a_solution_is_not_a_lost_one():
    def model(_):
        cp = CpModel()
        a, b = cp.new_int_var(0, 2, "a"), cp.new_int_var(0, 2, "b")
        cp.add(a < b)
        return Model(cp, [a, b], read=frozenset)

    problem = define(model, rules=lambda _, pair: len(pair) == 2 and pair <= {0, 1, 2})
    assert compare(problem, 0, solvers=BOTH, repeat=1).verdict == "agree"
