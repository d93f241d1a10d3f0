"""Sudoku: a Boolean for each digit that the givens leave open to a blank cell."""

from functools import cache
from itertools import product

from ortools.sat.python.cp_model import IntVar, LinearExpr, LinearExprT

from ..problems.sudoku import Sudoku
from .cpsat.expressions import LightModel, new_booleans
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY


def model(sudoku: Sudoku) -> Model:
    cp, side = LightModel(), sudoku.side
    units_of = _units(sudoku.box_height, sudoku.box_width)
    missing = [set(range(1, side + 1)) for _ in range(3 * side)]
    for digit, units in zip(sudoku.cells, units_of, strict=True):
        for unit in units if digit else ():
            if digit not in missing[unit]:  # No unit is given a digit twice.
                cp.add(False)
            missing[unit].discard(digit)

    cells: list[LinearExprT] = list(sudoku.cells)
    places: list[dict[int, list[IntVar]]] = [{digit: [] for digit in unit} for unit in missing]
    for cell, (row, column, box) in enumerate(units_of):
        if not sudoku.cells[cell]:
            digits = list(missing[row] & missing[column] & missing[box])
            holds = new_booleans(cp, len(digits))
            cp.add_exactly_one(holds)  # A blank cell takes one digit.
            cells[cell] = LinearExpr.weighted_sum(holds, digits)
            for digit, literal in zip(digits, holds, strict=True):
                places[row][digit].append(literal)
                places[column][digit].append(literal)
                places[box][digit].append(literal)
    for unit in places:
        for literals in unit.values():  # A unit has one place for each digit that it lacks.
            cp.add_exactly_one(literals)
    return Model(cp, cells, determined=True, parameters=CLAUSES_ONLY)


@cache
def _units(height: int, width: int) -> list[tuple[int, int, int]]:
    """For each cell, the numbers of its row, its column and its box among all units."""
    side = height * width
    return [
        (row, side + column, 2 * side + row - row % height + column // width)
        for row, column in product(range(side), repeat=2)
    ]
