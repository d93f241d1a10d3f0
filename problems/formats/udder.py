"""Udder travel: a table of distances between farms, then an order to a line."""

import re
from collections.abc import Mapping
from string import ascii_uppercase as FARMS

from ...core import text
from ...core.errors import InputError, quoted
from .grids import Row
from .table import read_table

MOST_ORDERS = 1000
LONGEST_LEG = 10**9
_LONGEST_TEXT = 500_000  # Characters. Far more than the largest instance takes.

_HEADING = re.compile(r"(the )?orders?:?|from\W+to|(origin|source)\W+destination", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?:-+>|→|=>|\bto\b)\s*")


def read_table_and_orders(
    source: str,
) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[int, int], ...]]:
    if len(source) > _LONGEST_TEXT:
        raise InputError(f"too long: the limit is {len(FARMS)} farms and {MOST_ORDERS:,} orders")
    table = read_table(source, len(FARMS), LONGEST_LEG)
    names = [label.casefold() for label in table.labels]
    letters = list(FARMS[: len(table.distances)].lower())
    # Farms labelled by letter keep their letters, in whatever order the table lists them.
    rows = [names.index(x) for x in letters] if set(names) == set(letters) else range(len(letters))
    distances = tuple(tuple(table.distances[here][there] for there in rows) for here in rows)
    farms = {names[row]: farm for farm, row in enumerate(rows)} if names else {}
    if set(farms).isdisjoint(letters):
        farms |= {letter: farm for farm, letter in enumerate(letters)}

    for row in table.above:
        if [end.casefold() in farms for end in _ends(row, farms)] == [True, True]:
            raise InputError("the orders go below the table, not above it", row.line)
        text.note_title(text.Line(row.line, " ".join(row.cells)))
    orders = []
    for row in table.below:
        if len(orders) == MOST_ORDERS:
            raise InputError(f"too many orders: the limit is {MOST_ORDERS:,}", row.line)
        if orders or not _HEADING.fullmatch(" ".join(row.cells)):
            orders.append(_order(row, farms))
    return distances, tuple(orders)


def _ends(row: Row, farms: Mapping[str, int]) -> list[str]:
    """The farms that a row names, from `B F`, `B,F`, `B -> F`, `B to F`, `B-F` or `BF`."""
    cells = [cell for cell in row.cells if cell]
    if len(cells) == 2:
        return cells
    joined = " ".join(cells)
    ends = (
        _ARROW.split(joined[:1000]) if _ARROW.search(joined[:1000]) else re.split(r"[ -]+", joined)
    )
    return list(joined) if len(joined) == 2 and joined.casefold() not in farms else ends


def _order(row: Row, farms: Mapping[str, int]) -> tuple[int, int]:
    ends = _ends(row, farms)
    if len(ends) != 2:
        if all(map(text.is_whole, row.cells[1:])) and len(row.cells) > 2:
            raise InputError("the table has more rows than columns", row.line)
        cause = f"an order is two farms, as in B F, not {quoted(' '.join(row.cells))}"
        raise InputError(cause, row.line)
    for end in ends:
        if end.casefold() not in farms:
            known = ", ".join(name.title() for name in list(farms)[: max(farms.values()) + 1])
            raise InputError(f"unknown farm {quoted(end)}; the table has {known}", row.line)
    return farms[ends[0].casefold()], farms[ends[1].casefold()]
