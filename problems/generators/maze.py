"""The mazes that programs are checked on, as rows of `#`, `.`, `S` and `E`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

Rows = tuple[str, ...]
_SMALL = (2, 3, 4, 6, 8, 9, 12, 15, 16, 20, 24, 25, 30, 36, 42, 49, 56, 64)
_LARGE = (100, 144, 225, 400, 900, 1600)


@dataclass(frozen=True)
class Kind:
    """Its mazes are written with `/` between the rows."""

    sizes: Sequence[int]
    random: Callable[[Random, int], Rows]
    holds: Callable[[Rows], bool]
    required: Sequence[str]
    chosen: Sequence[str]


def _shape(rng: Random, area: int, least: int = 1) -> tuple[int, int]:
    """Square half of the time, where it can be, and never very narrow."""
    heights = [h for h in range(1, area + 1) if area % h == 0 and min(h, area // h) >= least]
    wide = [h for h in heights if area <= 4 * min(h, area // h) ** 2] if area >= 9 else heights
    square = [h for h in heights if h * h == area and rng.random() < 0.5]
    height = rng.choice(square or wide or [1])
    return height, area // height


def _filled(rng: Random, height: int, width: int, in_corners: bool) -> Rows:
    """With about a quarter of the cells walled, many ways are nearly as short as the best."""
    area = height * width
    walled = rng.uniform(0.1 if area <= 25 else 0.18, 0.35)
    symbols = bytes(b"#."[level >= walled * 256] for level in range(256))
    cells = bytearray(rng.randbytes(area).translate(symbols))
    # In a large maze, ends that lie far apart give a search the most chances to go wrong.
    pairs = [rng.sample(range(area), 2) for _ in range(1 if area <= 64 else 4)]
    start, end = max(
        pairs, key=lambda p: abs(p[0] // width - p[1] // width) + abs(p[0] % width - p[1] % width)
    )
    start, end = (0, area - 1) if in_corners else (start, end)
    cells[start], cells[end] = b"SE"
    text = cells.decode()
    return tuple(text[at : at + width] for at in range(0, area, width))


def _framed(rows: Sequence[str]) -> Rows:
    edge = "#" * (len(rows[0]) + 2)
    return (edge, *(f"#{row}#" for row in rows), edge)


def _walled(rng: Random, area: int, in_corners: bool = False) -> Rows:
    height, width = _shape(rng, area, least=3)
    return _framed(_filled(rng, height - 2, width - 2, in_corners))


def _all_framed(mazes: Sequence[str]) -> list[str]:
    return ["/".join(_framed(each.split("/"))) for each in mazes]


def _has_wall_all_round(rows: Rows) -> bool:
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"#"}


def _corridor(length: int) -> str:
    return "S" + "." * (length - 2) + "E"


_REQUIRED = (
    *("SE", "ES", "S/E", "E/S", "S#E", "E#S", "S/#/E", "E/#/S", "S./.E", "S#/#E"),
    *("S..E", "S.#E", ".#S/E#.", "S../..E", "E./../.S", "S../.#./..E", "S#E/.#./..."),
    *(".../S.E/...", ".S./.../.E.", ".../E.S/...", ".E./.../.S.", "S.../..../...E"),
    *(".../.#./E#S", "S#./.#./.#E", "..S/.##/..E"),
)
_CHOSEN = (
    "S..#/..#./.#.E",
    "...../.###./.#S#./.#.#./...#E",
    "S..../.###./...#./.#.#./.#..E",  # Heading straight for the end is a dead end.
    "...../.###./S..#E/.###./.#...",
    "S...../####.#/....../.#####/.....E",
    "S#.../.#.#./.#.#./.#.#./...#E",
    "S..../####./...../.####/....E",
    "S.#####/...####/#...###/##...##/###...#/####.../#####../#####../#####.E",
    # More than 255 shortest paths:
    "S..######/...######/.....####/##...####/##.....##/####...##/####...../######.../######..E",
    *map(_corridor, (32, 33, 64, 65, 258)),
)


def _in_corners(rows: Sequence[str]) -> bool:
    return rows[0][0] == "S" and rows[-1][-1] == "E"


ANY = Kind(
    (*_SMALL, *_LARGE),
    lambda rng, area: _filled(rng, *_shape(rng, area), in_corners=False),
    lambda _: True,
    _REQUIRED,
    _CHOSEN,
)
WALLED = Kind(
    (16, 20, 25, 30, 36, 42, 49, 56, 64, 81, *_LARGE),
    _walled,
    _has_wall_all_round,
    _all_framed(_REQUIRED),
    _all_framed(_CHOSEN),
)
CORNERS = Kind(
    (*_SMALL, *_LARGE),
    lambda rng, area: _filled(rng, *_shape(rng, area), in_corners=True),
    _in_corners,
    [
        *(each for each in _REQUIRED if _in_corners(each.split("/"))),
        "S#./.../#.E",
        "S../##./..E",
        "S.#./#.../.##./...E",
    ],
    [each for each in _CHOSEN if _in_corners(each.split("/"))],
)
WALLED_CORNERS = Kind(
    WALLED.sizes,
    lambda rng, area: _walled(rng, area, in_corners=True),
    lambda rows: _has_wall_all_round(rows) and _in_corners([row[1:-1] for row in rows[1:-1]]),
    _all_framed(CORNERS.required),
    _all_framed(CORNERS.chosen),
)
