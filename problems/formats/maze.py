"""Mazes as grids of characters or of 0 and 1, as `+--+` drawings, and as Moving AI maps."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.picture import Square
from ...core.text import Line, all_lines, delimiter, is_blank, is_whole, note_title, whole, words
from .grids import (
    Row,
    are_labels,
    cells_of,
    check_sides,
    check_size,
    is_comment,
    is_like_a_row,
    is_mistyped_row,
    is_title,
    shape,
    stated_size,
    table,
    with_empty_rows,
    without_labels,
    without_remark,
)
from .json_grids import without_json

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
_MOVING_AI = re.compile(r"^\s*type\s+(?:octile|tile)\b", re.MULTILINE | re.IGNORECASE)
_OPTIONS = {START: "start", END: "end"}


def read_grid(
    text: str, start: str | None, end: str | None, walls: str | None
) -> tuple[tuple[str, ...], int]:
    """The canonical rows, and the stride. The other arguments are the options of those names."""
    if walls not in (None, "0", "1"):
        raise InputError(f"--walls is 0 or 1, not {quoted(walls)}")
    above, _, last = text.rstrip().rpartition("\n")
    stride = 2 if last.lower().split() == ROOMS.split() else 1
    text = without_json(above if stride == 2 else text)
    if _MOVING_AI.search(text[:1000]):
        rows = _from_moving_ai(text)
    else:
        lines = _lines(text)
        size = stated_size(lines[0].text) if _has_size_line(lines) else None
        body = _evenly_spaced(_without_header(lines[1:] if size else lines))
        if _EDGE.fullmatch(body[0].text):
            rows, stride = _from_drawing(body), 2
        else:
            rows = _from_grid(body, start, end, walls)
        if size:
            check_size(size, lines[0].number, _shape(rows, stride))
    height, width = _shape(rows, stride)
    asked = {
        mark: _read_square(square, f"--{_OPTIONS[mark]}", height, width)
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


def _read_square(text: str, what: str, height: int, width: int) -> Square:
    parts = words(text)
    if len(parts) != 2 or not all(map(is_whole, parts)):
        raise InputError(f"{what} must be row,col such as 1,1, not {quoted(text)}")
    row = whole(parts[0], f"the row of {what}", 1, height)
    return row, whole(parts[1], f"the column of {what}", 1, width)


def _lines(text: str) -> list[Line]:
    """The maze's lines, without comments, titles and the empty lines round it."""
    every = all_lines("\n".join(with_empty_rows(line.text for line in all_lines(text))))
    worded = {line for line in every if is_comment(line.text) or is_title(line.text)}
    plain = (line.text for line in every if line not in worded and not is_blank(line.text))
    sample = max(islice(plain, 3), key=len, default="")
    worded = {line for line in worded if not _is_row(line.text, sample)}
    lines = [line for line in every if not (line in worded and is_comment(line.text))]
    body = [at for at, line in enumerate(lines) if not (is_blank(line.text) or line in worded)]
    if not body:
        raise InputError(f"expected a maze, found {quoted(text.strip())}")
    for title in (line for line in lines[: body[0]] if line in worded):
        note_title(title)
    first = body[0]
    last = max(place for place, line in enumerate(lines) if not is_blank(line.text))
    # A line of spaces or of empty cells is an open row if it is just as wide as the next.
    while first and _is_open_row(lines[first - 1].text, lines[first].text):
        first -= 1
    while last + 1 < len(lines) and _is_open_row(lines[last + 1].text, lines[last].text):
        last += 1
    if first == last:
        return [Line(lines[first].number, row) for row in lines[first].text.split("/") if row]
    return _without_remarks(lines[first : last + 1])


def _without_remarks(lines: Sequence[Line]) -> list[Line]:
    """If that would leave a row short, its `#` may have been a wall, and the remarks stay."""
    bare = [Line(number, without_remark(row)) for number, row in lines]
    width = max(len(line.text.rstrip()) for line in bare)
    changed = (new.text for old, new in zip(lines, bare, strict=True) if old != new)
    is_safe = (
        len(row) == width or delimiter(row) or stated_size(row) or _spells_open_cells([row])
        for row in changed
    )
    return bare if all(is_safe) else list(lines)


