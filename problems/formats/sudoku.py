"""Sudokus as people keep them: one to a line, or a row to a line, with any rulings and blanks."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import isqrt
from xml.etree import ElementTree

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import (
    FAILED_CELL,
    Line,
    all_lines,
    counted,
    is_blank,
    is_comment,
    is_whole,
    split_at_slashes,
    whole,
    without_remark,
)
from .grids import (
    Row,
    are_labels,
    cells_of,
    is_mistyped_row,
    is_title,
    joined,
    refuse_words,
    shape,
    with_empty_rows,
    without_labels,
)
from .json_grids import also_json

SIDES = (4, 6, 9, 16, 25)
_AREAS = tuple(side * side for side in SIDES)
_HELD = 200  # Once this many lines are waiting, they are cut into grids, to save memory.
MOST_UNCONFIRMED = 5_000  # Grids that may wait for the end of their paragraph.
_BLANKS = frozenset(("", ".", "-", "_", "*", "?", "·", "-1", "..", "--", "__"))

# The usual line among other fields: a serial number, its solution, or a name or rating.
_USUAL_FIELD = re.compile(
    r"(?:[0-9]{1,15}[,;\t])?(?=[1-9]{0,80}[0.])([0-9.]{81})"
    r"(?:[,;:\s](?:.{0,80}|(?:[0-9]+:)?[1-9]{81}.{0,80}))?"
)
_NOT_A_CELL = 255
_CELL_VALUES = bytes(
    0 if byte == ord(".") else byte - ord("0") if byte in b"0123456789" else _NOT_A_CELL
    for byte in range(256)
)
_BARS = str.maketrans("!│║┃", "||||")
_PACKED = re.compile(r"[0-9A-Za-z.*_?·-]+")
_LETTERED = re.compile(r"(?:[A-Y0-9.*_| -]+|[a-y0-9]*\.[a-y0-9.]*)")
_SIZE_LINE = re.compile(r"([0-9]{1,2})(?:\s*[x,; \t]\s*\1[,;\t]*)? ?")
_RULING = re.compile(r"[-+=|*:!,;\"'\[\]\s\u2500-\u257f]*|\.(?:-{3,}\.)+")
_SPACES_FOR_BLANKS = re.compile(r"(?=.* )[1-9 ]{1,9} *")
_SECTION = re.compile(r"\s*\[([A-Za-z ]+)\]\s*")
_HEADING = re.compile(r".*:\s*|\W*\w+ #?[0-9]+\W*")


def _usual_cells(text: str) -> bytes | None:
    """The cells of a line of 81 digits and dots. Large files hold only these, so this is quick."""
    if len(text) != 81 or not text.isascii():
        return None
    cells = text.encode().translate(_CELL_VALUES)
    return None if _NOT_A_CELL in cells else cells


def _usual_field(text: str) -> str | None:
    match = _USUAL_FIELD.fullmatch(text)
    return match and match[1]


def read_cells(text: str) -> tuple[int, tuple[int, ...]]:
    """The side, and the cells row by row with 0 for a blank."""
    if cells := _usual_cells(text):
        return 9, tuple(cells)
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
            refuse_words(rows)
            found = f"{counted(side, 'row')} of {counted(width, 'cell')}"
            cause = f"a Sudoku is a square of side 4, 6, 9, 16 or 25, not {found}"
            raise InputError(cause, rows[0].line)
    return side, _values(rows, side, side)


def read_filled(text: str, side: int) -> tuple[int, ...]:
    """A solution's cells, however many there are and whatever numbers they hold."""
    if side == 9 and (cells := _usual_cells(text)):
        return tuple(cells)
    return _values(_rows(text), side, 10**9)


def _rows(text: str) -> list[Row]:
    lines = [Line(n, _bare(row)) for n, row in all_lines(text) if row and not is_comment(row)]
    titles = next((place for place, line in enumerate(lines) if not _is_title(line.text)), None)
    if titles is None:
        raise InputError(f"expected a Sudoku, found {quoted(text.strip())}")
    lines = lines[titles:]
    if len(lines) == 1 and "/" in lines[0].text and not _packed_field(lines[0].text):
        lines = split_at_slashes(lines[0])
    if len(lines) == 1 and len(_packed_fields(lines[0].text, unfinished=True)) > 1:
        raise lines[0].error("this line holds more than one puzzle; put each on its own line")
    if len(lines) > 1 and _has_spaces_for_blanks(lines):
        side = len(lines)
        return [Row(number, [c.strip() for c in row.ljust(side)[:side]]) for number, row in lines]
    return _grid_rows(lines)


