"""Sudoku: a Boolean for each digit that the givens leave open to a blank cell."""

from collections import defaultdict

from ortools.sat.python.cp_model import LinearExpr, LinearExprT

from ..problems.sudoku import Sudoku
from .cpsat.expressions import LightModel
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY


def model(sudoku: Sudoku) -> Model:
    cp, side = LightModel(), sudoku.side
    units_of = [_units(sudoku, *divmod(cell, side)) for cell in range(side * side)]
    missing = [set(range(1, side + 1)) for _ in range(3 * side)]
    for digit, units in zip(sudoku.cells, units_of, strict=True):
        for unit in units if digit else ():
            if digit not in missing[unit]:  # No unit is given a digit twice.
                cp.add(False)
            missing[unit].discard(digit)

    cells: list[LinearExprT] = list(sudoku.cells)
    places = defaultdict(list)
    for cell, (row, column, box) in enumerate(units_of):
        if not sudoku.cells[cell]:
            digits = sorted(missing[row] & missing[column] & missing[box])
            holds = [cp.new_bool_var("") for _ in digits]
            cp.add_exactly_one(holds)  # A blank cell takes one digit.
            cells[cell] = LinearExpr.weighted_sum(holds, digits)
            for digit, literal in zip(digits, holds, strict=True):
                for unit in (row, column, box):
                    places[unit, digit].append(literal)
    for unit, digits in enumerate(missing):
        for digit in digits:  # A unit has one place for each digit that it lacks.
            cp.add_exactly_one(places[unit, digit])
    return Model(cp, cells, determined=True, parameters=CLAUSES_ONLY)


def _units(sudoku: Sudoku, row: int, column: int) -> tuple[int, int, int]:
    """The numbers of a cell's row, column and box, among all units."""
    box = row - row % sudoku.box_height + column // sudoku.box_width
    return row, sudoku.side + column, 2 * sudoku.side + box
