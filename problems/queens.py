from dataclasses import dataclass

from .core.picture import Square


@dataclass(frozen=True)
class Queens:
    n: int
    placed: frozenset[Square] = frozenset()
    forbidden: frozenset[Square] = frozenset()
    # Plain boards only: of each class under the eight symmetries, just the least is a solution.
    up_to_symmetry: bool = False


Columns = tuple[int, ...]  # The column in each row, from 1. Partial: positions.
