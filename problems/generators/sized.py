"""Families and shrink steps for problems whose instance is only a number or a board's size."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ...core.problem import Family
from ..formats.rectangle import Rectangle, write

_EVERY_NUMBER_BELOW = 64


def number_family(sizes: range, required: range, chosen: Sequence[int] = ()) -> Family[int, Any]:
    return Family(
        summary="plain sizes",
        arguments=lambda n: {"n": n},
        sizes=sizes,
        random=lambda _, n: n,
        required=[str(n) for n in required],
        chosen=[str(n) for n in chosen],
    )


def smaller_numbers(n: int) -> Iterator[int]:
    """The numbers below `n`, smallest first, since a fault may show at only a few sizes."""
    yield from range(1, min(n, _EVERY_NUMBER_BELOW))
    yield from (smaller for smaller in (n // 2, n - 1) if smaller >= _EVERY_NUMBER_BELOW)


def board_families(
    sides: range, required_side: int, required_squares: int, chosen: Sequence[str]
) -> dict[str, Family[Rectangle, Any]]:
    """The families `squares` and `rectangles`. The size of a board is its longer side."""

    def rectangle(random: Random, side: int) -> Rectangle:
        other = random.randint(1, side)
        return Rectangle(*random.choice([(side, other), (other, side)]))

    return {
        "squares": Family(
            summary="square boards",
            arguments=lambda square: {"n": square.rows},
            sizes=sides,
            random=lambda _, side: Rectangle(side, side),
            required=[str(side) for side in range(1, required_side + 1)],
            holds=lambda square: square.rows == square.cols,
        ),
        "rectangles": Family(
            summary="boards of any shape, the squares among them",
            arguments=lambda shape: {"rows": shape.rows, "cols": shape.cols},
            sizes=sides,
            random=rectangle,
            required=[
                write(Rectangle(rows, cols))
                for rows, cols in _shapes(required_side, required_side)
                if rows * cols <= required_squares
            ],
            chosen=chosen,
        ),
    }


def smaller_boards(board: Rectangle) -> Iterator[Rectangle]:
    return (Rectangle(*shape) for shape in _shapes(board.rows, board.cols)[:-1])


def _shapes(rows: int, cols: int) -> list[tuple[int, int]]:
    """The shapes that fit within `rows` by `cols`, smallest first."""
    shapes = ((r, c) for r in range(1, rows + 1) for c in range(1, cols + 1))
    return sorted(shapes, key=lambda shape: (max(shape), shape[0] * shape[1]))
