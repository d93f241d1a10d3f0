"""What the readers of grids share: finding the grids of a file, and the cells of a grid.

A line is taken for a title, a header or a size line only if it cannot be a row of the grid.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple, TypeVar

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import (
    FAILED_CELL,
    Line,
    all_lines,
    counted,
    delimiter,
    fields,
    is_prose,
    note_title,
    split_at_slashes,
    words,
)

_MOST_ROWS = 10_000  # Far above any problem's own limit.
_MISSING = re.compile(r"\b(?:None|null|NULL|NaN|nan|NA)\b")  # How programs write an empty cell.
# A `#` with no words after it is a cell.
_REMARK = re.compile(r"(?<=[^ ])(?: +|\t)(?://|#(?=[^#/]{0,20}(?:[a-z]{2}|[^\W\d_]{3}))).*")
_BORDER = re.compile(r"\s*(?:\+[-+=]+|\|(?: ?:?-{3,}:? ?\|)+|(?=.*[─━═])[\u2500-\u257f]+)\s*")
_BARS = str.maketrans("│║┃", "|||")
_TABBED_ROW = re.compile(r"[^\t]{0,5}(?:\t[^\t,]{0,5})+")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,4})")

Grid = TypeVar("Grid", bound=Sequence[Sequence[object]])


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_title(text: str) -> bool:
    """Whether a line is words, and not a row of cells with a remark or a stray word."""
    text = _MISSING.sub(".", without_remark(text[:200].lstrip()))
    if not is_prose(text):
        return False
    cells = [cell for cell in fields(text) if re.fullmatch(r"[0-9]{1,2}|[.#?_]", cell)]
    return len(cells) < (2 if delimiter(text) else 4)


def is_comment(text: str) -> bool:
    """For grids in which `#` may be a cell: only with words after it does it begin a comment."""
    start = text.lstrip(' \t"')
    return start.startswith("//") or (
        start.startswith("#") and is_title(start) and not FAILED_CELL.match(start)
    )


def is_border(text: str) -> bool:
    """Whether a line is the edge of a row of boxes, such as `+---+---+`."""
    return _BORDER.fullmatch(text) is not None


def without_remark(text: str) -> str:
    """For grids in which `#` may be a cell: a line without the comment at its end."""
    return _REMARK.sub("", text) if "#" in text or "//" in text else text


def with_empty_rows(texts: Iterable[str]) -> Iterator[str]:
    """The lines, without the remark on any tab-separated row whose cells are all empty.

    Such a row looks like an indented comment. It is told from one by the width of a row next to it.
    """
    above, waiting = "", []
    for text in texts:
        if text[:1] == "\t" and text.lstrip().startswith(("#", "//")) and is_comment(text):
            waiting.append(text)
            continue
        if waiting:
            yield from (_as_empty_row(each, above, text) for each in waiting)
            waiting = []
        yield (above := text)
    yield from (_as_empty_row(each, above) for each in waiting)


def _as_empty_row(text: str, *neighbours: str) -> str:
    indent = text.removesuffix(text.lstrip())
    for row in map(without_remark, neighbours):
        tabs = row.count("\t")
        # The remark is in the last cell or the one after it. A single tab is only an indent.
        if _TABBED_ROW.fullmatch(row) and indent.count("\t") - tabs in (0, 1) and indent != "\t":
            note("a line of tabs with a remark is read as an empty row")
            return "\t" * tabs
    return text


def is_mistyped_row(text: str, neighbour: str) -> bool:
    """Whether a line with a word in it is as wide as the row next to it, and mostly like it."""
    cells, others = _spelled_cells(text), _spelled_cells(neighbour)
    alike = sum(
        cell in others or bool(re.fullmatch(r"[\W\d]{1,3}", cell)) for cell in cells if cell
    )
    if delimiter(neighbour) and delimiter(text) == delimiter(
        neighbour
    ):  # A spreadsheet's title fills only its first cell.
        return len(cells) == len(others) and (
            alike > 0 or not cells[0] or bool(FAILED_CELL.search(text))
        )
    return len(cells) == len(others) and 2 * alike > len(cells) > 2


def is_slash_joined(text: str) -> bool:
    """Whether a line is a whole grid, with `/` between its rows."""
    return "/" in text and "/" in FAILED_CELL.sub("", without_remark(text)) and not is_title(text)


def _spelled_cells(text: str) -> list[str]:
    cells = cells_of(text)
    return list(cells[0]) if len(cells) == 1 else cells


def joined(block: Sequence[Line]) -> tuple[int, str]:
    """The number of the first line, and the text. Skipped lines stay as gaps, to keep the count."""
    texts = dict(block)
    first, last = block[0].number, block[-1].number
    return first, "\n".join(texts.get(number, "") for number in range(first, last + 1))


def blocks(
    texts: Iterator[str],
    alone: Callable[[str], bool],
    goes_on: Callable[[Sequence[Line]], bool],
    is_heading: Callable[[str], bool] = is_title,
) -> Iterator[list[Line]]:
    """The instances of a file: lines that stand `alone`, and grids between titles or empty lines.

    An empty line does not end a grid that `goes_on`, nor one that has an empty line after each row.
    """
    block: list[Line] = []
    titles: list[Line] = []
    has_titles, after_gap, single_spaced = False, False, False
    for line in map(Line._make, enumerate(with_empty_rows(texts), 1)):
        if not line.text.strip(" ") or is_comment(line.text):
            after_gap = after_gap or not line.text.strip(" ")
            continue
        single = alone(line.text)
        # Words in the middle of a grid stay in it, so that the reader refuses them.
        heading = not single and is_heading(line.text) and (has_titles or after_gap or not block)
        heading = heading and not (block and is_mistyped_row(line.text, block[-1].text))
        if block and (single or heading or (after_gap and single_spaced and not goes_on(block))):
            yield block
            block, single_spaced = [], False
        if heading:
            titles, has_titles = [*titles[-9:], line], True
        elif single:
            _skip(titles)
            yield [line]
        else:
            if titles and not after_gap and is_mistyped_row(titles[-1].text, line.text):
                block.append(titles.pop())
            _skip(titles)
            if block and after_gap:
                note("the rows on both sides of an empty line are read as one grid")
            single_spaced = single_spaced or (bool(block) and not after_gap)
            block.append(line)
            if len(block) > _MOST_ROWS:
                raise block[0].error(f"this grid goes on for more than {_MOST_ROWS:,} rows")
        after_gap = False
    if block or titles:  # The reader refuses a title that has nothing below it.
        yield block or titles[:1]


def _skip(titles: list[Line]) -> None:
    while titles:
        note_title(titles.pop(0))


def grid_lines(text: str) -> list[Line]:
    """A grid's lines, unstripped, without comments and titles. A lone line is cut at each `/`."""
    found = [line for line in all_lines(text) if line.text.strip(" ") and not is_comment(line.text)]
    first = next((place for place, line in enumerate(found) if not is_title(line.text)), 0)
    is_adjacent = first and found[first - 1].number == found[first].number - 1
    if is_adjacent and is_mistyped_row(found[first - 1].text, found[first].text):
        first -= 1
    _skip(found[:first])
    found = found[first:]
    if len(found) == 1:
        rows = split_at_slashes(found[0])
        # Slashes in a remark, as in a date, do not give rows of one width.
        is_even = len({len(_spelled_cells(without_remark(row.text))) for row in rows}) == 1
        bare = Line(found[0].number, without_remark(found[0].text))
        found = rows if is_even else split_at_slashes(bare)
    return [Line(number, without_remark(row)) for number, row in found]


