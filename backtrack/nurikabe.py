"""Nurikabe, by forced moves and binary branching: a cell is shaded, or it is not.

`Grid.forced` draws only conclusions that hold in every solution, and on a full grid it finds any
broken rule. So a full grid that survives it is a solution, and none is lost on the way. Before each
guess the search probes: it tries each open cell both ways, and keeps what the two have in common.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..problems.core.problem import Partial
from ..problems.core.solving import Events, Request
from ..problems.nurikabe import ANY_SIZE, SHADED, UNSHADED, Nurikabe
from .strategies.tally import Look, Steps, Tally


class Marks(NamedTuple):
    """Two sets of cells, with a bit for each cell."""

    shaded: int
    clear: int


class Island(NamedTuple):
    cells: int
    shore: int  # The cells next to it.
    missing: int | None  # How many more it needs; None for any number.


class Grid:
    def __init__(self, puzzle: Nurikabe) -> None:
        self.width = len(puzzle.clues[0]) + 1  # A spare column keeps shifts from wrapping round.
        clues = {
            1 << row * self.width + col: clue
            for row, line in enumerate(puzzle.clues)
            for col, clue in enumerate(line)
        }
        self.cells = list(clues)  # Row by row.
        self.sizes = {cell: clue for cell, clue in clues.items() if clue}
        self.board, self.numbered = sum(self.cells), sum(self.sizes)
        self.blocks = self.board & self.board >> self.width + 1 & self.board >> 1  # Top left cells.
        sizes = self.sizes.values()
        self.sea_size = None if ANY_SIZE in sizes else len(self.cells) - sum(sizes)

    def opening(self, given: Partial) -> Marks | None:
        marks = {SHADED: 0, UNSHADED: self.numbered}
        for place, mark in enumerate(given):
            if mark is not None:
                if mark not in marks or place >= len(self.cells):
                    return None
                marks[mark] |= self.cells[place]
        return Marks(marks[SHADED], marks[UNSHADED])

    def shading(self, marks: Marks) -> tuple[str | None, ...]:
        return tuple(
            SHADED if cell & marks.shaded else UNSHADED if cell & marks.clear else None
            for cell in self.cells
        )

    def name(self, cell: int, shaded: bool) -> str:
        row, col = divmod(cell.bit_length() - 1, self.width)
        return f"r{row + 1}c{col + 1} is {'shaded' if shaded else 'not shaded'}"

    def undecided(self, marks: Marks) -> int:
        return self.board & ~(marks.shaded | marks.clear)

    def around(self, cells: int) -> int:
        """The cells and their neighbours."""
        width = self.width
        return (cells | cells << 1 | cells >> 1 | cells << width | cells >> width) & self.board

    def spread(self, cells: int, room: int, steps: int | None = None) -> int:
        """All that can be reached from `cells` inside `room`, in so many steps."""
        width = self.width
        while steps != 0:
            wider = cells | (cells << 1 | cells >> 1 | cells << width | cells >> width) & room
            if wider == cells:
                break
            cells, steps = wider, steps and steps - 1
        return cells

    def regions(self, cells: int) -> Iterator[int]:
        while cells:
            region = self.spread(cells & -cells, cells)
            yield region
            cells ^= region

    def settled(self, marks: Marks) -> Marks | None:
        """The marks once no move is forced any more, or None at a contradiction."""
        while (more := self.forced(marks)) is not None and more != marks:
            marks = more
        return more

    def forced(self, marks: Marks) -> Marks | None:
        """The marks after one round of every rule, or None at a contradiction."""
        for rule in (self._no_pools, self._islands, self._one_sea):
            more = rule(*marks)
            if more is None or more.shaded & more.clear:
                return None
            marks = more
        return marks

    def _no_pools(self, shaded: int, clear: int) -> Marks:
        """Three shaded cells of a 2x2 block leave the fourth clear."""
        width, blocks = self.width, self.blocks
        a, b, c, d = shaded & blocks, shaded >> 1 & blocks, shaded >> width, shaded >> width + 1
        fourth = b & c & d | (a & c & d) << 1 | (a & b & d) << width | (a & b & c) << width + 1
        return Marks(shaded, clear | fourth)

    def _islands(self, shaded: int, clear: int) -> Marks | None:
        """An island of the right size is walled in, and so is a cell between two islands."""
        owned = shores = 0
        growing = []
        for clue, size in self.sizes.items():
            cells = self.spread(clue, clear)
            shore = self.around(cells) ^ cells
            missing = None if size == ANY_SIZE else size - cells.bit_count()
            if cells & self.numbered != clue or (missing or 0) < 0:
                return None
            if missing == 0:
                shaded |= shore
            else:
                growing.append(Island(cells, shore, missing))
            shaded |= shore & shores
            owned, shores = owned | cells, shores | shore
        return self._growth(shaded, clear, growing, owned, shores)

    def _growth(
        self, shaded: int, clear: int, growing: list[Island], owned: int, shores: int
    ) -> Marks | None:
        """What must grow takes its only way out, and what no island can reach is shaded."""
        reached, strays = owned, clear & ~owned
        free = self.board & ~(shaded | owned | shores)
        for cells, shore, missing in growing:
            exits = shore & ~shaded
            reach = self.spread(cells, free | exits, missing)
            reached |= reach
            if missing is not None:
                room = (reach ^ cells).bit_count()
                if room < missing:
                    return None
                clear |= reach if room == missing else _if_single(exits)
        shaded |= self.board & ~reached
        for stray in self.regions(strays):
            clear |= _if_single(self.around(stray) & ~stray & ~shaded)
        return Marks(shaded, clear)

    def _one_sea(self, shaded: int, clear: int) -> Marks | None:
        """The shaded cells must be able to join up, and be as many as the islands leave over."""
        if shaded:
            clear |= self.board & ~self.spread(shaded & -shaded, self.board & ~clear)
            parts = list(self.regions(shaded))
            if len(parts) > 1 or shaded.bit_count() < (self.sea_size or 0):
                for part in parts:
                    shaded |= _if_single(self.around(part) & ~part & ~clear)
        if self.sea_size is not None:
            most = len(self.cells) - clear.bit_count()
            if not shaded.bit_count() <= self.sea_size <= most:
                return None
        return Marks(shaded, clear)


def _if_single(cells: int) -> int:
    return 0 if cells & (cells - 1) else cells


def search(puzzle: Nurikabe, request: Request) -> Events:
    """Guesses go row by row, shaded first, so solutions come in lexicographic order."""
    grid = Grid(puzzle)
    tally = Tally(request, lambda shown: Look(grid.shading(shown[0]), shown[1]))

    def explore(guessed: Marks, depth: int, label: str) -> Steps[None]:
        marks = yield _probe(grid, guessed, tally)
        if marks is None:
            yield from tally.node((guessed, label), depth, "dead")
        elif undecided := grid.undecided(marks):
            yield from tally.node((marks, label), depth)
            cell, (shaded, clear) = undecided & -undecided, marks
            yield explore(Marks(shaded | cell, clear), depth + 1, grid.name(cell, True))
            yield explore(Marks(shaded, clear | cell), depth + 1, grid.name(cell, False))
        else:
            yield from tally.node((marks, label), depth, "solution")
            yield from tally.found(grid.shading(marks))

    def steps() -> Steps[None]:
        if (opening := grid.opening(request.given)) is not None:
            yield explore(opening, 0, "")

    return tally.run(steps())


def _probe(grid: Grid, start: Marks, tally: Tally) -> Steps[Marks | None]:
    """The marks once probing adds no more, or None at a contradiction."""
    before, marks = None, grid.settled(start)
    while marks is not None and marks != before:
        before = marks
        for cell in grid.cells:
            if marks is not None and cell & grid.undecided(marks):
                yield from tally.heartbeat()
                marks = _either_way(grid, marks, cell)
    return marks


def _either_way(grid: Grid, marks: Marks, cell: int) -> Marks | None:
    """What follows both if the cell is shaded and if it is not."""
    one = grid.settled(Marks(marks.shaded | cell, marks.clear))
    other = grid.settled(Marks(marks.shaded, marks.clear | cell))
    if one is None or other is None:
        return one or other
    common = Marks(one.shaded & other.shaded, one.clear & other.clear)
    return marks if common == marks else grid.settled(common)
