"""A picture as text. It shows the same facts with or without colour and Unicode."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ..core.picture import Picture, Square

MOST_COLUMNS = 160  # In characters. A wider board would wrap and be unreadable.
MOST_ROWS = 200
_ROOMY_COLUMNS = 80  # Past this, cells lose the space on their left.

_ASCII_FORMS = str.maketrans(
    dict(zip("♛♕♚♔♜♖♝♗♞♘♟♙", "QQKKRRBBNNPP", strict=True))
    | dict(zip("·•●○×✗–—←↑↓█░", ".**oxx--<^v#:", strict=True))
    | {"→": "->", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="}
)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIDES = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
_ARROWS = {"U": "^", "D": "v", "L": "<", "R": ">"}
_JOINED_SIDES = ("LR", "DU", "DR", "DL", "RU", "LU", "DLR", "LRU", "DRU", "DLU", "DLRU")
_JOINTS: dict[str, str] = dict(zip(_JOINED_SIDES, "─│╭╮╰╯┬┴├┤┼", strict=True))

# Select Graphic Rendition codes. Each background sets the text too, to suit dark and light themes.
_MARKED, _ROUTE, _GIVEN, _FAINT, _ANSWER = "1;97;41", "1;38;5;202", "1", "2", "36"
_LIGHT, _DARK = "38;5;16;48;5;230", "38;5;16;48;5;180"
_SOLID = {"wall": "38;5;231;48;5;242", "shaded": "38;5;231;48;5;24"}
_GROUPS = [
    f"38;5;16;48;5;{n}" for n in (153, 223, 157, 218, 183, 229, 159, 216, 147, 193, 252, 181)
]


def picture_text(picture: Picture, *, colour: bool, unicode: bool) -> str:
    """The grid, then the lines under it, with no newline at the end."""
    lines = [printable(line, unicode) for line in picture.lines[:MOST_ROWS]]
    if len(picture.lines) > MOST_ROWS:
        lines.append(f"(and {len(picture.lines) - MOST_ROWS:,} more lines)")
    grid = _grid(picture, colour, unicode) if any(picture.cells) else []
    return "\n".join(grid + lines)


def printable(text: str, unicode: bool) -> str:
    """`text` without control characters, and in ASCII unless `unicode` is set."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    if unicode or text.isascii():
        return text
    return text.translate(_ASCII_FORMS).encode("ascii", "replace").decode()


def painted(text: str, codes: str) -> str:
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


def text_width(text: str) -> int:
    """How many columns `text` takes."""
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(char) else 1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
    )


def _grid(picture: Picture, colour: bool, unicode: bool) -> list[str]:
    rows, cols = len(picture.cells), max(map(len, picture.cells))
    notice = [f"(a board of {rows} by {cols} is too large to draw here)"]
    if rows > MOST_ROWS or 2 * cols > MOST_COLUMNS:
        return notice
    # A board has few different cells, so each is formatted once.
    keys = [[(c.text, c.kind, c.group, c.note) for c in row] for row in picture.cells]
    different = set().union(*keys)
    width = max(text_width(_content(key, colour, unicode)) for key in different) or 1
    if cols * (width + 1) > MOST_COLUMNS:
        return notice
    has_givens = any(kind == "given" for _, kind, _, _ in different)
    style = (width, cols * (width + 2) <= _ROOMY_COLUMNS, has_givens, colour, unicode)
    backgrounds = (_LIGHT, _DARK) if picture.checkered and colour else ("",)
    slots = [
        {key: _padded_cell(key, style, background) for key in different}
        for background in backgrounds
    ]
    if len(slots) == 1:
        body = [list(map(slots[0].__getitem__, row)) for row in keys]
    else:
        body = [[slots[at % 2][x] for at, x in enumerate(row, r)] for r, row in enumerate(keys)]

    route_marks = _route_marks(picture.routes, unicode)
    for row, col in route_marks.keys() | picture.marked:
        if 1 <= row <= rows and 1 <= col <= len(body[row - 1]):
            background = backgrounds[(row + col) % len(backgrounds)]
            route_mark, marked = route_marks.get((row, col)), (row, col) in picture.marked
            body[row - 1][col - 1] = _padded_cell(
                keys[row - 1][col - 1], style, background, route_mark, marked
            )
    slot_width = width + 1 + style[1]
    for row in body:
        row += [" " * slot_width] * (cols - len(row))
    return _with_borders(body, picture.boxes or (rows, cols), slot_width, unicode)


