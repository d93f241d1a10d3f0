"""Lead a rat from the top left cell of a grid to the bottom right one.

It moves up, down, left or right over open cells, and enters no cell twice. Every such way is a
solution, however long. There is none if either corner is a wall.

Instance: rows of 1 (open) and 0 (wall), as in `110/011/001`. A last line such as `moves DR` allows
only those moves.
Solution: the moves, of U, D, L and R, as in `RDRD`; `-` for none.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from ..core.answers import Answers, Form, Sample
from ..core.errors import InputError, quoted
from ..core.input_habits import Hints, InputForm, InputHabits, Limit, Sign, each_of
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from ..core.text import Line, lines, without_title
from .answers import paths
from .formats import grids, solutions
from .formats.json_grids import rows_in
from .generators.grids import smaller_grids

OPEN, WALL = "1", "0"
ALL_MOVES = "DLRU"
LONGEST_SIDE = 100

_STEPS = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


@dataclass(frozen=True)
class Rat:
    rows: tuple[str, ...]  # At least one, of equal length, of the characters OPEN and WALL.
    moves: str = ALL_MOVES  # The allowed ones, in alphabetical order.


Moves = str  # Of D, L, R and U; "" on a grid of one open cell. Partial: prefix.


def read(source: str) -> Rat:
    found, moves = lines(source, slashes=True), ALL_MOVES
    if found and found[-1].text.lower().startswith("moves"):
        moves = _allowed_moves(found.pop())
    found = rows_in(found)
    if not found:
        raise InputError("expected rows of 1 and 0, found nothing")
    return Rat(grids.read_fullest(without_title(found, grids.is_title), _rows), moves)


def _allowed_moves(line: Line) -> str:
    try:
        moves = solutions.read_moves(None, line.text[len("moves") :].lstrip(" :="))
    except InputError as error:
        raise line.error(error.cause) from None
    if not moves:
        raise line.error("expected the allowed moves, as in `moves DR`")
    return "".join(sorted(set(moves)))


def _rows(found: Sequence[Line]) -> tuple[str, ...]:
    rows = grids.spelled_out(grids.table(found, blanks=(OPEN, WALL)))
    grids.check_sides(*grids.shape(rows), LONGEST_SIDE)
    for line, cells in rows:
        if strays := [cell for cell in cells or [""] if cell not in (OPEN, WALL)]:
            stray = "a blank" if strays[0] in ("", ".") else quoted(strays[0])
            raise InputError(f"a cell is 1 (open) or 0 (wall), not {stray}", line)
    return tuple("".join(row.cells) for row in rows)


def write(rat: Rat) -> str:
    return "\n".join(rat.rows) + ("" if rat.moves == ALL_MOVES else f"\nmoves {rat.moves}")


def _ends(rat: Rat) -> tuple[Square, Square]:
    return (1, 1), (len(rat.rows), len(rat.rows[0]))


def rules(rat: Rat, moves: Moves) -> str | None:
    if rat.rows[0][0] == WALL:
        return Broken("it starts in a wall", [(1, 1)])
    route, fault = _walk(rat, moves)
    if not fault and route[-1] != _ends(rat)[1]:
        return Broken("it ends at {},{}, not at the bottom right".format(*route[-1]), route[-1:])
    return fault


def _walk(rat: Rat, moves: Partial) -> tuple[list[Square], Broken | None]:
    """The cells walked, up to the first move that is against the rules."""
    route, visited = [(1, 1)], {(1, 1)}
    for number, move in enumerate(moves, 1):
        if move not in _STEPS or move not in rat.moves:
            return route, Broken(f"move {number} is {move}, not one of {rat.moves}", route[-1:])
        row, col = route[-1][0] + _STEPS[move][0], route[-1][1] + _STEPS[move][1]
        if not (1 <= row <= len(rat.rows) and 1 <= col <= len(rat.rows[0])):
            return route, Broken(f"move {number} leaves the grid", route[-1:])
        route.append((row, col))
        if rat.rows[row - 1][col - 1] == WALL:
            return route, Broken(f"move {number} walks into the wall at {row},{col}", route[-1:])
        if (row, col) in visited:
            return route, Broken(f"move {number} comes back to {row},{col}", route[-1:])
        visited.add((row, col))
    return route, None


def why_no_solution(rat: Rat) -> str | None:
    walls = [(row, col) for row, col in _ends(rat) if rat.rows[row - 1][col - 1] == WALL]
    return "the corner {},{} is a wall".format(*walls[0]) if walls else None


def draw(rat: Rat, moves: Partial) -> Picture:
    cells = [[Cell(kind="wall") if cell == WALL else Cell() for cell in row] for row in rat.rows]
    for at, name in ((-1, "E"), (0, "S")):
        if rat.rows[at][at] == OPEN:
            cells[at][at] = Cell(name, "given")
    routes = (tuple(_walk(rat, moves)[0]),) if moves else ()
    return Picture(tuple(map(tuple, cells)), routes=routes)


def instance_size(rat: Rat) -> int:
    return max(_ends(rat)[1])


def shrink(rat: Rat) -> Iterator[Rat]:
    """Cut away rows and columns, then wall up an open cell."""
    rows = rat.rows
    yield from (replace(rat, rows=smaller) for smaller in smaller_grids(rows))
    for r, row in enumerate(rows):
        for c in (c for c, cell in enumerate(row) if cell == OPEN):
            yield replace(rat, rows=(*rows[:r], row[:c] + WALL + row[c + 1 :], *rows[r + 1 :]))


_REQUIRED = ("11/01", "10/01", "11/11", "11/10/11", "111/111/111", "111/101/111", "110/011/001")
_CHOSEN = (
    *("1", "0", "01/11", "11/10", "111", "1/1/1", "111/111"),
    "101/001/111",  # The index -1 would go round the edge.
    "1000/1101/1100/0111",
)
# The only way goes left in the first, and up in the second.
_WINDING = ("11111/00001/11111/10000/11111", "10111/10101/10101/10101/11101")


def _family(summary: str, moves: str, is_square: bool) -> Family[Rat, Moves]:
    def draw_grid(random: Random, side: int) -> Rat:
        sides = [side, side if is_square else random.randint(1, side)]
        height, width = random.sample(sides, 2)
        walls = random.uniform(0.05 * side, 0.35)  # A large open grid has too many ways to list.
        cells = random.choices((WALL, OPEN), (walls, 1 - walls), k=height * width)
        if random.random() < 0.9:
            cells[0] = cells[-1] = OPEN
        starts = range(0, len(cells), width)
        return Rat(tuple("".join(cells[at : at + width]) for at in starts), moves)

    def holds(rat: Rat) -> bool:
        return rat.moves == moves and (not is_square or len(rat.rows) == len(rat.rows[0]))

    def texts(fixed: Sequence[str]) -> list[str]:
        return [write(rat) for each in fixed if holds(rat := Rat(tuple(each.split("/")), moves))]

    return Family(
        summary,
        lambda rat: {"grid": [list(map(int, row)) for row in rat.rows]},
        range(2, 7),
        draw_grid,
        texts(_REQUIRED),
        texts((*_CHOSEN, *_WINDING)),
        holds,
        telling=texts(_WINDING),
    )


def _input_forms(hints: Hints) -> list[list[InputForm]]:
    """0 may stand for an open cell, unless the demo starts on a 1."""
    corners = [
        x[0][0]
        for x in hints.examples
        if isinstance(x, list) and isinstance(x[0], list) and len(x[0]) > 2
    ]
    return [] if 1 in corners else [each_of("grid", "[[1 - x for x in row] for row in {}]")]


def _has_two_moves(hints: Hints) -> Sign:
    """Its code adds 1 to a coordinate, and never takes 1 from it."""
    rising = set(re.findall(r"(\w+) \+ 1\b", hints.code))
    falling = set(re.findall(r"(\w+) - 1\b", hints.code))
    has_negative_step = re.search(r"[\[(,] ?-1[,)\]]", re.sub(r"\w\[-1\]|\]\[-1\]", "", hints.code))
    if rising & falling or has_negative_step:
        return None
    return "shown" if len(rising) > 1 or re.search(r"\(0, 1\)|\[0, 1\]", hints.code) else "possible"


def _forms(samples: Sequence[Sample]) -> list[Form]:
    drawn = paths.drawn(lambda rat: rat.rows, _ends, WALL, samples)
    return [*paths.moves(), *paths.cells(_ends), *drawn]


ANSWERS = Answers(
    _forms,
    lambda rat: _ends(rat)[1],
    input_habits=InputHabits(
        roles={
            "grid": r"\w*(maze|grid|matrix)|mat|m|arr",
            "len(grid)": "n|size|(n|num)?(rows|cols)",
            "0": "(source|src|start|s)(row|col|column|[xyrc])",
            "len(grid) - 1": "(dest|destination|end|target|goal|d|e)(row|col|column|[xyrc])",
            "(0, 0)": "start|source|src",
            "(len(grid) - 1,) * 2": "end|goal|dest|destination|target",
        },
        solver_words="maze|paths",
        signatures=("grid, len(grid)",),
        forms=_input_forms,
        inputs=lambda _: ("{len(grid)}\\n{grid}", "{len(grid)} {len(grid[0])}\\n{grid}"),
        limits=[Limit("moves down and right", _has_two_moves, "two-moves")],
    ),
    may_be_yes_or_no=True,
)

read_solution = solutions.read_moves
write_solution = solutions.write_moves

POSITION = 22
KIND = "paths on a grid"
OTHER_NAMES = ("rat in a maze", "rat in maze", "rat maze")
CALL_DIRECTLY = True
LIMITS = f"{LONGEST_SIDE} cells a side"
EXAMPLES = ("111\n111\n111", "1000\n1101\n1100\n0111", "1111\n1011\n1111\nmoves DR")
PARTIAL = "prefix"
FAMILIES = {
    "squares": _family("square grids, some with no way through", ALL_MOVES, is_square=True),
    "rectangles": _family("grids of any shape", ALL_MOVES, is_square=False),
    "two-moves": _family("square grids, with only the moves down and right", "DR", is_square=True),
}
SEARCHES = general_searches("dfs")
