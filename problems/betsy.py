"""Walk through every square once, from the top left to the bottom left.

Each move goes one square up, down, left or right.

Instance: the side, as in `6`, or rows by columns, as in `4x5`.
Solution: the moves, of U, D, L and R, as in `RDL`; `-` for none.
"""

from ..core import text
from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Partial
from .answers import paths
from .formats import rectangle, solutions
from .generators.sized import board_families, smaller_boards

Betsy = rectangle.Rectangle
Moves = str  # Of U, D, L and R; "" for none. Partial: prefix.

_STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def rules(town: Betsy, moves: Moves) -> str | None:
    route, fault = _walk(town, moves)
    if fault:
        return fault
    row, col = route[-1]
    if (row, col) != (town.rows, 1):
        return Broken(f"it ends at {row},{col}, not at the bottom left", [(row, col)])
    squares = {(row, col) for row in range(1, town.rows + 1) for col in range(1, town.cols + 1)}
    if missed := squares.difference(route):
        return Broken(f"it misses {text.counted(len(missed), 'square')}", missed)
    return None


def _walk(town: Betsy, moves: Partial) -> tuple[list[Square], Broken | None]:
    """The squares walked, up to the first move that is against the rules."""
    route, visited = [(1, 1)], {(1, 1)}
    for number, move in enumerate(moves, 1):
        if move not in _STEPS:
            return route, Broken(f"move {number} is {move!r}, not U, D, L or R", route[-1:])
        row, col = route[-1][0] + _STEPS[move][0], route[-1][1] + _STEPS[move][1]
        if not (1 <= row <= town.rows and 1 <= col <= town.cols):
            return route, Broken(f"move {number} leaves the board", route[-1:])
        route.append((row, col))
        if (row, col) in visited:
            return route, Broken(f"move {number} comes back to {row},{col}", route[-1:])
        visited.add((row, col))
    return route, None


def split(town: Betsy, start: Partial) -> list[Moves] | None:
    """All tours are of one length, so a shorter start has a next move, and that a lawful one."""
    if len(start) >= town.rows * town.cols - 1:
        return None
    longer = ("".join(start) + move for move in _STEPS)
    return [moves for moves in longer if not _walk(town, moves)[1]]


def why_no_solution(town: Betsy) -> str | None:
    if town.rows == 1 and town.cols > 1:
        return "with a single row, the walk would have to end where it starts"
    if town.rows % 2 and not town.cols % 2:
        return (
            "on a chessboard both ends would have one colour, "
            "but a walk through an even number of squares ends on the other"
        )
    return None


def draw(town: Betsy, moves: Partial) -> Picture:
    ends = {(town.rows, 1): Cell("E", "given"), (1, 1): Cell("S", "given")}
    rows, cols = range(1, town.rows + 1), range(1, town.cols + 1)
    cells = tuple(tuple(ends.get((row, col), Cell()) for col in cols) for row in rows)
    return Picture(cells, routes=(tuple(_walk(town, moves)[0]),))


ANSWERS = Answers(
    lambda _: [
        *paths.moves(),
        *paths.cells(lambda town: ((1, 1), (town.rows, 1))),
        paths.visiting_order(rectangle.shape, lambda _: (1, 1)),
    ],
    rectangle.shape,
)

read = rectangle.read
write = rectangle.write
read_solution = solutions.read_moves
write_solution = solutions.write_moves
separate_instances = text.one_per_line
instance_size = rectangle.longer_side
shrink = smaller_boards

POSITION = 7
KIND = "paths on a grid"
OTHER_NAMES = ("Betsy's tour",)
CALL_DIRECTLY = True
LIMITS = rectangle.LIMITS
EXAMPLES = ("3", "3x4", "4", "4x5")
NUMBERED = True
PARTIAL = "prefix"
FAMILIES = board_families(
    sides=range(1, 9),
    required_side=4,
    required_squares=16,
    # Narrow boards are quick however long, and so reach past 32 and 64 squares.
    chosen=("1x5", "5x1", "2x5", "5x2", "3x5", "5x3", "4x5", "5x4", "33x1", "65x1", "2x17"),
)
SEARCHES = general_searches("dfs")
