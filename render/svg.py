"""A picture as SVG.

Everything is styled by attributes, so a drawing looks the same alone, inside a page and on a slide.
"""

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from html import escape
from itertools import groupby
from typing import NamedTuple

from ..core.picture import Cell, Picture
from .terminal import printable, text_width

CELL = 40
SANS = "'Segoe UI', 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
INK = "#1f2937"
# Every shape inherits these attributes, so they must be set on an enclosing element.
SHAPE_DEFAULTS = f'font-family="{SANS}" font-size="24" text-anchor="middle" fill="{INK}"'

_MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_LINE_HEIGHT, _LETTER_WIDTH = 24, 9.7  # The size of a _MONO letter at 16 pixels.
_WIDEST_SHOWN = 1200  # A larger drawing opens scaled down.
_ROUTE_SEGMENT = 16  # Steps in one shape. Routes that start alike then share shapes.
_SOLID = {"wall": "#6b7280", "shaded": "#1e3a5f"}
_CHECKS = ("#f6ecd6", "#d8b98c")
_GROUPS = (
    *("#bfdbfe", "#fed7aa", "#bbf7d0", "#fbcfe8", "#ddd6fe", "#fef08a"),
    *("#a5f3fc", "#fca5a5", "#a5b4fc", "#d9f99d", "#e5e7eb", "#d6bfa8"),
)
_ROUTES = ("#ea580c", "#2563eb", "#16a34a", "#9333ea")
_ANSWER, _NOTE, _MARK = "#1d4ed8", "#c2410c", "#dc2626"


class Layer(IntEnum):
    BACKGROUND = 0
    FILLS = 1
    GRID_LINES = 2
    ROUTES = 3
    MARKS = 4
    TEXT = 5


class Shape(NamedTuple):
    """Shapes of one layer may be drawn in any order, so similar pictures can share them."""

    layer: Layer
    markup: str


class Drawing(NamedTuple):
    width: int
    height: int
    shapes: list[Shape]  # Lowest layer first.

    @property
    def markup(self) -> str:
        return "".join(shape.markup for shape in self.shapes)


def picture_svg(picture: Picture) -> str:
    """A whole `<svg>` element, fit for a file or a page."""
    drawn = drawing(picture)
    return document(drawn.width, drawn.height, drawn.markup, margin=6, widest=_WIDEST_SHOWN)


def document(width: int, height: int, markup: str, margin: int, widest: int | None = None) -> str:
    width, height = width + 2 * margin, height + 2 * margin
    scale = min(1, widest / width) if widest else 1
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" '
        f'height="{height * scale:.0f}" viewBox="{-margin} {-margin} {width} {height}" '
        f'role="img" {SHAPE_DEFAULTS}>'
        f'<rect x="{-margin}" y="{-margin}" width="{width}" height="{height}" fill="#fff"/>'
        f"{markup}</svg>"
    )


def safe(text: str) -> str:
    """Escape any text for use inside an element. XML allows no control characters at all."""
    return escape(printable(text, unicode=True))


def drawing(picture: Picture) -> Drawing:
    rows, cols = len(picture.cells), max(map(len, picture.cells), default=0)
    width, height = cols * CELL, rows * CELL
    shapes = []
    if cols:
        shapes += _board(picture, rows, cols)
        shapes += _overlays(picture, rows, cols)
        shapes += _cell_texts(picture)
        height += 8 if picture.lines else 0
    for line in picture.lines:
        markup = (
            f'<text y="{height + 17}" font-family="{_MONO}" font-size="16" text-anchor="start" '
            f'xml:space="preserve">{safe(line)}</text>'
        )
        shapes.append(Shape(Layer.TEXT, markup))
        width = max(width, round(text_width(line) * _LETTER_WIDTH))
        height += _LINE_HEIGHT
    return Drawing(width, height, shapes)


