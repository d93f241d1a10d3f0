"""The blocks of HTML from which a result's view in a notebook is made.

A notebook that is not trusted loses its scripts, style sheets and inline SVG. So styles are
attributes, and a drawing is an image. Text takes the colour of the theme, and whatever has a
colour of its own brings its background too. Every block escapes its text, and has a largest size.
"""

import base64
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from markupsafe import Markup

from ..core.picture import Picture
from ..core.text import counted
from .svg import drawing, picture_svg
from .terminal import printable

MOST_ROWS, MOST_COLUMNS, MOST_LINES = 100, 30, 60
LONGEST_LINE, LONGEST_CELL = 400, 120  # Characters.
MOST_CELLS = 3600  # Of a picture.
LARGEST_IMAGE = 500_000  # Characters of SVG.

_GOOD, _BAD, _UNSURE = "#15803d", "#b91c1c", "#92600a"
_VERDICTS = {"agree": _GOOD, "pass": _GOOD, "disagree": _BAD, "fail": _BAD, "inconclusive": _UNSURE}
_BOARD_SCALE, _LARGEST_BOARD = 0.8, 520  # The latter in pixels.
_SHORT_CELL = 24
_MONO = "font-family:Menlo,Consolas,monospace;font-size:13px"


def view(*blocks: Markup) -> str:
    """The classes keep MathJax from reading a user's `$` as the start of a formula."""
    opening = '<div class="twofold tex2jax_ignore mathjax_ignore" style="line-height:1.45">'
    return str(Markup(opening + "{}</div>").format(Markup().join(blocks)))


def _cut(text: str, longest: int = LONGEST_LINE) -> str:
    return printable(text[:longest], unicode=True) + "…" * (len(text) > longest)


def _badge(verdict: str) -> Markup:
    return Markup(
        '<span style="background-color:{};color:#fff;border-radius:4px;padding:1px 7px;'
        'font-weight:bold">{}</span>'
    ).format(_VERDICTS[verdict], verdict)


def headline(text: str, verdict: str | None = None) -> Markup:
    badge = _badge(verdict) + " " if verdict else ""
    return Markup('<div style="margin:8px 0 4px">{}<b>{}</b></div>').format(badge, _cut(text))


def sentences(lines: Iterable[str]) -> Markup:
    line = Markup('<div style="margin:2px 0;overflow-wrap:anywhere">{}</div>')
    return Markup().join(map(line.format, _bounded(lines)))


def code(lines: Iterable[str]) -> Markup:
    """Lines whose spacing matters. An item may be several lines."""
    shown = _bounded(line for each in lines for line in each.split("\n"))
    block = '<div style="margin:4px 0;white-space:pre;overflow-x:auto;{}">{}</div>'
    return Markup(block).format(_MONO, "\n".join(shown)) if shown else Markup()


def _bounded(lines: Iterable[str]) -> list[str]:
    listed = list(lines)
    more = [f"… and {counted(len(listed) - MOST_LINES, 'more line')}"] * (len(listed) > MOST_LINES)
    return [*map(_cut, listed[:MOST_LINES]), *more]


def table(
    rows: Sequence[Sequence[str]], left: Collection[str] = (), fixed: Collection[str] = ()
) -> Markup:
    """The first row has the headings. The columns in `left` are text, and those in `fixed` code."""
    headings = rows[0][:MOST_COLUMNS]

    def cell(tag: str, heading: str, text: str) -> Markup:
        side = "left" if heading in left or heading in fixed else "right"
        style = f"{_MONO};" if heading in fixed and tag == "td" else ""
        style += "white-space:nowrap" * (len(text) <= _SHORT_CELL)
        is_verdict = heading == "verdict" and text in _VERDICTS
        shown = _badge(text) if is_verdict else _cut(text, LONGEST_CELL * (1 + (heading in left)))
        markup = '<{0} style="text-align:{1};padding:3px 10px;{2}">{3}</{0}>'
        return Markup(markup).format(tag, side, style, shown)

    def row(tag: str, cells: Sequence[str]) -> Markup:
        pairs = zip(headings, cells, strict=False)
        return Markup("<tr>{}</tr>").format(Markup().join(cell(tag, *pair) for pair in pairs))

    body = Markup().join(row("td", each) for each in rows[1 : MOST_ROWS + 1])
    markup = Markup(
        '<div style="overflow-x:auto"><table style="margin:4px 0;border-collapse:collapse;'
        'table-layout:auto"><thead>{}</thead><tbody>{}</tbody></table></div>'
    ).format(row("th", headings), body)
    left_out = {"more row": len(rows) - 1 - MOST_ROWS, "more column": len(rows[0]) - MOST_COLUMNS}
    return markup + sentences(f"… and {counted(n, what)}" for what, n in left_out.items() if n > 0)


def image(svg: str, description: str, width: float) -> Markup:
    data = base64.b64encode(svg.encode()).decode()
    return Markup(
        '<img alt="{}" width="{:.0f}" src="data:image/svg+xml;base64,{}" '
        'style="max-width:none;margin:4px 10px 4px 0;border-radius:4px;vertical-align:top">'
    ).format(_cut(description), width, data)


def scrolling(content: Markup) -> Markup:
    return Markup('<div style="overflow:auto;max-height:1100px">{}</div>').format(content)


def pictures(described: Iterable[tuple[Picture, str]]) -> Markup:
    """Side by side, each with the text for a screen reader."""
    shown = [_picture(*each) for each in described]
    return scrolling(Markup().join(shown)) if shown else Markup()


def _picture(picture: Picture, description: str) -> Markup:
    if not any(picture.cells):
        return code(picture.lines)
    too_large = sentences(["The picture is too large to show here."])
    if sum(map(len, picture.cells)) > MOST_CELLS:
        return too_large
    picture = replace(picture, lines=tuple(_bounded(picture.lines)))
    if len(svg := picture_svg(picture)) > LARGEST_IMAGE:
        return too_large
    width, height, _ = drawing(picture)
    return image(svg, description, width * min(_BOARD_SCALE, _LARGEST_BOARD / max(width, height)))
