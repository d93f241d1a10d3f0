"""Water as many plots as possible, and none twice.

A sprinkler stands on a plot. It waters that plot and up to `reach` more in each of the four
directions, as far as the first obstacle.

Instance: the reach, then the field's rows, with `.` for a plot and `#` for an obstacle.
Solution: for each plot, row by row, 1 if it has a sprinkler and 0 if not.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from twofold.api import Cell, InputError

Plot = tuple[int, int]
Solution = tuple[int, ...]

EXAMPLES = ["1 .... .#.. ....", "2 ...#.. ...... .#.... ....#. ......"]
MAXIMISE = True
SIZES = range(1, 7)


class Field(NamedTuple):
    reach: int
    rows: tuple[str, ...]

    @property
    def plots(self) -> list[Plot]:
        return [(r, c) for r, row in enumerate(self.rows) for c, at in enumerate(row) if at == "."]


def read(text: str) -> Field:
    reach, *rows = text.split()
    if not reach.isdecimal() or len(set(map(len, rows))) != 1 or set("".join(rows)) - set(".#"):
        raise InputError("expected the reach, then rows of . and # that are all one length")
    return Field(int(reach), tuple(rows))


def write(field: Field) -> str:
    return "\n".join([str(field.reach), *field.rows])


def model(field: Field) -> tuple[CpModel, list[IntVar]]:
    """For each plot, at most one of the sprinklers that could reach it."""
    cp = CpModel()
    sprinkler = {plot: cp.new_bool_var(f"sprinkler{plot}") for plot in field.plots}
    watered = []
    for r, c in sprinkler:
        sources = [
            literal
            for (row, col), literal in sprinkler.items()
            if (row == r or col == c)
            and abs(row - r) + abs(col - c) <= field.reach
            and all(
                (y, x) in sprinkler
                for y in range(min(r, row), max(r, row) + 1)
                for x in range(min(c, col), max(c, col) + 1)
            )
        ]
        cp.add_at_most_one(sources).with_name(f"plot {r + 1},{c + 1} is not watered twice")
        watered += sources
    cp.maximize(sum(watered))
    return cp, list(sprinkler.values())


def search(field: Field) -> Iterator[Solution]:
    """Branch and bound over the plots, with sets of plots as bit masks."""
    bit = {plot: 1 << number for number, plot in enumerate(field.plots)}
    sprays = []
    for r, c in bit:
        sprays.append(bit[r, c])
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            for far in range(1, field.reach + 1):
                if (r + far * down, c + far * right) not in bit:
                    break
                sprays[-1] |= bit[r + far * down, c + far * right]
    most = 0

    def extend(done: Solution, wet: int) -> Iterator[Solution]:
        nonlocal most
        hope = wet
        for spray in sprays[len(done) :]:
            hope |= 0 if spray & wet else spray
        if hope.bit_count() < most:  # Not <=, so that every optimal solution is found.
            return
        if len(done) == len(sprays):
            most = wet.bit_count()
            yield done
            return
        if not sprays[len(done)] & wet:
            yield from extend((*done, 1), wet | sprays[len(done)])
        yield from extend((*done, 0), wet)

    return extend((), 0)


def sources(field: Field, solution: Solution) -> dict[Plot, list[Plot]]:
    """For each plot, the sprinklers that water it."""
    chosen = [plot for plot, used in zip(field.plots, solution, strict=True) if used]

    def waters(sprinkler: Plot, plot: Plot) -> bool:
        (top, left), (bottom, right) = sorted((sprinkler, plot))
        if top == bottom:
            line = field.rows[top][left : right + 1]
        else:
            line = "".join(row[left] for row in field.rows[top : bottom + 1] if left == right)
        return 0 < len(line) <= field.reach + 1 and "#" not in line

    return {plot: [each for each in chosen if waters(each, plot)] for plot in field.plots}


def rules(field: Field, solution: Solution) -> str | None:
    if len(solution) != len(field.plots) or not set(solution) <= {0, 1}:
        return "expected 0 or 1 for each plot"
    for (r, c), sprinklers in sources(field, solution).items():
        if len(sprinklers) > 1:
            return f"plot {r + 1},{c + 1} is watered twice"
    return None


def cost(field: Field, solution: Solution) -> int:
    return sum(map(bool, sources(field, solution).values()))


def draw(field: Field, solution: Solution) -> list[list[Cell]]:
    cells = [[Cell(kind="wall") for _ in row] for row in field.rows]
    for (r, c), sprinklers in sources(field, solution).items():
        colour = field.plots.index(sprinklers[0]) if sprinklers else None
        cells[r][c] = Cell("S" if (r, c) in sprinklers else "~" if sprinklers else "", group=colour)
    return cells


def random_instance(random: Random, size: int) -> Field:
    rows = ("".join(random.choices(".#", (5, 1), k=size)) for _ in range(size))
    return Field(random.randint(1, 3), tuple(rows))


def shrink(field: Field) -> Iterator[Field]:
    if len(field.rows) > 1:
        yield field._replace(rows=field.rows[1:])
        yield field._replace(rows=field.rows[:-1])
    if len(field.rows[0]) > 1:
        yield field._replace(rows=tuple(row[1:] for row in field.rows))
        yield field._replace(rows=tuple(row[:-1] for row in field.rows))
    if field.reach:
        yield field._replace(reach=field.reach - 1)
