"""What `compare` and `report` print."""

import pytest
from report.made_up import comparison, runs, timeout

from twofold.compare.report.exports import as_csv, as_markdown
from twofold.compare.report.terminal import report_lines, results_lines
from twofold.compare.results import Report
from twofold.render.style import Style

PLAIN = Style(colour=False, unicode=True)


def printed(*comparisons):
    return "\n".join(results_lines(Report(list(comparisons)), len(comparisons), PLAIN))


def every_form(*comparisons):
    made = Report(list(comparisons))
    summary = "\n".join(report_lines(made, PLAIN))
    return [printed(*comparisons), summary, as_markdown(made.table), as_csv(made.table)]


def test_an_invalid_solution_is_called_invalid_everywhere():
    broken = timeout() + runs(1, status="crash", invalid=("1 1", "two in a column"))
    for text in every_form(comparison(8, {"a": runs(1), "b": broken})):
        assert "invalid" in text.lower() and "crash" not in text.lower()


def test_instances_of_one_label_are_told_apart():
    solvers = {"a": runs(1), "b": timeout()}
    labels = {"p": "in", "q": "in", "r": "in #1"}
    comparisons = [comparison(text, solvers, label=label) for text, label in labels.items()]
    for text in (printed(*comparisons), as_markdown(Report(comparisons).table)):
        assert all(f"in #{number}" in text.replace("\\", "") for number in (1, 2, 3))


def test_a_timeout_gives_a_bound_on_the_ratio():
    assert "< 0.10" in printed(comparison(8, {"a": runs(6), "b": timeout(60)}))
    assert "> 10.0" in printed(comparison(8, {"a": timeout(60), "b": runs(6)}))


@pytest.mark.parametrize(
    ("last", "mean"),
    [
        ({"a": runs(4), "b": runs(1)}, "at least 4.00 (geometric mean)"),
        ({"a": runs(1), "b": timeout(4)}, "4.00 (geometric mean of 30 instances)"),
    ],
)
def test_the_mean_ratio_says_what_became_of_the_timeouts(last, mean):
    rows = [{"a": runs(4), "b": runs(1)}] * 30 + [{"a": timeout(4), "b": runs(1)}, last]
    assert f"b's: {mean}" in printed(*(comparison(n, row) for n, row in enumerate(rows)))


def test_the_slowest_of_many_comes_with_its_replay():
    many = [comparison(n, {"a": runs(9 if n == 17 else 1), "b": runs(n)}) for n in range(1, 31)]
    for text in every_form(*many)[:2]:
        assert "slowest for a: 17\n    replay: twofold compare queens 17 --ask count" in text
        assert "slowest for b: 30\n" in text
