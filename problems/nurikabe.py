"""Shade a sea around numbered islands.

Each number sits in an unshaded island of just that many cells, every island holds exactly one
number, all shaded cells are connected (none at all is fine), and no 2×2 block is shaded.
Connections are orthogonal. Instance: a row to a line, cells apart by spaces, `.` for no clue and
`?` for an island of any size; janko.at grids, puzz.link addresses and pzprv3 files are read too.
Solution: rows of `#` (shaded) and `.`, joined by `/`.
"""

import functools
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from random import Random

from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from ..core.text import counted
from .answers import boards
from .formats import nurikabe as forms

ANY_SIZE = forms.ANY_SIZE
SHADED, UNSHADED = "#", "."


@dataclass(frozen=True)
class Nurikabe:
    clues: tuple[tuple[int, ...], ...]  # By rows: 0 for no clue, ANY_SIZE for `?`.


Shading = tuple[str, ...]  # SHADED or UNSHADED for each cell, row by row. Partial: positions.


def _clue_at(puzzle: Nurikabe) -> dict[Square, int]:
    """Every square, row by row, with its clue or 0."""
    return {(r, c): n for r, row in enumerate(puzzle.clues, 1) for c, n in enumerate(row, 1)}


def _label(clue: int) -> str:
    return "?" if clue == ANY_SIZE else str(clue or "")


def read(text: str) -> Nurikabe:
    return Nurikabe(forms.read_clues(text))


def write(puzzle: Nurikabe) -> str:
    return "\n".join(" ".join(_label(clue) or "." for clue in row) for row in puzzle.clues)


def read_solution(puzzle: Nurikabe, text: str) -> Shading:
    cells = forms.read_shaded(text, len(puzzle.clues[0]))
    return tuple(SHADED if shaded else UNSHADED for shaded in cells)


def write_solution(puzzle: Nurikabe, shading: Shading) -> str:
    width = len(puzzle.clues[0])
    return "/".join("".join(shading[at : at + width]) for at in range(0, len(shading), width))


