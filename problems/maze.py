"""Find the shortest way from the start of a maze to its end.

Instance: a grid with `#` wall, `.` or space open, `S` start and `E` end; `--start ROW,COL` and
`--end ROW,COL` supply or replace those two. Grids of 0 and 1, `+--+` drawings and Moving AI maps
are read too; a last line `stride 2` makes each move cross two cells, as between the rooms of a
drawing. Solution: a string of the moves U, D, L and R.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from ..core.answers import Answers, Form, Sample
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from .answers import paths
from .formats import maze as forms
from .formats import solutions
from .formats.maze import END, OPEN, START, WALL
from .generators import maze as mazes
from .input_habits.maze import INPUT_HABITS

_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
_CELLS = {WALL: Cell(kind="wall"), OPEN: Cell(), START: Cell("S", "given"), END: Cell("E", "given")}


@dataclass(frozen=True)
class Maze:
    rows: tuple[str, ...]  # Of equal length: `#`, `.`, one `S` and one `E`.
    stride: int = 1  # How many cells a move crosses: 2 where every other cell is a thin wall.


Moves = str  # Of U, D, L and R. Partial: prefix.


def read(
    text: str, start: str | None = None, end: str | None = None, walls: str | None = None
) -> Maze:
    return Maze(*forms.read_grid(text, start, end, walls))


def _route(maze: Maze, moves: Partial) -> list[Square]:
    """The squares walked from the start, until a move is not one or leaves the grid."""
    route = [(r, row.index(START) + 1) for r, row in enumerate(maze.rows, 1) if START in row]
    for move in (move for move in moves for _ in range(maze.stride)):
        if move not in _STEPS:
            break
        r, c = route[-1][0] + _STEPS[move][0], route[-1][1] + _STEPS[move][1]
        if not (1 <= r <= len(maze.rows) and 1 <= c <= len(maze.rows[0])):
            break
        route.append((r, c))
    return route


def write(maze: Maze) -> str:
    return "\n".join(maze.rows) + (f"\n{forms.ROOMS}" if maze.stride == 2 else "")


def rules(maze: Maze, moves: Moves) -> Broken | None:
    route = _route(maze, moves)
    for crossed, (r, c) in enumerate(route):
        if maze.rows[r - 1][c - 1] == WALL:
            number = ceil(crossed / maze.stride)
            return Broken(f"move {number} walks into the wall at {r},{c}", [(r, c)])
    r, c = route[-1]
    if (made := (len(route) - 1) // maze.stride) < len(moves):
        cause = "leaves the grid" if moves[made] in _STEPS else "is not U, D, L or R"
        return Broken(f"move {made + 1}, from {r},{c}, {cause}", [(r, c)])
    if maze.rows[r - 1][c - 1] != END:
        return Broken(f"the path stops at {r},{c}, which is not the end", [(r, c)])
    return None


def cost(_: Maze, moves: Moves) -> int:
    return len(moves)


def draw(maze: Maze, partial: Partial) -> Picture:
    cells = tuple(tuple(map(_CELLS.__getitem__, row)) for row in maze.rows)
    return Picture(cells, routes=(tuple(_route(maze, partial)),) if partial else ())


def instance_size(maze: Maze) -> int:
    return len(maze.rows) * len(maze.rows[0])


def shrink(maze: Maze) -> Iterator[Maze]:
    """Cut away a row or a column, then wall up an open cell."""
    rows, width = maze.rows, len(maze.rows[0])
    cut = [rows[:r] + rows[r + 1 :] for r in range(len(rows))]
    cut += [tuple(row[:c] + row[c + 1 :] for row in rows) for c in range(width)]
    yield from (Maze(rest, maze.stride) for rest in cut if {START, END} <= set("".join(rest)))
    for r, row in enumerate(rows):
        for c in (c for c in range(width) if row[c] == OPEN):
            yield Maze((*rows[:r], row[:c] + WALL + row[c + 1 :], *rows[r + 1 :]), maze.stride)


def _family(summary: str, kind: mazes.Kind) -> Family[Maze, Moves]:
    return Family(
        summary,
        lambda maze: {"rows": list(maze.rows)},
        kind.sizes,
        lambda rng, area: Maze(kind.random(rng, area)),
        required=_grids(*kind.required),
        chosen=_grids(*kind.chosen),
        holds=lambda maze: kind.holds(maze.rows),
    )


def _grids(*texts: str) -> Sequence[str]:
    return [text.replace("/", "\n") for text in texts]


def _ends(maze: Maze) -> tuple[Square, Square]:
    cells, width = "".join(maze.rows), len(maze.rows[0])
    start, end = cells.index(START), cells.index(END)
    return (start // width + 1, start % width + 1), (end // width + 1, end % width + 1)


def _forms(samples: Sequence[Sample]) -> list[Form]:
    drawn = paths.drawn(lambda maze: maze.rows, _ends, WALL, samples)
    return [*paths.moves(), *paths.cells(_ends), *drawn]


ANSWERS = Answers(_forms, input_habits=INPUT_HABITS)

read_solution = solutions.read_moves
write_solution = solutions.write_moves

POSITION = 12
KIND = "paths on a grid"
OTHER_NAMES = ("shortest path in a maze", "labyrinth")
CALL_DIRECTLY = True
LIMITS = f"{forms.LARGEST:,} cells a side"
EXAMPLES = _grids(
    "S../.#./..E",
    "###########/S...#.....#/###.#.###.#/#...#...#.#/#.#####.#.#/#.......#.#/#.###.###.#"
    "/#...#.....E/###########",
)
READER_OPTIONS = ("start", "end", "walls")
COST_NAME = "steps"
PARTIAL = "prefix"
FAMILIES = {
    "small": _family("mazes of any shape, some with no way through", mazes.ANY),
    "walled": _family("mazes with a wall all round", mazes.WALLED),
    "corners": _family("mazes from the top left corner to the bottom right", mazes.CORNERS),
    "walled-corners": _family("mazes from corner to corner inside a wall", mazes.WALLED_CORNERS),
}
SEARCHES = general_searches("dfs", "bfs", "iddfs")
