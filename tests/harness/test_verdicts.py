"""The verdict on runs that are written out by hand."""

from dataclasses import replace

import pytest

from twofold.compare.comparison import Comparison, Trial
from twofold.compare.timings import is_faster, timings
from twofold.core.judge import Standard
from twofold.core.run import Run


def done(solver, ask, solutions=None, count=None, **more):
    count = len(solutions) if count is None else count
    return Run("p", "i", solver, ask, True, "finished", count, solutions=solutions, **more)


def cut(solver, ask, solutions=None, count=None, **more):
    run = done(solver, ask, solutions, count, **more)
    run.complete, run.status = False, "timeout"
    return run


def judged(*runs, solvers=("a", "b"), repeats=1, **standard):
    trials = tuple(run if isinstance(run, Trial) else Trial(run, repeats=repeats) for run in runs)
    ask = trials[0].run.ask
    return Comparison("p", "i", ask, solvers, trials, standard=Standard(order=str, **standard))


def blamed(comparison):
    return [(finding.kind, finding.wrong, finding.solution) for finding in comparison.findings]


@pytest.mark.parametrize(
    ("ask", "one", "other"),
    [
        ("one", ["x"], ["y"]),
        ("one", [], []),
        ("first", ["x"], ["x"]),
        ("unique", ["x", "y"], ["y", "z"]),
        ("all", ["x", "y"], ["y", "x"]),
    ],
)
def test_what_counts_as_agreeing(ask, one, other):
    assert judged(done("a", ask, one), done("b", ask, other)).verdict == "agree"


@pytest.mark.parametrize(
    ("ask", "one", "other", "expected"),
    [
        ("one", [], ["y"], [("missed", "a", "y")]),
        ("first", ["y"], ["x"], [("not-first", "a", "x")]),
        ("unique", ["x"], ["x", "y"], [("missed", "a", "y")]),
        ("unique", ["x"], ["y"], [("missed", "a", "y"), ("missed", "b", "x")]),
        ("unique", ["x", "x"], ["x", "y"], [("duplicate", "a", "x")]),
        ("all", ["x", "x"], ["x", "y"], [("duplicate", "a", "x"), ("missed", "a", "y")]),
    ],
)
def test_a_disagreement_names_who_is_wrong_and_shows_why(ask, one, other, expected):
    comparison = judged(done("a", ask, one), done("b", ask, other))
    assert (comparison.verdict, blamed(comparison)) == ("disagree", expected)


def test_without_rules_nobody_is_blamed():
    comparison = judged(done("a", "all", []), done("b", "all", ["x"]), has_rules=False)
    assert blamed(comparison) == [("missed", None, "x")]


def test_the_dearer_of_two_optima_is_wrong_whichever_way_is_better():
    runs = done("a", "best", ["x"], cost=5), done("b", "best", ["y"], cost=4)
    assert blamed(judged(*runs)) == [("not-optimal", "a", "y")]
    assert blamed(judged(*runs, maximise=True)) == [("not-optimal", "b", "x")]


def test_any_cost_will_do_for_the_ask_one():
    assert (
        judged(done("a", "one", ["x"], cost=5), done("b", "one", ["y"], cost=4)).verdict == "agree"
    )


@pytest.mark.parametrize(
    ("finished", "short", "verdict"),
    [
        (done("a", "all", ["x", "y"]), cut("b", "all", ["x"]), "inconclusive"),
        (done("a", "all", ["x"]), cut("b", "all", ["x"]), "inconclusive"),
        (done("a", "all", ["x"]), cut("b", "all", ["y"]), "disagree"),
        (done("a", "one", []), cut("b", "one", []), "inconclusive"),
        (done("a", "count", count=20_000), cut("b", "count", count=20_001), "disagree"),
        (done("a", "best", ["x"], cost=4), cut("b", "best", ["y"], cost=3), "disagree"),
        (done("a", "best", ["x"], cost=4), cut("b", "best", [], bound=5), "disagree"),
        (done("a", "all", ["x"], cost=4), cut("b", "all", ["y"], cost=5), "inconclusive"),
        (done("a", "one", ["x"]), cut("b", "one", [], invalid=("y", "a rule")), "disagree"),
    ],
)
def test_a_run_cut_short_proves_no_absence_but_can_conflict(finished, short, verdict):
    assert judged(finished, short).verdict == verdict


def test_agreement_takes_two_solvers_and_every_repeat():
    a, b = done("a", "all", ["x"]), done("b", "all", ["x"])
    assert judged(a, solvers=("a",)).verdict == "inconclusive"
    assert judged(a).verdict == "inconclusive"
    assert judged(a, b, repeats=2).verdict == "inconclusive"
    assert judged(a, b, cut("b", "all", [], repeat=1)).verdict == "inconclusive"


def test_a_small_count_agrees_only_once_the_sets_do():
    a, b = done("a", "count", count=1), done("b", "count", count=1)
    listed = Trial(a, listing=done("a", "all", ["x"]))
    assert judged(listed, b).verdict == "inconclusive"
    assert judged(listed, Trial(b, listing=cut("b", "all", ["x"]))).verdict == "inconclusive"
    assert judged(listed, Trial(b, listing=done("b", "all", ["y"]))).verdict == "disagree"
    both = judged(listed, Trial(b, listing=done("b", "all", ["x"])))
    assert (both.verdict, both.checked) == ("agree", "solutions")


def test_a_large_count_is_checked_as_a_count():
    both = judged(done("a", "count", count=10_001), done("b", "count", count=10_001))
    assert (both.verdict, both.checked) == ("agree", "count")


def test_a_timeout_is_never_averaged_away():
    quick = [done("a", "one", ["x"], seconds=0.1, repeat=repeat) for repeat in (0, 1)]
    runs = *quick, cut("a", "one", [], seconds=60, repeat=2), done("b", "one", ["x"], seconds=1)
    timed = timings(judged(*runs))
    assert (timed["a"].status, timed["a"].seconds) == ("timeout", 60)
    assert not is_faster(timed["a"], timed["b"])
    assert not is_faster(timed["b"], timed["a"])


def test_the_rounding_of_a_fractional_bound_blames_nobody():
    finished = done("a", "best", ["x"], cost=0.3)
    assert judged(finished, cut("b", "best", [], bound=0.1 + 0.2)).verdict == "inconclusive"
    assert judged(finished, done("b", "best", ["y"], cost=0.3000001)).verdict == "disagree"


@pytest.mark.parametrize(("one", "other"), [(10**18, 10**18 + 1), (1e-20, 2e-20)])
def test_huge_and_tiny_costs_are_told_apart(one, other):
    runs = done("a", "best", ["x"], cost=one), done("b", "best", ["y"], cost=other)
    assert blamed(judged(*runs)) == [("not-optimal", "b", "x")]


def test_counts_past_64_bits_are_exact():
    runs = done("a", "count", count=2**70), done("b", "count", count=2**70 + 1)
    assert judged(*runs).verdict == "disagree"


@pytest.mark.parametrize("order", [len, int, None])
def test_different_firsts_disagree_even_if_they_cannot_be_ordered(order):
    both = judged(done("a", "first", ["x"]), done("b", "first", ["y"]))
    assert replace(both, standard=Standard(order=order)).verdict == "disagree"


def test_a_stored_comparison_still_knows_that_a_cut_run_had_an_earlier_solution():
    live = judged(done("a", "first", ["y"]), cut("b", "first", ["x"]))
    stored = replace(live, standard=Standard(), explained=tuple(live.findings))
    assert blamed(stored) == [("not-first", "a", "x")]
    assert replace(stored, trials=stored.trials[:1]).verdict == "inconclusive"
