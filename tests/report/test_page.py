"""The page, in a browser."""

import io
import re
import shutil
from pathlib import Path

import pypdf
import pytest
from report.made_up import comparison, runs, setting, stored, timeout

from twofold.api import report
from twofold.core.commands import split_words

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("troubled")
    shutil.copy(Path(__file__).with_name("format-1") / "runs.jsonl", folder)
    report(folder)
    return (folder / "report.html").as_uri()


def show(page, folder, comparisons, baseline=None):
    before = baseline and stored(folder.with_name(f"{folder.name}-before"), baseline)
    report(stored(folder, comparisons), baseline=before)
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


def colour(page, selector, name):
    """Red, green and blue, as the browser paints the first such element."""
    painted = page.eval_on_selector(selector, "(e, name) => getComputedStyle(e)[name]", name)
    return [int(part) for part in re.findall(r"\d+", painted)[:3]]


def both(*seconds, **more):
    return [comparison(8, {name: runs(*seconds, **more) for name in "ab"})]


@pytest.mark.parametrize(
    ("now", "opening", "is_green"),
    [
        (both(1, 1, 1), "The solvers agree", True),
        (both(1, 1, 1, count=20_001), "2 answers changed since the baseline", False),
        (both(3, 3, 3), "2 timings got slower since the baseline", False),
        ([comparison(9, {"a": runs(1), "b": runs(1)})], "The baseline has no run in common", False),
    ],
)
def test_the_banner_says_what_changed_since_the_baseline(page, tmp_path, now, opening, is_green):
    show(page, tmp_path, now, baseline=both(1, 1, 1))
    assert page.inner_text("h1").startswith(opening)
    assert opening in page.title()
    red, green, _ = colour(page, "header", "backgroundColor")
    assert (green > red) == is_green


def test_a_timeout_gives_a_lower_bound_in_the_range_and_in_the_table(page, tmp_path):
    others = [runs(2), timeout(5), runs(90)]
    show(page, tmp_path, [comparison(n, {"a": runs(1), "b": b}) for n, b in enumerate(others)])
    assert "by 2.00× to at least 90.0×" in page.inner_text("#summary")
    assert "≥ 5.00×" in page.inner_text("tr:has-text('timeout')")


def test_the_slowest_of_a_thousand_has_a_command_and_so_has_each_row(page, tmp_path):
    def sudoku(n):
        solvers = {"a": runs(9 if n == 712 else 1), "b": runs(1 + n / 1000)}
        return comparison(f"{n:.<80}.", solvers, "sudoku", "unique", f"all.txt:{n}")

    def replayed(selector):
        return split_words(page.locator(selector).first.inner_text())[:4]

    show(page, tmp_path, list(map(sudoku, range(1000))))
    assert "The slowest for a is all.txt:712" in page.inner_text(".slowest")
    assert replayed(".slowest pre") == ["twofold", "compare", "sudoku", "712" + "." * 78]
    assert page.locator("[popover]:visible").count() == 0
    page.click("summary")
    page.locator("td button", has_text="all.txt:333").first.click()
    assert replayed("[popover]:visible pre") == ["twofold", "compare", "sudoku", "333" + "." * 78]


def test_two_instances_of_one_label_are_told_apart(page, tmp_path):
    solvers = {"a": runs(1), "b": runs(2)}
    show(page, tmp_path, [comparison(text, solvers, label="in.txt") for text in "pq"])
    assert page.locator("td button").all_inner_texts()[::2] == ["in.txt #1", "in.txt #2"]
    assert "in.txt #2" in page.text_content(".plots svg")
    page.locator("td button").last.click()
    assert "queens q " in page.inner_text("[popover]:visible")


def test_an_invalid_solution_is_never_called_a_crash(page, tmp_path):
    broken = runs(1, status="crash", invalid=("1 1", "two in a column"))
    show(page, tmp_path, [comparison(8, {"a": runs(1), "b": broken})])
    assert page.inner_text("td.flag").startswith("invalid")
    assert "crash" not in page.text_content("main")


def long_table(page, folder):
    solvers = {name: runs(1, 2) for name in "abcde"}
    show(page, folder, [comparison(f"row-{n}", solvers) for n in range(30)])


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_the_headings_stay_in_sight_in_a_long_table(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 720})
    long_table(page, tmp_path)
    page.locator("tbody tr").nth(120).evaluate("row => row.scrollIntoView({block: 'center'})")
    box = page.locator("th").first.bounding_box()
    spot = [box["x"] + 10, box["y"] + box["height"] / 2]
    on_top = page.evaluate("([x, y]) => document.elementFromPoint(x, y)?.textContent", spot)
    assert on_top == "instance"


def test_every_printed_sheet_of_a_table_has_the_headings(page, tmp_path):
    long_table(page, tmp_path)
    sheets = [sheet.extract_text() for sheet in pypdf.PdfReader(io.BytesIO(page.pdf())).pages]
    with_rows = [text for text in sheets if "row-" in text]
    assert len(with_rows) >= 3
    assert all(re.search(r"instance\s*solver\s*time", text) for text in with_rows)


def test_a_phone_shows_whole_labels(page, tmp_path):
    label, solver = "the_hardest_puzzles_2024.txt:", "cpsat:linearization_level=2:symmetry_level=0"
    solvers = {f"{solver}:random_seed={seed}:use_lns=false": runs(seed) for seed in (1, 2)}
    page.set_viewport_size({"width": 360, "height": 740})
    show(page, tmp_path, [comparison(text, solvers, label=label + text) for text in "pqr"])
    is_cut = "cell => cell.scrollWidth > cell.clientWidth"
    assert page.eval_on_selector_all("td", f"cells => cells.filter({is_cut}).length") == 0
    for column in (1, 2, 3):
        box = page.locator(f"td:nth-child({column})").first.bounding_box()
        assert box["x"] + box["width"] <= 360
    plot = page.text_content(".plots svg")
    assert all(name in plot for name in (label + "q", *solvers))
    frame = page.locator(".plots svg").bounding_box()
    for box in (text.bounding_box() for text in page.locator(".plots text").all()):
        assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]
        assert frame["y"] <= box["y"] <= frame["y"] + frame["height"] - box["height"]


@pytest.mark.parametrize(
    ("scheme", "media", "is_dark"),
    [("light", "screen", False), ("dark", "screen", True), ("dark", "print", False)],
)
def test_the_page_and_its_plots_follow_the_systems_theme(page, troubled, scheme, media, is_dark):
    page.emulate_media(color_scheme=scheme, media=media)
    page.goto(troubled)
    paper = colour(page, "body", "backgroundColor")
    assert (max(paper) < 60) == is_dark
    assert colour(page, ".plots svg path", "fill") == paper
    fills = page.eval_on_selector_all(
        ".plots text", "all => all.map(e => getComputedStyle(e).fill)"
    )
    inks = [[int(part) for part in re.findall(r"\d+", fill)] for fill in set(fills)]
    inks += [colour(page, part, "color") for part in ("h1", "td", "a", ".note", "td.flag")]
    assert all(abs(sum(ink) - sum(paper)) > 350 for ink in inks)
