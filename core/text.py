"""Lines, comments, titles, fields and numbers: the small parts that all readers share."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from .errors import InputError, quoted
from .notes import note

EMPTY = "-"  # The text of a solution that has no items.
LARGEST_NUMBER = 10**18
# What a spreadsheet shows for a missing value. Its `#` begins no comment, and its `/` no new row.
FAILED_CELL = re.compile(r"#(?:DIV/0!|N/A|NAME\?|[A-Z]{3,5}!)|\b(?:n/a|N/A)\b")
EXPONENT = r"[0-9](?:\.[0-9]{1,30})?[eE][+-][0-9]{2}"  # As spreadsheets and numpy write it.

_NO_NUMBER = re.compile(rf"{FAILED_CELL.pattern}|(?i:\b(?:inf|infinity|nan)\b)")
_THOUSANDS = r"-?[1-9][0-9]{0,2}(?:[., ][0-9]{3})+"
# Such a cell may be one number, so it must not be cut into several.
_GROUPED_CELL = re.compile(rf'"({_THOUSANDS})"|(?:^|(?<=;)) *({_THOUSANDS}) *(?=;|$)')
_WHOLE = re.compile(r"([+-]?)([0-9]+)(?:\.0+)?")  # A spreadsheet may write 7 as 7.0.
_MAYBE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.000")
_REMARK = re.compile(
    r"\s(?:#(?![0-9]|[A-Z/0]+!|N/A)|//).*"
)  # The `#2` of `Farm #2` is not a remark.
_SLASH = r"(?<!#DIV)(?!(?<=\b[nN])/[aA]\b)/"
_LIST_MARKS = str.maketrans("[](){},;\"'", " " * 10)


class Line(NamedTuple):
    number: int  # From 1.
    text: str

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.number)


def lines(text: str, *, slashes: bool = False) -> list[Line]:
    """The lines that hold data, without comments. With `slashes`, a lone line is cut at each /."""
    found = [line for line in all_lines(text) if _holds_data(line.text)]
    if slashes and len(found) == 1:
        found = split_at_slashes(found[0])
    return [Line(number, without_remark(row).strip()) for number, row in found]


def split_at_slashes(line: Line) -> list[Line]:
    """The rows of an instance that is written on one line, as in `6/5 1/5 1`."""
    text = line.text.partition(" //")[0]
    # Among numbers, `n/a` is one cell.
    has_failed_cell = FAILED_CELL.search(text) and re.search("[0-9]", text)
    rows = re.split(_SLASH, text) if has_failed_cell else text.split("/")
    return [Line(line.number, row) for row in rows if row.strip()]


def without_remark(text: str) -> str:
    """A line without the `#` or `//` comment at its end."""
    return _REMARK.sub("", text)


def all_lines(text: str) -> list[Line]:
    """Every line as it stands, for forms in which spaces and empty lines mean something."""
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return [Line(number, row) for number, row in enumerate(rows, 1)]


def is_blank(text: str) -> bool:
    """Whether a line is empty, or a spreadsheet's empty row."""
    return not text.strip(' \t,;"')


def is_comment(text: str) -> bool:
    start = text.lstrip(' \t"')
    return start.startswith(("#", "//")) and not FAILED_CELL.match(start)


def _holds_data(text: str) -> bool:
    return not (is_blank(text) or is_comment(text))


def is_prose(text: str) -> bool:
    """Whether a line is words, like a title or a header. A row with a typing slip is not."""
    for word in re.findall(r"[^\W\d_]{3,}", _NO_NUMBER.sub("", text[:200])):
        letters = set(word.lower())
        # Rows can be spelled in hexadecimal digits, or in x and o.
        if len(letters) > 2 and not letters <= set("abcdefgxo"):
            return True
    return False


def note_title(title: Line) -> None:
    """Say that a line was skipped, since it might have been meant as data."""
    note(f"{quoted(title.text.strip(',; '))} is skipped as a title")


def without_title(rows: Sequence[Line], is_title: Callable[[str], bool] = is_prose) -> list[Line]:
    """Drop the titles above the data. If there are only titles, the reader gets them to refuse."""
    start = next((place for place, row in enumerate(rows) if not is_title(row.text)), 0)
    for title in rows[:start]:
        note_title(title)
    return list(rows[start:])


def is_title_of_sizes(text: str) -> bool:
    """Whether a line above a list of sizes is a title. `8 queens` may be meant as a size."""
    text = without_remark(text)
    has_size = re.match(r"\W*[0-9]", text) or any(map(is_whole, re.split("[,;\t]", text)))
    return (is_prose(text) or words(text.lower()) == ["n"]) and not has_size


