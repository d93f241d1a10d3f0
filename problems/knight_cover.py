from dataclasses import dataclass

from .core.picture import Square


@dataclass(frozen=True)
class KnightCover:
    rows: int
    cols: int


Knights = tuple[Square, ...]  # Ascending. Partial: subset.
