"""Nurikabe as a bit for each cell: "this cell is shaded". The forced moves are `Grid`'s."""

from collections.abc import Callable
from itertools import chain

from ...core.picture import Cell, Picture
from ...core.problem import Partial
from ...problems.nurikabe import ANY_SIZE, Nurikabe
from ..nurikabe import Grid, Marks
from ..strategies.bit_puzzle import OPEN, BitPuzzle, Move


def bits(puzzle: Nurikabe) -> BitPuzzle:
    grid = Grid(puzzle)

    def marks_of(state: bytearray) -> Marks:
        sets = [0, 0, 0]
        for cell, value in zip(grid.cells, state, strict=True):
            sets[value] |= cell
        return Marks(shaded=sets[1], clear=sets[0])

    def moves_to(marks: Marks) -> list[Move]:
        return [
            (bit, value)
            for value, cells in enumerate((marks.clear, marks.shaded))
            if cells
            for bit, cell in enumerate(grid.cells)
            if cell & cells
        ]

    def opening(given: Partial) -> list[Move] | None:
        marks = grid.opening(given)
        return marks and moves_to(marks)

    def forced(state: bytearray) -> list[Move] | None:
        marks = marks_of(state)
        more = grid.settled(marks)
        return more and moves_to(Marks(more.shaded ^ marks.shaded, more.clear ^ marks.clear))

    def choose(state: bytearray) -> int:
        """An open cell beside the unshaded region that has the fewest such cells."""
        marks = marks_of(state)
        undecided = grid.undecided(marks)
        exits = (grid.around(region) & undecided for region in grid.regions(marks.clear))
        fewest = min(filter(None, exits), key=int.bit_count, default=undecided)
        return grid.cells.index(fewest & -fewest)

    def picture(state: bytearray, note: Callable[[int], str]) -> Picture:
        cells = [
            Cell() if state[bit] == OPEN else _cell(clue, state[bit] == 1, note(bit))
            for bit, clue in enumerate(chain(*puzzle.clues))
        ]
        cols = len(puzzle.clues[0])
        return Picture(tuple(tuple(cells[at : at + cols]) for at in range(0, len(cells), cols)))

    return BitPuzzle(
        size=len(grid.cells),
        opening=opening,
        forced=forced,
        choose=choose,
        partial=lambda state: grid.shading(marks_of(state)),
        name=lambda move: grid.name(grid.cells[move[0]], move[1] == 1),
        picture=picture,
    )


def _cell(clue: int, shaded: bool, note: str) -> Cell:
    if clue:
        return Cell("?" if clue == ANY_SIZE else str(clue), "given", note=note)
    return Cell(kind="shaded", note=note) if shaded else Cell("o", note=note)
