"""Trace a word through neighbouring cells of a grid of letters.

Each step goes up, down, left or right, and no cell is used twice. Capital and small letters differ.

Instance: the word, then the rows, as in `ABA/AB/BA`.
Solution: the cells in order, each as row,column, as in `1,1 1,2 2,2`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from ..core import text, tokens
from ..core.answers import Answers, Read, both_bases
from ..core.errors import InputError, quoted
from ..core.input_habits import InputHabits, Method, each_of
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from .formats import grids, lists, solutions
from .formats.json_grids import rows_in
from .generators.grids import smaller_grids

LONGEST_SIDE = 100
LONGEST_WORD = 1000


@dataclass(frozen=True)
class WordSearch:
    word: str  # Not empty.
    rows: tuple[str, ...]  # At least one, of equal length, with a character for each cell.


Path = tuple[Square, ...]  # The (row, column) of each letter in turn, from 1. Partial: prefix.


def read(source: str) -> WordSearch:
    lines = lists.parts(source, word="target", board="grid")
    if len(lines) < 2 or not (word := lists.word(lines[0], LONGEST_WORD)):
        cause = "expected the word, then the rows, as in ABA/AB/BA"
        raise InputError(cause, lines[0].number if lines else None)
    lines = rows_in(lines[1:])
    rows = [grids.Row(line.number, cells) for line in lines if (cells := text.words(line.text))]
    rows = grids.spelled_out(rows)
    grids.check_sides(*grids.shape(rows), LONGEST_SIDE)
    for line, cells in rows:
        if strays := [cell for cell in cells if len(cell) > 1 or not cell.isalnum()]:
            raise InputError(f"a cell is one letter or digit, not {quoted(strays[0])}", line)
    return WordSearch(word, tuple("".join(row.cells) for row in rows))


def write(puzzle: WordSearch) -> str:
    return "\n".join((puzzle.word, *puzzle.rows))


def _letter(puzzle: WordSearch, row: int, col: int) -> str | None:
    is_inside = 1 <= row <= len(puzzle.rows) and 1 <= col <= len(puzzle.rows[0])
    return puzzle.rows[row - 1][col - 1] if is_inside else None


def rules(puzzle: WordSearch, path: Path) -> str | None:
    if len(path) != len(puzzle.word):
        return f"it has {text.counted(len(path), 'cell')}, not {len(puzzle.word)}"
    for place, ((row, col), wanted) in enumerate(zip(path, puzzle.word, strict=True)):
        if (letter := _letter(puzzle, row, col)) is None:
            return f"{row},{col} is not in the grid"
        if letter != wanted:
            return Broken(f"{row},{col} holds {letter}, not {wanted}", [(row, col)])
        if (row, col) in path[:place]:
            return Broken(f"it uses {row},{col} twice", [(row, col)])
        r, c = path[place - 1]
        if place and abs(row - r) + abs(col - c) != 1:
            return Broken(f"{row},{col} is not next to {r},{c}", [(r, c), (row, col)])
    return None


def why_no_solution(puzzle: WordSearch) -> str | None:
    lacking = Counter(puzzle.word) - Counter("".join(puzzle.rows))
    return f"the word has more of {min(lacking)} than the grid has" if lacking else None


def draw(puzzle: WordSearch, path: Partial) -> Picture:
    cells = tuple(tuple(Cell(letter, "given") for letter in row) for row in puzzle.rows)
    route = tuple(square for square in path if _letter(puzzle, *square))
    return Picture(cells, (f"word: {puzzle.word}",), routes=(route,) if route else ())


def instance_size(puzzle: WordSearch) -> int:
    return len(puzzle.rows) * len(puzzle.rows[0])


def shrink(puzzle: WordSearch) -> Iterator[WordSearch]:
    word = puzzle.word
    yield from (WordSearch(word, rows) for rows in smaller_grids(puzzle.rows))
    yield from (WordSearch(rest, puzzle.rows) for rest in (word[1:], word[:-1]) if rest)


def _random(random: Random, area: int) -> WordSearch:
    """The word follows a walk. Some walks go over a cell again, or round an edge of the grid."""
    height = random.choice([h for h in range(1, 7) if area % h == 0 and area // h <= 6])
    width, letters = area // height, "ABCDE"[: random.randint(2, 5)]
    rows = tuple("".join(random.choices(letters, k=width)) for _ in range(height))
    walk, is_lawful = [(random.randrange(height), random.randrange(width))], random.random() < 0.5
    for _ in range(random.randint(1, 7)):
        r, c = walk[-1]
        ahead = [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
        if is_lawful:
            ahead = [(r, c) for r, c in ahead if 0 <= r < height and 0 <= c < width]
            ahead = [square for square in ahead if square not in walk]
        walk += random.sample(ahead, min(1, len(ahead)))
    return WordSearch("".join(rows[r % height][c % width] for r, c in walk), rows)


def _arguments(puzzle: WordSearch) -> dict[str, Any]:
    return {"board": [list(row) for row in puzzle.rows], "word": puzzle.word}


def _read_cells(puzzle: WordSearch, value: Any, base: int) -> Read:
    path = tuple((row + 1 - base, col + 1 - base) for row, col in tokens.pairs(value))
    inside = all(_letter(puzzle, *square) for square in path)
    return Read(path, inside and len(path) == len(puzzle.word), inside)


ANSWERS = Answers(
    lambda _: both_bases("cells", _read_cells),
    input_habits=InputHabits(
        roles={"board": r"\w*(board|grid|matrix)|mat", "word": r"\w*word|target|s|pattern"},
        signatures=("word, board",),
        solver_words="word|exist",
        takes_usual_form=lambda _: True,
        forms=lambda _: [each_of("board", '["".join(row) for row in {}]')],
        methods={"exist": Method(_arguments, "as on LeetCode: whether the word is there")},
    ),
    may_be_yes_or_no=True,
)

read_solution = solutions.read_squares
write_solution = solutions.write_squares

POSITION = 21
KIND = "paths on a grid"
OTHER_NAMES = ("LeetCode 79",)
CALL_DIRECTLY = True
LIMITS = f"{LONGEST_SIDE} cells a side, and words of up to {LONGEST_WORD:,} letters"
EXAMPLES = ("ABA\nAB\nBA", "ABCCED\nABCE\nSFCS\nADEE")
PARTIAL = "prefix"
FAMILIES = {
    "small": Family(
        "grids of few different letters, some without the word",
        _arguments,
        (1, 2, 3, 4, 6, 8, 9, 12, 16, 20, 25),
        _random,
        required=("A/A", "B/A", "AB/AB", "ABA/AB/BA", "ABDC/AB/CD", "AD/AB/CD", "SEE/CS/EE"),
        chosen=(
            *("ABA/AB", "AAA/AA", "ABCB/ABCE/SFCS/ADEE"),  # Only a cell used twice would do.
            *("AC/ABC", "AC/A/B/C"),  # The index -1 would go round the edge.
            *("BA/AB", "BA/A/B"),
            *("AAB/CAA/AAA/BCD", "ABCESEEEFS/ABCE/SFES/ADEE"),  # A dead end must free its cells.
        ),
    )
}
SEARCHES = general_searches("dfs")
