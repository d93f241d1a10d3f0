"""Sliding puzzles: a row to a line, a square board on one line, or Korf's numbered lines."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt

from ...core.errors import InputError, quoted, unknown
from ...core.notes import note
from ...core.text import Line, all_lines, counted, is_blank, whole, without_remark, words
from .grids import (
    Row,
    blocks,
    cells_of,
    grid_lines,
    is_border,
    is_slash_joined,
    is_title,
    joined,
    read_fullest,
    shape,
    spelled_out,
    stated_size,
    table,
)
from .json_grids import also_json

GOALS = {"blank-last": False, "blank-first": True}

_BLANKS = ("0", "_", ".", "-", "x", "X", "*")
_GOAL = re.compile(r"(?:^|/)[\s\"]*goal\b[\s:,;\"]*(.*?)[\s,;\"]*$", re.IGNORECASE)


def _goal(text: str) -> re.Match[str] | None:
    return _GOAL.search(text) if len(text) < 500 else None


def _is_whole_board(text: str) -> bool:
    if is_slash_joined(text) or _goal(text):
        return "/" in text
    if is_title(text) or is_border(text):
        return False
    tiles = [*filter(None, cells_of(without_remark(text[:500])))]
    return len(tiles) > 5 or (len(tiles) == 1 and len(tiles[0]) > 4)


@also_json
def separate(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The boards of a file, each with the `goal` line that follows it."""
    held: list[Line] = []
    for block in blocks(
        texts,
        alone=lambda text: _is_whole_board(text) or bool(_goal(text)),
        goes_on=_lacks_rows,
    ):
        if held and _goal(block[0].text) and not _is_whole_board(block[0].text):
            held += block
            continue
        if all(is_blank(line.text) for line in block):
            continue
        # A size above a board on one line belongs to it.
        if len(held) == 1 and stated_size(held[0].text) and len(held[0].text.strip()) < 4:
            held += block
            continue
        are_2x2 = all(sorted(words(without_remark(line.text))) == [*"0123"] for line in block)
        for board in [[line] for line in block] if are_2x2 else [block]:
            if held:
                yield joined(held)
            held = board
    if held:
        yield joined(held)


def _lacks_rows(rows: Sequence[Line]) -> bool:
    tiles = [tile for row in rows for tile in cells_of(without_remark(row.text))]
    return len(rows) < 4 and any(t.isdecimal() and len(tiles) <= int(t[:9]) < 16 for t in tiles)


def read_board(text: str, goal: str | None) -> tuple[int, int, tuple[int, ...], bool]:
    """Rows, columns, tiles, and whether the goal has the blank first."""
    text, blank_first = _without_goal(text, goal)
    lines = grid_lines(text)
    if all(is_title(line.text) for line in lines):
        raise InputError(f"expected a board of tiles, found {quoted(text.strip())}")
    board = read_fullest(lines, _board)
    return len(board), len(board[0]), tuple(tile for row in board for tile in row), blank_first


def _board(lines: Sequence[Line]) -> list[list[int]]:
    bare = [Line(number, without_remark(text)) for number, text in lines]
    rows = _squared(spelled_out(_without_padding(table(bare, _BLANKS))))
    height, width = shape(rows)
    if not (2 <= height <= 4 and 2 <= width <= 4):
        raise InputError(f"each side must be 2, 3 or 4, not {height} by {width}", rows[0].line)
    for place in range(width):
        if not any(cells[place] for _, cells in rows):
            raise InputError(f"column {place + 1} of the board is empty", rows[0].line)
    tiles: list[int] = []
    what = f"with {height} rows and {width} filled columns, a tile"
    for line, cells in rows:
        for cell in cells:
            blank = not cell or cell in _BLANKS
            tile = 0 if blank else whole(cell, what, 0, height * width - 1, line)
            if tile in tiles:
                raise InputError(f"{f'tile {tile}' if tile else 'the blank'} is there twice", line)
            tiles.append(tile)
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def _without_goal(text: str, asked: str | None) -> tuple[str, bool]:
    lines = all_lines(text.rstrip())
    stated = None
    if match := _goal(lines[-1].text):
        stated = _goal_named(match[1], lines[-1].number)
        text = "\n".join([*(line.text for line in lines[:-1]), lines[-1].text[: match.start()]])
    for line in all_lines(text):
        if _goal(line.text):
            raise line.error("the goal comes once, after the board")
    if asked is None:
        return text, bool(stated)
    if stated not in (None, _goal_named(asked, None)):
        raise lines[-1].error(f"the text gives another goal than --goal {asked}")
    return text, _goal_named(asked, None)


def _goal_named(name: str, line: int | None) -> bool:
    key = re.sub(r"[\s_]+", "-", without_remark(name).strip().lower())
    if key not in GOALS:
        raise InputError(unknown("goal", name, GOALS).cause, line)
    return GOALS[key]


def _without_padding(rows: list[Row]) -> list[Row]:
    """A board has one blank, so a whole row or column of empty cells is a spreadsheet's padding."""
    rows = [row for row in rows if any(row.cells)]
    used = {place for row in rows for place, cell in enumerate(row.cells) if cell}
    if len(rows) < 2:
        return rows
    return [Row(line, cells[min(used) : max(used) + 1]) for line, cells in rows]


def _squared(rows: list[Row]) -> list[Row]:
    """A board on one line, cut into rows. With one number too many, the first is an index."""
    if len(rows) != 1:
        return rows
    line, cells = rows[0]
    if len(cells) in (10, 17):
        note(
            f"the first of {len(cells)} numbers is read as an index; "
            "Korf's instances, which are kept so, need --goal blank-first"
        )
        cells = cells[1:]
    if len(cells) not in (4, 9, 16):
        found = counted(len(cells), "tile")
        raise InputError(f"a board on one line has 4, 9 or 16 tiles, not {found}", line)
    side = isqrt(len(cells))
    return [Row(line, cells[start : start + side]) for start in range(0, len(cells), side)]
