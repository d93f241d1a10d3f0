"""Reach every outlet from the panel with the least wire.

Wire runs between squares that share a side, and may branch anywhere. It costs one for each square
that it reaches, the panel's aside.

Instance: a floor plan's rows, with `P` the panel, `O` an outlet, `#` a wall and `.` open floor.
Solution: for each square that is not a wall, row by row, 1 if it is wired and 0 if not.
"""

from collections.abc import Iterator
from random import Random

from ortools.sat.python.cp_model import CpModel, IntVar

from twofold.api import Cell, InputError, add_connected

Plan = tuple[str, ...]
Square = tuple[int, int]
Solution = tuple[int, ...]

EXAMPLES = ["P.O ... .O.", "P..#O .#... ...#. O#..O"]
SIZES = range(2, 6)


def read(text: str) -> Plan:
    plan = tuple(text.split())
    if len(set(map(len, plan))) != 1 or set("".join(plan)) - set("PO#.") or text.count("P") != 1:
        raise InputError("expected rows of one length, of O, # and . with a single P")
    return plan


def write(plan: Plan) -> str:
    return "\n".join(plan)


def floor(plan: Plan) -> dict[Square, str]:
    return {(r, c): at for r, row in enumerate(plan) for c, at in enumerate(row) if at != "#"}


def model(plan: Plan) -> tuple[CpModel, dict[Square, IntVar]]:
    """The wired squares are connected, and hold the panel and the outlets."""
    cp = CpModel()
    wired = {square: cp.new_bool_var(f"wired{square}") for square in floor(plan)}
    [panel] = (square for square, at in floor(plan).items() if at == "P")
    for (r, c), at in floor(plan).items():
        if at == "O":
            cp.add(wired[r, c] == 1).with_name(f"the outlet at {r + 1},{c + 1} is wired")

    def beside(square: Square) -> list[Square]:
        return [
            other for other in wired if abs(other[0] - square[0]) + abs(other[1] - square[1]) == 1
        ]

    add_connected(cp, wired, beside, root=panel)
    cp.minimize(sum(wired.values()) - 1)
    return cp, wired


def search(plan: Plan) -> Iterator[Solution]:
    """Grow the wire from the panel: a square on its edge is either taken, or barred for good."""
    squares = floor(plan)
    outlets = {square for square, at in squares.items() if at == "O"}
    least = len(squares)

    def grow(wired: set[Square], barred: set[Square]) -> Iterator[Solution]:
        nonlocal least
        gaps = [min(abs(r - y) + abs(c - x) for y, x in wired) for r, c in outlets - wired]
        if len(wired) + max([len(gaps), *gaps]) > least:
            return
        if not gaps:
            least = len(wired)
            yield tuple(int(square in wired) for square in squares)
            return
        around = {s for r, c in wired for s in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
        if edge := (around & squares.keys()) - wired - barred:
            square = min(edge)
            yield from grow(wired | {square}, barred)
            if square not in outlets:
                yield from grow(wired, barred | {square})

    return grow({square for square, at in squares.items() if at == "P"}, set())


def rules(plan: Plan, solution: Solution) -> str | None:
    if len(solution) != len(floor(plan)) or not set(solution) <= {0, 1}:
        return "expected 0 or 1 for each square of the floor"
    dead = {square for square, used in zip(floor(plan), solution, strict=True) if used}
    live = [square for square in dead if floor(plan)[square] == "P"]
    for r, c in live:
        dead.discard((r, c))
        live += [(y, x) for y, x in dead if abs(y - r) + abs(x - c) == 1 and (y, x) not in live]
    for (r, c), at in floor(plan).items():
        if (r, c) not in live and (at != "." or (r, c) in dead):
            return f"square {r + 1},{c + 1} has no wire to the panel"
    return None


def cost(plan: Plan, solution: Solution) -> int:
    return sum(solution) - 1


def draw(plan: Plan, solution: Solution) -> list[list[Cell]]:
    cells = [[Cell(kind="wall") for _ in row] for row in plan]
    for ((r, c), at), used in zip(floor(plan).items(), solution, strict=True):
        text = at if at != "." else "+" if used else ""
        cells[r][c] = Cell(text, "plain" if at == "." else "given", group=0 if used else None)
    return cells


def random_instance(random: Random, size: int) -> Plan:
    cells = random.choices(".#O", (6, 1, 1), k=size * size)
    cells[random.randrange(len(cells))] = "P"
    return tuple("".join(cells[at : at + size]) for at in range(0, len(cells), size))


def shrink(plan: Plan) -> Iterator[Plan]:
    for (r, c), at in floor(plan).items():
        if at != "P":
            simpler = "." if at == "O" else "#"
            yield (*plan[:r], plan[r][:c] + simpler + plan[r][c + 1 :], *plan[r + 1 :])