_CellKey = tuple[str, str, int | None, str]  # A cell's fields, which hash faster than the cell.
_Style = tuple[int, bool, bool, bool, bool]  # width, roomy, the board has givens, colour, unicode


@lru_cache(maxsize=4096)
def _content(key: _CellKey, colour: bool, unicode: bool) -> str:
    """What is written in a cell; nothing for one that is empty or solid."""
    text, kind, group, note = key
    if not text and group is not None and not colour and kind not in _SOLID:
        text = chr(ord("a") + group % 26)
    if note:
        text = text or ("#" if kind in _SOLID else "·")
        text += note.translate(_SUPERSCRIPTS) if unicode and note[0].isdigit() else f"^{note}"
    return printable(text, unicode)


@lru_cache(maxsize=4096)
def _padded_cell(
    key: _CellKey,
    style: _Style,
    background: str,
    route_mark: tuple[str, str] | None = None,
    marked: bool = False,
) -> str:
    """One cell with its padding. `route_mark` is a route's sign and the sides that it joins."""
    width, roomy, has_givens, colour, unicode = style
    text, kind, group, _ = key
    content = _content(key, colour, unicode)
    before = after = " "
    codes = [_SOLID.get(kind) or (background if group is None else _GROUPS[group % len(_GROUPS)])]
    if route_mark:
        sign, sides = route_mark
        dash = "─" if unicode else "-"
        before, after = (dash if side in sides else " " for side in "LR")
        content = content or sign
        codes.append(_ROUTE)
    elif kind == "given":
        codes.append(_GIVEN)
    elif kind in _SOLID and not content:
        content = before = after = ("█" if kind == "shaded" else "▒") if unicode else "#"
        if colour:
            content = before = after = " "
    elif not content:
        content = " " if colour and codes[0] else "·" if unicode else "."
        codes.append(_FAINT)
    elif text and has_givens and not codes[0]:
        codes.append(_ANSWER)
    content = before * (width - text_width(content)) + content
    if marked:
        before, after, codes = "[", "]" if roomy else "!", [_MARKED]
    slot = (before if roomy else "") + content + after
    return painted(slot, ";".join(filter(None, codes))) if colour else slot


def _route_marks(
    routes: Sequence[Sequence[Square]], unicode: bool
) -> dict[Square, tuple[str, str]]:
    """For each square on a route, its sign and the sides by which the route comes and goes."""
    sides: dict[Square, set[str]] = defaultdict(set)
    exits: dict[Square, str] = {}
    for route in routes:
        for here, there in pairwise(route):
            down, right = there[0] - here[0], there[1] - here[1]
            if (down, right) in _SIDES:
                exits[here] = _SIDES[down, right]
                sides[here].add(exits[here])
                sides[there].add(_SIDES[-down, -right])
    route_marks = {}
    for square in {square for route in routes for square in route}:
        joined = "".join(sorted(sides[square]))
        # ASCII has no corners that say which way they turn, so it uses arrows.
        sign = _JOINTS.get(joined, "●") if unicode else _ARROWS.get(exits.get(square, ""), "*")
        route_marks[square] = sign, joined
    return route_marks


def _with_borders(
    body: list[list[str]], box: tuple[int, int], slot: int, unicode: bool
) -> list[str]:
    height, width = box
    cols = len(body[0])
    bar, dash, *corners = ("│", "─", "┌┬┐", "├┼┤", "└┴┘") if unicode else ("|", "-", *["+++"] * 3)
    starts = range(0, cols, width)
    dashes = [dash * slot * min(width, cols - start) for start in starts]
    top, middle, bottom = (left + cross.join(dashes) + right for left, cross, right in corners)
    lines = [top]
    for number, row in enumerate(body):
        if number and not number % height:
            lines.append(middle)
        lines.append(bar + bar.join(["".join(row[at : at + width]) for at in starts]) + bar)
    return [*lines, bottom]
