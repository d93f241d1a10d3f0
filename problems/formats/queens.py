"""Queens instances: a size, or a board of free, placed and forbidden squares."""

import re
from collections.abc import Iterator, Sequence

from ...core.errors import InputError, quoted
from ...core.text import Line, counted, is_blank, note_title, whole, words
from .grids import (
    blocks,
    grid_lines,
    is_comment,
    is_slash_joined,
    is_title,
    joined,
    read_fullest,
    shape,
    spelled_out,
    table,
)
from .json_grids import also_json

FREE, PLACED, FORBIDDEN = ".", "Q", "#"
LARGEST = 10_000
LARGEST_BOARD = 1_000

_MEANINGS = {
    **dict.fromkeys(("", ".", "-", "_", "·"), FREE),
    **dict.fromkeys("Qq♛♕", PLACED),
    "#": FORBIDDEN,
}
_SIZE = re.compile(
    r"(?:n ?= ?)?([+-]?[0-9][0-9.]*)(?: ?[x×] ?\1)?(?:[ -]queens?)?( up to symmetry)?"
)


def _size(text: str) -> re.Match[str] | None:
    return _SIZE.fullmatch(" ".join(words(re.split(r"\s(?:#|//)", text, maxsplit=1)[0].lower())))


def _is_header(text: str) -> bool:
    return words(text[:80].lower()) == ["n"]


def _sizes_marked(texts: Iterator[str]) -> Iterator[str]:
    """Below the header `n`, a line is a size. A lone `-` there is no board of one square."""
    has_header = False
    for text in texts:
        cells = words(text) if has_header and not (is_comment(text) or _size(text)) else []
        is_stray = len(cells) == 1 and not (cells[0][1:] and {*cells[0]} <= {*_MEANINGS, "/"})
        yield f"n = {cells[0]}" if is_stray else text
        has_header = has_header or _is_header(text)


@also_json
def separate(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Sizes and boards. A size just above a board is that board's, and not an instance."""
    held: list[Line] = []
    for block in blocks(
        _sizes_marked(texts),
        alone=lambda text: bool(_size(text)) or is_slash_joined(text) or text.startswith("n = "),
        goes_on=lambda rows: len(rows) < len(re.sub(r"\s|[,;\"]", "", rows[0].text)),
        is_heading=lambda text: is_title(text) or _is_header(text),
    ):
        is_size = bool(_size(block[0].text))
        if all(is_blank(line.text) for line in block) and len(block) < 4:
            continue
        if held and _is_title_of(held[0].text, block[0].text):
            note_title(held.pop())
        is_below = held and block[0].number == held[0].number + 1
        if is_below and not is_size and len(block) > 1:
            block, held = held + block, []
        if held:
            yield held.pop()
        if is_size:
            held = block
        else:
            yield joined(block)
    yield from held


def _is_title_of(text: str, following: str) -> bool:
    """`8 queens` is a size, unless a board or the same size follows it."""
    size, next_size = _size(text), _size(following)
    return "queen" in text.lower() and not (size and next_size and size[1] != next_size[1])


def read_board(text: str) -> tuple[int, list[str], bool]:
    """The side, the rows if there is a board, and whether the text says "up to symmetry"."""
    if (named := re.fullmatch(r"n = (.*)", text)) and not _size(text):
        raise InputError(f"expected a size such as 8, not {quoted(named[1])}")
    lines = grid_lines(text)
    if len(lines) == 1 and (size := _size(lines[0].text)):
        return (
            whole(size[1], "the number of queens", 1, LARGEST, lines[0].number),
            [],
            bool(size[2]),
        )
    if not lines or (len(lines) == 1 and not set(lines[0].text.strip()) <= _MEANINGS.keys()):
        raise InputError(f"expected a size such as 8, or a board, not {quoted(text.strip())}")
    rows = read_fullest(lines, _rows)
    return len(rows), rows, False


def _rows(lines: Sequence[Line]) -> list[str]:
    if len(lines) > LARGEST_BOARD:
        raise InputError(f"a board has at most {LARGEST_BOARD:,} rows, not {len(lines):,}")
    rows = spelled_out(table(lines, {*".-_·"}))
    for line, cells in rows:
        if strays := set(cells) - _MEANINGS.keys():
            cause = f"a square is . (free), Q (placed) or # (forbidden), not {quoted(min(strays))}"
            raise InputError(cause, line)
    height, width = shape(rows)
    if height != width:
        found = f"{counted(height, 'row')} of {counted(width, 'square')}"
        raise InputError(f"the board must be square, not {found}", rows[0].line)
    return ["".join(map(_MEANINGS.__getitem__, row.cells)) for row in rows]
