import pytest
from report.made_up import comparison, runs, setting, timeout

from twofold.compare.report.baseline import changes_since


def changes(before, now, ask="count"):
    return changes_since(*({"key": comparison(8, each, ask=ask)} for each in (before, now)))


def words(before, now, ask="count"):
    return [change.words for change in changes({"a": before}, {"a": now}, ask).found]


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        (runs(1, 1.1), runs(3.1, 3.2), ["3.00× slower"]),
        (runs(4), runs(1), ["4.00× faster"]),
        (runs(1, 1, 3), runs(2.5, 2.5, 2.5), []),
        (runs(1), runs(1.1), []),
        (runs(0.0001), runs(0.0003), []),
        (runs(2), timeout(60), ["at least 30.0× slower"]),
        (timeout(60), runs(2), ["at least 30.0× faster"]),
        (timeout(1), runs(2), ["ends differently"]),
        (timeout(1), timeout(60), []),
        (runs(1), runs(0.1, status="crash", count=0), ["ends differently"]),
    ],
)
def test_only_a_change_beyond_the_noise_is_reported(before, now, expected):
    assert words(before, now) == expected


def found(*solutions, cost=None):
    return runs(1, count=len(solutions), solutions=list(solutions), cost=cost)


@pytest.mark.parametrize(
    ("ask", "before", "now", "was", "is_now"),
    [
        ("count", runs(1, count=2**53), runs(1, count=2**53 + 1), "992 solutions", "993 solutions"),
        ("all", found("p", "q"), found("p", "r"), "such as q", "such as r"),
        ("first", found("p"), found("q"), "a solution, p", "a solution, q"),
        ("unique", found("p"), found("p", "q"), "a solution", "several solutions"),
        ("best", found("p", cost=3), found("p", cost=4), "at cost 3", "at cost 4"),
        ("one", found("p"), found(), "a solution", "no solution"),
        ("one", found("p"), runs(1, status="crash", invalid=("q", "no")), "a solution", "rules"),
    ],
)
def test_a_changed_answer_is_reported(ask, before, now, was, is_now):
    change = changes({"a": before}, {"a": now}, ask).found[0]
    assert change.kind == "answer"
    assert change.before.endswith(was)
    assert change.now.endswith(is_now)


@pytest.mark.parametrize(
    ("ask", "before", "now"),
    [
        ("one", found("p", cost=3), found("q", cost=4)),
        ("best", found("p", cost=3), found("q", cost=3)),
        ("unique", found("p", "q"), found("q", "r")),
        ("all", found("p", "q"), found("q", "p")),
    ],
)
def test_another_right_answer_is_no_change(ask, before, now):
    assert words(before, now, ask) == []


def test_a_wrong_answer_is_not_called_faster():
    assert words(runs(9), runs(1, count=20_001)) == ["answer changed"]


def test_a_new_solver_is_held_to_the_answer_of_the_old():
    [change] = changes({"a": runs(1)}, {"b": runs(1, count=20_001)}).found
    assert (change.kind, change.solver) == ("answer", "b")


def test_another_machine_is_named():
    since = changes({"a": runs(1)}, {"a": runs(1, at=setting("laptop"))})
    assert "machine was desk, is laptop" in since.sentences[-1]


def test_folders_with_nothing_in_common_do_not_pass_as_unchanged():
    since = changes_since({}, {"key": comparison(8, {"a": runs(1)})})
    assert since.sentences[0] == "The two folders have no instance, ask and solver in common."


def greedy(*costs, seconds=1):
    facts = {"status": "limit", "count": 1, "heuristic": True}
    return [run for cost in costs for run in runs(seconds, cost=cost, **facts)]


@pytest.mark.parametrize(
    ("before", "now", "expected"),
    [
        (greedy(7, 7), greedy(7, 7), []),
        (greedy(7, 7), greedy(9, 9), ["answer changed"]),
        (greedy(7, 8), greedy(9, 9), []),
        (greedy(7), greedy(9), []),
        (greedy(7, 7), greedy(7, 7, seconds=4), ["4.00× slower"]),
    ],
)
def test_a_heuristic_is_held_to_its_own_cost_and_time(before, now, expected):
    assert words(before, now, "best") == expected
