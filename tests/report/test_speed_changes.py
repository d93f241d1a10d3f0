"""Which changes of time count, against a baseline."""

from random import Random

import pytest
from report.made_up import comparison, runs, setting, timeout

from twofold.compare.report.baseline import changes_since


def since(before, now):
    """Each side is a list of rows, and a row maps solvers to their runs."""
    return changes_since(
        *({n: comparison(n, row) for n, row in enumerate(s)} for s in (before, now))
    )


def kinds(before, now, beside=0):
    """For one row, in a table with so many others that did not change."""
    others = [{"a": own(1, 1, 1)}] * beside
    return [change.kind for change in since([{"a": before}, *others], [{"a": now}, *others]).found]


def own(*seconds, wall=1, pace=1e-4, **more):
    return [runs(each * wall, own_seconds=each, pace=pace, **more)[0] for each in seconds]


def test_waiting_for_a_processor_is_no_slowdown_and_hides_none():
    assert kinds(own(1, 1, 1), own(1, 1, 1, wall=4)) == []
    assert kinds(own(1, 1, 1, wall=4), own(2, 2, 2)) == ["slower"]


def test_a_slow_spell_of_the_processor_is_no_slowdown_and_hides_none():
    assert kinds(own(1, 1, 1), own(1.8, 1.8, 1.8, pace=2e-4)) == []
    assert kinds(own(1.8, 1.8, 1.8, pace=2e-4), own(2, 2, 2)) == ["slower"]


def test_the_pace_of_another_python_is_not_compared():
    def on(python, pace):
        at = setting()
        at.environment["versions"]["python"] = python
        return own(1, 1, 1, pace=pace, at=at)

    assert kinds(on("3.11.7", 2e-4), on("3.13.1", 1e-4)) == []
    assert kinds(on("3.11.7", 2e-4), on("3.11.9", 1e-4)) == ["slower"]


def test_several_threads_are_compared_by_the_wall_clock():
    at = setting(threads=4)
    assert kinds(own(1, 1, 1, at=at), own(1, 1, 1, wall=4, at=at)) == ["slower"]


def test_a_baseline_without_processor_times_is_compared_by_the_wall_clock():
    changes = since([{"a": runs(1, 1, 1)}], [{"a": own(0.5, 0.5, 0.5, wall=4)}])
    assert [change.words for change in changes.found] == ["2.00× slower"]
    assert "by the wall clock" in " ".join(changes.sentences)


def test_repeats_are_paired_so_that_a_hard_seed_is_not_noise():
    assert kinds(own(0.1, 1, 9), own(0.2, 2, 18)) == ["slower"]
    assert kinds(own(0.1, 1, 9), own(2, 18, 0.2)) == []


def test_more_rows_ask_for_a_larger_change():
    before, now = own(1, 1, 1), own(1.45, 1.45, 1.45)
    assert (kinds(before, now), kinds(before, now, beside=200)) == (["slower"], [])


def test_a_solvers_rows_bear_each_other_out():
    def slower(*rows):
        return len(since([{"a": own(1, 1, 1)}] * len(rows), [{"a": each} for each in rows]).found)

    noisy = own(1.2, 2, 3.3)
    assert (slower(noisy), slower(noisy, noisy, noisy)) == (0, 3)
    assert slower(own(99, 99, 99), own(1.3, 1.3, 1.3), own(1, 1, 1), own(1, 1, 1)) == 1


def test_more_nodes_bear_out_a_slowdown_but_are_none_by_themselves():
    before = own(1, 1, 1, nodes=100)
    assert kinds(before, own(1.45, 1.45, 1.45, nodes=145), beside=200) == ["slower"]
    assert kinds(before, own(1, 1, 1, nodes=900), beside=200) == []
    [change] = since([{"a": before}], [{"a": own(2, 2, 2, nodes=200)}]).found
    assert (change.before, change.now) == ("1.00 s and 100 nodes", "2.00 s and 200 nodes")


def test_a_single_repeat_asks_for_more_where_the_pace_is_unsteady():
    def found(paces):
        others = [{"b": own(1, pace=pace)} for pace in paces]
        return len(since([{"a": own(1)}, *others], [{"a": own(1.7)}, *others]).found)

    assert (found([1e-4] * 9), found([1e-4, 2e-4, 3e-4] * 3)) == (1, 0)


def test_a_solvers_noisy_rows_cast_doubt_on_its_steady_one():
    noisy = [{"a": own(0.5, 1, 2)}] * 5
    before = [{"a": own(1, 1, 1)}] * 6
    assert since(before, [{"a": own(1.6, 1.6, 1.6)}, *noisy]).found == []
    assert len(since(before, [{"a": own(1.6, 1.6, 1.6)}, *before[1:]]).found) == 1


@pytest.mark.parametrize(
    "other", [runs(1, count=20_001), runs(1, status="crash", invalid=("1 1", "two in a column"))]
)
@pytest.mark.parametrize("was_wrong_before", [False, True])
def test_another_solvers_wrong_answer_hides_no_slowdown(other, was_wrong_before):
    before = {"a": own(1, 1, 1), "b": other if was_wrong_before else runs(1)}
    changes = since([before], [{"a": own(2, 2, 2), "b": other}])
    assert [change.solver for change in changes.of_kind("slower")] == ["a"]


def test_a_timeout_in_a_later_repeat_is_not_lost():
    assert kinds(own(1), own(1) + timeout(60)) == ["ending"]


def test_noise_rarely_raises_an_alarm_and_does_not_hide_a_doubling():
    random = Random(0)

    def table(first_slowed_by=1):
        levels = [0.05 * random.lognormvariate(0, 0.05) for _ in range(80)]
        levels[0] *= first_slowed_by
        return [{"a": own(*(t * random.lognormvariate(0, 0.1) for _ in range(3)))} for t in levels]

    assert sum(bool(since(table(), table()).found) for _ in range(40)) <= 1
    assert sum(bool(since(table(), table(2)).of_kind("slower")) for _ in range(40)) >= 38
