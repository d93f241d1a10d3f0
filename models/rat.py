"""Rat: a path over the open cells, with an arc for each allowed move."""

from ortools.sat.python.cp_model import CpModel

from ..problems.rat import OPEN, Rat
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.grids import grid_arcs
from .cpsat.pieces.paths import add_path, path_model


def model(rat: Rat) -> Model:
    cp = CpModel()
    free = {(r, c): None for r, row in enumerate(rat.rows) for c, x in enumerate(row) if x == OPEN}
    start, end = (0, 0), (len(rat.rows) - 1, len(rat.rows[0]) - 1)
    cp.add(start in free and end in free)
    path = add_path(cp, (arc for arc in grid_arcs(free) if arc[2] in rat.moves), start, end)
    return path_model(cp, path, "".join, parameters=CLAUSES_ONLY)
