"""Finds the lines, the columns of lines and the boards in printed text."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from string import ascii_lowercase
from typing import Any, NamedTuple

from ...core.answers import Cells
from ...core.cells import SPACE, is_rule, row_of
from .lines import Figure, Line, read_line, without_prompts

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NUMBERED_ROW = re.compile(
    r"\s*(?P<number>\d{1,2}|[A-Ia-i])(?::|\s|(?=\|))(?P<row>.*?)(?:\s(?P=number)\s*)?"
)
_COLUMN_NAMES = (ascii_lowercase, *("".join(map(str, range(base, 40))) for base in (0, 1)))


class Piece(NamedTuple):
    """A part of the text that may be an answer."""

    value: Any
    line: Line  # Its first line, or the heading of a board.
    places: tuple[int, ...]  # The lines that it takes up.


NO_LABEL = read_line("")


class Printed:
    def __init__(self, text: str, cost_name: str | None = None) -> None:
        # Windows programs may end a line with \r\r\n.
        rows = [row.rstrip("\r") for row in _COLOUR_CODES.sub("", text).split("\n")]
        rows = [without_prompts(part) for row in rows for part in row.split("\r")]
        self.rows = [
            "" if _is_header(row, rows[at + 1 : at + 3]) else row for at, row in enumerate(rows)
        ]
        self._cost_name = cost_name

    @cached_property
    def lines(self) -> dict[int, Line]:
        """By their place, without empty lines and rules."""
        return {
            place: read_line(text.strip(), self._cost_name)
            for place, text in _joined(self.rows)
            if text.strip() == "-" or (text.strip() and not is_rule(text))
        }

    @cached_property
    def says_none(self) -> bool:
        return any(line.says_none for line in self.lines.values())

    @property
    def wordings(self) -> set[str]:
        """What its lines say, apart from their numbers, lists and symbols."""
        return {
            f"{line.label} {line.value if line.holds in ('words', 'prose') else line.holds}"
            for line in self.lines.values()
        }

    @property
    def ends_in_denial(self) -> bool:
        return bool(self.lines) and next(reversed(self.lines.values())).is_denial

    @cached_property
    def figures(self) -> list[Figure]:
        return [
            each for line in self.lines.values() if line.rank != "trial" for each in line.figures
        ]

    def stated(self, role: str) -> list[int | float]:
        return [figure.value for figure in self.figures if figure.role == role]

    @cached_property
    def bare_numbers(self) -> list[int | float]:
        lines = self.lines.values()
        return [line.number for line in lines if line.is_sure and line.number is not None]

    def bare_place(self, end: int) -> int | None:
        """That of a number that stands alone before (0) or after (-1) all the other data."""
        places = [
            place
            for place, line in self.lines.items()
            if line.is_sure
            and line.value
            and line.holds != "words"
            and type(line.number) is not float
        ] or [place for place, line in self.lines.items() if line.is_sure and line.number]
        return places[end] if places and self.lines[places[end]].number is not None else None

    def pieces(self, layout: str, without: int | None) -> Iterator[Piece]:
        """The lines that hold a value, or those that are labelled alike as one list each."""
        lines = [
            Piece(line.value, line, (place,))
            for place, line in self.lines.items()
            if line.value is not None and place != without
        ]
        if layout == "line":
            yield from lines
            return

        def kind(piece: Piece) -> tuple[str, bool]:
            return piece.line.label, piece.line.holds in ("words", "prose")

        if layout == "scattered":
            runs = groupby(enumerate(sorted(lines, key=kind)), lambda each: kind(each[1]))
        else:  # Along a run of lines, the place and the number in the list rise together.
            runs = groupby(
                enumerate(lines), lambda each: (kind(each[1]), each[1].places[0] - each[0])
            )
        for _, run in runs:
            values, found, places = zip(*(piece for _, piece in run), strict=True)
            yield Piece(list(values), found[0], sum(places, ()))

    def boards(
        self, height: int, width: int, is_cell: Callable[[str], bool], without: int | None = None
    ) -> Iterator[Piece]:
        """Runs of rows, cut to `height`. Rows that are left over make a short board."""
        rows = ["" if place == without else row for place, row in enumerate(self.rows)]
        # A line of dashes is a row only where dashes stand for blanks in other rows.
        drawn = (row_of(row, width) for row in rows if not is_rule(row) and set("-_*") & set(row))
        dashes = {cell for cells in drawn if cells and all(map(is_cell, cells)) for cell in cells}
        run: dict[int, list[str]] = {}
        heading, is_spaced = NO_LABEL, False
        for place, text in enumerate(rows):
            cells = _cells(rows, place, height, width, len(run))
            if cells and not (
                all(map(is_cell, cells)) and (not is_rule(text) or dashes >= {*cells})
            ):
                cells = None
            is_text = not cells and text.strip() and not is_rule(text)
            if run and (is_text or (cells and is_spaced and not _ends_a_band(len(run), height))):
                yield Piece(list(run.values()), heading, tuple(run))
                run, heading = {}, NO_LABEL
            if cells:
                run[place] = cells
            elif is_text:
                heading = read_line(text.strip(), self._cost_name)
            is_spaced = not cells and (is_spaced or not text.strip())
            if len(run) == height:
                yield Piece(list(run.values()), heading, tuple(run))
                run, heading = {}, NO_LABEL
        if run:
            yield Piece(list(run.values()), heading, tuple(run))

    def stray_width(self, height: int, width: int, is_cell: Callable[[str], bool]) -> int | None:
        """That of a board with a column too few or too many, which `boards` passes over."""
        taken = {place for board in self.boards(height, width, is_cell) for place in board.places}
        rest = ["" if place in taken else row for place, row in enumerate(self.rows)]
        rest = [
            row if row_of(row, width - 1) or row_of(row, width + 1) else ""
            for row in rest
            if min(height, width) > 3
        ]
        if sum(map(bool, rest)) < height - 1 or not rest:
            return None
        for other in (width - 1, width + 1):
            for board in Printed("\n".join(rest)).boards(height, other, is_cell):
                cells: Cells = board.value
                if len(cells) >= height - 1 and len({cell for row in cells for cell in row}) > 1:
                    return other
        return None


def _joined(rows: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its place. A list that was printed over several lines is put on its first."""
    place = 0
    while place < len(rows):
        end, depth = place + 1, rows[place].count("[") - rows[place].count("]")
        while depth > 0 and end < len(rows) and not rows[end - 1].rstrip()[-1:].isalpha():
            depth += rows[end].count("[") - rows[end].count("]")
            end += 1
        if depth:
            yield from enumerate(rows[place:end], place)
        else:
            yield place, " ".join(rows[place:end])
        place = end


