"""Maze: the cheapest unit of flow from where the given moves end to the exit."""

from collections.abc import Iterator
from functools import partial

from ..core.picture import Square
from ..core.problem import Partial
from ..problems.maze import Maze
from .cpsat.model import Growing, Model
from .cpsat.pieces.grids import STEPS, step
from .cpsat.pieces.shortest_path import shortest_path


def model(maze: Maze) -> Growing:
    return Growing(partial(_rounds, maze))


def _rounds(maze: Maze, given: Partial) -> Iterator[Model]:
    """The given moves may include detours, but the rest of a shortest route repeats no square."""
    marks = {
        (r, c): mark for r, row in enumerate(maze.rows) for c, mark in enumerate(row) if mark != "#"
    }
    here, end = (next(square for square in marks if marks[square] == mark) for mark in "SE")

    def crossed(square: Square, move: str) -> Square | None:
        for _ in range(maze.stride):
            if (square := step(square, move)) not in marks:
                return None
        return square

    for move in given:
        if move not in STEPS or (here := crossed(here, move)) is None:
            return
    arcs = [(at, to, move) for at in marks for move in STEPS if (to := crossed(at, move))]
    yield shortest_path(arcs, here, end, lambda rest: "".join((*given, *rest)), len(given))
