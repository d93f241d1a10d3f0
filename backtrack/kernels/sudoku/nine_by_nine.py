"""The 9×9 Sudoku, with all 729 candidates in one vector.

A lane holds the cells of one band (three rows) that are still open to one digit. A round applies
three rules to all 27 lanes at once, and none of them can lose a solution:

- Cells. A cell with one digit left takes that digit from the rest of its row. A digit with one cell
  left in a row takes that cell from the other digits.
- Bands. A digit sits once in each row and each box of a band. Of the nine triples where a row meets
  a box, it keeps those that belong to one of the six ways to do that.
- Stacks. The same for the boxes and columns of three boxes one above the other.

When a round changes nothing, the search guesses a digit in a cell, and later strikes it out. If
every cell has just one digit, there are 81 candidates, and the rules have left each digit one in
every row, column and box: that is a solution.
"""

from typing import Any

import numpy as np
from numba import carray  # pyright: ignore[reportPrivateImportUsage]
from numpy.typing import NDArray

from ..jit import inlined, inlined_subroutine
from ..vectors import load, nonzero_lanes, popcount, shuffler, store, trailing_zeros
from .nine_by_nine_state import (
    BLANKS,
    CHOICES,
    FOUND,
    GIVENS,
    LANES,
    NEW,
    NODES,
    STACK,
    STATE_SIZE,
    UNSETTLED,
)

Masks = NDArray[np.uint32]
Digits = NDArray[np.uint8]

# In a lane a row takes ten bits. The spare one catches a carry, which tests three rows at once.
ROWS = 1 | 1 << 10 | 1 << 20
CELLS, SPARES, TRIPLES = 0o777 * ROWS, 0o1000 * ROWS, 0o111 * ROWS

# Eight digits of a band fill a 256-bit register. The ninth has a fourth register for all three
# bands, whose other lanes are copies.
_HOLDS = [(band, digit) for band in range(3) for digit in range(8)]
_HOLDS += [(band, 8) for band in (0, 1, 2, 0)] * 2
_BANDS = 0, 1, 2, 0  # The band of each lane, in a vector that describes cells and not digits.


def _lane(band: int, digit: int) -> int:
    return _HOLDS.index((band % 3, digit))


def _of_digits(*digits: int) -> Any:
    return shuffler([_lane(band, digit) for digit in digits for band in _BANDS])


_next_band = shuffler([_lane(band + 1, digit) for band, digit in _HOLDS])
_previous_band = shuffler([_lane(band - 1, digit) for band, digit in _HOLDS])
_for_every_digit = shuffler([band for band, _ in _HOLDS])
_digits_0, _digits_1, _digits_2, _digits_3 = (_of_digits(d, d + 4) for d in range(4))
_digit_8, _low, _high = _of_digits(8), shuffler([0, 1, 2, 3]), shuffler([4, 5, 6, 7])
_from_givens = shuffler([4 * digit + band for band, digit in _HOLDS])

