"""Mazes as grids of characters or of 0 and 1, as `+--+` drawings, and as Moving AI maps."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.picture import Square
from ...core.text import Line, all_lines, is_blank
from .grids import (
    Row,
    check_sides,
    check_size,
    is_comment,
    is_title,
    read_square,
    shape,
    stated_size,
    table,
)

WALL, OPEN, START, END = "#", ".", "S", "E"
ROOMS = "stride 2"
LARGEST = 4_001

_WALLS = "#*Xx█■@%1"
_MEANINGS = {
    **dict.fromkeys(_WALLS, WALL),
    **dict.fromkeys(". 0·_", OPEN),
    **dict.fromkeys("SsAaRr", START),
    **dict.fromkeys("EeBbGgFf", END),
}
_EDGE = re.compile(r"\s*([+o])[- ]+(?:\1[- ]+)*\1\s*")
_OPTIONS = {START: "start", END: "end"}


def read_grid(text: str, start: str | None, end: str | None) -> tuple[tuple[str, ...], int]:
    """The canonical rows, and the stride. `start` and `end` replace the marks in the text."""
    above, _, last = text.rstrip().rpartition("\n")
    has_rooms = last.lower().split() == ROOMS.split()
    lines = _lines(above if has_rooms else text)
    size = stated_size(lines[0].text) if _has_size_line(lines) else None
    body = _evenly_spaced(lines[1:] if size else lines)
    is_drawing = _EDGE.fullmatch(body[0].text)
    stride = 2 if is_drawing or has_rooms else 1
    if is_drawing:
        rows = _from_drawing(body)
    elif re.match(r"\s*type octile", text):
        rows = _from_moving_ai(body)
    else:
        rows = _from_grid(body, start, end)
    height, width = _shape(rows, stride)
    if size:
        check_size(size, lines[0].number, [Row(0, [""] * width)] * height)
    asked = {
        mark: read_square(square, f"--{_OPTIONS[mark]}", height, width)
        for mark, square in ((START, start), (END, end))
        if square is not None
    }
    if len(set(asked.values())) < len(asked):
        raise InputError("the start and the end must be different cells")
    for mark in asked:
        rows = [Line(number, row.replace(mark, OPEN)) for number, row in rows]
    for mark, square in asked.items():
        _put(rows, mark, square, stride)
    for mark in (START, END):
        _check_single(rows, mark, stride)
    return tuple(row.text for row in rows), stride


def _lines(text: str) -> list[Line]:
    lines = [line for line in all_lines(text) if not is_comment(line.text)]
    body = [
        p for p, line in enumerate(lines) if not is_blank(line.text) and not is_title(line.text)
    ]
    if not body:
        raise InputError(f"expected a maze, found {quoted(text.strip())}")
    first = body[0]
    last = max(place for place, line in enumerate(lines) if not is_blank(line.text))
    # A line of spaces or of empty cells is an open row if it is just as wide as the next.
    while first and _is_open_row(lines[first - 1].text, lines[first].text):
        first -= 1
    while last + 1 < len(lines) and _is_open_row(lines[last + 1].text, lines[last].text):
        last += 1
    if first == last:
        return [Line(lines[first].number, row) for row in lines[first].text.split("/") if row]
    return lines[first : last + 1]


def _is_open_row(text: str, neighbour: str) -> bool:
    if not is_blank(text) or not text or re.search("[.0]", neighbour):
        return False
    marks = [mark for mark in ",;\t" if mark in text]
    return (
        text.count(marks[0]) == neighbour.count(marks[0]) if marks else len(text) == len(neighbour)
    )


def _has_size_line(lines: Sequence[Line]) -> bool:
    if not lines:
        raise InputError("expected a maze, found nothing")
    is_row = re.fullmatch(r"[01\W]*", lines[0].text) and len(lines[0].text) == len(lines[-1].text)
    return len(lines) > 1 and not is_row


def _evenly_spaced(lines: Sequence[Line]) -> list[Line]:
    """Without empty lines, where those cannot be open rows that have lost their spaces."""
    filled = [line for line in lines if line.text]
    spelled = any(re.search("[.0+]", line.text) for line in filled)
    if spelled:
        return [line for line in filled if not is_blank(line.text) or _is_gap(line, filled)]
    gaps = [line for line in lines[lines.index(filled[0]) :] if not line.text]
    if gaps and not (len(filled) > 2 and all(not line.text for line in lines[1::2])):
        raise gaps[0].error("an empty line inside the maze; write an open row with dots")
    return filled


def _is_gap(line: Line, lines: Sequence[Line]) -> bool:
    return set(line.text) == {" "} and len(line.text) == len(lines[0].text)


def _from_grid(lines: Sequence[Line], start: str | None, end: str | None) -> list[Line]:
    check_sides(len(lines), 1, LARGEST)
    rows = _a_character_to_a_cell(lines)
    used = {cell for row in rows for cell in set(row.text)}
    for number, row in rows if used - _MEANINGS.keys() else ():
        if stray := next((cell for cell in row if cell not in _MEANINGS), None):
            raise InputError(f"a cell is # (wall), . (open), S or E, not {quoted(stray)}", number)
    if len(walls := sorted(used & set(_WALLS.upper()))) > 1:
        number = max(next(n for n, row in rows if wall in row) for wall in walls[:2])
        raise InputError(f"both {walls[0]} and {walls[1]} could be the walls", number)
    meanings = _MEANINGS
    if "1" in used:
        inverted = "0" in used and all(_holds_one(rows, square) for square in (start, end))
        meanings = meanings | {"0": WALL, "1": OPEN} if inverted else meanings
        note(
            "0 is read as a wall, since both ends are on a 1" if inverted else "1 is read as a wall"
        )
    elif "0" in used and walls and not used.isdisjoint(". "):
        raise InputError("0 could be a wall, an open cell or a mark")
    translation = str.maketrans(meanings)
    return [Line(number, row.translate(translation)) for number, row in rows]


def _holds_one(rows: Sequence[Line], square: str | None) -> bool:
    if square is None:
        return False
    row, col = read_square(square, "--start or --end", *_shape(rows, 1))
    return rows[row - 1].text[col - 1] == "1"


def _a_character_to_a_cell(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text for line in lines]
    spelled = any(re.search("[.0·_]", text) for text in texts)
    spaced = spelled and all(re.fullmatch(r"\s*\S(?: +\S)*\s*", text) for text in texts)
    if spaced or any(re.search(r'[,;"\[]|\t.*\S', text) for text in texts):
        if spaced and any("." in text and " " in text.strip() for text in texts):
            note("the spaces are read as parting the cells, and not as open cells")
        rows = table(lines, (".", "0"))
        for number, cells in rows:
            if len(cells) > 1 and (long := next((cell for cell in cells if len(cell) > 1), None)):
                raise InputError(f"a cell is one character, not {quoted(long)}", number)
        return [Line(number, "".join(cell or OPEN for cell in cells)) for number, cells in rows]
    if spelled and not any(" " in text.strip() for text in texts):
        stripped = [Line(number, text.strip()) for number, text in lines]
        if len({len(row.text) for row in stripped}) == 1 or len(set(map(len, texts))) > 1:
            return stripped
    return _padded(lines)


def _padded(lines: Sequence[Line]) -> list[Line]:
    """Where a space is an open cell, an editor may have cut some off the end, or added some."""
    texts = [line.text.rstrip() for line in lines]
    if not any(texts) or not any(" " in line.text for line in lines):
        return list(lines)
    width = max(map(len, texts))
    indent = min(len(text) - len(text.lstrip()) for text in texts if text)

    def is_walled(col: int) -> bool:
        return all(col < len(text) and text[col] != " " for text in texts)

    if len({len(line.text) for line in lines}) == 1 and not is_walled(width - 1):
        width = len(lines[0].text)
    if any(len(line.text) < width for line in lines):
        note("rows that are short are read as ending in open cells")
    indent = indent if is_walled(indent) else 0
    return [Line(number, text.ljust(width)[indent:width]) for number, text in lines]


def _from_moving_ai(lines: Sequence[Line]) -> list[Line]:
    note("moves are up, down, left and right; a scenario's lengths also allow diagonal moves")
    for number, row in lines:
        if stray := re.search("[^.GS@OTW]", row.strip()):
            raise InputError(f"{quoted(stray[0])} is not a terrain of a Moving AI map", number)
    terrain = str.maketrans(".GS@OTW", "...####")
    return [Line(number, row.strip().translate(terrain)) for number, row in lines]


def _from_drawing(lines: Sequence[Line]) -> list[Line]:
    """Rooms with thin walls. Each room, wall and post becomes a cell, which keeps every route."""
    top = lines[0].text.rstrip()
    post = top.lstrip()[0]
    posts = [place for place, mark in enumerate(top) if mark == post]
    check_sides(len(lines), 2 * len(posts) - 1, LARGEST)
    if len(lines) % 2 == 0 or len(lines) < 3:
        raise lines[-1].error("the drawing must end with a line of posts and walls")
    rows = []
    for place, (number, text) in enumerate(lines):
        text = text.rstrip().ljust(len(top))
        edges = "".join(text[at] for at in posts)
        spans = [text[left + 1 : right] for left, right in pairwise(posts)]
        if place % 2:
            cells = [_MEANINGS.get(span.strip() or OPEN) for span in spans]
            fits = set(edges) <= set("| ") and not {None, WALL} & set(cells)
        else:
            cells = [WALL if span.strip() else OPEN for span in spans]
            fits = set(edges) == {post} and all(set(span) in ({"-"}, {" "}) for span in spans)
        if not fits or len(text) > len(top):
            raise InputError("this line does not fit the posts of the top line", number)
        walls = [OPEN if edge == " " else WALL for edge in edges]
        row = "".join(f"{wall}{cell}" for wall, cell in zip(walls, [*cells, ""], strict=True))
        rows.append(Line(number, row))
    return rows


def _shape(rows: Sequence[Line], stride: int) -> tuple[int, int]:
    """In the units that `--start` and a size line count in: cells, or the rooms of a drawing."""
    if len({len(row.text) for row in rows}) != 1:
        shape([Row(number, list(text)) for number, text in rows])
    check_sides(len(rows), len(rows[0].text), LARGEST)
    return len(rows) // stride, len(rows[0].text) // stride


def _put(rows: list[Line], mark: str, square: Square, stride: int) -> None:
    r, c = square[0] * stride - 1, square[1] * stride - 1
    number, row = rows[r]
    if row[c] != OPEN:
        found = "a wall" if row[c] == WALL else f"the {_OPTIONS[row[c]]}"
        raise InputError(f"--{_OPTIONS[mark]} {square[0]},{square[1]} is {found}", number)
    rows[r] = Line(number, row[:c] + mark + row[c + 1 :])


def _check_single(rows: Sequence[Line], mark: str, stride: int) -> None:
    name = _OPTIONS[mark]
    total = sum(row.text.count(mark) for row in rows)
    if not total:
        raise InputError(f"the maze has no {name}: mark it with {mark}, or give --{name} ROW,COL")
    if total > 1:
        found = (
            (row.number, f"{r // stride},{match.end() // stride}")
            for r, row in enumerate(rows, 1)
            for match in re.finditer(mark, row.text)
        )
        first = [next(found) for _ in range(min(total, 4))]
        places = " ".join(place for _, place in first)
        cause = f"the maze has {total:,} {name}s ({places}); choose one with --{name} ROW,COL"
        raise InputError(cause, first[1][0])
