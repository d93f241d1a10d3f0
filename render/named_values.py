"""A solution as its variables' names and values."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..core.names import groups_of, indexed
from ..core.text import counted
from .terminal import text_width

WIDTH = 100
MANY_BOOLEANS = 10  # Of a group this large with only zeros and ones, just the ones are shown.
MOST_SHOWN = 400  # Values of one group.

Pairs = list[tuple[str, Any]]


def named_lines(names: Sequence[str], values: Sequence[Any]) -> list[str]:
    """For a solution that is shown alone: a grid or a table for each group of indexed names."""
    lines = []
    for pattern, positions in _groups(tuple(names)):
        pairs = [(names[position], values[position]) for position in positions]
        if _are_many_booleans(pairs):
            ones = [pair for pair in pairs if pair[1]]
            lines += _table(ones)
            others = f"the other {len(pairs) - len(ones):,}" if ones else f"all {len(pairs):,}"
            if len(ones) < len(pairs):
                lines.append(f"{others}{pattern and ' of ' + pattern}: 0")
        else:
            lines += (pattern and _grid(pattern, pairs)) or _table(pairs)
    return lines


def named_line(names: Sequence[str], values: Sequence[Any]) -> str:
    """For one solution among many."""
    shown: Pairs = []
    for _, positions in _groups(tuple(names)):
        pairs = [(names[position], values[position]) for position in positions]
        shown += [pair for pair in pairs if pair[1]] if _are_many_booleans(pairs) else pairs
    return ", ".join(map(_equation, shown)) or ("all are 0" if names else "-")


@lru_cache(1)
def _groups(names: tuple[str, ...]) -> list[tuple[str, list[int]]]:
    """Names that have no others like them form one group, with no pattern."""
    groups: dict[str, list[int]] = {}
    for pattern, positions in groups_of(names).items():
        groups.setdefault(pattern if len(positions) > 1 else "", []).extend(positions)
    return list(groups.items())


def _are_many_booleans(pairs: Pairs) -> bool:
    return len(pairs) >= MANY_BOOLEANS and all(value in (0, 1) for _, value in pairs)


def _equation(pair: tuple[str, Any]) -> str:
    return f"{pair[0]} = {pair[1]}"


def _table(pairs: Pairs) -> Iterator[str]:
    cells = list(map(_equation, pairs[:MOST_SHOWN]))
    width = max(map(text_width, cells), default=0) + 3
    across = max(1, WIDTH // width)
    for start in range(0, len(cells), across):
        row = cells[start : start + across]
        yield "".join(cell + " " * (width - text_width(cell)) for cell in row).rstrip()
    if len(pairs) > MOST_SHOWN:
        yield f"... and {counted(len(pairs) - MOST_SHOWN, 'other')}; --json has them all"


def _grid(pattern: str, pairs: Pairs) -> list[str] | None:
    """None unless the names have two indices, fill most of a grid, and fit on the screen."""
    if len(pairs) > 4 * MOST_SHOWN:
        return None
    cells = {indexed(name).indices: str(value) for name, value in pairs}
    if len(cells) < len(pairs) or any(len(indices) != 2 for indices in cells):
        return None
    rows, columns = (list(dict.fromkeys(labels)) for labels in zip(*cells, strict=True))
    if min(len(rows), len(columns)) < 2 or 2 * len(cells) <= len(rows) * len(columns):
        return None
    body = [[row, *(cells.get((row, column), "") for column in columns)] for row in rows]
    table = [[pattern, *columns], *body]
    widths = [max(map(text_width, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        label, *padded = (" " * (w - text_width(c)) + c for c, w in zip(row, widths, strict=True))
        lines.append(f"{label} | {' '.join(padded)}".rstrip())
    lines.insert(1, "-" * widths[0] + "-+" + "-" * (sum(widths[1:]) + len(columns)))
    return lines if text_width(lines[0]) <= WIDTH else None
