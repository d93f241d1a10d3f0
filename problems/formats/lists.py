"""What the readers of lists and words share: an instance's parts, and the items of a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...core import text
from ...core.errors import InputError, quoted
from ...core.text import Line

MOST_ITEMS = 1000
LARGEST = 10**12

_NAME = re.compile(r"\b([A-Za-z_]\w*) *=")
_SHEET_TITLE = re.compile(r'"?[^\W\d]+(?: \w+)+"?[,;]{2,}')
_BRACKETS = re.compile(r"[\[\](){}]")


def each_line(rows: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Separate a file into instances of one line each, or of several between brackets.

    Words may be data, so only a spreadsheet's title is skipped: it fills just the first cell.
    """
    found = (
        (n, row)
        for n, row in enumerate(rows, 1)
        if row.strip().strip(",;") and not text.is_comment(row)
    )
    is_top = True
    for number, row in found:
        if is_top and _SHEET_TITLE.fullmatch(row) and text.is_prose(row):
            text.note_title(Line(number, row))
            continue
        is_top, pieces = False, [text.without_remark(row)]
        if pieces[0].rstrip().endswith(("[", ",")) and "[" in row and "]" not in row:
            for _, more in islice(found, MOST_ITEMS + 2):
                pieces.append(text.without_remark(more))
                if "]" in more:
                    break
        yield number, " ".join(pieces) if pieces[1:] else row


def parts(source: str, **names: str) -> list[Line]:
    """An instance's lines. A line such as `nums = [1, 2], target = 3` gives one for each part.

    `names` has the parts in their order, each with a pattern for the other names that it goes by.
    """
    rows = text.lines(source, slashes=True)
    if not rows or not _NAME.match(rows[0].text):
        return rows
    _, *pieces = _NAME.split(" ".join(row.text for row in rows), maxsplit=len(names) + 1)
    given = list(zip(pieces[::2], pieces[1::2], strict=True))
    found = [
        Line(rows[0].number, value.strip(" ,;"))
        for part, others in names.items()
        for name, value in given
        if re.fullmatch(f"{part}|{others}", name, re.IGNORECASE)
    ]
    distinct = {name.lower() for name, _ in given}
    if not len(found) == len(given) == len(distinct) == len(names):
        raise rows[0].error("expected " + ", ".join(f"{part} = ..." for part in names))
    return found


def only(rows: Sequence[Line], what: str) -> Line:
    if not rows:
        raise InputError(f"expected {what}, found nothing")
    if len(rows) > 1:
        raise rows[1].error(f"expected only {what}, found also {quoted(rows[1].text)}")
    return rows[0]


def items(line: Line) -> list[str]:
    """The items of `1 2 3`, `1,2,3` or `[1, 2, 3]`."""
    found = text.words(line.text)
    if len(found) > MOST_ITEMS:
        raise line.error(f"the list has {len(found):,} items; the limit is {MOST_ITEMS:,}")
    inside = line.text[1:-1] if line.text[:1] + line.text[-1:] in ("[]", "()", "{}") else line.text
    if _BRACKETS.search(inside) or not (found or inside != line.text):
        raise line.error(f"expected one list, such as 1 2 3 or [1, 2, 3], not {quoted(line.text)}")
    thousands = re.search(r"[0-9],[0-9]{3}\b", inside)
    if thousands and re.search(r"[0-9],?\s+-?[0-9]|,0[0-9]", inside):
        raise line.error("write numbers without commas in them, as in 1000")
    return found


def numbers(line: Line, what: str, low: int = -LARGEST) -> tuple[int, ...]:
    return tuple(text.whole(item, what, low, LARGEST, line.number) for item in items(line))


def write(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "[]"


def word(line: Line, longest: int) -> str:
    """One word of letters and digits, perhaps in quotes."""
    found = line.text.strip(",; \t'\"")
    if len(found) > longest:
        raise line.error(f"the word has {len(found):,} letters; the limit is {longest:,}")
    if found and not found.isalnum():
        raise line.error(f"expected one word of letters or digits, not {quoted(found)}")
    return found


def read_ascending(_: object, source: str) -> tuple[int, ...]:
    """A `read_solution` for chosen numbers, which may be written in any order."""
    return tuple(sorted(text.read_numbers(source)))
