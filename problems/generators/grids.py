"""Shrink steps for a grid that is held as a string for each row."""

from collections.abc import Iterator

Rows = tuple[str, ...]


def smaller_grids(rows: Rows) -> Iterator[Rows]:
    """Without a row and a column, which keeps a square a square; then without one of the two."""
    shorter = [rows[:r] + rows[r + 1 :] for r in range(len(rows)) if len(rows) > 1]
    for each in (*shorter[:1], *shorter[1:][-1:]):
        yield from _narrower(each)
    yield from shorter
    yield from _narrower(rows)


def _narrower(rows: Rows) -> Iterator[Rows]:
    width = len(rows[0])
    return (tuple(row[:c] + row[c + 1 :] for row in rows) for c in range(width) if width > 1)
