"""Desert crossings: the days on the first line, then a capacity and a drink for each nomad."""

from ...core import text
from ...core.errors import InputError, quoted

MOST_DAYS = 365
MOST_NOMADS = 100
MOST_QUARTS = 10**6
_LONGEST_TEXT = 500_000  # Characters. Far more than the largest instance takes.


def read_days_and_nomads(source: str) -> tuple[int, tuple[tuple[int, int], ...]]:
    if len(source) > _LONGEST_TEXT:
        raise InputError(f"too long: the limit is {MOST_NOMADS} nomads")
    every = text.lines(source, slashes=True)
    rows = text.without_title([row for row in every if not _column_names(row)], _is_title)
    if not rows:
        raise InputError("expected the days of a crossing, found nothing")
    first, *rest = rows
    if len(tokens := _without_unit(first.text)) != 1:
        raise first.error(f"expected the days alone on the first line, not {quoted(first.text)}")
    days = text.whole(tokens[0], "the days", 1, MOST_DAYS, first.number)
    if len(rest) > MOST_NOMADS:
        raise rest[MOST_NOMADS].error(f"too many nomads: the limit is {MOST_NOMADS}")
    drink_first = any(_column_names(row) == ["drink", "capacity"] for row in every)
    return days, tuple(_nomad(row, drink_first) for row in rest)


def _column_names(row: text.Line) -> list[str]:
    """The names of the two columns in their order, if the line is their header."""
    names = text.words(row.text.lower())
    return names if sorted(names) == ["capacity", "drink"] else []


def _without_unit(row: str) -> list[str]:
    words = text.words(row.replace("=", " ").replace(":", " "))
    return [word for word in words if word.lower() not in ("day", "days")]


def _is_title(row: str) -> bool:
    return not _without_unit(row) or text.is_prose(" ".join(_without_unit(row)))


def _nomad(line: text.Line, drink_first: bool) -> tuple[int, int]:
    tokens = text.words(line.text)
    if len(tokens) != 2:
        raise line.error(f"a nomad is a capacity and a drink, as in 5 1, not {quoted(line.text)}")
    capacity, drink = reversed(tokens) if drink_first else tokens
    return (
        text.whole(capacity, "a capacity", 0, MOST_QUARTS, line.number),
        text.whole(drink, "a day's drink", 1, MOST_QUARTS, line.number),
    )