def _bare(text: str) -> str:
    """A line without its remark. After a whole puzzle, a remark is just one more field."""
    bare = without_remark(text)
    return text if bare != text and _packed_field(text) else bare


def _has_spaces_for_blanks(lines: Sequence[Line]) -> bool:
    fits = re.compile(f"[1-9 ]{{1,{len(lines)}}} *")
    spaced = any(" " in line.text[: len(lines)] for line in lines)
    return len(lines) in SIDES[:3] and spaced and all(fits.fullmatch(row) for _, row in lines)


def _grid_rows(lines: Sequence[Line]) -> list[Row]:
    """The rows of one or more grids, without labels and rulings."""
    every = [Row(number, _cells(text)) for number, text in lines]
    is_square = len(lines) in SIDES and all(len(row.cells) == len(lines) for row in every)
    may_have_labels = len(lines) > 1 and (not is_square or lines[0].text.startswith("0,"))
    if may_have_labels and (unlabelled := without_labels(lines)) != lines:
        lines, every = unlabelled, [Row(number, _cells(text)) for number, text in unlabelled]
    filled = [row for row, line in zip(every, lines, strict=True) if not _is_ruling(line.text)]
    if len(every) == 1 or not filled:
        return [row for row in every if row.cells]
    # A ruling such as `------` or `,,,,,` may be a row, if the grid writes its blanks that way.
    side = len(filled[0].cells) or 1
    blanks = {cell for row in filled for cell in row.cells if cell in _BLANKS or cell == "0"}
    rows = [
        row
        for row, line in zip(every, lines, strict=True)
        if not _is_ruling(line.text) or (len(row.cells) == side and len(blanks | {*row.cells}) == 1)
    ]
    if blanks == {""} and any(filled[0].cells):
        return _spreadsheet_rows(rows, side)
    is_packed = any(re.search("[-*]{2}", line.text) for line in lines)
    if not is_packed and len(headless := _without_header(rows, side)) < len(rows):
        return headless
    found = (_without_header(filled, side), rows, rows[rows.index(filled[0]) :])
    return next((each for each in found if len(each) % side == 0), filled)


def _spreadsheet_rows(rows: list[Row], side: int) -> list[Row]:
    """Where blanks are empty cells, an empty row belongs to a grid, or pads or separates grids."""
    places = [place for place, row in enumerate(rows) if any(row.cells)]
    filled, from_first = [rows[place] for place in places], rows[places[0] :]
    inner = rows[places[0] : places[-1] + 1]
    if len(headless := _without_header(from_first, side)) < len(from_first):
        return headless
    filled = _without_header(filled, side)
    gaps = (count for count, (a, b) in enumerate(pairwise(places), 1) if b > a + 1)
    is_separated = all(count % side == 0 for count in gaps)
    if len(filled) == side or (is_separated and len(filled) % side == 0):
        return filled
    unpadded = rows[:side] if places[0] == 0 and len(inner) <= side else inner
    return next(
        (each for each in (rows, from_first, unpadded) if len(each) % side == 0), from_first
    )


def _without_header(rows: list[Row], side: int) -> list[Row]:
    """Drop a first row of labels, or of the size alone, if whole grids are left without it."""
    if side in SIDES and len(rows) > side and len(rows) % side == 1:
        is_size = [*filter(None, rows[0].cells)] == [str(side)] and any(rows[-1].cells)
        if is_size or are_labels(rows[0].cells):
            note(f"the first line is skipped as {'the size' if is_size else 'column labels'}")
            return rows[1:]
    return rows


def _is_ruling(text: str) -> bool:
    return _RULING.fullmatch(text) is not None


def _boxed_cells(text: str) -> list[str]:
    """The cells of a row such as `| 5 3   |   7   |       |`, where a space is a blank."""
    before, *boxes, after = text.split("|") if "|" in text else ("", "")
    boxes = [box for box in boxes if box]
    if before.strip() or after.strip() or len({len(box) for box in boxes}) != 1:
        return []
    is_spaced = len(boxes[0]) % 2 and not any(box[::2].strip() for box in boxes)
    readings = ["".join(box[1::2] for box in boxes)] if is_spaced else []
    readings += ["".join(boxes)] if len(boxes[0]) <= 3 else []
    return next(([cell.strip() for cell in row] for row in readings if len(row) in SIDES), [])