def _is_row(text: str, sample: str) -> bool:
    """Whether a line that looks like words is a row, such as `XSXXEX`, or a row with a slip."""
    row = text.rstrip()
    is_as_wide = len(row) == len(sample.rstrip())
    if row.lstrip().startswith("//"):
        return False
    if set(row) <= {*_MEANINGS, *"/,;\t"}:
        return is_as_wide or not re.search("[a-z]{3}", row) or not sample
    if delimiter(sample):
        return is_mistyped_row(text, sample)
    return is_as_wide and 2 * sum(cell in sample for cell in row) > len(row)


def _spells_open_cells(texts: Sequence[str]) -> bool:
    """Whether open cells have a sign. With no other sign for a wall, 0 may be the wall instead."""
    used = set("".join(texts))
    return not used.isdisjoint(".·_") or ("0" in used and not used.isdisjoint(_WALLS))


def _is_open_row(text: str, neighbour: str) -> bool:
    if not is_blank(text) or not text or _spells_open_cells([neighbour]):
        return False
    marks = [mark for mark in ",;\t" if mark in text]
    return (
        text.count(marks[0]) == neighbour.count(marks[0]) if marks else len(text) == len(neighbour)
    )


def _has_size_line(lines: Sequence[Line]) -> bool:
    """Whether the first line is a size. `10 11` could be one, but `1 1` above `S 0` is a row."""
    if not lines:
        raise InputError("expected a maze, found nothing")
    first, last = lines[0].text, lines[-1].text
    is_as_wide = is_like_a_row(first, last) or len(first.strip()) == len(last.strip())
    is_row = is_as_wide and re.fullmatch(r"[01\W]*", first)
    return len(lines) > 1 and not is_row and stated_size(first) is not None


def _without_header(lines: Sequence[Line]) -> list[Line]:
    lines = without_labels(lines)
    if len(lines) > 1 and are_labels(cells_of(lines[0].text)):
        note("the first line is skipped as column labels")
        return lines[1:]
    return lines


def _evenly_spaced(lines: Sequence[Line]) -> list[Line]:
    """Without empty lines, where those cannot be open rows that have lost their spaces."""
    filled = [line for line in lines if line.text]
    if _spells_open_cells([line.text for line in filled]) or any(
        "+" in line.text for line in filled
    ):
        if len(filled) < len(lines) < 2 * len(filled) - 1:
            note("the empty lines inside the maze are skipped; a file holds one maze")
        return [line for line in filled if not is_blank(line.text) or _is_gap(line, filled)]
    gaps = [line for line in lines[lines.index(filled[0]) :] if not line.text]
    if gaps and not (len(filled) > 2 and all(not line.text for line in lines[1::2])):
        raise gaps[0].error("an empty line inside the maze; write an open row with dots")
    return filled


def _is_gap(line: Line, lines: Sequence[Line]) -> bool:
    return set(line.text) == {" "} and len(line.text) == len(lines[0].text)


def _from_grid(
    lines: Sequence[Line], start: str | None, end: str | None, walls: str | None
) -> list[Line]:
    check_sides(len(lines), 1, LARGEST)
    rows = _a_character_to_a_cell(lines)
    used = {cell for row in rows for cell in set(row.text)}
    for number, row in rows if used - _MEANINGS.keys() else ():
        if stray := next((cell for cell in row if cell not in _MEANINGS), None):
            raise InputError(f"a cell is # (wall), . (open), S or E, not {quoted(stray)}", number)
    signs = sorted({sign.upper() for sign in used & set(_WALLS)})
    if len(signs) > 1:
        number = max(next(n for n, row in rows if sign in row.upper()) for sign in signs[:2])
        raise InputError(f"both {signs[0]} and {signs[1]} could be the walls", number)
    meanings = _MEANINGS
    if (walls or _wall_digit(rows, used, start, end)) == "0":
        meanings = meanings | {"0": WALL, "1": OPEN}
    translation = str.maketrans(meanings)
    return [Line(number, row.translate(translation)) for number, row in rows]


