"""Sudokus as people keep them: one to a line, or a row to a line, with any rulings and blanks."""

import re
from collections.abc import Iterator, Sequence
from math import isqrt

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import Line, all_lines, counted, is_comment, is_whole, whole
from .grids import Row, cells_of, is_title, joined, shape

SIDES = (4, 6, 9, 16, 25)
_AREAS = tuple(side * side for side in SIDES)
_HELD = 200  # Lines that are kept before the finished grids among them are passed on.
_BLANKS = frozenset(("", ".", "-", "_", "*", "?", "·", "-1", "..", "--", "__"))

_USUAL = re.compile(r"[0-9.]{81}")
_USUAL_FIRST = re.compile(r"(?=[1-9]{0,80}[0.])([0-9.]{81})(?:[,;:\s].*)?")  # Other fields follow.
_DIGIT_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_BARS = str.maketrans("!│║┃", "||||")
_PACKED = re.compile(r"[0-9A-Za-z.*_?·-]+")
_LETTERED = re.compile(r"(?:[A-Y0-9.*_| -]+|[a-y0-9]*\.[a-y0-9.]*)")
_SIZE_LINE = re.compile(r"([0-9]{1,2})(?:\s*[x,; \t]\s*\1)?[,;\t]* ?")
_RULING = re.compile(r"[-+=|*:!,;\"'\[\]\s\u2500-\u257f]*|\.(?:-{3,}\.)+")
_SPACES_FOR_BLANKS = re.compile(r"(?=.* )[1-9 ]{1,9} *")
_HEADING = re.compile(r".*:\s*|\W*\w+ #?[0-9]+\W*")


def read_cells(text: str) -> tuple[int, tuple[int, ...]]:
    """The side, and the cells row by row with 0 for a blank."""
    if _USUAL.fullmatch(text):
        return 9, tuple(text.encode().translate(_DIGIT_VALUES))
    rows = _rows(text)
    if len(rows) == 1:
        side = isqrt(len(rows[0].cells))
        if len(rows[0].cells) not in _AREAS:
            found = len(rows[0].cells)
            cause = f"a Sudoku has 16, 36, 81, 256 or 625 cells, not {found:,}"
            raise InputError(cause, rows[0].line)
    else:
        side, width = shape(rows)
        if side != width or side not in SIDES:
            found = f"{counted(side, 'row')} of {counted(width, 'cell')}"
            cause = f"a Sudoku is a square of side 4, 6, 9, 16 or 25, not {found}"
            raise InputError(cause, rows[0].line)
    return side, _values(rows, side, side)


def read_filled(text: str, side: int) -> tuple[int, ...]:
    """A solution's cells, however many there are and whatever numbers they hold."""
    if side == 9 and _USUAL.fullmatch(text):
        return tuple(text.encode().translate(_DIGIT_VALUES))
    return _values(_rows(text), side, 10**9)


def _rows(text: str) -> list[Row]:
    lines = [line for line in all_lines(text) if line.text and not is_comment(line.text)]
    titles = next((place for place, line in enumerate(lines) if not _is_title(line.text)), None)
    if titles is None:
        raise InputError(f"expected a Sudoku, found {quoted(text.strip())}")
    lines = lines[titles:]
    if len(lines) == 1 and "/" in lines[0].text and not _packed_field(lines[0].text):
        lines = [Line(lines[0].number, row) for row in lines[0].text.split("/") if row]
    if len(lines) > 1 and _has_spaces_for_blanks(lines):
        side = len(lines)
        return [Row(number, [c.strip() for c in row.ljust(side)[:side]]) for number, row in lines]
    return _without_rulings(lines)


def _has_spaces_for_blanks(lines: Sequence[Line]) -> bool:
    fits = re.compile(f"[1-9 ]{{1,{len(lines)}}} *")
    spaced = any(" " in line.text[: len(lines)] for line in lines)
    return len(lines) in SIDES[:3] and spaced and all(fits.fullmatch(row) for _, row in lines)