def only_line(text: str, what: str) -> Line:
    """The one line of an instance, without its comments, title and spreadsheet padding."""
    rows = without_title(lines(text), is_title_of_sizes)
    if not rows:
        raise InputError(f"expected {what}, found nothing")
    if len(rows) > 1:
        raise rows[1].error(f"expected only {what}, found also {quoted(rows[1].text)}")
    return Line(rows[0].number, " ".join(words(rows[0].text)))


def one_per_line(rows: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Separate a file into instances of one line each. There may be titles above the first."""
    found = (Line(number, row) for number, row in enumerate(rows, 1) if _holds_data(row))
    top: list[Line] = []
    for line in found:
        top.append(line)
        if not is_title_of_sizes(line.text):
            break
    yield from chain(without_title(top, is_title_of_sizes), found)


def delimiter(text: str) -> str | None:
    """The tab, semicolon or comma that separates a line's cells, if it has one."""
    if '"' in text and re.search("[\t;,]", unquoted := re.sub('"[^"]*"', "", text)):
        text = unquoted
    return next((mark for mark in "\t;," if mark in text), None)


def fields(text: str, mark: str | None = None) -> list[str]:
    """A row's cells, separated by tabs, semicolons, commas or else spaces. Empty cells are kept."""
    mark = mark or delimiter(text)
    if '"' not in text:
        return [cell.strip() for cell in text.split(mark)]
    try:
        cells = next(csv.reader([text], delimiter=mark or " ", skipinitialspace=True))
    except csv.Error:
        cells = text.split(mark)
    return [cell.strip() for cell in cells]


def words(text: str) -> list[str]:
    """The items of a list, whatever spaces, commas, semicolons, brackets or quotes hold them."""
    if '"' not in text and ";" not in text:
        return text.translate(_LIST_MARKS).split()
    found = []
    for place, piece in enumerate(_GROUPED_CELL.split(text)):
        found += filter(None, [piece]) if place % 3 else piece.translate(_LIST_MARKS).split()
    return found


def rows_as_text(rows: Iterable[Any]) -> str:
    """The text of a grid that a program holds as rows. None or a space is a blank cell."""
    grid = [
        [*map(_cell_text, row)] if isinstance(row, list | tuple) else [str(row)] for row in rows
    ]
    cells = {cell for row in grid for cell in row}
    # A space between `#` and `S` would be taken for an open cell, so signs get a tab.
    are_signs = all(len(cell) == 1 for cell in cells) and not any(map(str.isdigit, cells))
    return "\n".join(("\t" if are_signs else " ").join(row) for row in grid)


def _cell_text(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return (cell or "").strip() or "."
    return str(int(cell) if cell in (0, 1) else cell)  # True, False and 1.0 become digits.


def is_whole(token: str) -> bool:
    return _WHOLE.fullmatch(token) is not None


def whole(
    token: str, what: str, low: int = 0, high: int = LARGEST_NUMBER, line: int | None = None
) -> int:
    """A whole number from `low` to `high`. `what` names it in a message: "the side"."""
    match = _WHOLE.fullmatch(token.strip())
    if not match:
        raise InputError(
            f"{what} must be a whole number, not {quoted(token)}{_advice(token)}", line
        )
    if _MAYBE_THOUSANDS.fullmatch(match[0]):
        short, long = match[2], match[0].replace(".", "")
        raise InputError(f"{match[0]} is ambiguous: write {short} or {long}", line)
    digits = match[2].lstrip("0") or "0"
    # Cutting keeps a huge number out of range, and spares converting a million digits.
    value = int(match[1] + digits[:100])
    if not low <= value <= high:
        bound = f"at least {low:,}" if value < low else f"at most {high:,}"
        shown = value if len(digits) <= 20 else f"a number of {len(digits):,} digits"
        raise InputError(f"{what} must be {bound}, not {shown}", line)
    return value


def _advice(token: str) -> str:
    """For a spelling that has two readings."""
    if re.fullmatch(_THOUSANDS, token):
        return f"; if that is {re.sub('[., ]', '', token[:40])}, write it so"
    if re.fullmatch(f"-?{EXPONENT}", token) and "+" in token:
        return "; it may have been rounded, so write it in full"
    return ""


def read_numbers(text: str, what: str = "each item") -> tuple[int, ...]:
    """A solution that is a list of numbers. The rules, not the reader, check their range."""
    tokens = words(text)
    if tokens == [EMPTY]:
        return ()
    return tuple(whole(token, what, -LARGEST_NUMBER) for token in tokens)


def write_numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers)) or EMPTY


def counted(number: int, noun: str) -> str:
    """`1 cell`, `2 cells`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
