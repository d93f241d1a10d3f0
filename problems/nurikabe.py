from dataclasses import dataclass

ANY_SIZE = -1
SHADED, UNSHADED = "#", "."


@dataclass(frozen=True)
class Nurikabe:
    clues: tuple[tuple[int, ...], ...]  # By rows: 0 for no clue, ANY_SIZE for `?`.


Shading = tuple[str, ...]  # SHADED or UNSHADED for each cell, row by row. Partial: positions.