def _without_rulings(lines: Sequence[Line]) -> list[Row]:
    """`------` and `,,,,,` are rulings, unless the grid needs them as rows of its own blanks."""
    every = [Row(number, _cells(text)) for number, text in lines]
    rows = [row for row, line in zip(every, lines, strict=True) if not _RULING.fullmatch(line.text)]
    if not rows:
        return [row for row in every if row.cells]
    width = len(rows[0].cells)
    if len(rows) == width + 1 and _is_column_labels(rows[0].cells):
        return rows[1:]
    blanks = {cell for row in rows for cell in row.cells if cell in _BLANKS or cell == "0"}
    ruled = [row for row in every if len(row.cells) == width and len(blanks | {*row.cells}) == 1]
    with_ruled = [row for row in every if row in ruled or row in rows] if len(every) < 99 else []
    inner = [row for row in with_ruled if row.line >= rows[0].line]
    return next((found for found in (rows, with_ruled, inner) if len(found) == width), rows)


def _is_column_labels(cells: Sequence[str]) -> bool:
    runs = ([str(n) for n in range(26)], [str(n) for n in range(1, 26)], [*"ABCDEFGHIJKLMNOP"])
    return any(cells == run[: len(cells)] for run in runs)


def _cells(text: str) -> list[str]:
    cells = cells_of(text.translate(_BARS))
    while cells and not cells[-1] and len(cells) not in SIDES + _AREAS:
        cells.pop()
    # Equal groups, such as `53. .7. ...`, are a character to a cell; `10 11 12` is not.
    lengths = {len(cell) for cell in cells}
    if len(lengths) == 1 and (len(cells) == 1 or min(lengths) > 2 or len(cells) < 4):
        letters = "".join(cells)
        if len(letters) in SIDES + _AREAS or not _packed_field(text):
            return list(letters)
    return list(_packed_field(text)) or cells


def _packed_field(text: str) -> str:
    """A whole puzzle among other fields, such as its name, rating or solution."""
    packed = [
        field
        for field in _PACKED.findall(text[:5000])
        if len(field) in _AREAS and (len(field) > 81 or not re.search("[a-wyzA-WYZ]", field))
    ]
    unfinished = [field for field in packed if re.search("[0.*_?·xX-]", field)]
    return (unfinished or packed or [""])[0]


def _values(rows: Sequence[Row], side: int, highest: int) -> tuple[int, ...]:
    symbols = [cell.upper() for row in rows for cell in row.cells]
    meaning = _meanings(symbols, side)
    values = []
    for line, cells in rows:
        for cell in cells:
            value = meaning.get(cell.upper())
            if value is None and is_whole(cell):
                value = whole(cell, "a cell", 0, highest, line)
            if value is None or value > highest:
                raise InputError(f"a cell is 1 to {side} or a blank, not {quoted(cell)}", line)
            values.append(value)
    return tuple(values)


def _meanings(symbols: Sequence[str], side: int) -> dict[str, int]:
    """The value of each symbol. Large grids are spelled from 1, from 0 or in letters alone."""
    blanks = dict.fromkeys(_BLANKS, 0)
    used = set(symbols) - _BLANKS
    if side <= 9:
        return {**blanks, "X": 0, **{str(digit): digit for digit in range(10)}}
    if used and all(symbol.isalpha() for symbol in used):
        note("letters are read as numbers: A is 1, B is 2 and so on")
        return blanks | {chr(ord("A") + place): place + 1 for place in range(side)}
    lettered = any(symbol.isalpha() for symbol in used)
    zero_is_a_digit = 0 < symbols.count("0") <= side and not used & {"G", "16"}
    shift = side == 16 and zero_is_a_digit and (lettered or not _BLANKS.isdisjoint(symbols))
    if shift:
        note("the digits run from 0, so each is read as one more: 0 is 1 and F is 16")
    elif lettered:
        note("letters are read as numbers: A is 10, B is 11 and so on")
    digits = {str(value): value + shift for value in range(side + 1)}
    return blanks | digits | {chr(ord("A") + v - 10): v + shift for v in range(10, side + 1)}


