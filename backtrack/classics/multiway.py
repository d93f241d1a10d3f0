"""Sudoku by forced moves, then one child for each value that a cell can still take.

Invariant: a node's state holds all that its guesses force. The cell has one of those values in any
solution, so the children share no solution and leave none out.
"""

from ...core.solver import Events, Request
from ...problems.sudoku import Sudoku
from ..strategies.bit_puzzle import OPEN, Move
from ..strategies.tally import Steps, Tally
from . import sudoku_bits


def search(sudoku: Sudoku, request: Request) -> Events:
    bits = sudoku_bits.bits(sudoku)
    tally = Tally(request, bits.view)

    def explore(parent: bytearray, moves: list[Move] | None, depth: int) -> Steps[None]:
        state = parent.copy()
        outcome = bits.play(state, moves)
        yield from tally.node((state, moves), depth, outcome)
        if outcome == "solution":
            yield from tally.found(bits.partial(state))
        elif outcome == "open":
            cell = bits.guess(state, request) // sudoku.side
            for bit in range(cell * sudoku.side, (cell + 1) * sudoku.side):
                if state[bit] == OPEN:
                    yield explore(state, [(bit, 1)], depth + 1)

    return tally.run(explore(bits.blank(), bits.opening(request.given), 0))
