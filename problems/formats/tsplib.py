"""TSPLIB files, with each distance rounded as Reinelt's specification says."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import acos, ceil, cos, isfinite, sqrt

from ...core import text
from ...core.errors import InputError, quoted, unknown
from ...core.text import Line

Point = Sequence[float]
Table = tuple[tuple[int, ...], ...]
Words = list[tuple[str, int]]  # Each with its line.

_KEYWORD = re.compile(r"\"?([A-Za-z_]{3,})\b[\s:,;\"]*(.*)")
_REMARKS = {"NAME", "COMMENT", "DISPLAY_DATA_TYPE", "NODE_COORD_TYPE", "BEST_KNOWN"}
_ENTRIES = {"TYPE", "DIMENSION", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT", *_REMARKS}
_SECTIONS = {"NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION", "TOUR_SECTION"}


def _nearest(number: float) -> int:
    return int(number + 0.5)


def _gaps(a: Point, b: Point) -> list[float]:
    return [abs(x - y) for x, y in zip(a, b, strict=True)]


def _squared(a: Point, b: Point) -> float:
    return sum(gap * gap for gap in _gaps(a, b))


def _on_the_globe(a: Point, b: Point) -> int:
    """Coordinates are degrees, with minutes after the point. The published optima cut the degrees
    off and use this short value of pi."""
    lat_a, long_a, lat_b, long_b = (
        3.141592 * (int(x) + 5 * (x - int(x)) / 3) / 180 for x in (*a, *b)
    )
    q1, q2, q3 = cos(long_a - long_b), cos(lat_a - lat_b), cos(lat_a + lat_b)
    return int(6378.388 * acos(max(-1, min(1, 0.5 * ((1 + q1) * q2 - (1 - q1) * q3)))) + 1)


def _between_reflections(*speeds: float) -> Callable[[Point, Point], int]:
    """The time that three motors of a diffractometer take. The first turns a full circle."""

    def distance(a: Point, b: Point) -> int:
        phi, chi, theta = _gaps(a, b)
        turns = min(phi, abs(phi - 360)), chi, theta
        return _nearest(100 * max(turn / speed for turn, speed in zip(turns, speeds, strict=True)))

    return distance


_BY_AXIS: dict[str, Callable[[Point, Point], int]] = {
    "EUC": lambda a, b: _nearest(sqrt(_squared(a, b))),
    "MAN": lambda a, b: _nearest(sum(_gaps(a, b))),
    "MAX": lambda a, b: _nearest(max(_gaps(a, b))),
}
# For each type, how many coordinates a city has, and the distance between two.
DISTANCES: dict[str, tuple[int, Callable[[Point, Point], int]]] = {
    **{f"{name}_{axes}D": (axes, each) for name, each in _BY_AXIS.items() for axes in (2, 3)},
    "CEIL_2D": (2, lambda a, b: ceil(sqrt(_squared(a, b)))),
    "ATT": (2, lambda a, b: ceil(sqrt(_squared(a, b) / 10))),
    "GEO": (2, _on_the_globe),
    "XRAY1": (3, _between_reflections(1, 1, 1)),
    "XRAY2": (3, _between_reflections(1.25, 1.5, 1.15)),
}
# The columns that row `i` of `n` lists. A triangle by columns is the other one by rows.
_COLUMNS: dict[str, Callable[[int, int], range]] = {
    "FULL_MATRIX": lambda i, n: range(n),
    **dict.fromkeys(("UPPER_ROW", "LOWER_COL"), lambda i, n: range(i + 1, n)),
    **dict.fromkeys(("LOWER_ROW", "UPPER_COL"), lambda i, n: range(i)),
    **dict.fromkeys(("UPPER_DIAG_ROW", "LOWER_DIAG_COL"), lambda i, n: range(i, n)),
    **dict.fromkeys(("LOWER_DIAG_ROW", "UPPER_DIAG_COL"), lambda i, n: range(i + 1)),
}


def is_tsplib(source: str) -> bool:
    return bool(re.search(r"(?i)\b(DIMENSION\s*:|\w+_SECTION\b|EDGE_WEIGHT_TYPE)", source[:20_000]))


def read(source: str, most_cities: int, longest: int) -> Table:
    entries, sections = _parts(text.lines(source, slashes=True))

    def entry(name: str) -> Line:
        if name not in entries:
            raise InputError(f"a TSPLIB file needs a line {name}")
        return entries[name]

    def one_of(name: str, known: Sequence[str]) -> str:
        if (line := entry(name)).text not in known:
            raise line.error(unknown(name, line.text, known).cause)
        return line.text

    if "TYPE" in entries:
        one_of("TYPE", ("TSP", "ATSP"))
    size = entry("DIMENSION")
    cities = text.whole(size.text, "the number of cities", 1, most_cities, size.number)
    kind = one_of("EDGE_WEIGHT_TYPE", ["EXPLICIT", *DISTANCES])
    if kind == "EXPLICIT":
        layout, words = (
            one_of("EDGE_WEIGHT_FORMAT", list(_COLUMNS)),
            sections.get("EDGE_WEIGHT_SECTION", []),
        )
        _check_length(words, sum(len(_COLUMNS[layout](i, cities)) for i in range(cities)), size)
        return _matrix(iter(words), cities, layout, longest)
    (axes, distance), words = DISTANCES[kind], sections.get("NODE_COORD_SECTION", [])
    _check_length(words, cities * (axes + 1), size)
    points = _points(words, cities, axes, longest // 10)
    lower = [[distance(a, b) for b in points[:i]] for i, a in enumerate(points)]
    return tuple((*row, 0, *(below[i] for below in lower[i + 1 :])) for i, row in enumerate(lower))


def _parts(lines: Sequence[Line]) -> tuple[dict[str, Line], dict[str, Words]]:
    entries: dict[str, Line] = {}
    sections: dict[str, Words] = {}
    words: Words | None = None
    for line in lines:
        keyword = _KEYWORD.fullmatch(line.text)
        name = keyword[1].upper() if keyword else ""
        if name in sections or name in entries.keys() - _REMARKS:
            raise line.error(f"{name} comes twice; a file holds one instance")
        if name in _SECTIONS:
            words = sections[name] = []
        elif keyword and name in _ENTRIES:
            value = [*text.words(keyword[2].upper()), ""][0]
            entries[name], words = Line(line.number, value), None
        elif name == "EOF":
            words = None
        elif words is not None and not name.endswith("_SECTION"):
            words += [(word, line.number) for word in text.words(line.text)]
        elif entries or sections or not text.is_prose(line.text):
            raise line.error(f"{quoted(line.text)} is no part of a plain TSP file")
        else:
            text.note_title(line)
    return entries, sections


def _check_length(words: Words, wanted: int, size: Line) -> None:
    if len(words) != wanted:
        cause = f"{size.text} cities take {wanted:,} numbers here, but there are {len(words):,}"
        raise InputError(cause, words[min(wanted, len(words) - 1)][1] if words else size.number)


def _matrix(words: Iterator[tuple[str, int]], cities: int, layout: str, longest: int) -> Table:
    table = [[0] * cities for _ in range(cities)]
    for row in range(cities):
        for column, (word, line) in zip(_COLUMNS[layout](row, cities), words, strict=False):
            if row != column:  # The diagonal often holds a huge number.
                table[row][column] = text.whole(word, "a distance", 0, longest, line)
                if layout != "FULL_MATRIX":
                    table[column][row] = table[row][column]
    return tuple(map(tuple, table))


def _points(words: Words, cities: int, axes: int, largest: int) -> list[Point]:
    points: dict[int, Point] = {}
    base = 0 if words[0][0] == "0" else 1
    for start in range(0, len(words), axes + 1):
        (word, line), *rest = words[start : start + axes + 1]
        number = text.whole(word, "a city's number", base, cities - 1 + base, line)
        if number in points:
            raise InputError(f"city {number} comes twice", line)
        points[number] = [_coordinate(each, at, largest) for each, at in rest]
    return [points[number] for number in sorted(points)]


def _coordinate(word: str, line: int, largest: int) -> float:
    try:
        if isfinite(number := float(word)) and abs(number) <= largest:
            return number
    except ValueError:
        pass
    raise InputError(f"a coordinate is a number up to {largest:,}, not {quoted(word)}", line)
