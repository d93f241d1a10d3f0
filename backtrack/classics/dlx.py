"""Queens and Sudoku written as exact covers, and handed to the exact-cover search.

An option puts one value in one place: a queen in a row, or a number in a cell. The places are the
first items, and the options come in order of place and value. So the first cover is the first
solution, which the exact-cover search finds by testing prefixes.
"""

from collections.abc import Callable
from dataclasses import replace

from ...core.solver import Event, Events, Found, Node, Progress, Request, rewritten
from ...problems.exact_cover import ExactCover
from ...problems.queens import Queens
from ...problems.sudoku import Sudoku
from .. import exact_cover
from .chessboard import is_wanted, lines_through, usable_columns

Choices = dict[tuple[int, int], list[str]]  # For each (place from 0, value), the items it covers.


def queens(board: Queens, request: Request) -> Events:
    """Each row and column has exactly one queen, and each diagonal at most one."""
    choices = {
        (row - 1, col): [f"{kind}{number}" for kind, number in lines_through((row, col))]
        for row, columns in usable_columns(board, request.given).items()
        for col in columns
    }
    primary = [f"{kind}{line}" for kind in ("row", "column") for line in range(1, board.n + 1)]
    # The very first placement is least in its class. With a `given`, the first may not be.
    if not board.up_to_symmetry or (request.ask == "first" and not request.given):
        return (yield from _cover(primary, choices, board.n, request, _queen))
    least = []
    for event in _cover(primary, choices, board.n, replace(request, ask="all", limit=None), _queen):
        if isinstance(event, Found) and not is_wanted(board, event.solution):
            continue
        if isinstance(event, Found) and request.ask == "first":
            least = [min([event, *least])]
        else:
            yield event
    yield from least
    return True


def sudoku(puzzle: Sudoku, request: Request) -> Events:
    """Each cell has exactly one value, and each row, column and box has each value once."""
    side, choices = puzzle.side, {}
    values = range(1, side + 1)
    given = {cell: value for cell, value in enumerate(request.given) if value is not None}
    for cell, clue in enumerate(puzzle.cells):
        row, col = divmod(cell, side)
        box = row - row % puzzle.box_height + col // puzzle.box_width
        for value in values:
            if clue in (0, value) and given.get(cell, value) == value:
                units = (f"row{row}={value}", f"column{col}={value}", f"box{box}={value}")
                choices[cell, value] = [f"cell{cell}", *units]
    # A value given beyond the last cell adds an item that nothing covers.
    primary = [f"cell{cell}" for cell in sorted({*range(side * side), *given})]
    for kind in ("row", "column", "box"):
        primary += [f"{kind}{unit}={value}" for unit in range(side) for value in values]

    def words(cell: int, value: int) -> str:
        return f"r{cell // side + 1}c{cell % side + 1} is {value}"

    return _cover(primary, choices, side * side, request, words)


def _queen(row: int, col: int) -> str:
    return f"row {row + 1}: {col}"


def _cover(
    primary: list[str],
    choices: Choices,
    places: int,
    request: Request,
    option_words: Callable[[int, int], str],
) -> Events:
    secondary = sorted({item for items in choices.values() for item in items} - set(primary))
    options = tuple(tuple((item, None) for item in items) for items in choices.values())
    cover, meaning = ExactCover(tuple(primary), tuple(secondary), options), list(choices)

    def translate(event: Event) -> list[Event]:
        """The search holds one state, changed in place. Each solution is at its full depth."""
        if isinstance(event, Found):
            solution = tuple(meaning[number - 1][1] for number in event.solution)
            return [Progress(depth=places, held=1), Found(solution)]
        if isinstance(event, Progress):
            return [event._replace(depth=places if event.counted else event.depth, held=1)]
        if isinstance(event, Node):
            chosen = dict(meaning[number - 1] for number in event.partial)
            # The plain search labels a node with the option that it has just chosen.
            label = event.label and option_words(*meaning[int(event.label) - 1])
            return [event._replace(partial=tuple(map(chosen.get, range(places))), label=label)]
        return [event]

    whole = replace(request, given=(), part=None)
    return rewritten(exact_cover.search(cover, whole), translate)
