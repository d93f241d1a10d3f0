"""What the readers of grids share: finding the grids of a file, and the cells of a grid."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.picture import Square
from ...core.text import Line, all_lines, counted, fields, is_prose, is_whole, whole, words

_MOST_ROWS = 10_000  # Far above any problem's own limit.


class Row(NamedTuple):
    line: int
    cells: list[str]


def is_title(text: str) -> bool:
    """Whether a line is words, and not a row of cells with a stray word among them."""
    if not is_prose(text):
        return False
    delimited = re.search("[,;\t]", text)
    cells = [cell for cell in fields(text[:200]) if re.fullmatch(r"[0-9]{1,2}|[.#?_]", cell)]
    return len(cells) < (2 if delimited else 4)


def is_comment(text: str) -> bool:
    """For grids in which `#` may be a cell: only with words after it does it begin a comment."""
    start = text.lstrip(' \t"')
    return start.startswith("//") or (start.startswith("#") and is_title(start))


def joined(block: Sequence[Line]) -> tuple[int, str]:
    """Lines as `Problem.separate` gives them. Those left out stay as gaps, to keep the numbers."""
    texts = dict(block)
    first, last = block[0].number, block[-1].number
    return first, "\n".join(texts.get(number, "") for number in range(first, last + 1))


def blocks(
    texts: Iterator[str],
    alone: Callable[[str], bool],
    goes_on: Callable[[Sequence[Line]], bool],
    is_heading: Callable[[str], bool] = is_title,
) -> Iterator[list[Line]]:
    """The instances of a file: lines that stand `alone`, and grids apart by titles or empty lines.

    An empty line does not end a grid that `goes_on`, nor one that has an empty line after each row.
    """
    block: list[Line] = []
    title, titled, gap, tight = None, False, False, False
    for line in map(Line._make, enumerate(texts, 1)):
        if not line.text.strip(" ") or is_comment(line.text):
            gap = gap or not line.text.strip(" ")
            continue
        single = alone(line.text)
        # Words in the middle of a grid stay in it, to be refused.
        heading = not single and is_heading(line.text) and (titled or gap or not block)
        if block and (single or heading or (gap and tight and not goes_on(block))):
            yield block
            block, tight = [], False
        if heading:
            title, titled = title or line, True
        elif single:
            title = None
            yield [line]
        else:
            title, tight = None, tight or (bool(block) and not gap)
            block.append(line)
            if len(block) > _MOST_ROWS:
                raise block[0].error(f"this grid goes on for more than {_MOST_ROWS:,} rows")
        gap = False
    if block:
        yield block
    elif title:  # Of nothing: the reader will refuse it.
        yield [title]


def grid_lines(text: str) -> list[Line]:
    """A grid's lines, unstripped, without comments and titles. A lone line is cut at each `/`."""
    found = [line for line in all_lines(text) if line.text.strip(" ") and not is_comment(line.text)]
    titles = next((place for place, line in enumerate(found) if not is_title(line.text)), 0)
    found = found[titles:]
    if len(found) == 1:
        return [Line(found[0].number, row) for row in found[0].text.split("/") if row.strip()]
    return found


def cells_of(text: str) -> list[str]:
    """A row's cells, from a spreadsheet, a list in a program, or a line with spaces or bars."""
    if "[" in text or "{" in text or "(" in text:
        return words(text)
    if "|" in text:
        text = text.replace("|", " ")
    if "\t" in text and " " in text.strip() and not re.search("[,;]", text):
        return text.split()  # The tabs only line it up.
    if ".0" in text and " " not in text.strip():
        text = re.sub(r"(?<![0-9.])([0-9]{1,2})\.0(?![0-9.])", r"\1", text)  # 7.0, from a table.
    return fields(text)


def table(lines: Sequence[Line], blanks: Collection[str]) -> list[Row]:
    """The rows of cells. Where a grid spells out its `blanks`, empty cells round it are padding."""
    rows = [Row(number, cells_of(text)) for number, text in lines]
    if any(cell in blanks for row in rows for cell in row.cells):
        rows = [Row(line, _trimmed(cells)) for line, cells in rows]
    return [row for row in rows if row.cells]


def _trimmed(cells: list[str]) -> list[str]:
    filled = [place for place, cell in enumerate(cells) if cell]
    return cells[filled[0] : filled[-1] + 1] if filled else []


def spelled_out(rows: Sequence[Row]) -> list[Row]:
    """Rows that are each one run of characters, taken as a cell to a character."""
    return [Row(line, list(cells[0]) if len(cells) == 1 else cells) for line, cells in rows]


def stated_size(text: str) -> tuple[int, int] | None:
    """The two sides that a line such as `5 7`, `5x7` or `5` would state."""
    sides = words(text[:40].lower().replace("x", " "))
    if len(sides) in (1, 2) and all(re.fullmatch("[1-9][0-9]{0,3}", side) for side in sides):
        return int(sides[0]), int(sides[-1])
    return None


def check_size(size: tuple[int, int], line: int, rows: Sequence[Row]) -> None:
    """A size line may give either side first, but it must fit the grid below it."""
    height, width = shape(rows)
    if sorted(size) != sorted((height, width)):
        cause = f"the size is given as {size[0]} by {size[1]}, but the grid is {height} by {width}"
        raise InputError(cause, line)


def shape(rows: Sequence[Row]) -> tuple[int, int]:
    """Height and width. The row that is blamed for being uneven is the odd one out."""
    if not rows:
        raise InputError("expected a grid, found nothing")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for line, cells in rows:
        if len(cells) != width:
            cause = f"this row has {counted(len(cells), 'cell')}, where others have {width}"
            raise InputError(cause, line)
    return len(rows), width


def check_sides(height: int, width: int, limit: int) -> None:
    if max(height, width) > limit:
        raise InputError(f"the grid is {height:,} by {width:,}; the limit is {limit:,} a side")


def read_square(text: str, what: str, height: int, width: int) -> Square:
    parts = words(text)
    if len(parts) != 2 or not all(map(is_whole, parts)):
        raise InputError(f"{what} must be row,col such as 1,1, not {quoted(text)}")
    row = whole(parts[0], f"the row of {what}", 1, height)
    return row, whole(parts[1], f"the column of {what}", 1, width)
