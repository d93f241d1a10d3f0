"""Nurikabe: a Boolean for each cell and each island that could reach it."""

from collections import Counter, defaultdict
from functools import cache, partial

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ..core.picture import Square
from ..problems.nurikabe import ANY_SIZE, SHADED, UNSHADED, Nurikabe
from .cpsat.model import Model
from .cpsat.pieces.connectivity import add_connected
from .cpsat.pieces.givens import at_positions
from .cpsat.pieces.grids import neighbours, within

_MARKS = (SHADED, UNSHADED)  # By the value of a decision variable; also the order for `first`.


def model(puzzle: Nurikabe) -> Model:
    cp = CpModel()
    grid = {(r, c): clue for r, row in enumerate(puzzle.clues) for c, clue in enumerate(row)}
    clues = {square: clue for square, clue in grid.items() if clue}
    beside = cache(partial(neighbours, squares=grid))
    shaded = {(r, c): cp.new_bool_var(f"shaded[{r + 1},{c + 1}]") for r, c in grid}
    claims = Counter(square for root in clues for square in (root, *beside(root)))

    owners: dict[Square, list[IntVar]] = defaultdict(list)
    for root, size in clues.items():
        # An island never touches another number, and cannot stretch further than its size.
        steps = len(grid) if size == ANY_SIZE else size - 1
        island = {
            square: cp.new_bool_var("")
            for square in within(steps, root, len(puzzle.clues), len(puzzle.clues[0]))
            if square == root or claims[square] == (square in beside(root))
        }
        add_connected(cp, island, beside, root)
        if size != ANY_SIZE:
            cp.add(LinearExpr.sum(list(island.values())) == size)
        for square, inside in island.items():  # It is surrounded by shaded cells.
            for other in beside(square):
                cp.add_bool_or([~inside, shaded[other], island.get(other, False)])
            owners[square].append(inside)

    for square in grid:  # A cell is shaded or in one island.
        cp.add_exactly_one([shaded[square], *owners[square]])
    for r, c in grid:  # No 2×2 block is shaded.
        if (r + 1, c + 1) in grid:
            cp.add_bool_or([~shaded[r + down, c + right] for down in (0, 1) for right in (0, 1)])
    add_connected(cp, shaded, beside)

    unshaded = [1 - literal for literal in shaded.values()]
    return Model(
        cp,
        unshaded,
        read=lambda values: tuple(_MARKS[value] for value in values),
        repeats=True,
        given=at_positions(unshaded, {mark: value for value, mark in enumerate(_MARKS)}),
        parameters={"linearization_level": 0, "symmetry_level": 0},
    )
