"""How programs take a Sudoku."""

from typing import Any

from ...core.input_habits import InputHabits, Limit, Method, each_of


def _strings(sudoku: Any) -> dict[str, Any]:
    cells = [str(digit or ".") for digit in sudoku.cells]
    return {"board": [cells[at : at + sudoku.side] for at in range(0, len(cells), sudoku.side)]}


def _cells(cell: str) -> str:
    return f"[[{cell} for c in row] for row in {{}}]"


def _lines(separator: str, blank: str) -> str:
    return f'{{["{separator}".join(str(c or "{blank}") for c in row) for row in grid]}}'


_DIGITS = 'text.replace(".", "0")'
_FORMS = each_of(
    "grid",
    *map(_cells, ("c or -1", 'str(c or ".")', "str(c)", "c or None", 'c or "."', 'c or " "')),
    *(_DIGITS, "text", "sum({}, [])", "list(text)", f"list({_DIGITS})"),
    '["".join(map(str, row)) for row in {}]',
    '["".join(str(c or ".") for c in row) for row in {}]',
)
_INPUTS = (
    "{grid}",
    _lines("", "0"),
    _lines("", "."),
    f"{{{_DIGITS}}}",
    "{[[c] for row in grid for c in row]}",
    *(_lines(" ", blank) for blank in (".", "-", "_", "-1", "*")),
    _lines(",", "0"),
    *(f"{head}\\n{{grid}}" for head in ("{len(grid)}", "{len(grid)} {len(grid)}", "1")),
    f"1\\n{_lines('', '0')}",
)

INPUT_HABITS = InputHabits(
    roles={
        "grid": r"\w*(grid|board|puzzle|sudoku|matrix)\d?|b|bo|brd|g|mat|arr|a|cells|table|problem",
        "(3, 3)": "size|shape",
        "len(grid)": "n|size|side",
    },
    signatures=("grid, 0, 0", "grid, 0"),
    forms=lambda _: [_FORMS],
    inputs=lambda _: _INPUTS,
    limits=[
        Limit(
            "grids with a solution",
            lambda _: "possible",
            "solvable",
            excuses=("crash", "timeout", "unreadable"),
        )
    ],
    methods={
        "solveSudoku": Method(_strings, "as on LeetCode: solvable boards of strings", "solvable")
    },
)
