"""Sudoku as a bit for each cell and value: "this cell is N".

All its rules then say one thing: of a group of bits, exactly one is 1. A group is the values of a
cell, or the places for a value in a row, a column or a box.
"""

from collections import defaultdict
from collections.abc import Callable
from operator import itemgetter

from ...core.picture import Cell, Picture
from ...core.problem import Partial
from ...problems.sudoku import Sudoku
from ..strategies.bit_puzzle import OPEN, BitPuzzle, Move


def bits(sudoku: Sudoku) -> BitPuzzle:
    side = sudoku.side
    starts = range(0, side**3, side)  # The first bit of each cell.
    groups = [(group, itemgetter(*group)) for group in _groups(sudoku)]

    def opening(given: Partial) -> list[Move] | None:
        known = [(cell, value) for cell, value in enumerate(sudoku.cells) if value]
        known += [(cell, value) for cell, value in enumerate(given) if value is not None]
        if any(cell >= side * side or value not in range(1, side + 1) for cell, value in known):
            return None
        return [(cell * side + value - 1, 1) for cell, value in known]

    def forced(state: bytearray) -> list[Move] | None:
        moves = []
        for group, read in groups:
            values = read(state)
            ones, undecided = values.count(1), values.count(OPEN)
            if ones > 1 or ones + undecided == 0:
                return None
            if ones and undecided:
                moves += [(bit, 0) for bit in group if state[bit] == OPEN]
            elif undecided == 1:
                moves.append((group[values.index(OPEN)], 1))
        return moves

    def choose(state: bytearray) -> int:
        """The least value of the cell that has the fewest left."""
        choices = ((state.count(OPEN, start, start + side), start) for start in starts)
        return state.index(OPEN, min(choice for choice in choices if choice[0])[1])

    def partial(state: bytearray) -> tuple[int | None, ...]:
        return tuple(state[start : start + side].find(1) + 1 or None for start in starts)

    def name(move: Move) -> str:
        cell, value = divmod(move[0], side)
        return f"r{cell // side + 1}c{cell % side + 1} is {'' if move[1] else 'not '}{value + 1}"

    def picture(state: bytearray, note: Callable[[int], str]) -> Picture:
        cells = [
            Cell(str(value), "given" if clue else "plain", note=note(start + value - 1))
            if value
            else Cell()
            for start, value, clue in zip(starts, partial(state), sudoku.cells, strict=True)
        ]
        rows = tuple(tuple(cells[at : at + side]) for at in range(0, side * side, side))
        return Picture(rows, boxes=(sudoku.box_height, sudoku.box_width))

    return BitPuzzle(
        size=side**3,
        opening=opening,
        forced=forced,
        choose=choose,
        partial=partial,
        name=name,
        picture=picture,
    )


def _groups(sudoku: Sudoku) -> list[list[int]]:
    side, groups = sudoku.side, defaultdict(list)
    for bit in range(side**3):
        cell, value = divmod(bit, side)
        row, col = divmod(cell, side)
        groups["cell", cell].append(bit)
        groups["row", row, value].append(bit)
        groups["column", col, value].append(bit)
        groups["box", row // sudoku.box_height, col // sudoku.box_width, value].append(bit)
    return list(groups.values())