def cells_of(text: str) -> list[str]:
    """A row's cells, from a spreadsheet, a list in a program, or a line with spaces or bars."""
    text = _MISSING.sub(".", text).translate(_BARS)
    if "[" in text or "{" in text or "(" in text:
        return words(re.sub(r"""(?<=[\[{(,])\s*(["']) ?\1""", ".", text))
    if "|" in text:
        before, *boxes, after = (box.strip() for box in text.split("|"))
        if not (before or after) and "" in boxes and not re.search(r"\|\|", text):
            return [box or "." for box in boxes]  # Each cell has a box, so it may be left empty.
        text = text.replace("|", " ")
    if "\t" in text and " " in text.strip() and not re.search("[,;]", text):
        return text.split()  # The tabs only line it up.
    if ".0" in text and " " not in text.strip() and delimiter(text):
        text = re.sub(r"(?<![0-9.])([0-9]{1,2})\.0(?![0-9.])", r"\1", text)  # 7.0, from a table.
    return fields(text)


def table(lines: Sequence[Line], blanks: Collection[str]) -> list[Row]:
    """The rows of cells. If a grid spells out its `blanks`, empty cells round it are padding."""
    rows = [Row(number, cells_of(text)) for number, text in lines if not is_border(text)]
    rows = [row for row in rows if row.cells]
    if not any(cell in blanks for row in rows for cell in row.cells):
        return rows
    trimmed = [Row(line, _trimmed(cells)) for line, cells in rows if any(cells)]
    margins = {cells.index(next(filter(None, cells))) for _, cells in rows if any(cells)}
    is_padding = len(margins) == 1 and _is_even(trimmed) and all(all(row.cells) for row in trimmed)
    return trimmed if is_padding or not _is_even(rows) else rows


def _is_even(rows: Sequence[Row]) -> bool:
    return len({len(row.cells) for row in rows}) == 1


def _trimmed(cells: list[str]) -> list[str]:
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1]


def spelled_out(rows: Sequence[Row]) -> list[Row]:
    """Rows that are each one run of characters, taken as a cell to a character."""
    return [Row(line, list(cells[0]) if len(cells) == 1 else cells) for line, cells in rows]


def are_labels(cells: Sequence[str]) -> bool:
    """Whether three or more cells count up: `0 1 2`, `1 2 3`, `c1 c2 c3` or `A B C`."""
    if len(cells) < 3:
        return False
    if not (first := _NUMBERED.fullmatch(cells[0])):
        return [cell.upper() for cell in cells] == [*ascii_uppercase[: len(cells)]]
    prefix, start = first[1], int(first[2])
    return start < 2 and all(cell == f"{prefix}{n}" for n, cell in enumerate(cells, start))


