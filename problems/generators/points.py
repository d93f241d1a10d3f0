"""Points in the plane that are all a whole distance apart, so that no program has to round."""

from collections.abc import Sequence
from math import dist

Point = tuple[int, int]
Table = Sequence[Sequence[int]]

# Each point of the row makes a right triangle of whole sides with the two points beside the row.
POINTS = [(35, 0), (35, 24), *((35 + x, 12) for x in (0, 5, -5, 9, -9, 16, -16, 35, -35))]


def table_of(points: Sequence[Point]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(round(dist(a, b)) for b in points) for a in points)


def points_with(table: Table, placed: tuple[Point, ...] = ()) -> list[Point]:
    """Some of `POINTS` that have these distances. Empty if there are none."""
    if len(placed) == len(table):
        return list(placed)
    for point in POINTS:
        lengths = enumerate(round(dist(point, other)) for other in placed)
        fits = all(table[len(placed)][at] == table[at][len(placed)] == x > 0 for at, x in lengths)
        if fits and (found := points_with(table, (*placed, point))):
            return found
    return []
