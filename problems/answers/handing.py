"""The other forms in which programs want their instance, as a person would write each option."""

from typing import Any

from ...core.answers import Handing

_NUMPY = ("np.array({})", "numpy.array({})")  # Under the name that the file itself imports.


def _each(names: str, *templates: str) -> list[dict[str, str]]:
    return [{name: each.replace("{}", name) for name in names.split()} for each in templates]


def _cells(cell: str) -> str:
    return f"[[{cell} for c in row] for row in {{}}]"


def _lines(separator: str, cell: str = "str(c)") -> str:
    return f'{{["{separator}".join({cell} for c in row) for row in grid]}}'


SIZE = Handing(inputs=("{n}\\n0\\n", "1\\n{n}\\n", "{n}\\n1\\n"))

QUEENS = Handing(
    forms=[
        *({"board": each} for each in ("[-1] * n", "[]", "[0] * (n + 1)", "{}")),
        *({"board": f'[["{blank}"] * n for _ in range(n)]'} for blank in ".-_"),
        *_each("board", *_NUMPY),
    ],
    inputs=SIZE.inputs,
)

_DIGITS = 'text.replace(".", "0")'
SUDOKU = Handing(
    forms=[
        *_each("grid", _cells("c or -1"), _cells('str(c or ".")'), _cells("str(c)")),
        *({"grid": each} for each in (_DIGITS, "text", "list(text)")),
        *_each("grid", "sum({}, [])", *_NUMPY, _cells("c or None")),
    ],
    inputs=(
        "{grid}",
        _lines(""),
        _lines("", 'str(c or ".")'),
        f"{{{_DIGITS}}}",
        "{[[c] for row in grid for c in row]}",
        _lines(","),
        *(f"{head}\\n{{grid}}" for head in ("{len(grid)}", "{len(grid)} {len(grid)}", "1")),
    ),
)


def _goal(grid: list[list[int]]) -> dict[str, Any]:
    width, tiles = len(grid[0]), [*range(1, len(grid) * len(grid[0])), 0]
    return {"goal": [tiles[at : at + width] for at in range(0, len(tiles), width)]}


FIFTEEN = Handing(
    _goal,
    _each("grid goal", "sum({}, [])", "tuple(sum({}, []))", "tuple(map(tuple, {}))", *_NUMPY),
    (
        "{grid}\\n{goal}",
        "{sum(grid, [])}\\n{sum(goal, [])}",
        "{[[c] for row in grid + goal for c in row]}",
        "{len(grid)}\\n{grid}",
    ),
)


def _ends(rows: list[str]) -> dict[str, Any]:
    cells = {text: (r, c) for r, row in enumerate(rows) for c, text in enumerate(row)}
    return {"start": cells["S"], "end": cells["E"]}


MAZE = Handing(
    _ends,
    _each(
        "rows",
        "[list(row) for row in {}]",
        _cells('int(c == "#")'),
        _cells('int(c != "#")'),
        '[list(row.replace(".", " ")) for row in {}]',
    ),
    ("{len(rows)} {len(rows[0])}\\n{rows}", "{len(rows[0])} {len(rows)}\\n{rows}"),
    is_subtle=True,
)

DOUBLETS = Handing(
    forms=_each("words", "set({})", "[start, *{}]"),
    inputs=("{start}\\n{goal}\\n{' '.join(words)}", "{start}\\n{goal}\\n{len(words)}\\n{words}"),
)


def _cover_names(primary: list[str], options: list[list[str]], **_: Any) -> dict[str, Any]:
    """Algorithm X is written either on two dictionaries, or on a matrix."""
    return {
        "X": {item: {k for k, each in enumerate(options) if item in each} for item in primary},
        "Y": dict(enumerate(options)),
        "matrix": [[int(item in each) for item in primary] for each in options],
    }


EXACT_COVER = Handing(_cover_names, _each("matrix", *_NUMPY))
