"""How programs take a maze, and the kinds of maze that they may be written for."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from typing import Any

from ...core.input_habits import Hints, InputHabits, Limit, Sign, combinations_by_rank, each_of

OURS = "#.SE"  # Wall, open, start, end. Every set of symbols here is in this order.
Symbols = tuple[Any, Any, Any, Any]
_KNOWN = ("#1X*+%W|█@0x", ". 0O1-_", "SAsO^P@o2", "EGBXFTDegx$*39")
_USUAL = ("#.SE", "#.AB", "#.SG", "# SE", "# AB", "#.SF", "#.ST", "#.sg", "10SE")
_ZERO_ONE: list[Symbols] = [(1, 0, 0, 0), (0, 1, 1, 1)]
_SIZES = (["height", "width"], ["width", "height"], ["height"])
_ENDS = ["start[0]", "start[1]", "end[0]", "end[1]"]
_USUAL_LAYOUTS = (
    "MAZE",
    "{height} {width}\\nMAZE",
    "{height} {width}\\nMAZE\\n{start}\\n{end}",
    "{height}\\nMAZE",
    "{width} {height}\\nMAZE",
    "{height}\\n{width}\\nMAZE",
    "{height} {width}\\n{start[0] + 1} {start[1] + 1}\\n{end[0] + 1} {end[1] + 1}\\nMAZE",
    "MAZE\\n{start}\\n{end}",
)


def _at_hand(rows: list[str], **_: Any) -> dict[str, Any]:
    def cell(mark: str) -> tuple[int, int]:
        return next((r, row.index(mark)) for r, row in enumerate(rows) if mark in row)

    ends = {"start": cell("S"), "end": cell("E")}
    return ends | {"height": len(rows), "width": len(rows[0]), "has_way": _has_way}


def _has_way(rows: list[str]) -> bool:
    """For `--only`. It decides which mazes are asked, and never what the answer is."""
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
    waiting = [place for place, cell in cells.items() if cell == "S"]
    for r, c in waiting:
        if cells.pop((r, c), "#") != "#":
            waiting += [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
    return "E" not in cells.values()


def _demo_mazes(hints: Hints) -> Iterator[list[Any]]:
    for rows in hints.examples:
        is_rows = isinstance(rows, list | tuple) and all(isinstance(r, str | list) for r in rows)
        if is_rows and len(rows) > 2 and min(map(len, rows)) > 2:
            cells = [cell for row in rows for cell in row]
            if all(isinstance(c, int | str) for c in cells) and len(set(cells)) <= 6:
                yield list(rows)


def _symbols(hints: Hints) -> list[Symbols]:
    """Those of the demo's maze, then those that the source names, then the usual ones."""
    found: list[Any] = []
    for rows in _demo_mazes(hints):
        counts = Counter(cell for row in rows for cell in row)
        marks = [cell for cell in counts if counts[cell] == 1]
        common = [cell for cell, _ in counts.most_common(2) if cell not in marks]
        common.sort(key=lambda cell: (_KNOWN[0] + str(cell)).index(str(cell)))
        marks.sort(key=lambda cell: str(cell) not in _KNOWN[2])
        for wall, free in permutations(common) if len(common) == 2 else ():
            ends = [*permutations([*marks, free][:2])] if marks else [(free, free)]
            found += [(wall, free, *each) for each in ends]
    named = [[each for each in known if each in hints.symbols] for known in _KNOWN]
    named = [[*each[:3], ours] for each, ours in zip(named, OURS, strict=True)]
    likely = dict.fromkeys(each for each in combinations_by_rank(*named) if len(set(each)) == 4)
    unmarked = (named[0][0], *named[1][0] * 3)
    if hints.has_source:
        if not any(mark.isalpha() and mark in hints.symbols for mark in _KNOWN[2] + _KNOWN[3]):
            has_text = any(each in hints.symbols for each in "#.")
            found += [unmarked, *_ZERO_ONE] if has_text else _ZERO_ONE
        found += [*likely][:6]
    found += [*_ZERO_ONE, *map(tuple, _USUAL), unmarked]
    walls = _demo_walls(hints)
    return [each for each in dict.fromkeys(found) if each[1] not in walls]


