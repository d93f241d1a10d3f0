from dataclasses import dataclass


@dataclass(frozen=True)
class Fifteen:
    rows: int
    cols: int
    tiles: tuple[int, ...]  # Row by row, 0 for the blank.
    blank_first: bool = False  # Where the goal has the blank.


Moves = str  # The blank's, of U, D, L and R; "" for none. Partial: prefix.
