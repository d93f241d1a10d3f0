"""Knapsacks as the benchmark sets have them: `n capacity`, and `value weight` for each item."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from ...core import text
from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import Line
from . import lists

MOST_ITEMS, MOST_DIGITS, MOST_DECIMALS = 100_000, 12, 6
LIMITS = (
    f"{MOST_ITEMS:,} items; numbers of {MOST_DIGITS} digits, up to {MOST_DECIMALS} after the point"
)

Amount = int | Fraction
Parts = tuple[tuple[Amount, ...], tuple[Amount, ...], Amount]  # Values, weights and capacity.

_DECIMAL = re.compile(r"\+?([0-9]*)(?:\.([0-9]*))?")
_VALUE, _WEIGHT = "(?i)values?|profits?|prices?|val|v|p", "(?i)weights?|sizes?|wt|w"


def read(source: str) -> Parts:
    lines = text.lines(source, slashes=True)
    if lines and re.match(r"\w+ *=", lines[0].text):
        named = lists.parts(source, values="val|profits?", weights="wt", capacity="cap|w|c")
        values, weights, capacity = (_amounts(line, text.words(line.text)) for line in named)
        if len(values) != len(weights) or len(capacity) != 1:
            raise lines[0].error("expected as many values as weights, and one capacity")
        return _checked(values, weights, capacity[0])
    if lines[1:] and lines[1].text.startswith("n ") and lines[0].text.startswith("knapPI"):
        return _pisinger(lines)
    lines = text.without_title(lines, text.is_title_of_sizes)
    head, rest = (
        (lines[:2], lines[2:]) if lines and len(_cells(lines[0])) == 1 else (lines[:1], lines[1:])
    )
    words = [word for line in head for word in _cells(line)]
    if len(words) != 2:
        cause = "expected `n capacity`, then a line `value weight` for each item"
        raise InputError(cause, lines[0].number if lines else None)
    n = text.whole(words[0], "the number of items", 0, MOST_ITEMS, head[0].number)
    order = 1
    if rest and _are_named(rest[0], _VALUE, _WEIGHT) != _are_named(rest[0], _WEIGHT, _VALUE):
        order = 1 if _are_named(rest.pop(0), _VALUE, _WEIGHT) else -1
    if (
        len(rest) == n + 1
        and n != 2
        and len(last := _cells(rest[-1])) == n
        and set(last) <= {"0", "1"}
    ):
        note(f"line {rest.pop().number} is taken as a known solution, and skipped")
    if len(rest) != n:
        for stray in (line for line in rest if text.is_prose(line.text)):
            cause = "expected an item's two numbers, or the header `value weight`"
            raise stray.error(f"{cause}, not {quoted(stray.text)}")
        cause = f"it promises {text.counted(n, 'item')}, but has {text.counted(len(rest), 'line')}"
        if all(len(_cells(line)) == 1 for line in lines):
            cause = "each line has one number, but an item needs a value and a weight"
        raise head[0].error(cause)
    items = [_item(line, _cells(line)[::order]) for line in rest]
    return _checked([v for v, _ in items], [w for _, w in items], *_amounts(head[-1], words[1:]))


def _pisinger(lines: Sequence[Line]) -> Parts:
    """A name, lines for n, c, z and the time, and `number,value,weight,chosen` for each item."""
    facts = {words[0]: words[1:] for line in lines[1:5] if (words := line.text.split())}
    rows = [line for line in lines[5:] if line.text.strip("-")]
    if facts["n"] != [str(len(rows))] or len(facts.get("c", ())) != 1 or len(rows) > MOST_ITEMS:
        raise lines[1].error(f"expected one instance, of at most {MOST_ITEMS:,} items")
    items = [_item(line, _cells(line)[1:3]) for line in rows]
    return _checked([v for v, _ in items], [w for _, w in items], *_amounts(lines[2], facts["c"]))


def _cells(line: Line) -> list[str]:
    """Where semicolons or tabs separate the cells, a comma stays in its cell, and is refused."""
    if text.delimiter(line.text.strip(",; \t")) in (";", "\t") or re.search(
        r"\d,\d\S* +\S", line.text
    ):
        return line.text.replace(";", " ").replace('"', " ").split()
    return text.words(line.text)


def _are_named(line: Line, *patterns: str) -> bool:
    cells = _cells(line)
    return len(cells) == 2 and all(map(re.fullmatch, patterns, cells))


def _item(line: Line, cells: Sequence[str]) -> list[Amount]:
    if len(cells) != 2:
        raise line.error(f"expected an item's value and weight, not {quoted(line.text)}")
    return _amounts(line, cells)


def _amounts(line: Line, words: Sequence[str]) -> list[Amount]:
    amounts: list[Amount] = []
    for word in words:
        if not (parts := _DECIMAL.fullmatch(word)) or not (parts[1] or parts[2]):
            raise line.error(f"expected a number such as 12 or 0.5, not {quoted(word)}")
        whole, decimals = parts[1].lstrip("0"), (parts[2] or "").rstrip("0")
        if len(whole + decimals) > MOST_DIGITS or len(decimals) > MOST_DECIMALS:
            raise line.error(
                f"{quoted(word)} is too long; the limit is {LIMITS.partition('; ')[2]}"
            )
        digits = int(whole + decimals or 0)
        amounts.append(Fraction(digits, 10 ** len(decimals)) if decimals else digits)
    return amounts


def _checked(values: Sequence[Amount], weights: Sequence[Amount], capacity: Amount) -> Parts:
    if len(values) > MOST_ITEMS:
        raise InputError(f"it has {len(values):,} items; the limit is {MOST_ITEMS:,}")
    for amounts in (values, [*weights, capacity]):
        if sum(amounts) * lcm(*(each.denominator for each in amounts)) >= 10**17:
            raise InputError("the values, and the weights, may each add up to 17 digits at most")
    return tuple(values), tuple(weights), capacity


def written(amount: Amount) -> str:
    whole, rest = divmod(amount * 10**MOST_DECIMALS, 10**MOST_DECIMALS)
    return f"{whole}.{int(rest):0{MOST_DECIMALS}}".rstrip("0").rstrip(".")
