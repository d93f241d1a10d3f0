"""Sudokus to try programs on, made at random or fixed. Cells are a flat list, 0 for a blank."""

from collections.abc import Sequence
from functools import cache
from random import Random

Boxes = tuple[int, int]  # Height and width.
_PATIENCE = 3000  # Cells filled before `completed` gives up.


@cache
def _peers(boxes: Boxes) -> list[list[int]]:
    height, width = boxes
    side = height * width
    homes = [(r, c, (r // height, c // width)) for r in range(side) for c in range(side)]
    return [
        [place for place, (r, c, b) in enumerate(homes) if r == row or c == col or b == box]
        for row, col, box in homes
    ]


def candidates(boxes: Boxes, cells: Sequence[int], place: int) -> list[int]:
    """The digits that neither this cell nor any in its row, column or box holds."""
    seen = {cells[peer] for peer in _peers(boxes)[place]}
    return [digit for digit in range(1, boxes[0] * boxes[1] + 1) if digit not in seen]


def completed(boxes: Boxes, givens: Sequence[int], rng: Random) -> list[int] | None:
    """The blanks filled with no new clash, or None if a short search finds no way."""
    cells = list(givens)
    untried: list[tuple[int, list[int]]] = []
    for _ in range(_PATIENCE):
        best = None
        for place in (place for place, digit in enumerate(cells) if not digit):
            digits = candidates(boxes, cells, place)
            if best is None or len(digits) < len(best[1]):
                best = place, digits
            if len(digits) <= 1:
                break
        if best is None:
            return cells
        rng.shuffle(best[1])
        untried.append(best)
        while untried and not untried[-1][1]:
            cells[untried.pop()[0]] = 0
        if not untried:
            break
        place, digits = untried[-1]
        cells[place] = digits.pop()
    return None


def full_grid(boxes: Boxes, rng: Random) -> list[int]:
    height, width = boxes
    side = height * width
    if side <= 9 and (cells := completed(boxes, [0] * side * side, rng)):
        return cells
    # Each row is the one above it shifted by a box, and each band by one cell more.
    digits = rng.sample(range(1, side + 1), side)
    shifts = [row % height * width + row // height for row in range(side)]
    return [digits[(shift + col) % side] for shift in shifts for col in range(side)]


def blanked(cells: Sequence[int], blanks: int, rng: Random) -> list[int]:
    gone = set(rng.sample(range(len(cells)), blanks))
    return [0 if place in gone else digit for place, digit in enumerate(cells)]


def misprinted(boxes: Boxes, givens: Sequence[int], rng: Random, *, clash: bool) -> list[int]:
    """One given changed, if any can be, so that it does or does not clash with another."""
    cells = list(givens)
    places = [place for place, digit in enumerate(cells) if digit]
    for place in rng.sample(places, len(places)):
        seen = sorted({cells[peer] for peer in _peers(boxes)[place]} - {0, cells[place]})
        if digits := seen if clash else candidates(boxes, cells, place):
            cells[place] = rng.choice(digits)
            break
    return cells


SIX = "3..6.2.1...4....3..3....2...6.4.1..3"
PROPER = ".5...8.1.4....9.3....536...5.6...39...1.9.8...78...5.1...964....6.3....9.9.2...4."
SOLVABLE = (
    # Full; then only the first cell blank, and only the last.
    "517624389398517246426938571745362198681759432239841765164293857972485613853176924",
    ".17624389398517246426938571745362198681759432239841765164293857972485613853176924",
    "51762438939851724642693857174536219868175943223984176516429385797248561385317692.",
    # Two solutions.
    "51762438939851724642693857174536219868.75.43223.84.765164293857972485613853176924",
    # One solution, but the first digit that fits is often wrong.
    "..76.4.89.9.5.7.4642.938.7.745.62.9.68..5....239.4.765.642..8...7..8.61.8.3.76..4",
    # Several solutions.
    ".176....9.9...724.42..3..717..36219...1..9..2.3...17651..2..8...72.85.1....17..24",
)
UNSOLVABLE = (
    # No digit fits the second cell.
    "1.76243893985.7246426938571745362198681759432239841765.64293857972485613853176924",
    # Some digit fits each blank.
    "4.762.3513.8417.26126538.7474536219868175.432239841765.1427358..72.856138531.6247",
)
LARGER = (
    # Four blanks that the wrong way round clash only with each box's first row; then with its last
    # row, its first column and its last column.
    "7352681949413756288621947351798265433845172692.64398.75936824716.87439.2427951386",
    "3.7.816525167239844826597311583672496.3.12875729548316234176598965834127871295463",
    "13628547992734158648.9763.227.4986.3893562147564713298712659834648137925359824761",
    "739582146642179358185346729.96.15237571293684324768591958627413217934865.63.51972",
    # The last given rules out solutions.
    "5..624..9398.17..6..6.....17453..19.6.1..9....39841..51..2..857.72....1..53.7.9.4",
    # An empty band.
    "517624389398517246426938571745362198681759432239841765...........................",
    # More than 255 solutions.
    "........93...1....4.6...5..7.5..2..86.17...3.23...176....2.3....72...6.3.531....4",
    PROPER,
)
CLASHING = (
    # Full.
    "117624389398517246426938571745362198681759432239841765164293857972485613853176924",
    # Only a row clashes, and the blanks can be filled.
    "3176243895985172464269385717453621986817594322398417651642.38.7972..5..3853.7692.",
    # Only a column.
    "157624389398517246426938571745362198681759432239841765164...8579724..61.853.7692.",
    # Only a box.
    "745362198398517246426938571517624389681759432239841765164.93.579724.5...853176.2.",
)
SMALL_SIDES = (
    "1234341221434321",
    "123434122143432.",
    "536412124356643125251634415263362541",
    "12..34..21..43..",
    "53641..2435.643..5.5..3.41526.362.4.",
    "12....3.........",
    "...............1",
    "................",
)
