"""A reader drops no line on a guess: it uses the whole text, or says why it cannot."""

import json
from itertools import permutations, product
from random import Random

import pytest

from twofold import api
from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.core.source import read_instances
from twofold.problems.formats import exact_cover, sudoku

FOUR, EIGHT = "1..4.....1....2.", "1 2 3\n4 0 6\n7 5 8"
FOUR_ROWS = [[1, 0, 0, 4], [0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 2, 0]]
FOUR_CSV, FOUR_PACKED = "1,,,4\n,,,\n,1,,\n,,2,", "1..4\n....\n.1..\n..2."
SPARSE, SPARSE_CSV = "1..4..........2.", "1,,,4\n,,,\n,,,\n,,2,"
NINE = "53..7...." + "." * 63 + "....8..79"
RULE = "+---+---+---+---+"
BOXED = (
    f"{RULE}\n| 1 |   |   | 4 |\n{RULE}\n|   |   |   |   |\n{RULE}\n"
    f"|   | 1 |   |   |\n{RULE}\n|   |   | 2 |   |\n{RULE}"
)
MATRIX = "c1 c2 c3\nc1 c3\nc2"


def entries(name, text, **options):
    found = list(read_instances(built_in(name).problem, [text], options))
    for entry in found:
        if isinstance(entry, InputError):
            raise entry
    return found


