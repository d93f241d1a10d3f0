import csv
import io
import subprocess
import sys

import pandas
import pytest
from report.made_up import comparison, runs, setting, stored, timeout

from twofold.api import load_results
from twofold.compare.report.dataframe import timings_table
from twofold.compare.report.exports import as_csv, as_markdown, spreadsheet_text


def test_a_row_holds_the_median_the_spread_and_the_ratio():
    table = timings_table([comparison(8, {"a": runs(3, 9, 4), "b": runs(2, 1, 2)})])
    figures = table[["solver", "seconds", "fastest", "slowest", "ratio", "repeats"]]
    assert figures.to_numpy().tolist() == [["a", 4, 3, 9, 2, 3], ["b", 2, 1, 2, 1, 3]]


def test_one_repeat_that_times_out_is_not_averaged_away():
    table = timings_table([comparison(8, {"a": runs(1, 1) + timeout(60), "b": runs(2)})])
    assert table.status.tolist() == ["timeout", "finished"]
    assert table.seconds[0] == 60
    assert pandas.isna(table.ratio[0])
    assert "| **timeout** | ≥ 0 |  | 0 | > 60.0 s |" in as_markdown(table)


@pytest.mark.parametrize("count", [2**53 + 1, 2**63 + 1, 10**30 + 1])
def test_counts_stay_exact_beside_a_solver_that_was_not_run(tmp_path, count):
    table = load_results(stored(tmp_path, [comparison(8, {"a": runs(1, count=count), "b": []})]))
    assert table.status.tolist() == ["finished", "not run"]
    assert int(table["count"][0]) == count
    assert [row["count"] for row in csv.DictReader(io.StringIO(as_csv(table)))] == [str(count), ""]
    assert f"{count:,}" in as_markdown(table)
    assert as_markdown(table).count("| problem |") == 1


def test_runs_that_disagree_have_no_ratio():
    table = timings_table([comparison(8, {"a": runs(1, count=20_001), "b": runs(2)})])
    assert set(table.verdict) == {"disagree"}
    assert table.ratio.isna().all()


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        " =A1",
        "+--+",
        "-2",
        "@SUM(A1)",
        "\t=1",
        "0030",
        "1" * 81,
        "1/2",
        "3e5",
        "TRUE",
        "'a",
    ],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert spreadsheet_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["8", "0", "3x4", "4.....8.5", "cpsat", "a=1", "top95.txt:3"])
def test_other_text_is_left_alone(text):
    assert spreadsheet_text(text) == text


def test_users_names_stay_text_in_both_tables():
    at, name = setting(machine="=m"), "=x|<b>*\ny"
    table = timings_table([comparison("=i", {name: runs(1, at=at)}, problem="=p", label="=l")])
    [row] = csv.DictReader(io.StringIO(as_csv(table), newline=""))
    texts = [row[column] for column in ("problem", "label", "instance", "machine", "solver")]
    assert texts == ["'=p", "'=l", "'=i", "'=m", f"'{name}"]
    assert r"| =x\|\<b\>\* y |" in as_markdown(table)


def test_each_machine_has_a_markdown_table_of_its_own():
    both = [comparison(n, {"a": runs(1, at=setting(name))}) for n, name in enumerate("xy")]
    captions = [line for line in as_markdown(timings_table(both)).split("\n") if "Machine" in line]
    assert captions == [f"Machine {name}; threads 1; twofold 1." for name in "xy"]


def test_the_table_needs_no_matplotlib():
    code = "import sys, twofold.api as t; t.Results().table; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
