"""The right programs: each file in `programs/`, with the options that a user would give it."""

import subprocess
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

PROGRAMS = Path(__file__).with_name("programs")


@dataclass(frozen=True)
class Gives:
    """What a program's `solve` returns. Its mutants are judged by this, without `check`."""

    what: Literal["count", "cost", "one", "all", "grid"]  # "grid": one, filled in place.
    text: Callable[[Any], str] = str  # One of its solutions as the problem's own text.


@dataclass(frozen=True)
class Program:
    name: str
    problem: str
    file: str
    source: str
    options: Mapping[str, Any] = field(default_factory=dict)  # For `twofold.api.check`.
    gives: Gives | None = None

    def built(self, folder: Path) -> str | list[str]:
        """Write it out, compile it if need be, and give the target for `check`."""
        path = folder / self.file
        path.write_text(self.source)
        if path.suffix == ".py":
            return str(path)
        subprocess.run(["cc", "-O2", "-w", "-o", path.with_suffix(""), path], check=True)
        return [str(path.with_suffix(""))]


def _right(problem: str, file: str, gives: Gives | None = None, **options: Any) -> Program:
    return Program(file, problem, file, (PROGRAMS / file).read_text(), options, gives)


def _words(items: Iterable[Any]) -> str:
    return " ".join(map(str, items)) or "-"


def _from_0(numbers: Iterable[int]) -> str:
    return _words(number + 1 for number in numbers)


def _moves(moves: str) -> str:
    return moves or "-"


def _grid(rows: list[list[int]]) -> str:
    return _words(digit for row in rows for digit in row)


def _squares(squares: Iterable[tuple[int, int]]) -> str:
    return _from_0(number for square in squares for number in square)


def _party(party: Iterable[tuple[int, int]]) -> str:
    return _words(f"{nomad + 1}:{day}" for nomad, day in party)


_COUNT, _COST = Gives("count"), Gives("cost")
_PROGRAMS = (
    _right("queens", "queens_sets.py", Gives("all", _from_0)),
    _right("queens", "queens_generator.py", Gives("all", _words)),
    _right("queens", "queens_mirror.py", _COUNT),
    _right("queens", "queens_orbits.py", _COUNT),
    _right("queens", "queens_leetcode.py"),
    _right("queens", "queens_textbook.py", set={"N": "n"}),
    _right("queens", "queens_boards.py", _COUNT, family="boards"),
    _right("queens", "queens_audited.py"),
    _right("queens", "queens.c"),
    _right("sudoku", "sudoku_in_place.py", Gives("grid", _grid)),
    _right("sudoku", "sudoku_any_side.py", Gives("all", _grid), family="sizes"),
    _right("sudoku", "sudoku_unique.py", _COUNT, ask="unique"),
    _right("sudoku", "sudoku_script.py", stdin=r"{text} \r\n"),
    _right("exact-cover", "cover_algorithm_x.py", Gives("all", _from_0)),
    _right("exact-cover", "cover_masks.py", _COUNT),
    _right("exact-cover", "cover_colours.py", Gives("one", _from_0), family="colours"),
    _right("nurikabe", "nurikabe_islands.py", Gives("all", "/".join)),
    _right("knight-cover", "knights_deepening.py", Gives("one", _squares), family="rectangles"),
    _right("knight-cover", "knights_by_colour.py", _COST),
    _right("superprime", "superprime_stack.py", Gives("all")),
    _right("superprime", "superprime.c"),
    _right("betsy", "betsy_flat.py", Gives("all", _moves), family="rectangles"),
    _right("betsy", "betsy.c"),
    _right("udder", "udder_memo.py", _COST),
    _right("udder", "udder_bound.py", Gives("one", _from_0)),
    _right("desert", "desert_parties.py", Gives("all", _party)),
    _right("desert", "desert_greedy.py", _COST),
    _right("addition-chain", "chain_all.py", Gives("all", _words)),
    _right("addition-chain", "chain.c"),
    _right("doublets", "doublets_letters.py", Gives("one", _words)),
    _right("doublets", "doublets_leetcode.py"),
    _right("maze", "maze_depth_first.py", Gives("one", _moves)),
    _right("maze", "maze_numpy.py", _COST),
    _right("fifteen", "fifteen_ida.py", Gives("one", _moves), family="unsolvable"),
    _right("fifteen", "fifteen_a_star.py", _COST),
)
RIGHT = {program.name: program for program in _PROGRAMS}