def _is_title(text: str) -> bool:
    if _SIZE_LINE.fullmatch(text):
        return True
    if not is_title(text) or _packed_field(text):
        return False
    return not (_LETTERED.fullmatch(text) and len(_cells(text)) in (16, 25, 256, 625))


def separate(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The puzzles of a file. Words that head no puzzle are passed on, so that they are refused."""
    title: Line | None = None
    pending: list[Line] = []
    begun = False
    for number, text in enumerate(texts, 1):
        if not (pending or title) and (usual := _USUAL_FIRST.fullmatch(text)):
            begun = True
            yield number, usual[1]
        elif is_comment(text) or not (pending or text):
            continue
        elif _is_title(text) and not (pending and pending[-1].text and text.strip().isdigit()):
            yield from _grids(pending)
            pending, title = [], title or Line(number, text)
        elif _RULING.fullmatch(text) and text.strip("-*"):
            pending.append(Line(number, text))
        elif "/" in text or len(_cells(text)) > max(SIDES):
            yield from _grids(pending)
            if title and begun and not _HEADING.fullmatch(title.text):
                yield title
            pending, title, begun = [], None, True
            yield number, text
        else:
            pending.append(Line(number, text))
            title, begun = None, True
        if len(pending) > _HELD:
            last = _cut(pending)[-1][0]
            done = pending.index(last) or len(pending)
            yield from _grids(pending[:done])
            pending = pending[done:]
    yield from _grids(pending)
    if title:
        yield title


def _grids(lines: Sequence[Line]) -> Iterator[tuple[int, str]]:
    for grid in _cut(lines) if lines else ():
        if any(re.search(r"[^-+=|\s,;]", line.text) for line in grid) or len(grid) in SIDES:
            yield joined(grid)


def _cut(lines: Sequence[Line]) -> list[list[Line]]:
    """Cut rows into grids. An empty line ends a grid unless the rows after it fit into it."""
    grids: list[list[Line]] = []
    room = 0
    for paragraph in _paragraphs(lines):
        rows = [line for line in paragraph if not _RULING.fullmatch(line.text)]
        if grids and len(rows) <= room:
            grids[-1] += paragraph
            room -= len(rows)
            continue
        height = _height(rows)
        # Rows left over stay with the last grid, which is then refused.
        starts = {row.number for row in rows[height : len(rows) - height + 1 : height]}
        grids.append([])
        for line in paragraph:
            if line.number in starts:
                grids.append([])
            grids[-1].append(line)
        room = max(0, height - len(rows))
    return grids or [[*lines]]


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    for line in lines:
        if line.text:
            paragraph.append(line)
        elif paragraph:
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _height(rows: Sequence[Line]) -> int:
    """How many of these lines make one puzzle. Sixteen cells are a row, or a whole 4×4."""
    sample = [_cells(row.text) for row in rows[:16] if not _SPACES_FOR_BLANKS.fullmatch(row.text)]
    widths = [len(cells) for cells in sample]
    width = max(widths, key=widths.count, default=0)
    if width != 16:
        return width if width in SIDES else max(1, len(rows))
    givens = [[cell for cell in cells if cell not in _BLANKS and cell != "0"] for cells in sample]
    wide = sum(not set(row) <= set("1234xX") for row in givens)
    repeats = any(len(set(row)) < len(row) for row in givens)
    sparse = len(rows) == 16 and not repeats and len(rows[0].text.strip()) > 16
    mistakes = len(sample) // (4 if len(sample) == 16 else 2)  # In 4×4s; a few lines say less.
    return 16 if wide > mistakes or sparse else 1
