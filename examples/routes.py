"""Join pairs of terminals by routes that do not overlap, with the least total length.

Instance: a grid's rows, with `.` free, `#` blocked, and each of some letters twice.
Solution: for each letter in turn, the moves (U, D, L, R) from its first square to its second.
"""

from collections.abc import Iterator
from random import Random

from ortools.sat.python.cp_model import CpModel, LinearExpr

from twofold.api import Cell, InputError, Model, Picture, add_path

Grid = tuple[str, ...]
Square = tuple[int, int]
Solution = tuple[str, ...]

EXAMPLES = ["A.B ... A.B", "A...B ..#.. .B.A. .....", "A..... .B..C. ..#... .C..B. ...... .....A"]
SIZES = range(2, 6)
MOVES = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}


def read(text: str) -> Grid:
    grid = tuple(text.split())
    if len(set(map(len, grid))) != 1:
        raise InputError("the rows must be of one length")
    for symbol in set("".join(grid)) - set(".#"):
        if "".join(grid).count(symbol) != 2:
            raise InputError(f"{symbol} must occur twice")
    return grid


def write(grid: Grid) -> str:
    return "\n".join(grid)


def squares(grid: Grid, symbols: str) -> list[Square]:
    return [(r, c) for r, row in enumerate(grid, 1) for c, at in enumerate(row, 1) if at in symbols]


def letters(grid: Grid) -> list[str]:
    return sorted(set("".join(grid)) - set(".#"))


def model(grid: Grid) -> Model:
    """A path for each letter, and at most one arc into each square."""
    cp, paths = CpModel(), []
    for letter in letters(grid):
        usable = squares(grid, "." + letter)
        arcs = [
            ((r, c), (r + down, c + right), move)
            for r, c in usable
            for move, (down, right) in MOVES.items()
            if (r + down, c + right) in usable
        ]
        paths.append(add_path(cp, arcs, *squares(grid, letter)))
    arcs_used = [pair for path in paths for pair in zip(path.arcs, path.used, strict=True)]
    for square in squares(grid, "."):
        entering = [used for arc, used in arcs_used if arc.head == square]
        cp.add_at_most_one(entering).with_name(f"one route through {square[0]},{square[1]}")
    cp.minimize(LinearExpr.sum([used for _, used in arcs_used]))

    def routes(values: tuple[int, ...]) -> Solution:
        remaining = iter(values)
        return tuple(
            "".join(path.read(tuple(next(remaining) for _ in path.used))) for path in paths
        )

    return Model(cp, [path.used for path in paths], read=routes, determined=True)


def search(grid: Grid) -> Iterator[Solution]:
    """Lay one route after another, and give up where even straight lines would be too long."""
    pairs = [squares(grid, letter) for letter in letters(grid)]
    free = set(squares(grid, "."))
    straight = [abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairs]
    least = len(free) + len(pairs)

    def start(done: Solution) -> Iterator[Solution]:
        nonlocal least
        if len(done) < len(pairs):
            yield from walk(done, "", *pairs[len(done)][0])
        else:
            least = sum(map(len, done))
            yield done

    def walk(done: Solution, route: str, r: int, c: int) -> Iterator[Solution]:
        goal = pairs[len(done)][1]
        to_go = abs(goal[0] - r) + abs(goal[1] - c) + sum(straight[len(done) + 1 :])
        if sum(map(len, done)) + len(route) + to_go > least:
            return
        for move, (down, right) in MOVES.items():
            beside = (r + down, c + right)
            if beside == goal:
                yield from start((*done, route + move))
            elif beside in free:
                free.remove(beside)
                yield from walk(done, route + move, *beside)
                free.add(beside)

    return start(())


def walked(grid: Grid, letter: str, moves: str) -> tuple[Square, ...]:
    route = squares(grid, letter)[:1]
    for move in moves:
        route.append((route[-1][0] + MOVES[move][0], route[-1][1] + MOVES[move][1]))
    return tuple(route)


def rules(grid: Grid, solution: Solution) -> str | None:
    if len(solution) != len(letters(grid)):
        return "expected a route for each letter"
    unused = squares(grid, ".")
    for letter, moves in zip(letters(grid), solution, strict=True):
        route = walked(grid, letter, moves)
        if route[-1] != squares(grid, letter)[1]:
            return f"route {letter} does not end at its terminal"
        for square in route[1:-1]:
            if square not in unused:
                return f"route {letter} goes through {square[0]},{square[1]}, which is not free"
            unused.remove(square)
    return None


def cost(grid: Grid, solution: Solution) -> int:
    return sum(map(len, solution))


def draw(grid: Grid, solution: Solution) -> Picture:
    looks = {".": Cell(), "#": Cell(kind="wall")}
    cells = tuple(tuple(looks.get(at, Cell(at, "given")) for at in row) for row in grid)
    routes = (walked(grid, *pair) for pair in zip(letters(grid), solution, strict=False))
    return Picture(cells, routes=tuple(routes))


def random_instance(random: Random, size: int) -> Grid:
    terminals = "ABC"[: random.randint(1, max(1, size - 2))] * 2
    cells = [*terminals, *random.choices(".#", (8, 1), k=size * size - len(terminals))]
    random.shuffle(cells)
    return tuple("".join(cells[at : at + size]) for at in range(0, len(cells), size))


def shrink(grid: Grid) -> Iterator[Grid]:
    for symbol in [*letters(grid), "#"]:
        if symbol in "".join(grid):
            yield tuple(row.replace(symbol, ".") for row in grid)
