"""Steps between the squares of a grid."""

from collections.abc import Collection, Iterator

from ....core.picture import Square

STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def step(square: Square, move: str) -> Square:
    down, right = STEPS[move]
    return square[0] + down, square[1] + right


def neighbours(square: Square, squares: Collection[Square]) -> list[Square]:
    return [beside for move in STEPS if (beside := step(square, move)) in squares]


def grid_arcs(squares: Collection[Square]) -> Iterator[tuple[Square, Square, str]]:
    """(from, to, move) for each step within `squares`, which should be a set or a dict."""
    for square in squares:
        for move in STEPS:
            if (beside := step(square, move)) in squares:
                yield square, beside, move


def distance(a: Square, b: Square) -> int:
    """The number of steps from one square to another where nothing is in the way."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def within(steps: int, centre: Square, rows: int, cols: int) -> Iterator[Square]:
    """Row by row, the squares of a grid, counted from 0, at most `steps` from `centre`."""
    row, col = centre
    for r in range(max(0, row - steps), min(rows, row + steps + 1)):
        left = steps - abs(r - row)
        yield from ((r, c) for c in range(max(0, col - left), min(cols, col + left + 1)))
