"""What a drawing shows, with no word on how: `render/` turns it into text, SVG or HTML."""

from dataclasses import dataclass
from typing import Literal

Square = tuple[int, int]  # (row, column), both from 1


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    # "given" came with the instance, "wall" cannot be used, "shaded" was filled by the solution.
    kind: Literal["plain", "given", "wall", "shaded"] = "plain"
    group: int | None = None  # Cells of one group share a colour.
    note: str = ""  # Small print in a corner.


@dataclass(frozen=True, slots=True)
class Picture:
    """A grid of cells, lines of text under it, or both."""

    cells: tuple[tuple[Cell, ...], ...] = ()
    lines: tuple[str, ...] = ()
    boxes: tuple[int, int] | None = None  # Rule the grid into boxes of this height and width.
    checkered: bool = False
    routes: tuple[tuple[Square, ...], ...] = ()  # Each is drawn as a line through its squares.
    marked: frozenset[Square] = frozenset()  # Squares to look at: a broken rule, a difference.
