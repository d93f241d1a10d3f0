"""How programs take a sliding puzzle, and the boards that they may be written for."""

import re
from typing import Any

from ...core.input_habits import (
    Hints,
    InputForm,
    InputHabits,
    Limit,
    Method,
    Sign,
    combinations_by_rank,
    each_of,
)


def _at_hand(grid: list[list[int]], text: str) -> dict[str, Any]:
    width, tiles = len(grid[0]), [*range(1, len(grid) * len(grid[0]))]
    tiles.insert(0 if "blank-first" in text else len(tiles), 0)
    return {
        "goal": [tiles[at : at + width] for at in range(0, len(tiles), width)],
        "blank": next((r, row.index(0)) for r, row in enumerate(grid) if 0 in row),
    }


def _cells(table: Any) -> list[Any]:
    if isinstance(table, list | tuple) or (isinstance(table, str) and len(table) in (6, 9)):
        return [cell for item in table for cell in _cells(item)]
    return [table]


def _tiles(table: Any) -> list[str]:
    """The tiles of a board that is written into a program, with 0 for any blank."""
    return [each if each.isdigit() else "0" for each in map(str, _cells(table))]


def _written_for(rows: int, cols: int, blank_first: bool = False) -> Limit:
    goal = [str(tile) for tile in range(1, rows * cols)]
    goal.insert(0 if blank_first else len(goal), "0")

    def sign(hints: Hints) -> Sign:
        if not hints.has_source:  # It is not told the size, so it must have one of its own.
            return None if "len(" in hints.call or blank_first or rows != cols else "shown"
        boards = [tiles for tiles in map(_tiles, hints.tables) if sorted(tiles) == sorted(goal)]
        others = [
            t for t in map(_tiles, hints.tables) if len(t) in (6, 9, 16) and len({*t}) == len(t)
        ]
        if goal in boards:
            return "shown"
        if blank_first or (others and not boards):
            return None
        if rows != cols:
            return "shown" if rows * cols in hints.numbers else None
        has_side = rows * cols in hints.numbers or [*hints.numbers].count(rows) > rows - 3
        return "shown" if boards or has_side else None

    name = f"{rows}x{cols}" + "-blank-first" * blank_first
    return Limit(
        f"{rows}×{cols} boards" + " with the blank first in the goal" * blank_first, sign, name
    )


def _blank_as(symbol: str) -> str:
    return f"[[{symbol} for c in row] for row in {{}}]"


def _is_plain_symbol(blank: Any) -> bool:
    """Whether it can be written into an expression as it is. We have 0 already."""
    return blank != 0 and bool(re.fullmatch(r"[-\w .*#]{0,5}", str(blank)))


def _blanks(hints: Hints) -> list[InputForm]:
    """That of the demo's board, and the usual ones."""
    numbers, texts = ["-1", "None", '"_"', '" "', "9"], ["0", "_", " "]
    for cells in map(_cells, hints.examples):
        others = [each for each in cells if str(each) not in map(str, range(1, len(cells)))]
        if len(cells) in (6, 9, 16) and len(others) == 1 and _is_plain_symbol(others[0]):
            is_text = all(isinstance(each, str) for each in cells)
            (texts if is_text else numbers).append(others[0] if is_text else repr(others[0]))
    ways = [*(f"c or {each}" for each in numbers), *(f'str(c or "{each}")' for each in texts)]
    distinct = dict.fromkeys(each.replace("'", '"') for each in ways)
    return each_of("grid goal", *map(_blank_as, distinct))


_LAYOUTS = each_of(
    "grid goal",
    "sum({}, [])",
    "tuple(sum({}, []))",
    "tuple(map(tuple, {}))",
    '"".join(map(str, sum({}, [])))',
)


def _inputs(hints: Hints) -> list[str]:
    blanks = [
        "0",
        *(
            each
            for each in ("_", "x", "-1", "*", "-")
            if each in hints.symbols or (each == "x" and not hints.has_source)
        ),
    ]
    layouts = (
        "{{{}}}",
        "{{[sum({}, [])]}}",
        "{{[[c] for row in {} for c in row]}}",
        '{{"".join(map(str, sum({}, [])))}}',
    )
    found = []
    for blank, layout, has_goal, head in combinations_by_rank(
        blanks, layouts, (False, True), ("", "{len(grid)}\\n")
    ):
        cells = "{}" if blank == "0" else _blank_as(f'c or "{blank}"')
        boards = [
            layout.format(cells.replace("{}", name)) for name in ("grid", "goal")[: 1 + has_goal]
        ]
        found.append(head + "\\n".join(boards))
    return found[1:]


INPUT_HABITS = InputHabits(
    _at_hand,
    roles={
        "grid": r"(?!goal|final|target|end|solved)\w*(grid|board|puzzle|state|tiles|matrix|config)"
        r"|(init|start|src|source)\w*",
        "goal": r"(goal|final|target|end|solved|dest)\w*",
        "blank": r"\w*(empty|blank|zero)\w*",
        "blank[0]": "x|row|(empty|blank|zero)(x|row)",
        "blank[1]": "y|col|(empty|blank|zero)(y|col)",
        "len(grid)": "n|size|side|k",
    },
    signatures=("grid, goal", "grid, blank, goal"),
    forms=lambda hints: [_blanks(hints), _LAYOUTS, each_of("blank", "list({})")],
    inputs=_inputs,
    limits=[
        _written_for(3, 3, blank_first=True),
        _written_for(3, 3),
        _written_for(4, 4),
        _written_for(2, 3),
        Limit(
            "boards that are not solved already",
            lambda _: "possible",
            only="grid != goal",
            excuses=("missed",),
        ),
    ],
    methods={
        "slidingPuzzle": Method(
            lambda board: {"board": [list(board.tiles[:3]), list(board.tiles[3:])]},
            "as on LeetCode: 2×3 boards, some with no solution",
            "2x3",
        )
    },
)
