"""Sudoku by backtracking: a vector search for the 9×9, and a general one for every side."""

from ctypes import c_char, c_uint32
from dataclasses import replace

from ..core.problem import Partial
from ..core.solver import Events, Found, Progress, Request
from ..problems.sudoku import Grid, Sudoku
from .kernels.machine_code import CKernel
from .kernels.sudoku.nine_by_nine_state import FOUND, NEW, NODES, STATE_SIZE
from .strategies.captions import as_stand_in
from .strategies.lexicographic_first import lexicographic_first

NODES_PER_SLICE = 200_000  # Nodes between pauses.

_NINE_BY_NINE = CKernel("sudoku.nine_by_nine:advance_at", 2, 3)
_Digits, _State = c_char * 81, c_uint32 * STATE_SIZE


def search(instance: Sudoku, request: Request) -> Events:
    if request.trace:
        from .classics import multiway

        plain = "a search that makes the forced moves, and then tries each value of a cell"
        return as_stand_in(multiway.search(instance, request), plain)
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
    grid, state, height = _Digits.from_buffer_copy(bytearray(cells)), _State(), NEW
    while height:
        new = height == NEW
        height = _NINE_BY_NINE.call(grid, state, height, each, NODES_PER_SLICE)
        nodes, found = state[NODES], state[FOUND]
        yield Progress(nodes, 0 if each else found)
        if each and found:
            yield Found(tuple(grid.raw))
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
    from .kernels.sudoku import any_side  # This imports numba, which most 9×9 puzzles do without.

    return any_side.solutions(sudoku, cells, each, seed)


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
