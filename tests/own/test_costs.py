"""Costs are exact where they can be, and floats are solved and compared to a stated tolerance."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, permutations, product
from random import Random

import numpy
import pytest
from ortools.sat.python.cp_model import CpModel

from twofold.api import InputError, check, compare, define, solve, solve_model, trace
from twofold.core.costs import as_cost, same_cost
from twofold.core.judge import Standard, conflicts
from twofold.core.run import Run

pytestmark = pytest.mark.slow

CLOSE = [
    lambda x: 10**400 + x,
    lambda x: 1 + Fraction(x, 10**30),
    lambda x: Decimal(f"1.{x:025}"),
    lambda x: numpy.int64(2**62 + x),
    lambda x: numpy.float64(1e9) + 0.001 * x,
    lambda x: 1e-15 * x,
    lambda x: 1e15 + x,
]
# A regular pentagon and its centre. The centre may be visited in place of any of the 5 sides, and
# each tour goes both ways round.
WHEEL = [(0, 0)] + [(math.cos(k * math.tau / 5), math.sin(k * math.tau / 5)) for k in range(5)]


@pytest.mark.parametrize("cost", CLOSE)
def test_close_costs_are_different_even_in_stored_runs(cost):
    assert not same_cost(as_cost(cost(1)), as_cost(cost(2)))
    runs = [Run("p", "", name, "best", complete=True, count=1) for name in ("right", "wrong")]
    for x, run in enumerate(runs, 1):
        run.set_cost(as_cost(cost(x)))
    [finding] = conflicts([Run.from_json(run.to_json()) for run in runs], Standard())
    assert (finding.kind, finding.wrong) == ("not-optimal", "wrong")


def test_a_search_keeps_the_cheapest_of_close_costs():
    problem = define(search=lambda _: [(3,), (1,), (2,)], cost=lambda n, s: CLOSE[n](s[0]))
    results = compare(problem, range(len(CLOSE)), ask="all", solvers="backtrack", repeat=1)
    assert [each.runs[0].solutions for each in results.comparisons] == [["1"]] * len(CLOSE)


def test_the_order_of_a_sum_does_not_tell_costs_apart():
    terms = (0.1, 0.7, 1 / 3, math.pi)
    problem = define(
        search=lambda _: permutations(terms), cost=lambda _, s: s[0] + s[1] + s[2] + s[3]
    )
    assert solve(problem, 0, solver="backtrack", ask="count").count == 24


@pytest.mark.parametrize("seed", range(30))
def test_any_float_objective_gives_the_optima_of_brute_force(seed):
    random = Random(seed)
    scale, sign = random.choice([1e-20, 1, 1e20]), random.choice([1, -1])
    root = math.sqrt(random.choice([2, 3, 5]))
    weights = [scale * random.choice([root, 2 * root, root + 1e-11, -root]) for _ in range(4)]
    cp = CpModel()
    x = [cp.new_int_var(-1, 2, "") for _ in weights]
    cp.add(sum(x) == 3)
    (cp.minimize if sign > 0 else cp.maximize)(sum(w * v for w, v in zip(weights, x, strict=True)))
    costs = {
        values: sign * sum(Fraction(w) * v for w, v in zip(weights, values, strict=True))
        for values in product(range(-1, 3), repeat=4)
        if sum(values) == 3
    }
    optima = [values for values, cost in costs.items() if cost == min(costs.values())]
    run = solve_model(cp, x, ask="all", threads=1)
    assert (run.complete, sorted(run.values)) == (True, optima)
    assert abs(sign * run.cost - min(costs.values())) <= run.tolerance < 1e-12 * scale
    assert solve_model(cp, x, ask="count", threads=1).count == len(optima)
    assert solve_model(cp, x, ask="first", threads=1).values == optima[:1]


def tour_model(points):
    cp, places = CpModel(), range(len(points))
    arcs = {arc: cp.new_bool_var("") for arc in permutations(places, 2)}
    cp.add_circuit([(a, b, used) for (a, b), used in arcs.items()])
    cp.minimize(sum(math.dist(points[a], points[b]) * used for (a, b), used in arcs.items()))
    return cp, [sum(b * arcs[a, b] for b in places if b != a) for a in places]


def tours(points):
    for rest in permutations(range(1, len(points))):
        yield tuple(after for _, after in sorted(pairwise((0, *rest, 0))))


def tour_length(points, successors):
    length = 0.0
    for a, b in enumerate(successors):
        length += math.dist(points[a], points[b])
    return length


def touring(search=tours):
    return define(tour_model, search, cost=tour_length, examples=[WHEEL])


@pytest.mark.parametrize(("ask", "count"), [("best", 1), ("first", 1), ("count", 10)])
def test_euclidean_tours_agree(ask, count):
    [comparison] = compare(touring(), ask=ask, repeat=1).comparisons
    model, search = comparison.runs
    assert (comparison.verdict, model.count, search.count) == ("agree", count, count)
    assert model.cost == pytest.approx(2 + 8 * math.sin(math.pi / 5), abs=1e-13)
    assert f"within {model.tolerance:g} of the best" in model.notes[0]


def test_a_tolerance_does_not_excuse_a_missing_tie():
    one_way = touring(lambda points: (each for each in tours(points) if each[0] < each.index(0)))
    [finding] = compare(one_way, ask="all", repeat=1).comparisons[0].findings
    assert (finding.kind, finding.lacking) == ("missed", "backtrack")


def test_check_passes_a_search_that_sums_floats():
    def shortest(instance):
        return min(tours(instance), key=lambda tour: tour_length(instance, tour))

    problem = define(
        tour_model,
        cost=tour_length,
        random_instance=lambda random, n: random.sample(WHEEL, n),
        sizes=[3, 4, 5],
    )
    assert check(problem, shortest, ask="best", budget=1).passed


def test_nobody_is_blamed_for_a_near_tie():
    def model(n):
        cp = CpModel()
        x = cp.new_int_var(1, n, "x")
        cp.minimize(10**12 + 0.002 * x)
        return cp, [x]

    problem = define(model, lambda n: [(3,), (2,), (1,)], cost=lambda _, s: 10**12 + 0.002 * s[0])
    [comparison] = compare(problem, 3, ask="count", repeat=1).comparisons
    assert comparison.verdict == "agree"
    assert [(run.count, run.near_ties) for run in comparison.runs] == [(1, 0), (3, 2)]


def test_models_with_no_cost_are_compared_on_their_objectives():
    def most(n, spare=0):
        cp = CpModel()
        x = cp.new_int_var(0, n - spare, "x")
        cp.maximize(2 * x + 1)
        return cp, [x]

    problem = define(most, models={"tight": lambda n: most(n, spare=1)})
    solvers = "cpsat,cpsat:linearization_level=0"
    [same] = compare(problem, 4, ask="best", solvers=solvers, repeat=1).comparisons
    assert (same.verdict, [run.cost for run in same.runs]) == ("agree", [9, 9])
    [other] = compare(problem, 4, ask="best", solvers="cpsat,tight", repeat=1).comparisons
    assert "tight says nothing beats 7" in other.findings[0].text


@pytest.mark.parametrize("function", [solve, compare, trace, check])
@pytest.mark.parametrize("value", [True, False, None])
def test_an_unknown_keyword_is_named_with_the_nearest(function, value):
    for problem in ("queens", define(search=lambda n: [(n,)])):
        with pytest.raises(InputError, match="keyword 'sead'; did you mean 'seed'"):
            function(problem, 4, sead=value)
