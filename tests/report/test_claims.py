"""The claims in results/ are decided by the data: made-up runs turn each verdict either way."""

import importlib
import math
from dataclasses import replace

import pytest
from report.made_up import comparison, runs, timeout
from support import ROOT, answers

from twofold.api.comparisons import sweep_of
from twofold.compare.suite import read_suite


@pytest.fixture
def claims(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: importlib.import_module(f"bench.claims.{name}")


def held(claims, judge, comparisons):
    return [check.held for check in judge(claims("evidence").Evidence(comparisons)).checks]


def work(amount, **more):
    return runs(amount * 1e-6, nodes=amount, **more)


def test_the_suite_puts_its_problems_to_both_solvers():
    sweep = sweep_of(read_suite(ROOT / "results" / "suite.toml"))
    assert sweep.results.errors == []
    assert len({case.plan.problem.name for case in sweep.cases}) >= 13
    assert {s.name for case in sweep.cases for s in case.plan.solvers} == {"cpsat", "backtrack"}


def test_the_suite_of_the_claims_can_be_read():
    sweep = sweep_of(read_suite(ROOT / "results" / "claims" / "suite.toml"))
    assert sweep.results.errors == []
    assert sweep.cases


@pytest.mark.parametrize(("backtracking", "expected"), [(2056, True), (50_000, False)])
def test_representations(claims, backtracking, expected):
    module = claims("representations")
    small = dict(zip(module.SOLVERS, map(work, (65_536, 43_680, 256, 24, 16)), strict=True))
    full = {"permutations": work(math.factorial(8)), "wirth": work(backtracking)}
    both = [comparison(4, small), comparison(8, full)]
    assert held(claims, module.claim, both) == [True, True, expected]


@pytest.mark.parametrize(
    ("base", "even", "expected"), [(2, 10, [True, True]), (3, 1, [False, False])]
)
def test_even_and_odd(claims, base, even, expected):
    sizes = {n: work(base**n * (1 if n % 2 else even)) for n in range(4, 23)}
    data = [comparison(n, {"wirth": each}, ask="first") for n, each in sizes.items()]
    assert held(claims, claims("first").even_and_odd, data) == expected * 2


@pytest.mark.parametrize(
    ("slowdown", "queue", "path", "expected"), [(2, 3, 1, True), (3, 1, 9, False)]
)
def test_deepening(claims, slowdown, queue, path, expected):
    def both(depth):
        return {
            "bfs": work(1000, cost=depth, held=queue**depth),
            "iddfs": work(1000 * slowdown, cost=depth, held=depth + path),
        }

    data = [comparison(depth, both(depth), "addition-chain", "best") for depth in (4, 5, 6)]
    assert held(claims, claims("deepening").claim, data) == [None] * 3 + [expected] * 3


@pytest.mark.parametrize(("guesses", "expected"), [(0, [True, True]), (4, [False, False])])
def test_branching(claims, monkeypatch, guesses, expected):
    module = claims("branching")
    monkeypatch.setattr(module, "SIDES", (4, 6))
    solvers = {name: runs(1, nodes=guesses, count=1) for name in ("trail", "multiway")}
    solvers["heights"] = runs(1, nodes=0, count=1)
    data = [comparison("1.....2..3.....4", solvers, "sudoku", "unique")]
    _, _, same_work, more_nodes, _, no_search, _ = held(claims, module.claim, data)
    assert [same_work, no_search] == expected
    assert more_nodes is False


@pytest.mark.parametrize(
    ("in_order", "expected"), [(work(1000), True), (work(500), False), (timeout(), None)]
)
def test_prefixes(claims, in_order, expected):
    data = [comparison(32, {"in-order": in_order, "dlx": work(90)}, ask="first")]
    assert held(claims, claims("first").prefixes, data) == [expected] * 2


def test_the_search_in_order_finds_the_first_solution(claims):
    queens = claims("first").prefix_job().problem
    search = queens.solver("in-order").load()
    assert answers(search, queens.problem.read("8"), "first") == [(1, 5, 8, 6, 3, 7, 2, 4)]


def test_a_claim_with_an_undecided_check_has_not_held(claims):
    evidence = claims("evidence")
    claim = evidence.Claim("", "", [evidence.Check("", "", True)])
    assert claim.verdict == "held"
    assert replace(claim, checks=[*claim.checks, evidence.Check("")]).verdict == "undecided"
