"""Word search: a cell for each letter of the word, all different, each beside the one before."""

from itertools import pairwise

from ortools.sat.python.cp_model import CpModel

from ..problems.word_search import WordSearch
from .cpsat.model import Model
from .cpsat.pieces.givens import at_positions
from .cpsat.pieces.grids import neighbours


def model(puzzle: WordSearch) -> Model:
    cp = CpModel()
    letters = {(r, c): x for r, row in enumerate(puzzle.rows, 1) for c, x in enumerate(row, 1)}
    squares = list(letters)
    numbers = {square: number for number, square in enumerate(squares)}
    cells = [cp.new_int_var(0, len(squares) - 1, f"cell[{i}]") for i in range(len(puzzle.word))]
    cp.add_all_different(cells)
    holding = {x: [square for square in squares if letters[square] == x] for x in set(puzzle.word)}
    cp.add_allowed_assignments(cells[:1], [[numbers[each]] for each in holding[puzzle.word[0]]])
    for pair, (letter, following) in zip(pairwise(cells), pairwise(puzzle.word), strict=True):
        steps = [(a, b) for a in holding[letter] for b in neighbours(a, letters)]
        rows = [(numbers[a], numbers[b]) for a, b in steps if letters[b] == following]
        cp.add_allowed_assignments(pair, rows)
    return Model(
        cp,
        cells,
        read=lambda values: tuple(squares[value] for value in values),
        determined=True,
        given=at_positions(cells, numbers),
    )
