"""The trace page as a teacher uses it: on a phone, on a projector, in the dark, by the keys."""

import re

import pytest

from twofold.api import trace

pytestmark = pytest.mark.slow

SUDOKU = "48.3............71.2.......7.5....6....2..8.............1.76...3.....4......5...."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("traces")
    trace("queens", 9, ask="all", nodes=2500).save(made / "large.html")
    trace("sudoku", SUDOKU, solver="heights").save(made / "heights.html")
    return made


def opened(page, path, width=1024, height=768):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(path.as_uri())


def height_of(page, selector):
    return page.locator(selector).first.bounding_box()["height"]


@pytest.mark.parametrize("name", ["large.html", "heights.html"])
def test_a_phone_shows_the_board_and_the_tree(page, folder, name):
    opened(page, folder / name, 390, 720)
    assert height_of(page, "#board") > 130 and height_of(page, "#view") > 130
    assert page.evaluate("document.body.scrollWidth") <= 390


def test_fit_fills_the_frame_with_a_wide_tree_and_keeps_its_top_readable(page, folder):
    opened(page, folder / "large.html")
    page.click("#fit")
    assert height_of(page, "#tree") > 0.8 * height_of(page, "#view")
    assert height_of(page, '[data-node="1"] text') > 9
    assert page.evaluate("view.scrollWidth <= view.clientWidth")


def test_a_projector_gets_large_print_and_only_what_is_in_sight_is_drawn(page, folder):
    opened(page, folder / "large.html")
    page.keyboard.press("End")
    assert height_of(page, ".current text") >= 16
    assert 1 < page.locator("[data-node]").count() < 100


def test_the_board_has_numbers_marks_the_guess_and_can_be_enlarged(page, folder):
    opened(page, folder / "heights.html")
    page.keyboard.press("ArrowRight")
    assert page.locator("#board .ruler text").count() == 18
    assert page.locator("#board .changed").count() == 1
    assert page.evaluate("['lines', 'state'].every(id => (e => e.scrollWidth <= e.clientWidth)(element(id)))")  # fmt: skip  # noqa: E501
    small = page.locator("#board").bounding_box()["width"]
    page.keyboard.press("b")
    assert page.locator("#board").bounding_box()["width"] > 1.5 * small


def test_space_presses_the_button_that_was_tabbed_to_and_otherwise_plays(page, folder):
    opened(page, folder / "large.html")
    page.focus("#last")
    page.keyboard.press(" ")
    assert (page.inner_text("#heading"), page.inner_text("#play")) == ("Node 2500", "Play")
    page.click("#first")
    page.keyboard.press(" ")
    assert page.inner_text("#play") == "Pause"


def test_dark_mode_has_light_text_on_a_dark_page(page, folder):
    page.emulate_media(color_scheme="dark")
    opened(page, folder / "large.html")
    colours = page.evaluate("(s => [s.backgroundColor, s.color])(getComputedStyle(document.body))")
    background, text = (sum(map(int, re.findall(r"\d+", each))) for each in colours)
    assert background < 150 and text > 600


def test_a_solution_that_is_not_the_best_has_one_state(page, tmp_path):
    result = trace("tsp", "0 1 9 2/1 0 9 1/9 9 0 9/2 8 1 0", ask="best", hindsight=True)
    outdone = next(node for node in result.tree.nodes if node.is_outdone)
    result.save(tmp_path / "best.html")
    opened(page, tmp_path / "best.html")
    page.fill("#slider", str(outdone.index))
    assert page.inner_text("#outcome") == "solution, but not the best"
    assert page.inner_text("#hindsight") == ""


def test_a_search_of_a_large_maze_keeps_its_board():
    rows = ["S" + "." * 48, *["." * 49] * 47, "." * 48 + "E"]
    tree = trace("maze", "/".join(rows), solver="bfs", nodes=2500).tree
    assert tree.size > 2000 and tree.picture(tree.nodes[-1])


def test_the_tree_of_eight_queens_fits_a_slide_at_its_full_size():
    head = re.search(
        r'width="(\d+)" height="(\d+)" viewBox="\S+ \S+ (\d+)', trace("queens", 8).svg()
    )
    width, height, drawn = map(int, head.groups())
    assert width == drawn <= 1920 and height <= 1080
