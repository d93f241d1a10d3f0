"""Colouring: a Boolean for each vertex and colour."""

from ortools.sat.python.cp_model import CpModel

from ..problems.colouring import Colouring
from .cpsat.model import Model
from .cpsat.pieces.colours import add_colours, colours_of


def model(puzzle: Colouring) -> Model:
    cp = CpModel()
    has = add_colours(cp, puzzle.graph.n, puzzle.graph.edges, puzzle.colours)
    return Model(cp, colours_of(has), determined=True)