def _wall_digit(rows: Sequence[Line], used: set[str], start: str | None, end: str | None) -> str:
    """Which of 0 and 1 is a wall, where `--walls` does not say."""
    has_blanks, has_walls = not used.isdisjoint(". ·_"), not used.isdisjoint(_WALLS)
    if "0" in used and has_blanks and has_walls:
        raise InputError("0 could be a wall or an open cell; choose with --walls 0 or --walls 1")
    if "0" in used and has_blanks:
        note("0 is read as a wall, since the open cells are blank")
        return "0"
    if {"0", "1"} <= used and all(_holds_one(rows, square) for square in (start, end)):
        note("0 is read as a wall, since both ends are on a 1")
        return "0"
    if {"0", "1"} <= used and _is_framed_by_zeros(rows):
        raise InputError(
            "the walls could be the ones, or the zeros that run all round the maze; "
            "choose with --walls 1 or --walls 0"
        )
    if "1" in used:
        note("1 is read as a wall; if 0 is, give --walls 0")
    elif "0" in used and not has_walls:
        note("0 is read as an open cell; if it is a wall, give --walls 0")
    return "1"


def _is_framed_by_zeros(rows: Sequence[Line]) -> bool:
    """Whether zeros frame the maze as walls would, and ones lead away from both its marks."""
    height, width = _shape(rows, 1)
    grid = [row.text for row in rows]
    if "1" in grid[0] + grid[-1] or any("1" in row[0] + row[-1] for row in grid):
        return False
    marks = [(r, mark.start()) for r, row in enumerate(grid) for mark in re.finditer("[^01]", row)]
    return len(marks) == 2 and all(
        any(
            0 <= r + down < height and 0 <= c + right < width and grid[r + down][c + right] == "1"
            for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1))
        )
        for r, c in marks
    )


def _holds_one(rows: Sequence[Line], square: str | None) -> bool:
    if square is None:
        return False
    row, col = _read_square(square, "--start or --end", *_shape(rows, 1))
    return rows[row - 1].text[col - 1] == "1"


def _a_character_to_a_cell(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text for line in lines]
    spelled = _spells_open_cells(texts)
    row_of_cells = r"\s*\S(?: +\S)*\s*" if spelled else r"\s*\S(?: \S)*\s*"
    has_signs = spelled or any("0" in text for text in texts)
    spaced = has_signs and all(re.fullmatch(row_of_cells, text) for text in texts)
    if spaced or any(re.search(r'[,;"\[]|\t.*\S', text) for text in texts):
        if spaced and any("." in text and " " in text.strip() for text in texts):
            note("the spaces are read as separating the cells, and not as open cells")
        rows = table(lines, (".", "0") if spelled else ())
        for number, cells in rows:
            if len(cells) > 1 and (long := next((cell for cell in cells if len(cell) > 1), None)):
                raise InputError(f"a cell is one character, not {quoted(long)}", number)
        return [Line(number, "".join(cell or OPEN for cell in cells)) for number, cells in rows]
    if has_signs and not any(" " in text.strip() for text in texts):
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
    gaps = "".join(text[indent + 1 :: 2] for text in texts)
    if len(texts) > 1 and width - indent > 4 and not gaps.strip() and is_walled(indent):
        raise InputError(
            "the spaces could be open cells, or only separate the cells; write open cells as dots"
        )
    indent = indent if is_walled(indent) else 0
    return [Line(number, text.ljust(width)[indent:width]) for number, text in lines]


def _from_moving_ai(text: str) -> list[Line]:
    """A map from the Moving AI benchmarks. Its rows start after the line `map`."""
    note("moves are up, down, left and right; a scenario's lengths also allow diagonal moves")
    found = [line for line in all_lines(text) if line.text.strip() and not is_comment(line.text)]
    top = next((at for at, line in enumerate(found) if line.text.strip().lower() == "map"), None)
    if top is None or not (lines := found[top + 1 :]):
        raise InputError("a Moving AI map has its rows after a line that says map")
    for number, row in lines:
        if stray := re.search("[^.GS@OTW]", row.strip()):
            raise InputError(f"{quoted(stray[0])} is not a terrain of a Moving AI map", number)
    terrain = str.maketrans(".GS@OTW", "...####")
    rows = [Line(number, row.strip().translate(terrain)) for number, row in lines]
    sides = dict(zip(("height", "width"), _shape(rows, 1), strict=True))
    for line in found[:top]:
        name, *stated = line.text.lower().split()
        if name in sides and stated != [str(sides[name])]:
            raise line.error(f"the map's {name} is {sides[name]}, not {quoted(' '.join(stated))}")
    return rows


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