def _regions(squares: Set[Square]) -> list[list[Square]]:
    """The orthogonally connected parts of a set of squares."""
    regions, left = [], set(squares)
    for start in sorted(squares):
        if start in left:
            left.remove(start)
            regions.append(region := [start])
            for r, c in region:
                near = sorted(left & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
                left.difference_update(near)
                region += near
    return regions


def _pools(sea: Set[Square]) -> list[list[Square]]:
    blocks = ([(r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)] for r, c in sorted(sea))
    return [block for block in blocks if all(square in sea for square in block)]


def rules(puzzle: Nurikabe, shading: Shading) -> Broken | None:
    clue_at = _clue_at(puzzle)
    if len(shading) != len(clue_at):
        return Broken(f"it has {counted(len(shading), 'cell')}, not {len(clue_at)}")
    sea = set()
    for (r, c), mark in zip(clue_at, shading, strict=True):
        if mark not in (SHADED, UNSHADED):
            return Broken(f"the cell {r},{c} is neither shaded nor unshaded", [(r, c)])
        if mark == SHADED and clue_at[r, c]:
            return Broken(f"the number at {r},{c} is shaded", [(r, c)])
        if mark == SHADED:
            sea.add((r, c))
    for island in _regions(clue_at.keys() - sea):
        name = "the island at {},{}".format(*island[0])
        numbers = [clue_at[square] for square in island if clue_at[square]]
        if len(numbers) != 1:
            return Broken(f"{name} holds {len(numbers)} numbers, not one", island)
        if numbers[0] not in (ANY_SIZE, len(island)):
            return Broken(f"{name} has {counted(len(island), 'cell')}, not {numbers[0]}", island)
    if pools := _pools(sea):
        return Broken("the 2×2 block at {},{} is all shaded".format(*pools[0][0]), pools[0])
    if len(parts := _regions(sea)) > 1:
        return Broken(f"the shaded cells fall into {len(parts)} parts", min(parts, key=len))
    return None


def why_no_solution(puzzle: Nurikabe) -> str | None:
    clue_at = _clue_at(puzzle)
    for group in _regions({square for square, clue in clue_at.items() if clue}):
        if len(group) > 1:
            return Broken(
                "the numbers at {},{} and {},{} touch".format(*group[0], *group[1]), group
            )
    if (land := sum(map(abs, clue_at.values()))) > len(clue_at):
        return f"the islands need {land} cells, and the grid has {len(clue_at)}"
    return None


def draw(puzzle: Nurikabe, partial: Partial) -> Picture:
    marks = iter(partial)
    unfinished = len(partial) < instance_size(puzzle) or None in partial

    def cell(clue: int) -> Cell:
        mark = next(marks, None)
        if mark == SHADED:
            return Cell(_label(clue), "shaded")
        if clue:
            return Cell(_label(clue), "given")
        return Cell("o" if mark == UNSHADED and unfinished else "")

    return Picture(tuple(tuple(cell(clue) for clue in row) for row in puzzle.clues))


def instance_size(puzzle: Nurikabe) -> int:
    return len(puzzle.clues) * len(puzzle.clues[0])


def _changed(puzzle: Nurikabe, square: Square, clue: int) -> Nurikabe:
    rows = [list(row) for row in puzzle.clues]
    rows[square[0] - 1][square[1] - 1] = clue
    return Nurikabe(tuple(map(tuple, rows)))


def shrink(puzzle: Nurikabe) -> Iterator[Nurikabe]:
    """Cut away a row or a column, then take away a clue, then lower one."""
    rows, width = puzzle.clues, len(puzzle.clues[0])
    for r in range(len(rows)) if len(rows) > 1 else ():
        yield Nurikabe(rows[:r] + rows[r + 1 :])
    for c in range(width) if width > 1 else ():
        yield Nurikabe(tuple(row[:c] + row[c + 1 :] for row in rows))
    clues = [(square, clue) for square, clue in _clue_at(puzzle).items() if clue]
    yield from (_changed(puzzle, square, 0) for square, _ in clues)
    yield from (_changed(puzzle, square, clue - 1) for square, clue in clues if clue > 1)


def _planted(rng: Random, area: int) -> tuple[Nurikabe, Shading]:
    """Start from all sea, and drain cells while it stays connected, until it has no pool."""
    heights = [h for h in range(1, area + 1) if area % h == 0 and (area < 9 or 2 < h < area / 2)]
    height = rng.choice(heights or [1])
    puzzle = Nurikabe(((0,) * (area // height),) * height)
    squares = list(_clue_at(puzzle))
    sea = set(squares)
    while (pools := _pools(sea)) or len(sea) == area:
        for square in rng.sample(pools[0], 4) if pools else [rng.choice([squares[0], squares[-1]])]:
            if len(_regions(sea - {square})) <= 1:
                sea.remove(square)
                break
        else:
            sea = set(squares)
    for square in rng.sample(squares, rng.randint(0, area // 3)):
        if len(_regions(sea - {square})) <= 1:
            sea.discard(square)
    for island in _regions(set(squares) - sea):
        puzzle = _changed(puzzle, rng.choice(island), len(island))
    return puzzle, tuple(SHADED if square in sea else UNSHADED for square in squares)


def _random(rng: Random, area: int) -> Nurikabe:
    puzzle, _ = _planted(rng, area)
    if rng.random() < 0.25:  # A stray clue, which often leaves no solution.
        return _changed(puzzle, rng.choice(list(_clue_at(puzzle))), rng.randint(1, 4))
    return puzzle


def _grids(*texts: str) -> Sequence[str]:
    return ["\n".join(" ".join(row) for row in text.split("/")) for text in texts]


def _nurikabe_shape(puzzle: Nurikabe) -> tuple[int, int]:
    return len(puzzle.clues), len(puzzle.clues[0])


ANSWERS = Answers(
    functools.partial(boards.shadings, _nurikabe_shape, lambda puzzle: sum(puzzle.clues, ())),
    _nurikabe_shape,
)

separate_instances = forms.separate

POSITION = 5
KIND = "boards and puzzles"
OTHER_NAMES = ("islands in the stream",)
CALL_DIRECTLY = True
LIMITS = f"{forms.LARGEST} cells a side"
EXAMPLES = _grids("2../.../..2", "....../2...2./....../1.3.2./....../......")
FAMILIES = {
    "small": Family(
        "small boards with no solution, one or several",
        lambda puzzle: {"grid": [list(row) for row in puzzle.clues]},
        (1, 2, 3, 4, 6, 8, 9, 12, 15, 16, 20, 24, 25, 30, 36),
        _random,
        required=_grids(
            *("1", "2", "1.", ".2", "11", "1.1", ".1.", "1/./1", "1./..", "2./..", "4./.."),
            *("1./.1", "1../...", "..1/2..", "2./../..", "1.1/.../1.1", ".../.1./..."),
            *(".../.3./...", "3../.../..2"),
        ),
        chosen=_grids(
            *(".", "../..", ".2./.../.2.", ".../.5./...", "..../.4../....", "1..../....3"),
            *("2.../..../...3/....", "..../.6../..../...1"),
        ),
        holds=lambda puzzle: ANY_SIZE not in _clue_at(puzzle).values(),
        planted=_planted,
    )
}
SEARCHES = general_searches("copy", "trail", "heights")