BAND_OF = np.array([band for band, _ in _HOLDS], np.uint32)
DIGIT_OF = np.array([digit for _, digit in _HOLDS], np.uint32)
ROW_AND_BOX = np.array(
    [0o777 << bit // 10 * 10 | 7 * ROWS << bit % 10 // 3 * 3 for bit in range(29)], np.uint32
)


def advance_at(grid: Any, state: Any, height: int, each: int, budget: int) -> int:
    """`advance` for a caller that passes addresses. It returns the height alone."""
    masks = carray(state, STATE_SIZE, np.uint32)
    wide: Any = np.int64(height)
    height, masks[NODES], masks[FOUND] = advance(
        carray(grid, 81, np.uint8), masks, wide, each != 0, budget
    )
    return height


@inlined_subroutine
def advance(
    grid: Digits, state: Masks, height: int, each: bool, budget: int
) -> tuple[int, int, int]:
    """Search on from a stack of `height` grids, or from `grid` if that is NEW.

    Returns the height, which is 0 at the end, the nodes (grids looked at) and the solutions. With
    `each` it returns at a solution, and writes that into `grid`.
    """
    if height == NEW:
        store(state, STACK, _initial_candidates(grid, state))
        height = 1
    nodes = found = 0
    while height and nodes < budget and not (each and found):
        height -= 1
        candidates = load(state, STACK + height * LANES, LANES)
        while True:
            nodes += 1
            candidates, alive = _propagated(candidates)
            if not alive:
                break
            _, two, three = _count_digits(candidates)
            if not nonzero_lanes(two):
                found += 1
                if each:
                    store(state, STACK + height * LANES, candidates)
                    _write(state, STACK + height * LANES, grid)
                break
            guess, rivals = _guess(candidates, two, three, state)
            store(state, STACK + height * LANES, candidates & ~guess)
            height += 1
            candidates &= ~rivals
    return height, nodes, found


@inlined
def _propagated(candidates: Any) -> tuple[Any, bool]:
    while True:
        before = candidates
        one, two, _ = _count_digits(candidates)
        candidates = _by_stacks(_by_bands(_by_cells(candidates, one & ~two)))
        if nonzero_lanes(one ^ CELLS) or nonzero_lanes(candidates == 0):
            return candidates, False
        if not nonzero_lanes(candidates ^ before):
            return candidates, True


@inlined
def _count_digits(candidates: Any) -> tuple[Any, Any, Any]:
    """For each band, the cells with at least one digit, at least two, and at least three."""
    a, b, c, d = (
        _digits_0(candidates),
        _digits_1(candidates),
        _digits_2(candidates),
        _digits_3(candidates),
    )
    one, two = a | b | c | d, a & b | c & d | (a | b) & (c | d)
    three = a & b & (c | d) | c & d & (a | b)
    three = _low(three) | _high(three) | _low(two) & _high(one) | _low(one) & _high(two)
    two = _low(two) | _high(two) | _low(one) & _high(one)
    one, ninth = _low(one) | _high(one), _digit_8(candidates)
    return one | ninth, two | one & ninth, three | two & ninth


@inlined
def _empty_rows(cells: Any) -> Any:
    """All the cells of each row that has none of these."""
    spares = ~(cells + CELLS) & SPARES
    return spares - (spares >> 9)


@inlined
def _by_cells(candidates: Any, settled: Any) -> Any:
    last_in_row = candidates & _empty_rows(candidates & (candidates - ROWS))
    taken, _, _ = _count_digits(last_in_row)
    forced = candidates & _for_every_digit(settled)
    first_forced = forced & ~(forced + CELLS)  # A second one in a row is left with no digit.
    candidates &= first_forced | _empty_rows(forced)
    return candidates & (last_in_row | _for_every_digit(~taken))


@inlined
def _next_box(triples: Any) -> Any:
    """Turn each row by one box. Stray bits land between the triples, where `&` clears them."""
    return triples >> 3 | triples << 6


@inlined
def _by_bands(candidates: Any) -> Any:
    triples = (candidates | candidates >> 1 | candidates >> 2) & TRIPLES
    second, third = triples >> 10 | triples << 20, triples >> 20 | triples << 10
    kept = triples & _next_box(second & _next_box(third) | _next_box(second) & third)
    return candidates & ((kept << 3) - kept)


@inlined
def _next_column(columns: Any) -> Any:
    return columns >> 1 & 0o333 | columns << 2 & 0o444


@inlined
def _by_stacks(candidates: Any) -> Any:
    columns = candidates | candidates >> 10 | candidates >> 20
    turned = _next_column(columns)
    pairs = _next_band(columns) & _previous_band(turned)
    pairs |= _next_band(turned) & _previous_band(columns)
    return candidates & _next_column(pairs) * ROWS


@inlined
def _guess(candidates: Any, two: Any, three: Any, state: Masks) -> tuple[Any, Any]:
    """One candidate, and the others of its cell.

    The cell has just two digits, if any has, and sees as many unsettled cells as can be: either
    answer then has the most consequences.
    """
    pairs = two & ~three
    store(state, CHOICES, pairs if nonzero_lanes(pairs) else two)
    store(state, UNSETTLED, two)
    upper_bands, best = state[UNSETTLED] | state[UNSETTLED + 1] << 32, 0
    for band in range(3):
        cells = np.int64(state[CHOICES + band])
        while cells:
            bit = trailing_zeros(cells)
            cells &= cells - 1
            column = ROWS << bit % 10
            seen = popcount(state[UNSETTLED + band] & ROW_AND_BOX[bit] & ~column)
            seen += popcount(upper_bands & (column | column << 32))
            seen += popcount(state[UNSETTLED + 2] & column)
            best = max(best, seen << 7 | band << 5 | bit)
    here = candidates & (load(BAND_OF, 0, LANES) == (best >> 5 & 3)) & 1 << (best & 31)
    guess = here & (load(DIGIT_OF, 0, LANES) == DIGIT_OF[trailing_zeros(nonzero_lanes(here))])
    return guess, here ^ guess


@inlined
def _initial_candidates(grid: Digits, state: Masks) -> Any:
    """Each digit may go in its givens and in every blank. Propagation finds any clash."""
    for at in range(CHOICES):
        state[at] = 0
    for row in range(9):
        for column in range(9):  # The digit 0 lands in BLANKS.
            state[4 * grid[9 * row + column] + row // 3] |= 1 << row % 3 * 10 + column
    return _from_givens(load(state, GIVENS, 36)) | _for_every_digit(load(state, BLANKS, 4))


@inlined
def _write(state: Masks, at: int, grid: Digits) -> None:
    for lane in range(27):
        cells = state[at + lane]
        for row in range(3):
            cell = 27 * BAND_OF[lane] + 9 * row + trailing_zeros(cells >> 10 * row)
            grid[cell] = DIGIT_OF[lane] + 1