def _ends_a_band(rows: int, height: int) -> bool:
    """Some boards have an empty line after every row, or after each band of boxes."""
    return any(height % band == 0 and rows % band == 0 for band in range(1, height))


def _cells(rows: list[str], place: int, height: int, width: int, above: int) -> list[str] | None:
    """Those of a line, if it can be a board's row. `above` rows of that board came before it."""
    text = rows[place]
    if not text.strip():  # A row of spaces is as long as the board's other rows.
        beside = rows[max(place - height + 1, 0) : place + height]
        is_row = text and any(len(row) == len(text) and row.strip() for row in beside)
        return row_of(text, width) if is_row else None
    cells = _row_cells(text, width, above)
    if cells and not above and _lists_the_pieces(rows[place : place + height + 1], height, width):
        return None
    return cells


@lru_cache(4096)
def _row_cells(text: str, width: int, above: int) -> list[str] | None:
    label, _, rest = text.rpartition(": ")
    if any(map(str.isalpha, label)) and not (rest.strip().isdigit() and width < 4):
        text = rest
    line = read_line(text.strip())
    is_bits = sum(map(text.count, ("True", "False", "None"))) > 1
    has_label = "=" in text or any(len(word) > 1 for word in line.label.split())
    if has_label or (line.holds == "prose" and not is_bits):
        return None
    ways = [row_of(text, width)]
    numbered = _NUMBERED_ROW.fullmatch(text)
    names = (*map(str, (above, above + 1, width - above)), chr(ord("a") + above))
    if numbered and numbered["number"].lower() in names:
        ways.append(row_of(numbered["row"], width))
    return min(filter(None, ways), key=lambda cells: cells.count(SPACE), default=None)


def _lists_the_pieces(rows: list[str], height: int, width: int) -> bool:
    """Whether a line gives a piece's place in each row, just above the board that shows them."""
    first, *below = (row_of(row, width) or [] for row in rows)
    is_board = len(below) == height and all(row.count("0") == width - 1 for row in below)
    return width > 2 and len(set(first)) == width and is_board


def _is_header(text: str, following: list[str]) -> bool:
    """Whether it names a board's columns. An answer may run 1, 2, 3 too, but is not indented."""
    if not text.startswith(("  ", "\t")) or not (filled := [r for r in following if r.strip()]):
        return False
    below = filled[0]
    is_numbered_row = below[0].isdigit() and len(below.split()) > len(text.split())
    is_above_rows = is_numbered_row or (following[0].strip() and len(text.split()) > 2)
    if below.startswith(("  ", "\t")) or not is_above_rows:
        return False
    joined = "".join(text.lower().split())
    # Above `3 4 5`, the line `  1 2` is a row whose first cell is a space.
    first = below.split()[0]
    is_row = first.isdecimal() and (int(first) not in (0, 1, len(joined)) or first == below)
    return bool(joined) and any(names.startswith(joined) for names in _COLUMN_NAMES) and not is_row
