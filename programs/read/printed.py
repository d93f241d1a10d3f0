"""Takes printed text apart into labels, totals, lines that may be answers, and boards."""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from string import ascii_lowercase
from typing import Any, NamedTuple

from ...core.answers import Cells
from ...core.text import is_prose
from ...core.tokens import is_rule, row_of
from ...problems.answers.vocabulary import SOLUTION_WORDS


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_KINDS = "valid|possible|distinct|unique|total|different|optimal|shortest|such|correct"
_NUMBER = r"-?\d{1,3}(?:,\d{3})+|-?\d{1,100}"
_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\bnp\.\w+(?=\()|\barray(?=\()|\bdeque(?=\()")
_PROMPT = _pattern(r"^\s*(?:please|enter|input|type|give|how many|what)\b[^:?>]*[:?>]+\s*")
_NONE = _pattern(
    rf"^\W*(?:none|null|nil|false|no|-1|inf)\W*$|\bno\s+(?!of\b)(?:\w+\s+)?\w*(?:{SOLUTION_WORDS})"
    r"|impossible|unsolvable|unreachable|infeasible|not (?:\w+ )?(?:solvable|possible|exist|found)"
    r"|(?:n't|not) (?:be )?(?:exist|solve|find|reach)|[:=]\s*(?:none|null|-1)\s*$"
)
_STATISTIC = _pattern(
    r"time|second|elapsed|node|call|visit|explor|expand|tried|tries|trying|attempt|iterat|backtrack"
    r"|state|memory|recurs|check|compar|debug|bound|threshold|limit|prun|dead|partial"
    r"|(?:\b(?:n|size|side|depth|level|for|of|digits|order))\W*$"
)
_MEASURE = _pattern("length|size|cost|number of|minim|least|fewest|shortest|optimal|best")
_DEBUGGING = _pattern(r"\W*(?:debug|trying|testing|visiting|partial|backtracking)")
_HEADING = _pattern(r"\W*(?:[a-z]+ +){0,2}[a-z]+\.? *#? *\d+(?: *(?:of|/) *\d+)?(?: [a-z]+)?\W*")
_ANSWER_LABEL = _pattern(rf"{SOLUTION_WORDS}|\bsol\b|\bans\b|found|best|moves|^\W*\d+\W*$")
_TOTAL_LABEL = _pattern(rf"total|\bcount|\bcnt\b|(?:{SOLUTION_WORDS})(?:s\b|\(s\))")
_ENDS_IN_NUMBER = _pattern(
    rf"(?P<label>.*?[a-z].*?)(?P<mark>\s*(?:[:=]|->|\bis|\bare|\bwas)\s*|(?<=[a-z])\s+)"
    rf"(?P<number>{_NUMBER})(?:\s+[a-z(].*|\s*[.!]?)"
)
_THING = rf"\s+(?:(?:{_KINDS})\s+){{0,2}}\w*(?:{SOLUTION_WORDS})"
_SO_MANY = _pattern(
    rf"(?<![\w.=#,])(?<!= )(?<!first )(?:({_NUMBER}){_THING}(?:s\b|\(s\))|(1){_THING}\b)"
)
_LABELLED = _pattern(r"(.*[a-z].*?(?::\s|=|\sis\s|:(?=[^:]*$))|\s*#?\d+[:.)]\s)\s*(\S.*)")
_LEADING_WORDS = _pattern(r"((?:[a-z]{2,}\s+)+)(\d[\d\s,]*)")
_TRAILING_WORDS = _pattern(r"(\d[\d\s,]*?)\s+(is\s.*)")
_IN_WORDS = _pattern(r"(.*?)\brow\W{0,3}(\d{1,3})\D{1,40}?\bcol(?:umn)?\W{0,3}(\d{1,3})\W*")
_DENIAL = _pattern(
    rf"\W*(?:no (?:{SOLUTION_WORDS})s?(?: (?:exists?|found|possible))?"
    rf"|(?:{SOLUTION_WORDS}) does ?n[o']t exist)\W*"
)
_BRACKETED = re.compile(r"([^\[({]*)([\[({].*[\])}])([^\])}]*)", re.DOTALL)
_COLUMN_NAMES = (ascii_lowercase, *("".join(map(str, range(base, 40))) for base in (0, 1)))
_LONGEST_LABELLED = 400  # Longer lines are data, and the patterns above would be slow on them.


class Line(NamedTuple):
    value: Any  # A list if it was printed as one, or else text.
    label: str
    sure: bool  # Bare, or labelled as an answer. Any other counts only if it has the whole shape.

    @property
    def kind(self) -> str:
        """The label without its numbers."""
        return re.sub(r"\d+", "", self.label)


class Printed:
    def __init__(self, text: str, cost_name: str | None = None) -> None:
        rows = [_PROMPT.sub("", row) for row in _ESCAPES.sub("", text).splitlines()]
        self.rows = [
            row for at, row in enumerate(rows) if not _is_header(row, rows[at + 1 : at + 3])
        ]
        self.says_none = False
        self.totals: list[int] = []
        self.costs: list[int] = []
        self.other_numbers: list[int] = []  # Labelled, but not as a total, a cost or a statistic.
        self._cost = None
        if cost_name:
            unit = f"(?:{re.escape(cost_name)}|cost)"
            self._cost = _pattern(
                rf"\b{unit}\b[a-z ]*?[:= ]\s*(\d+)(?![\d.]*[ ,:>-]+\d)|(?<![\w.,])(\d+) {unit}\b"
            )
        # None marks a break between runs of lines.
        self.lines: list[Line | None] = [self._line(row) for row in _joined(self.rows)]

    @cached_property
    def bare_numbers(self) -> list[int]:
        """The lines that are one number and nothing else."""
        return [number for line in self.lines if (number := bare_number(line)) is not None]

    @property
    def ends_in_denial(self) -> bool:
        """Whether its last word is that there is no solution at all."""
        return bool(_DENIAL.fullmatch(next(filter(str.strip, reversed(self.rows)), "")))

    def _line(self, row: str) -> Line | None:
        row = row.strip()
        if not row or (is_rule(row) and row != "-") or _DEBUGGING.match(row):
            return None
        if len(row) < _LONGEST_LABELLED and (square := _IN_WORDS.fullmatch(row)):
            return Line((int(square[2]), int(square[3])), square[1], not square[1])
        if len(row) > _LONGEST_LABELLED or not re.search("[A-Za-z]{2}|[a-zA-Z] ?=|^-1$", row):
            return _split(row)
        if _NONE.search(row):
            self.says_none = True
            return None
        if (rest := self._without_figures(row)) is None or (
            rest == row and _HEADING.fullmatch(row) and "[" not in row
        ):
            return None
        return _split(rest) if rest else None

    def _without_figures(self, row: str) -> str | None:
        """Note a total or cost that the row states, and give what is left that may be an answer."""
        for pattern, found in ((self._cost, self.costs), (_SO_MANY, self.totals)):
            if pattern and (match := pattern.search(row)):
                clause = re.split("[,;(]", row[: match.start()])[-1]
                if not re.search("(?i)tried|explor|visit|expand|trying|limit|bound", clause):
                    found.append(_whole(match[1] or match[2]))
                before, after = row[: match.start()].rstrip(" (,"), row[match.end() :]
                if re.search(r"[:=,]\s*\S|\[", after):
                    return "solution: " + re.split("[:=]", after)[-1].lstrip(" ,")
                return before if re.search(r"[:=]\s*\S|\[|->|^[\dUDLR ,:]+$", before) else None
        match = _ENDS_IN_NUMBER.fullmatch(row)
        if not match or re.search(r"[\[(]", match["label"].replace("(s)", "")[-12:]):
            return row
        label = re.split("[,;]", match["label"])[-1]
        if _STATISTIC.search(label) or _STATISTIC.search(row[match.end("number") :][:12]):
            return None
        if _TOTAL_LABEL.search(label):
            self.totals.append(_whole(match["number"]))
            return None
        if match["mark"].strip():
            self.other_numbers.append(_whole(match["number"]))
        return row

    def boards(
        self, height: int, width: int, is_cell: Callable[[str], bool], figure_at: int | None = None
    ) -> Iterator[Cells]:
        """Runs of rows, cut to `height`. Rows left over make a short board, not none."""
        rows = list(self.rows)
        figures = [place for place, row in enumerate(rows) if row.strip().isdigit()]
        if figure_at is not None and figures:
            del rows[figures[figure_at]]
        rows = [row for at, row in enumerate(rows) if not _heads_board(rows, at, height, width)]
        return _boards(rows, height, width, is_cell)

    def stray_width(self, height: int, width: int, is_cell: Callable[[str], bool]) -> int | None:
        """That of a board with a column too few or too many, which `boards` takes for chatter."""
        rows = ["" if _cells(row, width, 0, is_cell) else row for row in self.rows]
        for other in (width - 1, width + 1) if min(height, width) > 3 else ():
            for cells in _boards(rows, height, other, is_cell):
                if len(cells) >= height - 1 and len({cell for row in cells for cell in row}) > 1:
                    return other
        return None


def bare_number(line: Line | None) -> int | None:
    if line and line.sure and isinstance(line.value, str) and re.fullmatch(_NUMBER, line.value):
        return _whole(line.value)
    return None


def columns(lines: list[Line | None]) -> Iterator[Line]:
    """Each run of lines that are labelled alike, as one list."""
    for label, run in groupby(lines, lambda line: line and line.kind):
        if label is not None:
            found = [line for line in run if line]
            yield Line([line.value for line in found], label, all(line.sure for line in found))


def _whole(text: str) -> int:
    return int(text.replace(",", ""))


def _joined(rows: list[str]) -> Iterator[str]:
    """With a list that was printed over several lines put on one."""
    pending, depth = [], 0
    for row in rows:
        pending.append(row)
        depth += row.count("[") - row.count("]")
        if depth <= 0 or not re.search(r"[\[\],\d'\"]\s*$|^$", row):
            yield "\n".join(pending) if depth == 0 else row
            pending, depth = [], 0
    yield from pending


def _split(row: str) -> Line:
    """A line's label, and the rest."""
    label, payload = "", row
    bracketed = _BRACKETED.fullmatch(row)
    if bracketed and not (
        re.search(r"\d[\s,]+\d", bracketed[1] + bracketed[3]) or re.search(r":\s*\S", bracketed[3])
    ):
        label, payload = bracketed[1] + bracketed[3], bracketed[2]
    elif len(row) > _LONGEST_LABELLED:
        label, _, payload = row.rpartition(": ")
    elif match := _LABELLED.fullmatch(row) or _LEADING_WORDS.fullmatch(row):
        label, payload = match[1], match[2]
    elif match := _TRAILING_WORDS.fullmatch(row):
        label, payload = match[2], match[1]
    is_measure = _STATISTIC.search(label) or (payload.isdigit() and _MEASURE.search(label))
    sure = not label.strip() or bool(_ANSWER_LABEL.search(label) and not is_measure)
    return Line(literal(payload.rstrip(",;")), label.strip(), sure)


def literal(text: str) -> Any:
    if text.startswith(("[", "(", "{")):
        try:
            value = ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return text
        if isinstance(value, list | tuple | dict | set):
            return list(value) if isinstance(value, set) else value
    return text


def _boards(
    rows: list[str], height: int, width: int, is_cell: Callable[[str], bool]
) -> Iterator[Cells]:
    run: Cells = []
    spaced = False  # An empty line has come since the last row.
    # A line of dashes is a row only where dashes stand for blanks in other rows.
    drawn = (row_of(text, width) for text in rows if not is_rule(text) and re.search("[-_]", text))
    dashes = {cell for row in drawn if row and all(map(is_cell, row)) for cell in row}
    for text in rows:
        cells = _cells(text, width, len(run), is_cell)
        if cells and is_rule(text) and not dashes.issuperset(cells):
            cells = None
        if cells is not None:
            if spaced and not _between_bands(len(run), height):
                yield run
                run = []
            run.append(cells)
            spaced = False
            if len(run) == height:
                yield run
                run = []
        elif not text.strip():
            spaced = bool(run)
        elif run and not is_rule(text):
            yield run
            run, spaced = [], False
    if run:
        yield run


def _heads_board(rows: list[str], at: int, height: int, width: int) -> bool:
    """Whether it lists a piece's place in each row, just above the board of 0s that shows them."""
    if width < 3 or (at and rows[at - 1].count("0") >= width - 1):
        return False
    if len(cells := re.findall(r"\d+", rows[at])) != width or len(set(cells)) < width:
        return False
    below = [re.findall(r"\d+", row) for row in rows[at + 1 : at + 1 + height]]
    return len(below) == height and all(len(r) == width == r.count("0") + 1 for r in below)


def _between_bands(rows: int, height: int) -> bool:
    """Some boards have an empty line after every row, or after each band of boxes."""
    return any(height % band == 0 and rows % band == 0 for band in range(1, height))


def _cells(text: str, width: int, above: int, is_cell: Callable[[str], bool]) -> list[str] | None:
    cells = _row_cells(text, width, above)
    return cells if cells and all(map(is_cell, cells)) else None


@lru_cache(4096)
def _row_cells(text: str, width: int, above: int) -> list[str] | None:
    label, _, rest = text.rpartition(": ")
    if not above and re.search("[A-Za-z]", label) and not rest.strip().isdigit():
        text = rest  # The first row may follow a label.
    if re.search(r"\w *= *\w|^ *[A-Z][a-z]+ +\d+:? *$", text) or is_prose(
        text.replace("True", "").replace("False", "").replace("None", "")
    ):
        return None
    cells = row_of(text, width)
    if cells is None and (numbered := re.fullmatch(r"\s*(\d+)[\s:|]+(.*?)(?:\s\1)?\s*", text)):
        in_turn = int(numbered[1]) in (above, above + 1, width - above)
        cells = row_of(numbered[2], width) if in_turn else None
    return cells


def _is_header(text: str, following: list[str]) -> bool:
    """Whether it names a board's columns. An answer may run 1, 2, 3 too, but is not set in."""
    if not text.startswith(("  ", "\t")) or not (filled := [r for r in following if r.strip()]):
        return False
    below = filled[0]
    is_numbered_row = below[0].isdigit() and len(below.split()) > len(text.split())
    if below.startswith(("  ", "\t")) or not (following[0].strip() or is_numbered_row):
        return False
    joined = "".join(text.lower().split())
    return bool(joined) and any(names.startswith(joined) for names in _COLUMN_NAMES)
