"""Sudoku: a variable for each cell, all different in each row, column and box."""

from collections import defaultdict

from constraint import AllDifferentConstraint

from ...problems.sudoku import Sudoku
from .model import ConstraintModel


def model(sudoku: Sudoku) -> ConstraintModel:
    units = defaultdict(list)
    for cell in range(len(sudoku.cells)):
        row, column = divmod(cell, sudoku.side)
        units["row", row].append(cell)
        units["column", column].append(cell)
        units["box", row // sudoku.box_height, column // sudoku.box_width].append(cell)
    domains = [[digit] if digit else range(1, sudoku.side + 1) for digit in sudoku.cells]
    return ConstraintModel(domains, [(AllDifferentConstraint(), unit) for unit in units.values()])