def _board(picture: Picture, rows: int, cols: int) -> Iterator[Shape]:
    width, height = cols * CELL, rows * CELL
    background = _CHECKS[0] if picture.checkered else "#fff"
    markup = f'<rect width="{width}" height="{height}" fill="{background}"/>'
    if picture.checkered:  # Each row is one dashed line, as thick as a cell.
        path = "".join(f"M{(r + 1) % 2 * CELL} {r * CELL + CELL // 2}H{width}" for r in range(rows))
        markup += _stroke(path, _CHECKS[1], CELL, f' stroke-dasharray="{CELL}"')
    yield Shape(Layer.BACKGROUND, markup)

    for r, row in enumerate(picture.cells):
        runs, x = defaultdict(list), 0
        for fill, run in groupby(map(_fill, row)):
            length = CELL * len(list(run))
            if fill:
                runs[fill].append(f"M{x} {r * CELL + CELL // 2}h{length}")
            x += length
        for fill, paths in runs.items():
            yield Shape(Layer.FILLS, _stroke("".join(paths), fill, CELL))

    def grid_lines(every_row: int, every_col: int) -> str:
        across = (f"M0 {r * CELL}H{width}" for r in range(every_row, rows, every_row))
        down = (f"M{c * CELL} 0V{height}" for c in range(every_col, cols, every_col))
        return "".join((*across, *down))

    thin = "" if picture.checkered else _stroke(grid_lines(1, 1), "#c3c9d2", 1)
    thick = grid_lines(*(picture.boxes or (rows, cols))) + f"M0 0H{width}V{height}H0z"
    yield Shape(Layer.GRID_LINES, thin + _stroke(thick, INK, 2.5))


def _fill(cell: Cell) -> str | None:
    if cell.kind in _SOLID or cell.group is None:
        return _SOLID.get(cell.kind)
    return _GROUPS[cell.group % len(_GROUPS)]


def _overlays(picture: Picture, rows: int, cols: int) -> Iterator[Shape]:
    for number, route in enumerate(filter(None, picture.routes)):
        colour = _ROUTES[number % len(_ROUTES)]
        points = [(col * CELL - CELL // 2, row * CELL - CELL // 2) for row, col in route]
        rounded = ' stroke-linejoin="round" stroke-linecap="round"'
        for start in range(0, len(points) - 1, _ROUTE_SEGMENT):
            path = "M" + " ".join(f"{x} {y}" for x, y in points[start : start + _ROUTE_SEGMENT + 1])
            yield Shape(Layer.ROUTES, _stroke(path, colour, 7, rounded))
        x, y = points[-1]
        yield Shape(Layer.ROUTES, f'<circle cx="{x}" cy="{y}" r="9" fill="{colour}"/>')
    for row, col in sorted(picture.marked):
        if 1 <= row <= rows and 1 <= col <= cols:
            yield Shape(
                Layer.MARKS,
                f'<rect x="{(col - 1) * CELL + 2}" y="{(row - 1) * CELL + 2}" width="{CELL - 4}" '
                f'height="{CELL - 4}" rx="4" fill="{_MARK}" fill-opacity=".18" stroke="{_MARK}" '
                'stroke-width="3"/>',
            )


def _cell_texts(picture: Picture) -> Iterator[Shape]:
    has_givens = any(cell.kind == "given" for row in picture.cells for cell in row)
    on_route = {square for route in picture.routes for square in route}
    for r, row in enumerate(picture.cells):
        for c, cell in enumerate(row):
            x, y = c * CELL + CELL // 2, r * CELL + CELL // 2
            if cell.text:
                markup = _text(cell, x, y, has_givens)
                if (r + 1, c + 1) in on_route:  # A disc keeps the line from striking it out.
                    disc = f'<circle cx="{x}" cy="{y}" r="16" fill="#fff" stroke="{_ROUTES[0]}"'
                    markup = f'{disc} stroke-width="3"/>{markup}'
                yield Shape(Layer.TEXT, markup)
            if cell.note:
                colour = "#fed7aa" if cell.kind in _SOLID else _NOTE
                yield Shape(
                    Layer.TEXT,
                    f'<text x="{x + 18}" y="{y - 9}" font-size="11" font-weight="bold" '
                    f'text-anchor="end" fill="{colour}">{safe(cell.note)}</text>',
                )


def _text(cell: Cell, x: int, y: int, has_givens: bool) -> str:
    is_symbol = len(cell.text) == 1 and not cell.text.isascii() and not cell.text.isalnum()
    size = 34 if is_symbol else max(6, min(24, 56 // max(1, text_width(cell.text))))
    style = "" if size == 24 else f' font-size="{size}"'
    if cell.kind in _SOLID:
        style += ' fill="#fff"'
    elif cell.kind == "given":
        style += "" if is_symbol else ' font-weight="bold"'
    elif has_givens:
        style += f' fill="{_ANSWER}"'
    baseline = y + round(size * 0.35) + (3 if cell.note else 0)
    return f'<text x="{x}" y="{baseline}"{style}>{safe(cell.text)}</text>'


def _stroke(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>'
