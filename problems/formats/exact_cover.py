"""Knuth's DLX format, and the dialect that has `//` comments and `\\` to continue a line."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import all_lines, fields, is_blank, is_prose

MOST_ITEMS = 100_000
MOST_OPTIONS = 1_000_000

_COMMENT = re.compile(r"(?:^|\s)//")

Option = tuple[tuple[str, str | None], ...]
Parts = tuple[tuple[str, ...], tuple[str, ...], tuple[Option, ...]]


class _Statement(NamedTuple):
    line: int
    names: list[str]


def read_parts(text: str) -> Parts:
    """The primary items, the secondary items and the options."""
    statements = _statements(text)
    if not statements:
        raise InputError("expected a line of items, found nothing")
    if len(statements) == 1 and len(statements[0].names) == 1:
        raise InputError("expected a line of items, then an option to a line", statements[0].line)
    try:
        return _parts(statements)
    except InputError:
        # Nearly anything can be an item's name, so other readings come only once this one fails.
        with suppress(InputError):
            if (tidied := _tidied(statements)) != statements:
                parts = _parts(tidied)
                if tidied[0].line != statements[0].line:
                    note(
                        f"line {tidied[0].line} is read as the items, and what is above as a title"
                    )
                return parts
        raise


def _statements(text: str) -> list[_Statement]:
    statements: list[_Statement] = []
    continued = False
    for number, line in all_lines(text):
        line = (_COMMENT.split(line, maxsplit=1)[0] if "//" in line else line).strip()
        if not line or (line.startswith("|") and not continued):
            continue
        names = line.removesuffix("\\").replace("|", " | ").split()
        if continued:
            statements[-1].names.extend(names)
        else:
            statements.append(_Statement(number, names))
        continued = line.endswith("\\")
    statements = [statement for statement in statements if statement.names]
    if len(statements) == 1 and "/" in statements[0].names:
        number, names = statements[0]
        rows = f" {' '.join(names)} ".split(" / ")
        return [_Statement(number, row.split()) for row in rows if row.strip()]
    return statements


def _tidied(statements: Sequence[_Statement]) -> list[_Statement]:
    """Without `#` comments and titles, and cut at commas if that is what parts the items."""
    rows = [
        _Statement(line, names)
        for line, names in statements
        if not is_blank("".join(names)) and (names[0] != "#" or not is_prose(" ".join(names)))
    ]
    for _ in range(5):
        if len(rows) < 3 or not is_prose(" ".join(rows[0].names)):
            break
        below = {name for row in rows[1:] for name in re.split('[ ,;:"]', " ".join(row.names))}
        if not below.isdisjoint(rows[0].names):
            break
        rows = rows[1:]
    items = " ".join(rows[0].names) if rows else ""
    if not re.search('[,;"]', items) or re.search(r'[^,;|"] [^,;|"]', items):
        return rows or list(statements)
    rows = [_Statement(line, " ".join(fields(" ".join(names))).split()) for line, names in rows]
    return [row for row in rows if row.names] or list(statements)


def _parts(statements: Sequence[_Statement]) -> Parts:
    primary, secondary = _items(statements[0])
    if len(statements) - 1 > MOST_OPTIONS:
        raise InputError(
            f"there are {len(statements) - 1:,} options; the limit is {MOST_OPTIONS:,}"
        )
    plain = {name: (name, None) for name in primary + secondary}
    colourable = frozenset(secondary)
    return primary, secondary, tuple(_option(row, plain, colourable) for row in statements[1:])


def _items(statement: _Statement) -> tuple[tuple[str, ...], tuple[str, ...]]:
    line, names = statement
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
    line, names = statement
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
