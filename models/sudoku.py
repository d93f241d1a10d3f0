"""Sudoku: a Boolean for each cell and digit."""

from collections import defaultdict
from functools import cache
from itertools import product

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ..problems.sudoku import Sudoku
from .cpsat.expressions import copy_of
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY


def model(sudoku: Sudoku) -> Model:
    rules, holds, cells = _empty_grid(sudoku.box_height, sudoku.box_width)
    cp = copy_of(rules)
    cp.add_bool_and([holds[cell][digit - 1] for cell, digit in enumerate(sudoku.cells) if digit])
    return Model(cp, cells, determined=True, parameters=CLAUSES_ONLY)


@cache  # Stating the rules takes longer than solving most puzzles, and copying them does not.
def _empty_grid(height: int, width: int) -> tuple[CpModel, list[list[IntVar]], list[LinearExpr]]:
    cp, side = CpModel(), height * width
    digits = range(1, side + 1)
    holds, places = [], defaultdict(list)
    for row, column in product(range(side), repeat=2):
        literals = [cp.new_bool_var("") for _ in digits]
        cp.add_exactly_one(literals)  # A cell holds one digit.
        holds.append(literals)
        for unit in (("row", row), ("column", column), ("box", row // height, column // width)):
            for digit, literal in zip(digits, literals, strict=True):
                places[unit, digit].append(literal)
    for literals in places.values():  # A row, column or box has one place for each digit.
        cp.add_exactly_one(literals)
    return cp, holds, [LinearExpr.weighted_sum(literals, digits) for literals in holds]
