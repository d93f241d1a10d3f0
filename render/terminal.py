"""A picture as text. Colour and Unicode add polish, but nothing is shown by them alone."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from ..core.picture import Picture, Square

MOST_COLUMNS = 160  # Characters. A wider board would wrap into nonsense.
MOST_ROWS = 200
_ROOMY_COLUMNS = 80  # Past this, cells lose the space on their left.

_STAND_INS = str.maketrans(
    dict(zip("♛♕♚♔♜♖♝♗♞♘♟♙", "QQKKRRBBNNPP", strict=True))
    | dict(zip("·•●○×✗–—←↑↓█░", ".**oxx--<^v#:", strict=True))
    | {"→": "->", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="}
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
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
    """`text` with nothing that would steer the terminal, or that it could not encode."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    if unicode or text.isascii():
        return text
    return text.translate(_STAND_INS).encode("ascii", "replace").decode()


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
    looks = [[(c.text, c.kind, c.group, c.note) for c in row] for row in picture.cells]
    different = set().union(*looks)
    width = max(text_width(_face(look, colour, unicode)) for look in different) or 1
    if cols * (width + 1) > MOST_COLUMNS:
        return notice
    has_givens = any(kind == "given" for _, kind, _, _ in different)
    pen = (width, cols * (width + 2) <= _ROOMY_COLUMNS, has_givens, colour, unicode)
    grounds = (_LIGHT, _DARK) if picture.checkered and colour else ("",)
    slots = [{look: _slot(look, pen, ground) for look in different} for ground in grounds]
    if len(slots) == 1:
        body = [list(map(slots[0].__getitem__, row)) for row in looks]
    else:
        body = [[slots[at % 2][x] for at, x in enumerate(row, r)] for r, row in enumerate(looks)]

    passages = _passages(picture.routes, unicode)
    for row, col in passages.keys() | picture.marked:
        if 1 <= row <= rows and 1 <= col <= len(body[row - 1]):
            ground = grounds[(row + col) % len(grounds)]
            passage, marked = passages.get((row, col)), (row, col) in picture.marked
            body[row - 1][col - 1] = _slot(looks[row - 1][col - 1], pen, ground, passage, marked)
    slot_width = width + 1 + pen[1]
    for row in body:
        row += [" " * slot_width] * (cols - len(row))
    return _ruled(body, picture.boxes or (rows, cols), slot_width, unicode)


_Look = tuple[str, str, int | None, str]  # A cell's fields, which hash faster than the cell.
_Pen = tuple[int, bool, bool, bool, bool]  # width, roomy, the board has givens, colour, unicode


@lru_cache(maxsize=4096)
def _face(look: _Look, colour: bool, unicode: bool) -> str:
    """What is written in a cell; nothing for one that is empty or solid."""
    text, kind, group, note = look
    if not text and group is not None and not colour and kind not in _SOLID:
        text = chr(ord("a") + group % 26)
    if note:
        text = text or ("#" if kind in _SOLID else "·")
        text += note.translate(_RAISED) if unicode and note[0].isdigit() else f"^{note}"
    return printable(text, unicode)


@lru_cache(maxsize=4096)
def _slot(
    look: _Look,
    pen: _Pen,
    ground: str,
    passage: tuple[str, str] | None = None,
    marked: bool = False,
) -> str:
    """One cell with the space around it. `passage` is a route's sign and the sides it joins."""
    width, roomy, has_givens, colour, unicode = pen
    text, kind, group, _ = look
    face = _face(look, colour, unicode)
    before = after = " "
    codes = [_SOLID.get(kind) or (ground if group is None else _GROUPS[group % len(_GROUPS)])]
    if passage:
        sign, sides = passage
        dash = "─" if unicode else "-"
        before, after = (dash if side in sides else " " for side in "LR")
        face = face or sign
        codes.append(_ROUTE)
    elif kind == "given":
        codes.append(_GIVEN)
    elif kind in _SOLID and not face:
        face = before = after = ("█" if kind == "shaded" else "▒") if unicode else "#"
        if colour:
            face = before = after = " "
    elif not face:
        face = " " if colour and codes[0] else "·" if unicode else "."
        codes.append(_FAINT)
    elif text and has_givens and not codes[0]:
        codes.append(_ANSWER)
    face = before * (width - text_width(face)) + face
    if marked:
        before, after, codes = "[", "]" if roomy else "!", [_MARKED]
    slot = (before if roomy else "") + face + after
    return painted(slot, ";".join(filter(None, codes))) if colour else slot


def _passages(routes: Sequence[Sequence[Square]], unicode: bool) -> dict[Square, tuple[str, str]]:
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
    passages = {}
    for square in {square for route in routes for square in route}:
        joined = "".join(sorted(sides[square]))
        # ASCII has no corners that say which way they turn, so it points the way on instead.
        sign = _JOINTS.get(joined, "●") if unicode else _ARROWS.get(exits.get(square, ""), "*")
        passages[square] = sign, joined
    return passages


def _ruled(body: list[list[str]], box: tuple[int, int], slot: int, unicode: bool) -> list[str]:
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