def could_be_header(text: str) -> bool:
    """Whether a line is labels with a spreadsheet's delimiters, though it may be a row too."""
    return bool(delimiter(text)) and are_labels(fields(text.rstrip(",;\t ")))


def without_labels(lines: Sequence[Line]) -> list[Line]:
    """The lines without their column and row labels, where those cannot be cells.

    A header of plain numbers could be a row, unless the rows are labelled too, or it begins with 0
    in a grid that writes its blanks in another way.
    """
    header = cells_of(lines[0].text.rstrip(",;\t ")) if len(lines) > 1 else []
    has_corner = header and not re.fullmatch(r"[0-9]+|[.?#]", header[0])
    labels = next(
        (cells for cells in (header, header[1:] if has_corner else []) if are_labels(cells)), []
    )
    body = lines[1:] if labels else lines
    firsts = [re.match(r'\s*?"?(\w+)"?(?:\s*[,;]|\t| +)', line.text) for line in body]
    side = [first[1] for first in firsts if first]
    if len(side) == len(body) and are_labels(side):
        is_wider = len(fields(body[0].text)) > len(labels) > 0
        if is_wider or not side[0].isdigit():
            note("the labels of the rows and columns are skipped")
            starts = (first.end() for first in firsts if first)
            return [Line(n, text[start:]) for (n, text), start in zip(body, starts, strict=True)]
    if labels and (not labels[0].isdigit() or (labels[0] == "0" and _has_other_blanks(body))):
        note("the first line is skipped as column labels")
        return list(body)
    return list(lines)


def _has_other_blanks(lines: Sequence[Line]) -> bool:
    """Whether the rows have blanks, and none is written as 0."""
    cells = {cell for line in lines for cell in cells_of(line.text)}
    return not cells.isdisjoint(("", ".", "-", "_")) and "0" not in cells


def read_fullest(lines: Sequence[Line], read: Callable[[Sequence[Line]], Grid]) -> Grid:
    """Read all the lines as rows. Only if that fails is the first a size line or a header."""
    lines = without_labels(lines)
    first, below = lines[0], lines[1:]
    size = stated_size(first.text) if below else None
    size_fits = size and sorted(size) == sorted((len(below), len(_spelled_cells(below[0].text))))
    if size_fits and delimiter(first.text) != delimiter(below[0].text):
        return read(below)
    looks_different = size and not is_like_a_row(first.text, below[0].text)
    try:
        grid = read(lines)
    except InputError:
        if size and (looks_different or (size_fits and len(below) > 1)):
            grid = read(below)
            check_size(size, first.number, (len(grid), len(grid[0])))
            return grid
        if not (below and could_be_header(first.text)):
            raise
        note("the first line is skipped as column labels")
        return read(below)
    if size_fits:
        note("the first line is read as a row; delete it if it is the size of the grid")
    return grid


def is_like_a_row(text: str, row: str) -> bool:
    """Whether a line of numbers has the width and the delimiter of a row."""
    is_as_wide = len(_spelled_cells(text)) == len(_spelled_cells(row))
    return is_as_wide and delimiter(text) == delimiter(row) and "x" not in text


def stated_size(text: str) -> tuple[int, int] | None:
    """The two sides that a line such as `5 7`, `5x7` or `5` would state."""
    sides = words(re.sub(r"(?<=[0-9]) ?[x×] ?(?=[0-9])", " ", without_remark(text[:80]).lower()))
    has_empty_cell = re.search(r"(?:^|[,;\t]) *[,;\t].*[0-9]", text[:80])
    if (
        len(sides) in (1, 2)
        and not has_empty_cell
        and all(re.fullmatch("[1-9][0-9]{0,3}", side) for side in sides)
    ):
        return int(sides[0]), int(sides[-1])
    return None


def check_size(stated: tuple[int, int], line: int, found: tuple[int, int]) -> None:
    """A size line may give either side first, but it must fit the grid below it."""
    if sorted(stated) != sorted(found):
        cause = "the size is given as {} by {}, but the grid is {} by {}".format(*stated, *found)
        raise InputError(cause, line)


def shape(rows: Sequence[Row]) -> tuple[int, int]:
    """Height and width. If the rows are uneven, the one of an unusual width is blamed."""
    if not rows:
        raise InputError("expected a grid, found nothing")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for line, cells in rows:
        if len(cells) != width:
            refuse_words([Row(line, cells)])
            cause = f"this row has {counted(len(cells), 'cell')}, where others have {width}"
            raise InputError(cause, line)
    return len(rows), width


def refuse_words(rows: Sequence[Row]) -> None:
    """For a grid of the wrong shape, whose true fault may be a title, a total or a remark in it."""
    for line, cells in rows:
        if any(map(is_prose, cells)):
            found = quoted(" ".join(filter(None, cells)))
            raise InputError(f"expected only a row of the grid, not {found}", line)


def check_sides(height: int, width: int, limit: int) -> None:
    if max(height, width) > limit:
        raise InputError(f"the grid is {height:,} by {width:,}; the limit is {limit:,} a side")
