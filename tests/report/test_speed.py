import pytest
from report.made_up import comparison, runs, setting, timeout

from twofold.compare.report import speed
from twofold.compare.report.growth import TIME, curves
from twofold.compare.report.plots import plots_of
from twofold.compare.report.sections import sections_of


def said(*comparisons):
    [section] = sections_of(comparisons)
    return [*map(speed.speed_sentence, speed.solver_pairs(section)), *speed.caveats(section)]


def test_a_difference_within_the_spread_is_a_tie():
    close = comparison(8, {"a": runs(1, 1, 3), "b": runs(2, 4, 4)})
    assert said(close) == ["a and b tie on the 1 instance."]


def test_it_says_by_how_much_and_where_the_lead_changes():
    times = {7: 4, 4: 0.5, 5: 1, 6: 2}
    assert said(*(comparison(n, {"a": runs(t), "b": runs(1)}) for n, t in times.items())) == [
        "b is faster than a on 2 of 4 instances, by 2.00× to 4.00×; a is faster on 1, by 2.00×; "
        "they tie on 1. By size: a at 4, a tie at 5, b from 6 to 7."
    ]


def test_a_timeout_loses_by_at_least_its_time_and_a_skipped_solver_is_named():
    assert said(
        comparison(8, {"a": runs(2), "b": timeout(60)}), comparison(9, {"a": runs(3), "b": []})
    ) == [
        "a is faster than b on the 1 instance compared, by at least 30.0×.",
        "b ran out of time on instance 8, and was not run (given up on, or not reached) on "
        "instance 9.",
    ]


@pytest.mark.parametrize(
    ("others", "by"),
    [
        ([runs(2), timeout(5), runs(90)], "2.00× to at least 90.0×"),
        ([timeout(5), runs(90)], "at least 5.00× to at least 90.0×"),
        ([*map(runs, (2, 3, 4, 90)), timeout(5)], "2.00× to at least 90.0× (median 4.00×)"),
        (
            [*map(runs, (2, 3, 4, 80, 90)), timeout(6)],
            "2.00× to at least 90.0× (median at least 5.00×)",
        ),
    ],
)
def test_a_timeout_anywhere_in_the_range_leaves_it_open(others, by):
    sentence = said(*(comparison(n, {"a": runs(1), "b": b}) for n, b in enumerate(others)))[0]
    assert sentence.endswith(f"by {by}.")


@pytest.mark.parametrize("other", [runs(9, status="crash", count=0), timeout(0.5)])
def test_a_crash_or_a_short_time_limit_says_nothing_of_speed(other):
    [caveat] = said(comparison(8, {"a": runs(1), "b": other}))
    assert caveat.startswith("b ")


def test_runs_that_disagree_are_not_ranked():
    assert said(comparison(8, {"a": runs(1, count=20_001), "b": runs(9)})) == [
        "Not ranked: 1 instance on which the solvers disagree."
    ]


def test_a_solver_that_is_wrong_anywhere_is_ranked_nowhere():
    broken = runs(0.1, status="crash", count=0, invalid=("1 1", "two in a column"))
    assert said(
        comparison(7, {"a": runs(1), "b": runs(9)}), comparison(8, {"a": broken, "b": runs(9)})
    ) == [
        "a is wrong on 1 instance, so its speed is not ranked.",
        "a gave an invalid solution on instance 8.",
    ]


def test_unequal_threads_are_not_ranked():
    unequal = comparison(8, {"a": runs(1, at=setting(threads=4)), "b": runs(9)})
    assert said(unequal) == ["Not ranked: 1 instance run with unequal threads or machines."]


def test_of_several_solvers_the_best_meets_each_other_closest_first():
    sentences = said(comparison(8, {"slow": runs(9), "best": runs(1), "next": runs(2)}))
    assert [sentence.partition(" on ")[0] for sentence in sentences] == [
        "best is faster than next",
        "best is faster than slow",
    ]


@pytest.mark.parametrize(
    ("other", "named"),
    [
        (setting(machine="laptop"), "machine laptop"),
        (setting(version="2"), "twofold 2"),
        (setting(threads=2), "threads 2"),
        (setting(fingerprint="abc"), "a source abc"),
        (setting(options={"x": 1}), "a parameters {'x': 1}"),
    ],
)
def test_another_set_up_gets_a_section_of_its_own(other, named):
    sections = sections_of(
        comparison(n, {"a": runs(1, at=other if n % 2 else None)}) for n in range(4, 8)
    )
    assert [[entry.size for entry in section.entries] for section in sections] == [[4, 6], [5, 7]]
    assert sections[1].title == f"queens, count ({named})"


def fit_of(by_size):
    [section] = sections_of(comparison(n, {"a": each}) for n, each in by_size.items())
    return curves(section, TIME)[0].fit


def test_the_fit_leaves_out_the_flat_start_and_all_from_the_first_timeout():
    times = {n: runs(max(3.0**n, 81)) for n in range(1, 9)} | {9: timeout(1), 10: runs(1)}
    fit = fit_of(times)
    assert (fit.factor, fit.low, fit.high) == (pytest.approx(3), 5, 8)


@pytest.mark.parametrize("times", [(1, 2), (1, 1, 1, 1), (1, 9, 9, 1), (0, 0, 0)])
def test_no_factor_is_fitted_to_what_does_not_grow_steadily(times):
    assert fit_of({n: runs(each) for n, each in enumerate(times)}) is None


@pytest.mark.parametrize(
    ("instances", "kinds"),
    [(range(4, 8), ["time"]), ("pq", ["instances"]), ("pqrstu", ["cactus", "scatter-1"])],
)
def test_every_kind_of_plot_shows_a_timeout(instances, kinds):
    *easy, hard = instances
    [section] = sections_of(
        [comparison(each, {"a": runs(1), "$b^": runs(2)}) for each in easy]
        + [comparison(hard, {"a": runs(1), "$b^": timeout()})]
    )
    plots = list(plots_of(section, speed.solver_pairs(section), "x"))
    assert [plot.name for plot in plots] == [f"x-{kind}" for kind in kinds]
    assert all("timeout" in plot.svg and "$b^" in plot.svg for plot in plots)
