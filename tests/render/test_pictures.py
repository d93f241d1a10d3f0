import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from twofold.core.picture import Cell, Picture
from twofold.render.svg import picture_svg
from twofold.render.terminal import picture_text, text_width

OPEN, WALL = Cell(), Cell(kind="wall")
YARD = Picture(
    cells=((Cell("S", "given"), OPEN, WALL), (OPEN, OPEN, Cell("♛"))),
    routes=(((1, 1), (1, 2), (2, 2), (2, 1)),),
    marked=frozenset({(2, 3), (9, 9)}),
    lines=("a → b",),
)
MIXED = Picture(
    cells=(
        (Cell("12", "given"), Cell("語"), Cell(kind="shaded", note="3?"), Cell(group=14)),
        (Cell("5", note="2"), WALL),
    ),
    boxes=(1, 3),
    checkered=True,
    marked=frozenset({(1, 1)}),
)


def plain(picture, unicode=False):
    return picture_text(picture, colour=False, unicode=unicode)


def test_walls_routes_and_marks_show_in_plain_ascii():
    assert plain(YARD).splitlines() == [
        "+---------+",
        "| S--v ###|",
        "| *--< [Q]|",
        "+---------+",
        "a -> b",
    ]


def test_a_route_is_one_line_in_unicode():
    assert plain(YARD, unicode=True).splitlines()[1:3] == ["│ S──╮ ▒▒▒│", "│ ●──╯ [♛]│"]


def test_boxes_are_ruled_height_by_width():
    lines = plain(Picture(((OPEN,) * 6,) * 4, boxes=(2, 3))).splitlines()
    assert [line[0] for line in lines] == list("+||+||+")
    assert lines[1] == "| .  .  . | .  .  . |"


@pytest.mark.parametrize("colour", [False, True])
@pytest.mark.parametrize("unicode", [False, True])
def test_rows_line_up_whatever_is_in_them(colour, unicode):
    text = picture_text(MIXED, colour=colour, unicode=unicode)
    assert ("\x1b" in text, text.isascii()) == (colour, not unicode)
    assert len({text_width(row) for row in re.sub("\x1b.*?m", "", text).splitlines()}) == 1


def test_a_mark_shows_on_a_board_too_wide_for_brackets():
    assert ".!" in plain(Picture(((OPEN,) * 40,), marked=frozenset({(1, 7)})))


def test_a_huge_board_is_one_line():
    assert plain(Picture(((OPEN,) * 1001,) * 1001)).splitlines() == [
        "(a board of 1001 by 1001 is too large to draw here)"
    ]


def test_users_text_can_neither_steer_the_terminal_nor_break_the_svg():
    picture = Picture(((Cell("<b>", note="&"),),), lines=("\x1b[2J</svg>\x00",))
    assert "\x1b" not in plain(picture, unicode=True)
    texts = ElementTree.fromstring(picture_svg(picture)).iterfind(".//{*}text")
    assert [element.text for element in texts] == ["<b>", "&", " [2J</svg> "]


@pytest.mark.parametrize("part", ["routes", "marked", "lines", "cells"])
def test_every_part_of_a_picture_reaches_the_svg(part):
    whole, without = (
        len(list(ElementTree.fromstring(picture_svg(picture)).iter()))
        for picture in (YARD, replace(YARD, **{part: ()}))
    )
    assert without < whole
