"""The page, in a browser."""

import shutil
from pathlib import Path

import pytest
from report.made_up import comparison, runs, setting, stored, timeout

from twofold.api import report


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubled")
    shutil.copy(Path(__file__).with_name("format-1") / "runs.jsonl", folder)
    report(folder)
    return (folder / "report.html").as_uri()


def show(page, folder, comparisons):
    report(stored(folder, comparisons))
    page.goto((folder / "report.html").as_uri())


def test_the_answer_and_the_witness_are_on_the_first_screen(page, troubled):
    page.goto(troubled)
    assert page.inner_text("h1") == "The solvers disagree on 1 of 7 instances"
    assert "no-corner is wrong" in page.inner_text("#disagreements h3")
    assert page.locator(".witness svg text").count() == 5
    assert page.locator(".witness svg").bounding_box()["y"] < 720
    assert "twofold compare queens 4 5 6" in page.inner_text("#setup")


def test_a_phone_shows_the_timeouts_without_scrolling_sideways(page, troubled):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(troubled)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    box = page.locator("td.flag", has_text="timeout").first.bounding_box()
    assert box["x"] + box["width"] <= 360


def test_in_print_no_table_is_cut_off(page, troubled):
    page.set_viewport_size({"width": 680, "height": 960})  # A4, less the margins.
    page.emulate_media(media="print")
    page.goto(troubled)
    assert page.evaluate("document.documentElement.scrollWidth") == 680


def test_columns_sort_by_value_with_counts_exact_and_timeouts_slowest(page, tmp_path):
    solvers = {
        "a": runs(10, count=2**53 + 1),
        "b": timeout(1),
        "c": runs(0.5, count=2**53),
        "d": runs(9, count=2**53 + 1),
    }
    show(page, tmp_path, [comparison(8, solvers)])

    def sorted_by(heading):
        page.get_by_role("button", name=heading).click()
        return "".join(page.locator("tbody td:nth-child(2)").all_inner_texts())

    assert sorted_by("answer") == "bcad"
    assert sorted_by("time") == "cdab"
    assert sorted_by("time") == "badc"
    assert "9,007,199,254,740,993" in page.inner_text("tbody")


def test_users_names_stay_text(page, tmp_path):
    name = "</svg><i id=x>\"'&amp;\x00"
    at = setting(machine=name, command=name, options={name: name})
    broken = runs(1, at=at, status="crash", invalid=(name, name))
    solvers = [{name: runs(1, at=at), "b": each} for each in (runs(2, at=at), broken)]
    show(page, tmp_path, [comparison(name * n, s, name) for n, s in enumerate(solvers, 1)])
    assert page.locator("i").count() == 0
    for part in ("#disagreements", "#summary", ".plots svg", "tbody", "#setup"):
        assert "<i id=x>\"'&amp;" in page.text_content(part)
