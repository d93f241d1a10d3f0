"""Betsy's tour: a path through every square."""

from itertools import product

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from ..problems.betsy import Betsy
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.grids import grid_arcs
from .cpsat.pieces.paths import add_path, path_model


def model(town: Betsy) -> Model:
    cp = CpModel()
    squares = dict.fromkeys(product(range(town.rows), range(town.cols)))
    path = add_path(cp, grid_arcs(squares), (0, 0), (town.rows - 1, 0), through=squares)
    # Each step changes the colour of a chessboard, which clause learning is very slow to notice.
    cp.add((len(squares) - 1) % 2 == (town.rows - 1) % 2)
    cp.add_decision_strategy(path.used, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    in_order = {"search_branching": "FIXED_SEARCH"}  # Quicker to count, slower to find one.
    settings = {"parameters": CLAUSES_ONLY, "parameters_for": {"count": in_order}}
    return path_model(cp, path, "".join, **settings)
