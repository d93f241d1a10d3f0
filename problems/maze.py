from dataclasses import dataclass


@dataclass(frozen=True)
class Maze:
    rows: tuple[str, ...]  # Of equal length: `#`, `.`, one `S` and one `E`.


Moves = str  # Of U, D, L and R. Partial: prefix.
