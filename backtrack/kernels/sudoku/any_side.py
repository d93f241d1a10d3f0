"""A Sudoku of any side, by the MRV search, with help from clause learning."""

from functools import cache

import numpy as np

from ....core.solver import Events, Found, Progress
from ....problems.sudoku import Grid, Sudoku
from ...strategies.lexicographic_first import any_solution
from ..mrv import MrvSearch, Numbers
from . import clause_learning

PATIENCE = 5  # After this many pauses with no solution, clause learning looks for one.


def solutions(sudoku: Sudoku, cells: Grid, each: bool, seed: int) -> Events:
    size, places = len(cells), _places(sudoku.box_height, sudoku.box_width)
    digits = np.array(cells)[:, None]
    given = (digits == np.arange(1, sudoku.side + 1)).ravel()
    taken = np.bincount(places[given].ravel(), minlength=4 * size) > 0
    moves = np.flatnonzero(given | ~taken[places].any(axis=1))
    mrv, solved = MrvSearch(places[moves], 4 * size, 4 * size, seed, each), False
    for slices, (nodes, found) in enumerate(mrv, 1):
        yield Progress(nodes, 0 if each else found)
        if each and found:
            yield Found(tuple((moves[mrv.takers[:size]] % sudoku.side + 1).tolist()))
        solved = solved or found > 0
        if slices == PATIENCE and not solved:
            # Clause learning finds a first solution far sooner, but cannot list them all.
            solution = yield from any_solution(_by_learning(places[moves], 4 * size, seed))
            if solution is None:
                break
            mrv.restart_towards(solution)
    return True


def _by_learning(places: Numbers, total: int, seed: int) -> Events:
    for nodes, moves in clause_learning.find(places, total, seed):
        yield Progress(nodes)
        if moves is not None:
            yield Found(moves)
    return True


@cache
def _places(box_height: int, box_width: int) -> Numbers:
    """For each digit in each cell: the cell, and that digit's place in its row, column and box."""
    side = box_height * box_width
    row, column, digit = np.indices((side, side, side), np.int32).reshape(3, -1)
    box = row // box_height * box_height + column // box_width
    kinds = [row * side + column, row * side + digit, column * side + digit, box * side + digit]
    return np.column_stack([kind + number * side * side for number, kind in enumerate(kinds)])