def _cells(text: str) -> list[str]:
    if len(text) in SIDES and _PACKED.fullmatch(text):
        return list(text)
    text = text.translate(_BARS)
    cells = _boxed_cells(text) or cells_of(text)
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
    return (_packed_fields(text, unfinished=True) or _packed_fields(text) or [""])[0]


def _packed_fields(text: str, *, unfinished: bool = False) -> list[str]:
    """The longest fields that could be a grid. A shorter one may be a serial number."""
    if len(text) < min(_AREAS):
        return []
    packed = [
        field
        for field in _PACKED.findall(text[:5000])
        if len(field) in _AREAS and (len(field) > 81 or not re.search("[a-wyzA-WYZ]", field))
    ]
    longest = [field for field in packed if len(field) == max(map(len, packed))]
    return [field for field in longest if not unfinished or re.search("[0.*_?·xX-]", field)]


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
    # A long run of cells is a puzzle with a slip in it, which must be refused and not skipped.
    if not is_title(text) or _packed_field(text) or re.search(r"(?=\.*[0-9])[0-9.]{20}", text):
        return False
    return not (_LETTERED.fullmatch(text) and len(_cells(text)) in (16, 25, 256, 625))


@also_json
def separate(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The puzzles of a file. Words above no puzzle are passed on too, so that they are refused."""
    title: Line | None = None
    pending = _PendingRows()
    begun = False
    numbered = enumerate(with_empty_rows(texts), 1)
    for number, text in numbered:
        if not (pending.lines or title) and (
            usual := text if _usual_cells(text) else _usual_field(text)
        ):
            begun = True
            yield number, usual
            continue
        text = _bare(text)
        if not begun and text.lstrip().startswith(("<?xml", "<opensudoku")):
            yield from _from_xml(chain([(number, text.lstrip())], numbered))
            return
        if _is_saved_state(text):
            note(f"the section {text.strip()} is skipped: it holds a player's entries")
            yield from pending.take_grids()
            next((row for _, row in numbered if _is_puzzle_section(row)), None)
        elif is_comment(text) or not (pending.lines or text):
            continue
        elif _is_title(text) and not (pending.lines and _continues(pending.lines[-1].text, text)):
            yield from pending.take_grids()
            title = title or Line(number, text)
        elif _is_ruling(text) and text.strip("-*"):
            yield from pending.add(Line(number, text))
        elif "/" in FAILED_CELL.sub("", text) or len(_cells(text)) > max(SIDES):
            yield from pending.take_grids()
            if title and begun and not _HEADING.fullmatch(title.text):
                yield title
            title, begun = None, True
            yield number, text
        else:
            yield from pending.add(Line(number, text))
            title, begun = None, True
    yield from pending.take_grids()
    if title:
        yield title


def _continues(row: str, text: str) -> bool:
    """Whether a line that looks like a title or a size is rather the next row of a grid."""
    return bool(row) and (
        text.strip().isdigit() or (not _is_ruling(row) and is_mistyped_row(text, row))
    )


def _is_saved_state(text: str) -> bool:
    """Whether this begins a section of an .sdk file that records a game in progress."""
    section = _SECTION.fullmatch(text)
    return bool(section and re.match("state|pencil|colou?r|solution|cand", section[1].lower()))


def _is_puzzle_section(text: str) -> bool:
    return bool(_SECTION.fullmatch(text)) and not _is_saved_state(text)


def _from_xml(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The puzzles of an XML file, such as OpenSudoku's `<game data="..."/>`."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser()
    number = 1
    try:
        for number, text in lines:
            parser.feed(f"{text}\n")
            for event in parser.read_events():
                if isinstance(element := event[-1], ElementTree.Element):
                    fields = " ".join([*element.attrib.values(), element.text or ""])
                    puzzle = element.get("data") or _packed_field(fields)
                    if puzzle and "solution" not in element.tag.lower():
                        yield number, puzzle
                    element.clear()
        parser.close()
    except ElementTree.ParseError as error:
        raise InputError(f"the XML is broken: {error.msg.partition(':')[0]}", number) from None


class _PendingRows:
    """The rows that have been read, and not yet passed on as grids.

    A long paragraph is cut as it comes, but only its end can show that no row was missing. So its
    grids are held back until then, or until there are too many to hold.
    """

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._unconfirmed: list[tuple[int, str]] = []
        self._start = 0  # The first line of the paragraph, once a grid has been cut from it.

    def add(self, line: Line) -> Iterator[tuple[int, str]]:
        self.lines.append(line)
        if self._start and not line.text:
            yield from self.take_grids()
        # A spreadsheet's empty rows are seen to separate grids only if the last grid is whole.
        elif len(self.lines) > (_HELD if is_blank(line.text) else 2 * _HELD):
            gap = max((each.number for each in self.lines if not each.text), default=0)
            *finished, last = _cut(self.lines, more_to_come=True)
            self.lines = self.lines[self.lines.index(last[0]) :] if finished else []
            for number, text in _grid_texts(finished or [last]):
                if self._start or (finished and number > gap and "\n" in text):
                    self._start = self._start or number
                    self._unconfirmed.append((number, text))
                else:
                    yield number, text
            if len(self._unconfirmed) > MOST_UNCONFIRMED:
                note("no empty lines separate the grids, so a missing row shows only at their end")
                yield from self._unconfirmed
                self._unconfirmed = []

    def take_grids(self) -> Iterator[tuple[int, str]]:
        if self._start and (paragraph := [line for line in self.lines if line.text]):
            rows = _grid_rows(paragraph)
            if len(rows) % _height(rows, paragraph):
                where = f"in the grids from here to line {paragraph[-1].number:,}"
                raise InputError(f"a row is missing or extra {where}", self._start)
        yield from self._unconfirmed
        yield from _grid_texts(_cut(self.lines))
        self.lines, self._unconfirmed, self._start = [], [], 0


def _grid_texts(grids: Sequence[Sequence[Line]]) -> Iterator[tuple[int, str]]:
    """The grids as `separate` gives them, without those that are only rulings."""
    for grid in grids:
        if any(re.search(r"[^-+=|\s,;]", line.text) for line in grid) or len(grid) in SIDES:
            yield joined(grid)


def _cut(lines: Sequence[Line], *, more_to_come: bool = False) -> list[list[Line]]:
    """Cut rows into grids. An empty line ends a grid unless the rows after it fit into it."""
    grids: list[list[Line]] = []
    missing = 0  # Rows that the last grid still lacks.
    for paragraph in _paragraphs(lines):
        only_rulings = all(_is_ruling(line.text) for line in paragraph)
        rows = [] if only_rulings else _grid_rows(paragraph)
        if grids and len(rows) <= missing:
            grids[-1] += paragraph
            missing -= len(rows)
            continue
        height = _height(rows, paragraph)
        # If a row is missing or extra, nothing shows where, so all the rows are refused together.
        is_unfinished = more_to_come and paragraph[-1] is lines[-1]
        can_cut = len(rows) % height == 0 or is_unfinished
        starts = {row.line for row in rows[height::height]} if can_cut else set()
        if starts:  # An empty row between two grids must not be taken for a row of the first.
            in_use = {row.line for row in rows}
            paragraph = [x for x in paragraph if x.number in in_use or not is_blank(x.text)]
        grids.append([])
        for line in paragraph:
            if line.number in starts:
                grids.append([])
            grids[-1].append(line)
        missing = max(0, height - len(rows))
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


def _height(rows: Sequence[Row], lines: Sequence[Line]) -> int:
    """How many of these rows make one puzzle. Sixteen cells are a row, or a whole 4×4."""
    texts = dict(lines)
    sample = [cells for line, cells in rows[:16] if not _SPACES_FOR_BLANKS.fullmatch(texts[line])]
    widths = [len(cells) for cells in sample]
    width = max(widths, key=widths.count, default=0)
    if width != 16:
        return width if width in SIDES else max(1, len(rows))
    givens = [[cell for cell in cells if cell not in _BLANKS and cell != "0"] for cells in sample]
    wide = sum(not set(row) <= set("1234xX") for row in givens)
    repeats = any(len(set(row)) < len(row) for row in givens)
    sparse = len(rows) == 16 and not repeats and len(texts[rows[0].line].strip()) > 16
    # A few lines with a high digit may be mistyped 4×4 puzzles.
    mistakes = len(sample) // (4 if len(sample) == 16 else 2)
    return 16 if wide > mistakes or sparse else 1
