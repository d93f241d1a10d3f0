from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sudoku:
    box_height: int
    box_width: int
    cells: tuple[int, ...]  # Row by row, 0 for a blank.

    @property
    def side(self) -> int:
        return self.box_height * self.box_width


Grid = tuple[int, ...]  # Row by row. Partial: positions.
