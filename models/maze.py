"""Maze: the cheapest unit of flow from where the given moves end to the exit."""

from collections.abc import Iterator
from functools import partial

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.core.problem import Partial
from ..problems.maze import Maze
from .cpsat.model import Growing, Model
from .cpsat.pieces.grids import STEPS, grid_arcs, step
from .cpsat.pieces.paths import add_flow


def model(maze: Maze) -> Growing:
    return Growing(partial(_rounds, maze))


def _rounds(maze: Maze, given: Partial) -> Iterator[Model]:
    """The given moves may wander, but the rest of a best route repeats no square."""
    marks = {
        (r, c): mark for r, row in enumerate(maze.rows) for c, mark in enumerate(row) if mark != "#"
    }
    here, end = (next(square for square in marks if marks[square] == mark) for mark in "SE")
    for move in given:
        if move not in STEPS or (here := step(here, move)) not in marks:
            return
    cp = CpModel()
    path = add_flow(cp, grid_arcs(marks), here, end)
    cp.minimize(len(given) + LinearExpr.sum(path.used))
    yield Model(
        cp,
        path.used,
        read=lambda values: "".join((*given, *path.read(values))),
        determined=True,
        order=path.order,
        parameters={"linearization_level": 2},
    )
