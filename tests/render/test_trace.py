"""The ways to show a tree, on one written out by hand: the search for 4 queens."""

import json
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.core.solver import Node
from twofold.problems import queens
from twofold.render.trace.diagram import tree_svg
from twofold.render.trace.page import tree_html
from twofold.render.trace.text import tree_json, tree_text
from twofold.render.trace.tree import SearchTree

QUEENS = built_in("queens").problem
EVENTS = [
    Node(0, None, ()),
    Node(1, 0, (1,), "open", "1"),
    Node(2, 1, (1, 3), "dead", "3"),
    Node(3, 1, (1, 4), "open", "4"),
    Node(4, 3, (1, 4, 2), "dead", "2"),
    Node(5, 0, (2,), "open", "2"),
    Node(6, 5, (2, 4), "open", "4"),
    Node(7, 6, (2, 4, 1), "open", "1"),
    Node(8, 7, (2, 4, 1, 3), "solution", "3"),
]
TWO_ROUNDS = [
    Node(0, None, (), label="limit 1"),
    Node(1, 0, (1,), "cut"),
    Node(0, None, (), label="limit 2"),
    Node(2, 0, (2,), "cut"),
]


def grown(events=EVENTS, cut_off=False, title="four", problem=QUEENS):
    return SearchTree.grown(problem, queens.Queens(4), events, title, cut_off)


def with_hindsight(tree):
    for node in tree.nodes:
        node.viable = node.partial[:1] != (1,)
    return tree


def chain(length):
    return [Node(0, None, ()), *(Node(n, n - 1, (n % 4 + 1,)) for n in range(1, length + 1))]


def test_the_text_is_an_indented_tree():
    text = tree_text(with_hindsight(grown()), colour=False, unicode=False, boards=False)
    assert text.splitlines() == [
        "four",
        "",
        "start (on track)",
        "+- #1: 1 (wrong turn: 4 nodes)",
        "|  +- #2: 3 dead end",
        "|  `- #3: 4",
        "|     `- #4: 2 dead end",
        "`- #5: 2 (on track)",
        "   `- #6: 4 (on track)",
        "      `- #7: 1 (on track)",
        "         `- #8: 3 solution",
        "",
        "8 nodes, 2 dead ends, 1 solution.",
        "In hindsight it took 1 wrong turn, and spent 4 of its nodes on them.",
        "The costliest was node 1 (1): 4 nodes to notice.",
    ]


def test_each_node_has_its_board():
    assert tree_text(grown(), colour=False, unicode=False).count("Q") == 18


def test_a_tree_that_is_cut_off_says_so_and_claims_no_more_than_it_saw():
    tree = with_hindsight(grown(EVENTS[:3], cut_off=True))
    assert [turn.words for turn in tree.wrong_turns().values()] == ["wrong turn: at least 2 nodes"]
    for shown in (tree_text(tree, colour=False, unicode=True), tree_svg(tree), tree_html(tree)):
        assert "cut off at 2 nodes" in shown


def test_each_round_has_its_own_root():
    record = json.loads(json.dumps(tree_json(grown(TWO_ROUNDS))))
    assert [node["parent"] for node in record["nodes"]] == [None, 0, None, 2]
    assert record["summary"][0].startswith("2 nodes in 2 rounds")


def test_a_node_with_an_unknown_parent_is_refused():
    with pytest.raises(InputError, match="node 2 comes before its parent, 7"):
        grown([*EVENTS[:2], Node(2, 7, ())])


def test_a_long_path_meets_no_recursion_limit_and_stays_narrow():
    tree = grown(chain(1500), problem=replace(QUEENS, draw=None))
    assert max(map(len, tree_text(tree, colour=False, unicode=True).splitlines())) < 80
    assert tree_svg(tree).count("data-node") == 1501


def test_no_two_cards_overlap_and_siblings_run_left_to_right():
    boxes = {}
    for group in ElementTree.fromstring(tree_svg(grown())).iterfind(".//*[@data-node]"):
        x, y = map(int, group.get("transform")[len("translate(") : -1].split())
        card = group.find("{*}rect")
        right, bottom = x + int(card.get("width")), y + int(card.get("height"))
        boxes[int(group.get("data-node"))] = (x, y, right, bottom)
    assert len(boxes) == len(EVENTS)
    for a, b in combinations(boxes.values(), 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]
    assert boxes[1] < boxes[5] and boxes[2] < boxes[3]


def test_a_page_takes_a_few_hundred_bytes_a_node():
    assert len(tree_html(grown(chain(2000)))) < 1_200_000


@pytest.fixture
def opened(page, tmp_path):
    def open_tree(tree):
        (tmp_path / "tree.html").write_text(tree_html(tree), encoding="utf-8")
        page.goto((tmp_path / "tree.html").as_uri())
        return page

    return open_tree


def state(page):
    page.keyboard.press("f")  # Only what is in sight is drawn.
    pieces = page.locator("#board > text").count()
    seen = page.locator("[data-node]:not(.ahead)").count()
    return page.inner_text("#heading"), pieces, seen


def test_the_page_steps_by_keys_slider_clicks_and_play(opened):
    page = opened(with_hindsight(grown()))
    assert state(page) == ("Start", 0, 1)
    for key, expected in [
        ("ArrowRight", ("Node 1", 1, 2)),
        ("End", ("Node 8", 4, 9)),
        ("ArrowRight", ("Node 8", 4, 9)),
        ("ArrowLeft", ("Node 7", 3, 8)),
        ("Home", ("Start", 0, 1)),
        ("s", ("Node 8", 4, 9)),
    ]:
        page.keyboard.press(key)
        assert state(page) == expected
    page.fill("#slider", "4")
    assert (*state(page), page.inner_text("#outcome")) == ("Node 4", 3, 5, "dead end")
    page.click('[data-node="1"] > text')
    assert page.inner_text("#hindsight") == "wrong turn: 4 nodes to notice"
    page.select_option("#speed", "60")
    page.click("#play")
    page.wait_for_selector('[data-node="8"].current')
    assert page.inner_text("#play") == "Play"


def test_the_page_shows_one_round_at_a_time_and_text_as_text(opened):
    markup = "</script><i>x</i>"
    events = [*TWO_ROUNDS[:3], TWO_ROUNDS[3]._replace(label=markup)]
    page = opened(grown(events, title=markup))
    page.keyboard.press("End")
    assert [page.is_visible(f'[data-node="{index}"]') for index in (1, 3)] == [False, True]
    assert (page.inner_text("h1"), page.inner_text("#choice")) == (markup, f"choice: {markup}")
