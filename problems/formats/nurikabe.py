"""Nurikabe grids, with or without a size line; puzz.link addresses; pzprv3 files."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import Line, all_lines, counted, is_whole, lines, whole
from .grids import (
    Row,
    blocks,
    check_sides,
    check_size,
    could_be_header,
    grid_lines,
    is_like_a_row,
    is_slash_joined,
    is_title,
    joined,
    read_fullest,
    shape,
    spelled_out,
    stated_size,
    table,
    without_labels,
)
from .json_grids import also_json

ANY_SIZE = -1
LARGEST = 100

Clues = tuple[tuple[int, ...], ...]

_BLANKS = (".", "-", "_", "0", "·")
_CELL = re.compile(r"[1-9][0-9]*|.?")
_ADDRESS = re.compile(
    r"[?&](\w+?)(?:_edit|_play|_test)?/(?:[a-z]:?/|v:\w*/)*([0-9]+)/([0-9]+)/?([^\s/\",;&#)>]*)"
)
# An address spells a clue in hexadecimal, or `.` for `?`, or skips 1 to 20 cells with g to z.
_ADDRESS_CELL = re.compile(r"([0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3})|(\.)|([g-z])|(.)")


@also_json
def separate(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    def goes_on(block: Sequence[Line]) -> bool:
        size = stated_size(block[0].text)
        is_row = len(block) > 1 and is_like_a_row(block[0].text, block[1].text)
        return size is not None and len(block) <= min(size) and not is_row

    found = blocks(
        texts,
        alone=lambda text: bool(_addresses(text)) or is_slash_joined(text),
        goes_on=goes_on,
        is_heading=lambda text: is_title(text) and not re.match(r"pzprv3|nurikabe\s*$", text),
    )
    above: Sequence[Line] = ()
    for block in found:
        close = above and block[0].number == above[-1].number + 2 and "/" not in block[0].text
        if close and not stated_size(block[0].text):
            note(f"line {block[0].number} is read as the start of another puzzle")
        yield joined(block)
        above = block


def read_clues(text: str) -> Clues:
    if addresses := _addresses(text):
        if len(addresses) > 1 or len(lines(text)) > 1:
            raise InputError("expected one address, alone on its line")
        return _from_address(*addresses[0])
    if text.lstrip().startswith("pzprv3"):
        return _clues(_from_pzprv3(text))
    found = grid_lines(text)
    if not found or all(is_title(line.text) for line in found):
        raise InputError(f"expected a grid, found {quoted(text.strip())}")
    found = without_labels(found)
    if len(found) > 1 and could_be_header(found[0].text):
        raise found[0].error(
            "this line could be column labels or a row of clues: delete it if it is labels, "
            "or separate the clues by spaces"
        )
    return read_fullest(found, lambda rows: _clues(_cells(rows)))


def _addresses(text: str) -> list[tuple[str, str, str, str]]:
    return _ADDRESS.findall(unquote(text[: 5 * LARGEST * LARGEST]))


def _clues(rows: Sequence[Row]) -> Clues:
    check_sides(*shape(rows), LARGEST)
    return tuple(tuple(_clue(cell, line) for cell in cells) for line, cells in rows)


def _clue(cell: str, line: int) -> int:
    if not cell or cell in _BLANKS:
        return 0
    if cell == "?":
        return ANY_SIZE
    if not is_whole(cell):
        raise InputError(f"a cell is a number, ? or . for no clue, not {quoted(cell)}", line)
    return whole(cell, "a clue", 0, LARGEST * LARGEST, line)


def _cells(found: Sequence[Line]) -> list[Row]:
    rows = table(found, _BLANKS)
    if len(rows) > 1 and not all(any(edge) for edge in _edges(rows)):
        note("the empty rows and columns at the edge are read as part of the grid")
    packed = all(len(row.cells) == 1 for row in rows)
    if packed and not all(_CELL.fullmatch(row.cells[0]) for row in rows):
        return spelled_out(rows)
    if packed and any(len(row.cells[0]) > 1 for row in rows):
        note("the grid is read as one column of clues; put spaces between the cells of a row")
    return rows


def _edges(rows: Sequence[Row]) -> list[list[str]]:
    left, right = ([row.cells[side] for row in rows] for side in (0, -1))
    return [rows[0].cells, rows[-1].cells, left, right]


def _check_kind(kind: str) -> None:
    if kind != "nurikabe":
        raise InputError(f"this is a {quoted(kind)} puzzle, not a nurikabe")


def _from_address(kind: str, across: str, down: str, body: str) -> Clues:
    _check_kind(kind)
    width, height = whole(across, "the width", 1, LARGEST), whole(down, "the height", 1, LARGEST)
    cells: list[int] = []
    for number, unknown, gap, stray in _ADDRESS_CELL.findall(body):
        if stray or (number and not int(number.lstrip("+-"), 16)):
            raise InputError(f"the address holds {quoted(stray or number)}, which is not a clue")
        if gap:
            cells += [0] * (ord(gap) - ord("f"))
        else:
            cells.append(ANY_SIZE if unknown else int(number.lstrip("+-"), 16))
    if len(cells) > width * height:
        raise InputError(f"the address describes {len(cells):,} cells, not {width * height:,}")
    if missing := width * height - len(cells):
        note(f"the address stops {counted(missing, 'cell')} short, so those are read as blank")
        cells += [0] * missing
    return tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))


def _from_pzprv3(source: str) -> list[Row]:
    """The clues of a saved game. What the player has shaded or dotted is left out."""
    found = [Line(number, row.strip()) for number, row in all_lines(source) if row.strip()]
    if another := next((line for line in found[1:] if line.text.startswith("pzprv3")), None):
        raise another.error("leave an empty line between two pzprv3 puzzles")
    if len(found) < 5:
        raise InputError("a pzprv3 file has its kind, its height, its width and then the rows")
    _check_kind(found[1].text)
    height, width = (whole(text, "a side", 1, LARGEST, number) for number, text in found[2:4])
    marks = {"#": ".", "+": ".", "-": "?"}
    rows = [
        Row(number, [marks.get(cell, cell) for cell in text.split()])
        for number, text in found[4 : 4 + height]
    ]
    check_size((height, width), found[2].number, shape(rows))
    return rows


def read_shaded(text: str, width: int) -> list[bool]:
    """A solution's cells: `#` or `x` is shaded, and so is 1 in a grid of only 0 and 1."""
    found = grid_lines(text)
    if len(found) > 1 and stated_size(found[0].text) and not re.fullmatch(r"[01\W]*", text):
        found = found[1:]
    rows = table(found, _BLANKS)
    rows = spelled_out(rows) if width > 1 or len(rows) == 1 else rows
    binary = all(cell in ("0", "1") for row in rows for cell in row.cells)
    shaded = ("1",) if binary else ("#", "x", "X", "█")
    for line, cells in rows:
        if len(rows) > 1 and len(cells) != width:
            raise InputError(f"a row has {width} cells, not {len(cells)}", line)
        for cell in cells:
            if cell not in (*shaded, *_BLANKS, "?") and not is_whole(cell):
                raise InputError(f"a cell is # (shaded) or . (unshaded), not {quoted(cell)}", line)
    return [cell in shaded for row in rows for cell in row.cells]
