"""At the time limit, solvers are ranked by the cost that they reached."""

from pathlib import Path

import pytest
from in_process import twofold

from twofold.api import Comparison, Run
from twofold.compare.comparison import Trial
from twofold.compare.ranking import records, standings
from twofold.core.judge import Standard


def cut(solver, cost, after=1.0, bound=None, **more):
    found = {"count": 1, "solutions": [solver], "improvements": [(after, cost)]}
    found = {} if cost is None else found
    return Run("p", "i", solver, "best", False, "timeout", cost=cost, bound=bound, **found, **more)


def compared(*runs, maximise=False):
    solvers = tuple(dict.fromkeys(run.solver for run in runs))
    return Comparison(
        "p", "i", "best", solvers, tuple(map(Trial, runs)), "i", Standard(True, maximise)
    )


def ranks(comparison):
    return [(each.run.solver, each.rank, each.run.gap) for each in standings(comparison)]


def test_cost_comes_first_and_then_time():
    runs = cut("none", None), cut("late", 100, 9), cut("quick", 125, 0.1), cut("early", 100, 2)
    expected = [("early", 1, 0), ("late", 2, 0), ("quick", 3, 0.25), ("none", None, None)]
    assert ranks(compared(*runs)) == expected
    assert ranks(compared(*runs, maximise=True))[:2] == [("quick", 1, 0), ("early", 2, 0.2)]


def test_times_within_the_noise_share_a_rank():
    assert [rank for _, rank, _ in ranks(compared(cut("a", 5, 1.0), cut("b", 5, 1.01)))] == [1, 1]


def test_the_middle_repeat_counts():
    comparison = compared(cut("a", 10), cut("a", 30), cut("a", 20), cut("b", 15))
    assert ranks(comparison) == [("b", 1, 0.5), ("a", 2, 1.0)]


def test_an_invalid_run_sets_no_best_cost_and_has_no_rank():
    cheat = cut("cheat", 1, fault="invalid", invalid=("x", "a rule"))
    assert ranks(compared(cheat, cut("a", 10))) == [("a", 1, 0), ("cheat", None, None)]


def test_a_gap_to_zero_is_unknown_and_stays_out_of_the_mean():
    both = [compared(cut("a", 0), cut("b", 3)), compared(cut("a", 12), cut("b", 10))]
    found = {each.solver: (each.mean_gap, each.wins, each.solved) for each in records(both)}
    assert found == {"a": (0.1, 1, 2), "b": (0, 1, 2)}


@pytest.mark.parametrize(
    ("runs", "maximise", "verdict"),
    [
        ((cut("a", 120, bound=101), cut("b", 100)), False, "disagree"),
        ((cut("a", None, bound=101), cut("b", 100, heuristic=True)), False, "disagree"),
        ((cut("a", 100, bound=101), cut("b", None)), False, "disagree"),
        ((cut("a", 120, bound=100), cut("b", 100)), False, "inconclusive"),
        ((cut("a", 80, bound=99, maximise=True), cut("b", 100, maximise=True)), True, "disagree"),
        (
            (cut("a", 80, bound=101, maximise=True), cut("b", 100, maximise=True)),
            True,
            "inconclusive",
        ),
    ],
)
def test_a_bound_that_crosses_a_solution_is_a_disagreement(runs, maximise, verdict):
    comparison = compared(*runs, maximise=maximise)
    assert comparison.verdict == verdict
    assert verdict != "disagree" or comparison.blame == "a is wrong"


ENDLESS = """
def endless(workers):
    yield (1,) * len(workers)
    yield (1, 1, 0, 0, 0, 1)
    while True:
        pass

SEARCHES = {"endless": endless}
"""


@pytest.mark.slow
def test_a_run_that_is_cut_short_keeps_its_costs_in_every_output(crew):
    options = "--solvers", "endless,cheapest", "--timeout", "0.5", "--out", "out"
    printed = twofold("compare", crew(more=ENDLESS), *options).stdout
    rows = [line.split() for line in printed.splitlines()]
    assert ["endless", "2", "(3,", "6)", "100%"] in [row[:5] for row in rows]
    assert "not a proof" in printed and "optimal" not in printed
    assert "| 100% |" in Path("out/timings.md").read_text("utf-8")
    assert "cheapest ranks first on 1 of 1" in Path("out/report.html").read_text("utf-8")
    [plot] = Path("out/plots").glob("*-cost-1.svg")
    assert "item 2 of the cost" in plot.read_text("utf-8")
