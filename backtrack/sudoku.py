"""Sudoku by backtracking: a vector search for the 9×9, and a general one for every side."""

from dataclasses import replace
from functools import cache

import numpy as np

from ..core.problem import Partial
from ..core.solver import Events, Found, Progress, Request
from ..problems.sudoku import Grid, Sudoku
from .kernels.mrv import MrvSearch, Numbers
from .kernels.sudoku import clause_learning, nine_by_nine
from .strategies.lexicographic_first import any_solution, lexicographic_first

NODES_PER_SLICE = 200_000  # Nodes between pauses.
PATIENCE = 5  # After this many pauses with no solution, clause learning looks for one.


def search(instance: Sudoku, request: Request) -> Events:
    if request.ask == "first":
        return _first(instance, request)
    return _solutions(instance, request.given, request.ask != "count", request.seed)


def _solutions(sudoku: Sudoku, given: Partial, each: bool, seed: int) -> Events:
    """With `each` the solutions are yielded; otherwise they are only counted."""
    cells = _filled_in(sudoku, given) if given else sudoku.cells
    if cells is None:
        return True
    if len(cells) != 81:
        return (yield from _by_mrv(sudoku, cells, each, seed))
    grid, state = bytearray(cells), np.empty(nine_by_nine.STATE_SIZE, np.uint32)
    height = nine_by_nine.NEW
    while height:
        new = height == nine_by_nine.NEW
        height, nodes, found = nine_by_nine.advance(grid, state, height, each, NODES_PER_SLICE)
        yield Progress(nodes, 0 if each else found)
        if each and found:
            yield Found(tuple(grid))
        elif new and height and not found:
            # A sparse grid can hide a small contradiction. The MRV search finds it sooner.
            return (yield from _by_mrv(sudoku, cells, each, seed))
    return True


def _filled_in(sudoku: Sudoku, given: Partial) -> Grid | None:
    """The cells with `given` filled in, or None if it does not fit the puzzle."""
    cells, digits = list(sudoku.cells), range(1, sudoku.side + 1)
    for at, digit in enumerate(given):
        if digit is None:
            continue
        if at >= len(cells) or digit not in digits or cells[at] not in (0, digit):
            return None
        cells[at] = int(digit)
    return tuple(cells)


def _by_mrv(sudoku: Sudoku, cells: Grid, each: bool, seed: int) -> Events:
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


def _first(sudoku: Sudoku, request: Request) -> Events:
    """Most puzzles have one solution, and that is quicker to prove than that it is the least."""
    solutions = []
    for event in search(sudoku, replace(request, ask="unique")):
        if not isinstance(event, Found):
            yield event
        elif solutions:
            break
        else:
            solutions.append(event)
    else:
        yield from solutions
        return True

    def digits(done: Partial) -> list[int]:
        row_so_far = done[len(done) - len(done) % sudoku.side :]
        above = done[len(done) % sudoku.side :: sudoku.side]
        return sorted(set(range(1, sudoku.side + 1)) - {*row_so_far, *above})

    def extending(given: Partial) -> Events:
        return _solutions(sudoku, given, True, request.seed)

    return (yield from lexicographic_first(extending, request.given, digits))