def _demo_walls(hints: Hints) -> set[Any]:
    """In a demo of two symbols, the wall is the one that neither end stands on.

    To try it the other way round would excuse a program that has its test of walls backward.
    """
    cells = [each for each in hints.examples if len(each) == 2 and {*map(type, each)} == {int}]
    for rows in _demo_mazes(hints):
        symbols, side = {cell for row in rows for cell in row}, min(len(rows), len(rows[0]))
        inside = [(r, c) for r, c in cells if min(r, c) >= 0 and max(r, c) < side]
        ends = {rows[r][c] for pair in inside for r, c in (pair, pair[::-1])}
        if not cells and not _has_border(rows):
            ends = {rows[0][0], rows[-1][-1]}
        if len(symbols) == 2 and len(ends) == 1:
            return symbols - ends
    return set()


def _border(rows: list[Any]) -> list[Any]:
    return [*rows[0], *rows[-1], *(row[end] for row in rows[1:-1] for end in (0, -1))]


def _has_border(rows: list[Any]) -> bool:
    """Whether one symbol runs all round it, but for a way in and a way out."""
    border = _border(rows)
    return len(border) - border.count(border[0]) <= 2 and border[0] != "."


def _as_lists(symbols: Symbols) -> str:
    if symbols in _ZERO_ONE:
        cell = f'int(c {"==" if symbols[0] else "!="} "#")'
    elif symbols == tuple(OURS):
        return "[list(row) for row in rows]"
    else:
        written = f'"{"".join(symbols)}"' if isinstance(symbols[0], str) else str(symbols)
        cell = f'{written}["{OURS}".index(c)]'
    return f"[[{cell} for c in row] for row in rows]"


def _as_strings(symbols: Symbols) -> str:
    written = "".join(map(str, symbols))
    table = f'str.maketrans("{OURS}", "{written}")'
    return "rows" if written == OURS else f"[row.translate({table}) for row in rows]"


def _forms(hints: Hints) -> list[list[Any]]:
    grids = []
    for symbols in _symbols(hints):
        is_text = all(isinstance(each, str) and len(each) == 1 for each in symbols)
        if hints.splits_text:
            grids.append(f'"\\n".join({_as_strings(symbols)})')
        if is_text or all(isinstance(each, int) for each in symbols):
            grids += [_as_strings(symbols)] * is_text + [_as_lists(symbols)]
    return [
        [{} if each == "rows" else {"rows": each} for each in grids],
        each_of("start end", "{}[::-1]", "list({})"),
        [{"height": "width", "width": "height"}],
    ]


def _inputs(hints: Hints) -> list[str]:
    found = dict.fromkeys(
        layout.replace("MAZE", f"{{{way}}}")
        for layouts in (_layouts_read(hints.values_per_line), _USUAL_LAYOUTS)
        for (way, is_marked), layout in combinations_by_rank(_ways_to_write(hints), layouts)
        if not (is_marked and "{start" in layout)
    )
    return [each for each in found if each != "{rows}"]


def _ways_to_write(hints: Hints) -> list[tuple[str, bool]]:
    """Each with whether it marks the two ends."""
    ways = []
    for symbols in _symbols(hints):
        is_marked = symbols[2] != symbols[1]
        ways.append((_as_strings(symbols), is_marked))
        ways += [(_as_lists(symbols), False)] if symbols in _ZERO_ONE else []
    return ways


def _layouts_read(values_per_line: Sequence[int]) -> list[str]:
    """Those that have as many numbers on each line as a script reads there."""
    if [*values_per_line].count(0) != 1:
        return []
    layouts = []
    for size, ends in product(_SIZES, ([], _ENDS, [f"{each} + 1" for each in _ENDS])):
        if len(size) + len(ends) == sum(values_per_line):
            numbers = (f"{{{each}}}" for each in (*size, *ends))
            lines = (" ".join(islice(numbers, count)) or "MAZE" for count in values_per_line)
            layouts.append("\\n".join(lines))
    return layouts


