"""Nurikabe, by forced moves and binary branching: a cell is shaded, or it is not.

`Grid.forced` marks only what holds in every solution, and on a full grid it finds any broken rule.
So a full grid that passes it is a solution, and no solution is lost. Before each guess the search
probes: it tries each open cell both ways, and keeps the marks that follow either way.

The sea is the set of shaded cells. A stray is a clear cell that is not yet joined to a clue.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ..core.problem import Partial
from ..core.solver import Events, Request
from ..problems.nurikabe import ANY_SIZE, SHADED, UNSHADED, Nurikabe
from .strategies.tally import NodeView, Steps, Tally

NEW_BLOCKS_PER_CELL = 2  # Of a new island cell's four 2x2 blocks, two touch the island already.


class Marks(NamedTuple):
    """Two sets of cells, with a bit for each cell."""

    shaded: int
    clear: int


class Island(NamedTuple):
    cells: int
    border: int  # The cells next to it.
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

    def blocks_with(self, cells: int) -> int:
        """The 2x2 blocks that hold any of the cells."""
        cells |= cells >> 1
        return (cells | cells >> self.width) & self.blocks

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
        """Shade the border of a finished island, and any cell between two islands."""
        owned = borders = 0
        growing = []
        for clue, size in self.sizes.items():
            cells = self.spread(clue, clear)
            border = self.around(cells) ^ cells
            missing = None if size == ANY_SIZE else size - cells.bit_count()
            if cells & self.numbered != clue or (missing or 0) < 0:
                return None
            if missing == 0:
                shaded |= border
            else:
                growing.append(Island(cells, border, missing))
            shaded |= border & borders
            owned, borders = owned | cells, borders | border
        return self._growth(shaded, clear, growing, owned, borders)

    def _growth(
        self, shaded: int, clear: int, growing: list[Island], owned: int, borders: int
    ) -> Marks | None:
        """An island or stray with one way to grow takes it. A cell out of all reach is shaded."""
        free, strays = self.board & ~(shaded | owned | borders), clear & ~owned
        reaches = [self.spread(cells, free | border & ~shaded, n) for cells, border, n in growing]
        reached, shared = owned, 0
        for reach in reaches:
            reached, shared = reached | reach, shared | reached & reach
        untouched = self.blocks & ~self.blocks_with(owned)  # An island must reach each block.
        missing = sum(island.missing or 0 for island in growing)
        if self.sea_size is not None and untouched.bit_count() > NEW_BLOCKS_PER_CELL * missing:
            return None
        usable = owned
        for island, reach in zip(growing, reaches, strict=True):
            if island.missing is not None:
                others = reached & ~reach | shared
                targets = strays & reach & ~others, untouched & ~self.blocks_with(others)
                reach = self._usable_reach(island.cells, island.missing, reach, *targets)
                room = (reach & ~island.cells).bit_count()
                if room < island.missing:
                    return None
                clear |= reach if room == island.missing else _if_single(island.border & reach)
            usable |= reach
        shaded |= self.board & ~usable
        for stray in self.regions(strays):
            clear |= _if_single(self.around(stray) & ~stray & ~shaded)
        return Marks(shaded, clear)

    def _usable_reach(self, cells: int, missing: int, reach: int, strays: int, blocks: int) -> int:
        """The cells that an island can still use, if it must reach these strays and blocks.

        Take the farthest such target, and any other cell. Joining both to the island takes at
        least half as many cells as the round trip through all three.
        """
        if not (strays or blocks):
            return reach
        rings = [cells]  # The cells within 0, 1, 2... steps of the island.
        while (wider := self.around(rings[-1]) & reach) != rings[-1]:
            rings.append(wider)
        spare, target = missing - len(rings), 0
        for ring in reversed(rings):
            if beyond := strays & ~ring:
                target = beyond & -beyond
            elif beyond := blocks & ~self.blocks_with(ring):
                target = (beyond & -beyond) * (0b11 | 0b11 << self.width) & reach
            if beyond:
                break
            spare += 1
        if not target or blocks.bit_count() > NEW_BLOCKS_PER_CELL * missing:
            return 0
        usable, near = rings[min(spare, len(rings) - 1)], self.spread(target, reach, spare)
        for steps in range(missing, spare, -1):
            usable |= near & rings[min(steps, len(rings) - 1)]
            near = self.around(near) & reach
        return usable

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
    """Branch on the cell that forces the most marks both ways. For `first`, branch on the next
    open cell, shaded first, so that solutions come in lexicographic order."""
    grid = Grid(puzzle)
    tally = Tally(request, lambda shown: NodeView(grid.shading(shown[0]), shown[1]))

    def explore(guessed: Marks, depth: int, label: str) -> Steps[None]:
        marks, best_guess = yield _probe(grid, guessed, tally)
        if marks is None:
            yield from tally.node((guessed, label), depth, "dead")
        elif undecided := grid.undecided(marks):
            yield from tally.node((marks, label), depth)
            cell = undecided & -undecided if request.ask == "first" else best_guess
            shaded, clear = marks
            yield explore(Marks(shaded | cell, clear), depth + 1, grid.name(cell, True))
            yield explore(Marks(shaded, clear | cell), depth + 1, grid.name(cell, False))
        else:
            yield from tally.node((marks, label), depth, "solution")
            yield from tally.found(grid.shading(marks))

    def steps() -> Steps[None]:
        if (opening := grid.opening(request.given)) is not None:
            yield explore(opening, 0, "")

    return tally.run(steps())


def _probe(grid: Grid, start: Marks, tally: Tally) -> Steps[tuple[Marks | None, int]]:
    """Return the marks after probing (None at a contradiction), and the cell to branch on."""
    before, marks, gains = None, grid.settled(start), {}
    while marks is not None and marks != before:
        before, gains = marks, {}
        for cell in grid.cells:
            if marks is not None and cell & grid.undecided(marks):
                yield from tally.heartbeat()
                marks, gains[cell] = _try_both_ways(grid, marks, cell)
    return marks, max(gains, key=gains.__getitem__, default=0)


def _try_both_ways(grid: Grid, marks: Marks, cell: int) -> tuple[Marks | None, int]:
    """Return the marks that follow whether or not the cell is shaded, and a score for it."""
    one = grid.settled(Marks(marks.shaded | cell, marks.clear))
    other = grid.settled(Marks(marks.shaded, marks.clear | cell))
    if one is None or other is None:
        return one or other, 0
    gain = prod((grid.undecided(marks) ^ grid.undecided(way)).bit_count() for way in (one, other))
    common = Marks(one.shaded & other.shaded, one.clear & other.clear)
    return marks if common == marks else grid.settled(common), gain
