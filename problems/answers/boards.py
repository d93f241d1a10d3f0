"""Forms for solutions that put pieces, digits or shading on a board."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...core import tokens
from ...core.answers import Cells, Form, Misfit, Read, Sample, Shape, both_bases
from ...core.cells import SPACE, board
from ...core.picture import Square

BLANKS = frozenset(".0-_·□" + SPACE)
ON_A_BOARD = ("board", "line")  # The layouts of a form whose solution is one board.
_PIECES = "Qq♛♕👑♞♘KN"


class Symbols(NamedTuple):
    """What a program draws its boards with."""

    seen: frozenset[str]
    mark: str | None  # None where pieces are numbered, so that whatever is not blank is one.

    def is_cell(self, text: str) -> bool:
        return text in self.seen or (self.mark is None and text.isdigit())

    def marked(self, cells: Cells) -> list[Square]:
        return [
            (row, col)
            for row, line in enumerate(cells, 1)
            for col, text in enumerate(line, 1)
            if (text == self.mark if self.mark else text not in BLANKS)
        ]

    def named(self, kind: str) -> str:
        return f"{kind} of {self.mark}" if self.mark else f"numbered {kind}"


def piece_symbols(samples: Sequence[Sample]) -> Symbols | None:
    """Most squares are empty, so of two symbols the rarer is the piece."""
    counts = Counter(text for _, cells in samples for row in cells for text in row)
    # A list of numbers that is printed beside a board can look like one of its rows.
    digits = [text for text in counts if text.isdigit()]
    if len(digits) > 2 and counts.keys() & set(_PIECES):
        counts = Counter({text: counts[text] for text in counts if text not in digits})
    elif counts["1"] > 3 * counts["2"] > 0:
        counts = Counter({text: counts[text] for text in "01"})
    seen, ranked = frozenset(counts), [text for text, _ in counts.most_common()]
    marks = [text for text in ranked if text not in BLANKS]
    if piece := next((text for text in _PIECES if text in seen), None):
        return Symbols(seen, piece)
    if len(ranked) == 2:
        return Symbols(seen, ranked[1])
    if len(marks) <= 1:
        return Symbols(seen | {"Q", "1"}, marks[0] if marks else None)
    if ranked[0] in BLANKS and counts[ranked[0]] > counts.total() / 2:
        return Symbols(seen, None) if all(map(str.isdigit, marks)) else Symbols(seen, ranked[-1])
    return None


def whole_board(instance: Any, value: Any, shape: Shape, flat: bool = False) -> tuple[Cells, Read]:
    """The cells, and a `Read` that has a flaw if there are too few or too many rows."""
    height, width = shape(instance)
    cells = board(value, height, width, flat=flat)
    if len(cells) == height:
        return cells, Read(())
    return cells, Read((), neat=False, flaw=f"the board has {len(cells)} rows, not {height}")


def placements(
    shape: Shape,
    solution_of: Callable[[Any, list[Square]], Read],
    samples: Sequence[Sample],
    given: Callable[[Any], Iterable[Square]] = lambda _: (),
) -> list[Form]:
    """Pieces as a list of squares or on a board. `solution_of` makes a solution of the squares."""

    def squares(instance: Any, value: Any, base: int) -> Read:
        height, width = shape(instance)
        found = [(row + 1 - base, col + 1 - base) for row, col in tokens.pairs(value)]
        inside = all(1 <= row <= height and 1 <= col <= width for row, col in found)
        read = solution_of(instance, found)
        # Rows of a board with two columns, such as `[0, 1]`, are not squares.
        is_bits = height > 2 and all(1 <= row + base <= 2 >= col + base >= 1 for row, col in found)
        return read._replace(neat=read.neat and inside and not is_bits, in_range=inside)

    def lettered(instance: Any, value: Any) -> Read:
        names = [str(name).lower() for name in tokens.items_of(value)]
        if not names or not all("a" <= name[:1] <= "z" for name in names):
            raise Misfit
        pairs = [(tokens.number(name[1:]), ord(name[0]) - ord("a") + 1) for name in names]
        return squares(instance, pairs, 1)

    forms = [*both_bases("squares", squares), Form("squares such as a1", lettered)]
    if (symbols := piece_symbols(samples)) is None:
        return forms

    def drawn(instance: Any, value: Any) -> Read:
        cells, read = whole_board(instance, value, shape)
        if not all(symbols.is_cell(text) for row in cells for text in row):
            raise Misfit
        found = symbols.marked(cells)
        if read.flaw:
            return read._replace(echo=not found)
        echo = not found or set(found) == set(given(instance))
        return solution_of(instance, found)._replace(neat=True, echo=echo)

    return [*forms, Form(symbols.named("boards"), drawn, ON_A_BOARD, shape, symbols.is_cell)]


def one_in_each_row(height: int, squares: list[Square]) -> Read:
    rows = Counter(row for row, _ in squares)
    neat = len(squares) == height
    for row, count in rows.items():
        if not 1 <= row <= height:
            return Read((), neat, flaw=f"there is no row {row}")
        if count > 1:
            return Read((), neat, flaw=f"row {row} holds {count} pieces")
    columns = dict(squares)
    return Read(tuple(columns.get(row) for row in range(1, height + 1)), neat)


def columns(shape: Shape, instance: Any, value: Any, base: int) -> Read:
    """The column in each row. A number just below the first column leaves its row open."""
    height, width = shape(instance)
    items = tokens.items_of(value)
    if isinstance(value, str) and len(items) == 1 and len(str(items[0])) == height <= 10 - base:
        items = list(str(items[0]))
    found = [base - 1 if item is None else tokens.number(item) for item in items]
    if len(found) == height > 2 and min(found) == base and max(found) == base + width - 1:
        return Read(tuple([col + 1 - base for col in found]))  # The usual case, for speed.
    placed = tuple(None if col in (-1, base - 1) else col + 1 - base for col in found)
    inside = all(col is None or 1 <= col <= width for col in placed)
    # Zeros that lead are columns: a search from the top leaves only the last rows open.
    in_range = inside and not (base and 0 in found and any(found[found.index(0) :]))
    is_board_row = width > 2 and set(found) <= {0, 1}
    neat = inside and len(placed) == height and None not in placed and not is_board_row
    return Read(placed, neat, in_range, echo=bool(found) and set(found) == {-1})


def padded_columns(shape: Shape, instance: Any, value: Any) -> Read:
    """From an array that counts from 1, and so has a place 0 that is never used."""
    unused, *rest = tokens.items_of(value) or [None]
    if unused is not None and tokens.number(unused) not in (0, -1):
        return Read((), False, False, flaw="its unused first place is filled")
    read = columns(shape, instance, rest, 1)
    return read._replace(in_range=read.neat)


def transposed(form: Form, name: str, only_if: str) -> Form:
    """For a square board with one piece in each row and column, read the other way round."""

    def read(instance: Any, value: Any) -> Read:
        found = form.read(instance, value)
        if found.flaw or not found.in_range:
            return found
        squares = [(col, row) for row, col in enumerate(found.items, 1) if col is not None]
        turned = one_in_each_row(max([len(found.items), *(row for row, _ in squares)]), squares)
        return found._replace(items=turned.items, flaw=turned.flaw)

    return replace(form, name=name, read=read, only_if=only_if)


def is_digit_cell(text: str) -> bool:
    return (
        (text.isascii() and text.isdigit() and len(text) < 5)
        or text in BLANKS
        or text in (*"*xX?Bb#", "-1")
    )


def digit_cells(cells: Cells) -> tuple[int, ...]:
    """Row by row, with 0 for a blank."""
    flat = [text for row in cells for text in row]
    if not all(map(is_digit_cell, set(flat))):
        raise Misfit
    return tuple([int(text) if text.isdigit() else 0 for text in flat])


def digits_of(instance: Any, value: Any, shape: Shape) -> tuple[tuple[int, ...], Read]:
    """As `whole_board`, for a board of numbers that may also be one flat list."""
    height, width = shape(instance)
    if type(value) in (list, tuple):  # Lists of ints are the usual case, and need no reading.
        is_rows = all(type(row) in (list, tuple) and len(row) == width for row in value)
        flat = [each for row in value for each in row] if is_rows else value
        if len(flat) == height * width and set(map(type, flat)) == {int} and min(flat) >= 0:
            return tuple(flat), Read(())
    cells, read = whole_board(instance, value, shape, flat=True)
    return digit_cells(cells), read


def digit_grids(shape: Shape, givens: Callable[[Any], tuple[int, ...]]) -> list[Form]:
    def read(instance: Any, value: Any) -> Read:
        digits, found = digits_of(instance, value, shape)
        given, width = givens(instance), shape(instance)[1]
        if found.flaw:  # An echo with spaces for blanks may be recognised only in its full rows.
            parts = (given[start : start + len(digits)] for start in range(0, len(given), width))
            return found._replace(echo=0 in given and digits in parts)
        echo = digits == given or not any(digits)
        return Read(
            tuple([digit or None for digit in digits]) if 0 in digits else digits, echo=echo
        )

    return [Form("grids", read, ON_A_BOARD, shape, is_digit_cell)]


def shadings(
    shape: Shape, clues: Callable[[Any], Sequence[int]], samples: Sequence[Sample]
) -> list[Form]:
    """Boards of `#` and `.`, or of any symbols: the shade is the one that clues do not stand on."""
    everywhere: Counter[str] = Counter()
    on_clues: Counter[str] = Counter()
    for instance, cells in samples:
        flat = [text for row in cells for text in row]
        if not _shows_clues(flat, clues(instance)):
            everywhere.update(flat)
            on_clues.update(text for text, clue in zip(flat, clues(instance), strict=True) if clue)
    shade = max(everywhere, key=lambda text: everywhere[text] / (1 + on_clues[text]), default="#")
    shade = "#" if "#" in everywhere else shade

    def is_cell(text: str) -> bool:
        return text in everywhere or text in BLANKS or text in "#?" or text.lstrip("-").isdigit()

    def drawn(instance: Any, value: Any) -> Read:
        cells, found = whole_board(instance, value, shape, flat=True)
        flat = [text for row in cells for text in row]
        if not all(map(is_cell, flat)):
            raise Misfit
        if found.flaw:
            return found
        shading = tuple("#" if text == shade else "." for text in flat)
        return Read(shading, echo=shade not in flat and _shows_clues(flat, clues(instance)))

    def listed(instance: Any, value: Any, base: int) -> Read:
        height, width = shape(instance)
        shaded = {(row - base, col - base) for row, col in tokens.pairs(value)}
        everything = [(row, col) for row in range(height) for col in range(width)]
        if not shaded.issubset(everything):
            return Read((), False, False, flaw="a shaded square is off the board")
        return Read(tuple("#" if square in shaded else "." for square in everything), bool(shaded))

    boards = Form(f"boards shaded with {shade}", drawn, ON_A_BOARD, shape, is_cell)
    return [boards, *both_bases("shaded squares", listed)]


def _shows_clues(flat: list[str], clues: Sequence[int]) -> bool:
    return all(
        text in BLANKS if not clue else text in (str(clue), "?")
        for text, clue in zip(flat, clues, strict=True)
    )