def _is_told_no_end(hints: Hints) -> bool:
    """Neither by a mark nor by coordinates."""
    is_unmarked = re.search(r'int\(c [=!]= "#"\)|"(?:.(.)\1\1)"', hints.call)
    return bool(is_unmarked) and "end" not in hints.handed


def _has_walled_demo(hints: Hints) -> bool:
    """The wall must be whole, since a gap in it may be the way in."""
    borders = [{*_border(rows)} for rows in _demo_mazes(hints)]
    return bool(borders) and all(len(each) == 1 for each in borders)


def _corners(hints: Hints) -> Sign:
    return "shown" if _is_told_no_end(hints) else None


def _inner_corners(hints: Hints) -> Sign:
    starts_inside = _has_walled_demo(hints) or (1, 1) in map(tuple, hints.examples)
    return "shown" if _is_told_no_end(hints) and starts_inside else None


def _walled(hints: Hints) -> Sign:
    """With no test of bounds it needs a wall all round, unless the test was forgotten."""
    if hints.tests_bounds or not hints.has_source or _is_told_no_end(hints):
        return None
    demos = list(_demo_mazes(hints))
    return "possible" if not demos else "shown" if all(map(_has_border, demos)) else None


def _square(hints: Hints) -> Sign:
    if "{height}\\n" in hints.call and "width" not in hints.call:
        return "shown"
    if hints.measures_rows or not hints.has_source or {"width", "text"} & set(hints.handed):
        return None
    if hints.size_names == 1 or "height" in hints.handed:
        return "shown"
    return "possible" if hints.size_names == 0 and hints.tests_bounds else None


_IS_WALLED = 'set(rows[0] + rows[-1] + "".join(r[0] + r[-1] for r in rows)) == {"#"}'
_ROW, _COL = "(x|r|row|i)", "(y|c|col|column|j)"
_START, _END = (
    "(s|start|src|source|begin|cur|curr|current)",
    "(e|end|goal|g|dest|d|target|t|f|finish|exit)",
)

INPUT_HABITS = InputHabits(
    _at_hand,
    roles={
        "rows": r"\w*(maze|grid|board|matrix|map|field|labyrinth)\w*"
        "|mat|lab|arr|graph|world|m|g|a|rows",
        "height": "n|h|rows|height|(maze|grid)?size|(n|num)rows|(?-i:ROW|R)",
        "width": "m|w|cols|columns|width|(n|num)cols|(?-i:COL|C)",
        "start[0]": f"{_START}?{_ROW}[01]?|{_ROW}{_START}",
        "start[1]": f"{_START}?{_COL}[01]?|{_COL}{_START}",
        "end[0]": f"{_END}{_ROW}|{_ROW}(2|{_END})",
        "end[1]": f"{_END}{_COL}|{_COL}(2|{_END})",
        "start": r"(start|begin|src|source|entr|origin|init)\w*|s|pos|position|current",
        "end": r"(end|goal|dest|dst|target|finish|exit|stop)\w*|e|t",
    },
    signatures=(
        *("rows, start, end", "rows, start", "start, end, rows", "rows, *start, *end"),
        *("height, width, rows", "rows, height, width"),
    ),
    forms=_forms,
    inputs=_inputs,
    limits=[
        Limit("mazes from corner to corner inside a wall", _inner_corners, "walled-corners"),
        Limit("mazes from the top left corner to the bottom right", _corners, "corners"),
        Limit("mazes with a wall all round", _walled, "walled", _IS_WALLED),
        Limit("square mazes", _square, only="height == width"),
        Limit(
            "mazes with a way through",
            lambda _: "possible",
            only="has_way(rows)",
            promises_a_solution=True,
        ),
    ],
)
