"""Knight cover: a Boolean for each square."""

from itertools import compress, product

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.knight_cover import KnightCover
from .cpsat.model import Model
from .cpsat.pieces.givens import as_subset

_JUMPS = [(r, c) for r, c in product((-2, -1, 1, 2), repeat=2) if abs(r) != abs(c)]


def model(board: KnightCover) -> Model:
    cp = CpModel()
    squares = list(product(range(1, board.rows + 1), range(1, board.cols + 1)))
    knight = {(r, c): cp.new_bool_var(f"knight[{r},{c}]") for r, c in squares}
    for row, col in squares:  # Every square is attacked.
        sources = ((row + r, col + c) for r, c in _JUMPS)
        cp.add_bool_or([knight[source] for source in sources if source in knight])
    cp.minimize(LinearExpr.sum(list(knight.values())))
    return Model(
        cp,
        knight,
        read=lambda values: tuple(compress(squares, values)),
        determined=True,
        given=as_subset(knight),
        # Of two covers of one size, the first has a knight on the first square where they differ.
        order=[1 - literal for literal in knight.values()],
        parameters={"linearization_level": 2},  # Clauses as inequalities give a good bound.
    )
