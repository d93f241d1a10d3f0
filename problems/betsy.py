from dataclasses import dataclass


@dataclass(frozen=True)
class Betsy:
    rows: int
    cols: int


Moves = str  # Of U, D, L and R; "" for none. Partial: prefix.
