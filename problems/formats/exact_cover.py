"""Exact covers in Knuth's DLX format, in the dialect with `//` comments, or as a 0/1 matrix."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import fields, is_blank, is_comment, is_prose, words
from .grids import check_size, is_mistyped_row, stated_size
from .json_grids import without_json

MOST_ITEMS = 100_000
MOST_OPTIONS = 1_000_000

_COMMENT = re.compile(r"(?:^|\s)//")
# Knuth writes a multiplicity as `2|A` or `1:2|A`, and the other dialect as `A[1:2]`.
_MULTIPLICITY = re.compile(r"(?<!\S)(?:([0-9]+(?::[0-9]+)?)\|[^\s|]+|[^\s\[]+\[[0-9]+:[0-9]+\])")
_NOT_AN_OPTION = re.compile(r"\n(?=[ \t,;]*(?:\n|\||//|# |$))|\\[ \t]*\n")
_REMARK_MARK = re.compile(r"#(?:[A-Za-z][a-z].*)?")
_MOST_TITLES = 5

Option = tuple[tuple[str, str | None], ...]
Parts = tuple[tuple[str, ...], tuple[str, ...], tuple[Option, ...]]


class _Statement(NamedTuple):
    line: int
    names: list[str]
    text: str = ""  # The line as it was written.


def read_parts(text: str) -> Parts:
    """The primary items, the secondary items and the options."""
    _check_quickly(text)
    statements = _statements(without_json(text))
    if not statements:
        raise InputError("expected a line of items, found nothing")
    if len(statements) == 1 and len(statements[0].names) == 1:
        raise InputError("expected a line of items, then an option to a line", statements[0].line)
    if matrix := _from_matrix(statements):
        return matrix
    try:
        return _parts(_without_remarks(statements) if _has_remark(statements) else statements)
    except InputError as error:
        # Nearly anything can be an item's name, so other readings come only once this one fails.
        if (tidied := _tidied(statements)) == statements:
            _refuse_damaged_matrix(statements)
            raise
        try:
            parts = _from_matrix(tidied) or _parts(tidied)
        except InputError as later:  # The reading that got further is the likelier one.
            _refuse_damaged_matrix([row for row in statements if row.line >= tidied[0].line])
            raise max(later, error, key=lambda fault: fault.line or 0) from None
        if tidied[0].line != statements[0].line:
            note(f"the lines above line {tidied[0].line} are skipped as a title")
        return parts


def _check_quickly(text: str) -> None:
    """Refuse too many options without parsing them. `_parts` makes the exact count."""
    lines = text.count("\n")
    if lines > MOST_OPTIONS:
        options = lines - len(_NOT_AN_OPTION.findall(f"\n{text}"))
        if options > MOST_OPTIONS:
            raise InputError(f"there are {options:,} options; the limit is {MOST_OPTIONS:,}")


def _statements(text: str) -> list[_Statement]:
    statements: list[_Statement] = []
    continued = False
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = (_COMMENT.split(line, maxsplit=1)[0] if "//" in line else line).strip()
        if not line or (line.startswith("|") and not continued):
            continue
        names = line.removesuffix("\\").replace("|", " | ").split()
        if continued:
            statements[-1].names.extend(names)
            if len(statements) == 1 and "|" in line:
                statements[0] = statements[0]._replace(text=f"{statements[0].text} {line}")
        else:
            statements.append(_Statement(number, names, line))
        continued = line.endswith("\\")
    statements = [statement for statement in statements if statement.names]
    if len(statements) == 1 and "/" in statements[0].text:
        number, _, line = statements[0]
        # An item's name may hold a slash, but a row of a matrix cannot.
        rows = line.split("/") if not line.strip("01/ \t,") else re.split(r"(?<!\S)/(?!\S)", line)
        found = (_Statement(number, row.replace("|", " | ").split(), row) for row in rows)
        return [row for row in found if row.names] if len(rows) > 1 else statements
    return statements


def _from_matrix(statements: Sequence[_Statement]) -> Parts | None:
    """A matrix with a row for each option, perhaps below its size or the names of its columns."""
    first, *rest = statements
    if not rest or "|" in first.names or not all(_bits(row) for row in rest):
        return None
    items = set(first.names)
    is_dlx = all(_is_distinct(row.names) and items.issuperset(row.names) for row in statements)
    is_either = is_dlx and all(sorted(row.names) == ["0", "1"] for row in statements)
    if is_dlx and not is_either:
        if all(row.names == first.names for row in rest):
            note("the first line is read as the items, and not as a row of a matrix")
        return None
    width, heading = len(_bits(rest[0])), words(first.text)
    rows, names = rest, [f"c{number}" for number in range(1, width + 1)]
    if _bits(first) and (len(_bits(first)) == width or not stated_size(first.text)):
        rows = statements
    elif len(heading) == width and _is_distinct(heading):
        names = heading
    elif size := stated_size(first.text):
        check_size(size, first.line, (len(rest), width))
    else:
        return None
    if odd := next((row for row in rows if len(_bits(row)) != width), None):
        cause = f"this row of the matrix has {len(_bits(odd))} columns, where another has {width}"
        raise InputError(cause, odd.line)
    advice = "; if 0 and 1 are the names of items, end the first line with |" * is_either
    note(f"the text is read as a 0/1 matrix, with an option to a row{advice}")
    # A row of zeros keeps its number as an option with no primary item, which is never chosen.
    options = [[n for n, bit in zip(names, _bits(row), strict=True) if bit == "1"] for row in rows]
    declared = _Statement(first.line, names if all(options) else [*names, "|", "(none)"])
    numbered = zip(rows, options, strict=True)
    return _parts([declared, *(_Statement(row.line, used or ["(none)"]) for row, used in numbered)])


def _refuse_damaged_matrix(statements: Sequence[_Statement]) -> None:
    """Where most rows are zeros and ones, the fault is in the one that is not."""
    first, *rest = statements
    widths = Counter(len(_bits(row)) for row in rest)
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    names = words(first.text)
    if width > 1 and len(fields(rest[0].text)) == len(names):
        width = len(names)  # A whole column may be empty.
    if width < 2 or len(names) != width or ({"0", "1"} & {*names} and not _bits(first)):
        return
    for row in rest:
        if len(_bits(row)) != width and not is_blank(row.text) and not is_comment(row.text):
            cause = f"a row of this matrix is {width} zeros and ones, not {quoted(row.text)}"
            raise InputError(cause, row.line) from None


def _bits(statement: _Statement) -> str:
    """The digits of a row of a 0/1 matrix, or "" if the line is something else."""
    cells = words(statement.text.partition(" # ")[0])
    cells = [cell.removesuffix(".0") for cell in cells] if len(cells) > 1 else cells
    bits = "".join(cells)
    return bits if len(cells) in (1, len(bits)) and not bits.strip("01") else ""


def _is_distinct(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names)


def _has_remark(statements: Sequence[_Statement]) -> bool:
    """Whether a `#` among the items begins a remark. It is an item if some option uses it."""
    marks = {name for name in statements[0].names if _REMARK_MARK.fullmatch(name)}
    return bool(marks) and all(marks.isdisjoint(row.names) for row in statements[1:])


def _without_remarks(statements: Sequence[_Statement]) -> list[_Statement]:
    rows = (
        row._replace(names=[*takewhile(lambda name: not _REMARK_MARK.fullmatch(name), row.names)])
        for row in statements
    )
    return [row for row in rows if row.names] or list(statements)


def _tidied(statements: Sequence[_Statement]) -> list[_Statement]:
    """Without `#` comments and titles, and cut at commas if those separate the items."""
    has_hash_item = statements[0].names[-1] == "#"
    rows = list(statements) if has_hash_item else _without_remarks(statements)
    rows = [row for row in rows if not is_blank("".join(row.names))]
    for _ in range(_MOST_TITLES):
        if len(rows) < 3 or not is_prose(" ".join(rows[0].names)):
            break
        if _bits(rows[1]) and is_mistyped_row(rows[0].text, rows[1].text):
            break
        below = {name for row in rows[1:] for name in re.split('[ ,;:"]', " ".join(row.names))}
        if not below.isdisjoint(rows[0].names):
            break
        rows = rows[1:]
    items = " ".join(rows[0].names) if rows else ""
    if not re.search('[,;"]', items) or re.search(r'[^,;|"] [^,;|"]', items):
        return rows or list(statements)
    rows = [row._replace(names=" ".join(fields(" ".join(row.names))).split()) for row in rows]
    return [row for row in rows if row.names] or list(statements)


def _parts(statements: Sequence[_Statement]) -> Parts:
    _refuse_multiplicities(statements)
    primary, secondary = _items(statements[0])
    if len(statements) - 1 > MOST_OPTIONS:
        raise InputError(
            f"there are {len(statements) - 1:,} options; the limit is {MOST_OPTIONS:,}"
        )
    plain = {name: (name, None) for name in primary + secondary}
    colourable = frozenset(secondary)
    return primary, secondary, tuple(_option(row, plain, colourable) for row in statements[1:])


def _refuse_multiplicities(statements: Sequence[_Statement]) -> None:
    """In `2|A`, the 2 is the last primary item only if some option uses it."""
    for match in _MULTIPLICITY.finditer(statements[0].text):
        if not any(match[1] in option.names for option in statements[1:]):
            cause = f"{quoted(match[0])} gives an item a multiplicity, which is not supported"
            raise InputError(cause, statements[0].line)


def _items(statement: _Statement) -> tuple[tuple[str, ...], tuple[str, ...]]:
    line, names, _ = statement
    bar = names.index("|") if "|" in names else len(names)
    primary, secondary = tuple(names[:bar]), tuple(names[bar + 1 :])
    if not primary:
        raise InputError("there is no primary item", line)
    if len(primary + secondary) > MOST_ITEMS:
        raise InputError(f"there are more than {MOST_ITEMS:,} items, which is the limit", line)
    seen: set[str] = set()
    for name in primary + secondary:
        if name == "|":
            raise InputError("the items have a second |; multiplicities are not supported", line)
        if ":" in name or name == "/" or name.startswith("//") or name.endswith("\\"):
            raise InputError(f"{quoted(name)} cannot be the name of an item", line)
        if name in seen:
            raise InputError(f"the item {quoted(name)} is declared twice", line)
        seen.add(name)
    return primary, secondary


def _option(
    statement: _Statement, plain: dict[str, tuple[str, None]], colourable: frozenset[str]
) -> Option:
    line, names, _ = statement
    option: dict[str, tuple[str, str | None]] = {}
    for word in names:
        name, colon, colour = word.partition(":")
        if name not in plain:
            raise InputError(f"the item {quoted(name)} was never declared", line)
        if name in option:
            raise InputError(f"the item {quoted(name)} is in this option twice", line)
        if colon and name not in colourable:
            raise InputError(f"{quoted(name)} is a primary item, so it takes no colour", line)
        if colon and (not colour or colour.endswith("\\")):
            raise InputError(f"{quoted(word)} needs a colour after the colon", line)
        option[name] = (name, colour) if colon else plain[name]
    return tuple(option.values())
