"""Knight's tour: a path through every square, from a node before the board to one after it."""

from itertools import product

from ortools.sat.python.cp_model import CpModel

from ..problems.knights_tour import KnightsTour
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.paths import add_path, path_model_without_end

_BEFORE, _AFTER = (0, 0), (-1, -1)


def model(board: KnightsTour) -> Model:
    cp = CpModel()
    squares = dict.fromkeys(product(range(1, board.rows + 1), range(1, board.cols + 1)))
    leaps = [
        (down, right) for down, right in product((-2, -1, 1, 2), repeat=2) if (down + right) % 2
    ]
    steps = [((r, c), (r + down, c + right)) for r, c in squares for down, right in leaps]
    # Each leap changes the colour. So with an odd number of squares, both ends have the corners'.
    ends = [square for square in squares if len(squares) % 2 == 0 or sum(square) % 2 == 0]
    steps = [step for step in steps if step[1] in squares]
    steps += [(_BEFORE, square) for square in ends if board.start in (None, square)]
    steps += [(square, _AFTER) for square in ends]
    path = add_path(cp, [(a, b, b) for a, b in steps], _BEFORE, _AFTER, through=squares)
    return path_model_without_end(cp, path, _AFTER, parameters=CLAUSES_ONLY)