def canonical(name, text, **options):
    return [built_in(name).problem.write(e.instance) for e in entries(name, text, **options)]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        # A first row that could be a size line.
        ("nurikabe", "1 2/- 3", ["1 2\n. 3"]),
        ("nurikabe", "2\n0\n0", ["2\n.\n."]),
        ("nurikabe", "2\n1 0\n0 0", ["1 .\n. ."]),
        ("fifteen", "2 3/1 0/4 5", ["2 3\n1 0\n4 5"]),
        ("fifteen", "3 2\n1 0\n4 5\n2 3", ["1 0\n4 5\n2 3"]),
        ("nurikabe", "2 2\n-,1\n-,-", [". 1\n. ."]),
        ("nurikabe", "1x3\n. 1 .", [". 1 ."]),
        ("maze", "1,,,1\nS,,1,E", ["#..#\nS.#E"]),
        ("fifteen", "2x3\n145\n678", ["2 0 3\n1 4 5\n6 7 8"]),
        ("maze", "11 \nS0\n0E", ["##\nS.\n.E"]),
        ("udder", "2\n0 1\n1 0\nA B", ["0 1\n1 0\nA B"]),
        # A first row that could be a title.
        ("maze", "XSXXEX\nX....X", ["#S##E#\n#....#"]),
        ("maze", "SXE", ["S#E"]),
        ("nurikabe", "[None, None, 2]\n[1, None, None]", [". . 2\n1 . ."]),
        ("queens", "8 queens\n10", ["8", "10"]),
        ("queens", "2 queens\n\nQ.\n..", ["Q.\n.."]),
        # Column and row labels.
        ("sudoku", f"0,1,2,3\n{FOUR_CSV}", [FOUR]),
        ("sudoku", f"1,2,3,4\n{FOUR_CSV}", [FOUR]),
        ("sudoku", f"4,,,\n{FOUR_CSV}", [FOUR]),
        ("sudoku", "4,,,\n1,,,\n,1,,\n,,2,", ["4...1....1....2."]),
        ("sudoku", "1 2 3 4\n1 - - 4\n- - - -\n- 1 - -\n- - 2 -", [FOUR]),
        ("maze", "0,1,2\nS,,#\n,,\n#,,E", ["S.#\n...\n#.E"]),
        ("sudoku", f"V1,V2,V3,V4\n{FOUR_CSV}", [FOUR]),
        ("sudoku", f"1,2,3,4\n{FOUR_CSV}\n{FOUR_CSV}", [FOUR] * 2),
        ("sudoku", ",0,1,2,3\n0,1,,,4\n1,,,,\n2,,1,,\n3,,,2,", [FOUR]),
        ("sudoku", "  1 2 3 4\nA 1 . . 4\nB . . . .\nC . 1 . .\nD . . 2 .", [FOUR]),
        ("sudoku", ",1,2,3\n1,,,\n2,,,\n3,,,", [".1231...2...3..."]),
        ("sudoku", "1,2,3,4\n,,,\n,1,,\n,,2,", ["1234.....1....2."]),
        ("nurikabe", "0,1,2\n,,2\n,,", [". . 2\n. . ."]),
        ("nurikabe", ",A,B,C\n1,,,2\n2,,,\n3,1,,", [". . 2\n. . .\n1 . ."]),
        ("nurikabe", ". 1 2 3\n1 . . .\n2 . . .\n3 . . .", [". 1 2 3\n1 . . .\n2 . . .\n3 . . ."]),
        ("fifteen", "0,1,2\n1,2,3\n4,0,6\n7,5,8", [EIGHT]),
        ("fifteen", "0,1,2\n3,4,5", ["0 1 2\n3 4 5"]),
        ("maze", "0,1,2\nS,0,1\n1,0,E", ["S.#\n#.E"]),
        ("queens", "A,B,C\nQ,,\n,,\n,,#", ["Q..\n...\n..#"]),
        # Empty rows and cells.
        ("sudoku", f"{SPARSE_CSV}\n\n{SPARSE_CSV}", [SPARSE] * 2),
        ("sudoku", "\n".join([FOUR_CSV] * 120), [FOUR] * 120),
        ("sudoku", f"{FOUR_CSV}\n,,,\n,,,", [FOUR]),
        ("maze", ",S,.\n.,E,", [".S.\n.E."]),
        ("nurikabe", "1,0,\n,,\n,0,2", ["1 . .\n. . .\n. . 2"]),
        ("fifteen", "My board,,,\n,,,\n1,2,3,\n4,,6,\n7,5,8,\n,,,", [EIGHT]),
        ("nurikabe", "My puzzle,,\n0,2,0\n0,0,0", [". 2 .\n. . ."]),
        ("superprime", "n\n4", ["4"]),
        # Remarks.
        ("fifteen", "1 2 3 # the first three\n4 0 6 // x\n7 5 8 # 3", [EIGHT]),
        ("fifteen", "1 2 3 # top/4 0 6/7 5 8", [EIGHT]),
        ("fifteen", "123406758 # from 3/4/2020\n123406758", [EIGHT] * 2),
        ("nurikabe", "2 . # top row\n. .", ["2 .\n. ."]),
        ("queens", "  ...\n  #QQ\n  ...", ["...\n#QQ\n..."]),
        ("queens", "Q # # top row\n. .", ["Q#\n.."]),
        ("sudoku", FOUR_PACKED.replace("4", "4  # top row"), [FOUR]),
        ("maze", "S.# # top row\n#.E", ["S.#\n#.E"]),
        ("betsy", "4 # the usual one\n5", ["4", "5"]),
        ("udder", "0 1 # home\n1 0\nA B # Daisy", ["0 1\n1 0\nA B"]),
        ("exact-cover", "a b # the items\na\nb", ["a b\na\nb"]),
        ("exact-cover", "a b # the items\na # one\nb", ["a b\na\nb"]),
        # Boxes.
        ("sudoku", BOXED, [FOUR]),
        (
            "sudoku",
            "| 1   |   4 |\n|     |     |\n|-----+-----|\n|   1 |     |\n|     | 2   |",
            [FOUR],
        ),
        ("fifteen", "+---+---+\n| 1 |   |\n+---+---+\n| 2 | 3 |\n+---+---+", ["1 0\n2 3"]),
        (
            "nurikabe",
            "| A | B | C |\n|---|---|---|\n| 2 |   |   |\n|   |   |   |",
            ["2 . .\n. . ."],
        ),
        # JSON, Python, XML and saved games.
        ("sudoku", json.dumps({"name": "x", "grid": FOUR_ROWS}, indent=2), [FOUR]),
        ("sudoku", json.dumps([FOUR_ROWS] * 2, indent=1), [FOUR] * 2),
        ("sudoku", json.dumps({"puzzle": FOUR, "solution": "1" * 16}, indent=1), [FOUR]),
        ("sudoku", f"{json.dumps({'board': FOUR_ROWS})}\n" * 2, [FOUR] * 2),
        ("sudoku", json.dumps([FOUR, SPARSE]), [FOUR, SPARSE]),
        ("sudoku", f"grid = {FOUR_ROWS}", [FOUR]),
        (
            "sudoku",
            f'<opensudoku><game data="{NINE}"/><game data="{NINE}"/></opensudoku>',
            [NINE] * 2,
        ),
        (
            "sudoku",
            f"[Puzzle]\n{FOUR_PACKED}\n[State]\n{FOUR_PACKED}\n[Puzzle]\n{FOUR}",
            [FOUR] * 2,
        ),
        ("sudoku", f"[Easy]\n{FOUR_PACKED}\n[Hard]\n{FOUR_PACKED}", [FOUR] * 2),
        ("sudoku", f"2020010100000001,{NINE}", [NINE]),
        ("fifteen", '{"tiles": [[1, 2, 3], [4, null, 6], [7, 5, 8]]}', [EIGHT]),
        ("nurikabe", '{"width": 2, "cells": [1, 0, 0, 0]}', ["1 .\n. ."]),
        ("maze", '[["S", "#"], [" ", "E"]]', ["S#\n.E"]),
        ("maze", '{"maze": ["S #", "# E"]}', ["S.#\n#.E"]),
        # Which digit is the wall, and Moving AI's header.
        ("maze", "00000\n0S0E0\n0   0", ["#####\n#S#E#\n#...#"]),
        ("maze", "S0E\n...", ["S#E\n..."]),
        ("maze", "S,0,E\n,,\n0,0,0", ["S#E\n...\n###"]),
        ("maze", "S 0 0\n0 0 E", ["S..\n..E"]),
        ("maze", "S00\n010\n00E", ["S..\n.#.\n..E"]),
        # Exact covers as matrices, and the texts that only look like them.
        ("exact-cover", "1 0 1\n0 1 0", [MATRIX]),
        ("exact-cover", "101/010", [MATRIX]),
        ("exact-cover", "2 3\n1,0,1\n0,1,0", [MATRIX]),
        ("exact-cover", "[[1, 0, 1], [0, 1, 0]]", [MATRIX]),
        ("exact-cover", "My own matrix, saved\n1 0 1\n0 1 0", [MATRIX]),
        ("exact-cover", "x y z\n1 0 1\n0 1 0", ["x y z\nx z\ny"]),
        ("exact-cover", "1 0\n0 1\n1 0", ["c1 c2\nc1\nc2\nc1"]),
        ("exact-cover", "0 0\n1 1", ["c1 c2 | (none)\n(none)\nc1 c2"]),
        ("exact-cover", "0 1 |\n0 1", ["0 1 |\n0 1"]),
        ("exact-cover", "0 1\n0\n1\n0 1", ["0 1 |\n0\n1\n0 1"]),
        ("exact-cover", "0 1\n0\n1", ["0 1 |\n0\n1"]),
        ("exact-cover", "0,0 0,1 1,0\n0,0 0,1\n1,0", ["0,0 0,1 1,0\n0,0 0,1\n1,0"]),
        ("exact-cover", "a b #items\na\nb", ["a b\na\nb"]),
        ("exact-cover", "1 2\n1", ["1 2\n1"]),
        ("exact-cover", "1 2|x\n1 2 x", ["1 2 | x\n1 2 x"]),
        # puzz.link.
        ("nurikabe", "https://puzz.link/p?nurikabe_edit/2/2/g2", [". 2\n. ."]),
        ("nurikabe", "http://pzv.jp/p.html?nurikabe_play/2/1/", [". ."]),
        ("nurikabe", "https://puzz.link/p?nurikabe%2F2%2F1%2F1g", ["1 ."]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_the_whole_text_is_used(name, text, expected):
    assert canonical(name, text) == expected
    assert [canonical(name, each) for each in expected] == [[each] for each in expected]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("nurikabe", "2 . three\n. . .", "line 1: a cell is"),
        ("nurikabe", "1,2,3\n,,\n,,", "column labels or a row of clues"),
        ("nurikabe", "p?nurikabe/1/1/1 p?nurikabe/2/1/1g", "one address"),
        ("nurikabe", "about 2,0\n0,0", "line 1: a cell is"),
        ("nurikabe", ",two,\n,,1", "line 1: a cell is"),
        ("nurikabe", "n/a,0,0\n0,0,1", "line 1: a cell is"),
        ("desert", "6\n#DIV/0!,1\n5,1", "line 2: a capacity"),
        ("knight-cover", "about 4,5\n3,3", "line 1"),
        ("exact-cover", "about 1,0,0\n0,1,1\n1,1,0", "line"),
        ("maze", "oops,0,1\nS,0,E", "line 1: a cell is"),
        ("maze", "####hut#\n#S....E#", "line 1: a cell is"),
        ("maze", "#S    #\n# hut #\n#E    #", "line 2: a cell is"),
        ("maze", "00000\n0S1E0\n00000", "--walls 1 or --walls 0"),
        ("maze", "S01\n1.E", "--walls 0 or --walls 1"),
        ("maze", "# # # #\n# S # E\n#     #", "write open cells as dots"),
        ("maze", "type octile\nheight 3\nwidth 2\nmap\n..\n..", "line 2: the map's height is 2"),
        ("sudoku", f"{FOUR_PACKED[5:]}\n{FOUR_PACKED}\n{FOUR_PACKED}", "11 rows of 4"),
        ("sudoku", f"{NINE},{NINE}", "more than one puzzle"),
        ("sudoku", f"{NINE[:70]}typo\n{NINE}", "line 1"),
        ("sudoku", '<opensudoku>\n<game data="1>\n</opensudoku>', "the XML is broken"),
        ("fifteen", '{"board": [[1, 2], [0, 3]], "goal": [[0, 1], [2, 3]]}', "'board' and 'goal'"),
        ("exact-cover", "2|a b\na b\na", "multiplicity"),
        ("exact-cover", "Three guests\n2|a b\na b\na", "line 2: .* multiplicity"),
        ("exact-cover", "a 0:1|b\na b", "multiplicity"),
        ("exact-cover", "a[1:2] b\na b", "multiplicity"),
        ("exact-cover", "1 0 1\n0 1 0\n1 1", "line 3: this row of the matrix has 2 columns"),
        ("superprime", "4 digits\n5", "line 1"),
        ("addition-chain", "1.000", "write 1 or 1000"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_text_with_no_sure_reading_is_refused(name, text, message):
    with pytest.raises(InputError, match=message):
        entries(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("betsy", "4"),
        ("queens", "4"),
        ("nurikabe", "1 .\n. ."),
        ("maze", "S.E"),
        ("desert", "2\n2 1"),
        ("udder", "0 1\n1 0"),
        ("doublets", "cat cot\ncot"),
    ],
)
def test_a_skipped_title_is_named(name, text):
    (entry,) = entries(name, f"my very first puzzle\n{text}")
    assert entry.notes == ("'my very first puzzle' is skipped as a title",)


def test_the_first_row_of_a_moving_ai_map_is_never_a_title():
    text = "type octile\nheight 2\nwidth 4\nmap\nTOWS\n...."
    assert canonical("maze", text, start="2,1", end="1,4") == ["###E\nS..."]


def test_walls_picks_the_digit():
    assert canonical("maze", "S1E\n000", walls="1") == ["S#E\n..."]
    assert api.solve("maze", "S1E/000", walls=0, solver="backtrack").cost == 2


def test_rows_from_python_keep_every_cell():
    assert api.solve("nurikabe", [[2], [0]], ask="count", solver="backtrack").count == 1
    assert api.solve("maze", [["S", "#", "E"], [" ", " ", " "]], solver="backtrack").cost == 4


def test_no_narrow_board_loses_its_first_row():
    for tiles in Random(0).sample(list(permutations(range(6))), 200):
        text = "{} {}\n{} {}\n{} {}".format(*tiles)
        assert canonical("fifteen", text) == [text]
    for clues in product(range(4), repeat=4):
        text = "{} {}\n{} {}".format(*clues)
        assert canonical("nurikabe", text) == [text.replace("0", ".")]


def test_too_many_options_are_refused_before_they_are_parsed(monkeypatch):
    monkeypatch.setattr(exact_cover, "MOST_OPTIONS", 3)
    assert canonical("exact-cover", "| a comment\n\n// another\na \\\nb\na\na\nb") == [
        "a b\na\na\nb"
    ]
    monkeypatch.delattr(exact_cover, "_statements")
    with pytest.raises(InputError, match="there are 4 options; the limit is 3"):
        entries("exact-cover", "a\n" * 5)


@pytest.mark.parametrize("grids", [3, 51, 101, 230])
@pytest.mark.parametrize("grid", [FOUR_PACKED, FOUR_PACKED.replace("", " "), FOUR_CSV])
@pytest.mark.parametrize("after", ["", "\n\n" + FOUR_PACKED, "\n" + NINE])
def test_a_missing_row_shifts_no_grid_however_long_the_file(grids, grid, after):
    rows = grid.split("\n") * grids
    assert canonical("sudoku", "\n".join(rows) + after)[:grids] == [FOUR] * grids
    del rows[6]
    found = read_instances(built_in("sudoku").problem, ["\n".join(rows) + after])
    assert isinstance(error := next(found), InputError) and error.line == 1
    assert len(list(found)) <= bool(after)


@pytest.mark.parametrize("grids", [5, 41, 130])
def test_empty_rows_may_separate_any_number_of_a_spreadsheets_grids(grids):
    text = "1,,,4\n,,1,\n,1,,\n,,2,\n,,,\n1,2,3,4\n,,1,\n,1,,\n,,2,\n,,,\n" * grids
    assert canonical("sudoku", text) == ["1..4..1..1....2.", "1234..1..1....2."] * grids
    assert canonical("sudoku", "1..4\n....\n\n.1..\n..2.\n\n" * grids) == [FOUR] * grids


def test_past_the_grids_that_are_held_a_missing_row_is_still_reported(monkeypatch):
    monkeypatch.setattr(sudoku, "MOST_UNCONFIRMED", 60)
    rows = FOUR_PACKED.split("\n") * 130
    first, *_, last = read_instances(built_in("sudoku").problem, ["\n".join(rows[1:])])
    assert "a missing row shows only at their end" in first.notes[0]
    assert str(last) == "line 1: a row is missing or extra in the grids from here to line 519"


@pytest.mark.parametrize("remark", [" # nothing here", "\t# nothing here", " // empty"])
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("nurikabe", "1\t\t\n\t\t{}\n\t\t2", "1 . .\n. . .\n. . 2"),
        ("nurikabe", "\t\t{0}\n\t\t{0}\n1\t\t2", ". . .\n. . .\n1 . 2"),
        ("nurikabe", "1\t\n\t{}", "1 .\n. ."),
        ("sudoku", "1\t\t\t4\n\t\t\t{}\n\t1\t\t\n\t\t2\t", FOUR),
        ("queens", "Q\t\t\n\t\t{}\n\t\t#", "Q..\n...\n..#"),
        ("maze", "S\t\t#\n\t\t{}\n#\t\tE", "S.#\n...\n#.E"),
        # These are indented comments.
        ("nurikabe", "1 . .\n\t\t{}\n. . 2", "1 . .\n. . 2"),
        ("nurikabe", "1\t\t\t\t\n\t{}\n\t\t\t\t2", "1 . . . .\n. . . . 2"),
        ("nurikabe", "\t\t[1, 0],\n\t\t{}\n\t\t[0, 0]", "1 .\n. ."),
    ],
)
def test_an_empty_row_of_tabs_may_carry_a_remark(name, text, expected, remark):
    assert canonical(name, text.format(remark)) == [expected]
