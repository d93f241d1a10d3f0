"""The matplotlib style of every plot: small enough for a phone, and legible in grey."""

import io
import itertools
import logging
import math
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ...render.terminal import printable
from .growth import Point

# Silence the long warning that matplotlib logs when it has no folder for its font cache.
_log = logging.getLogger("matplotlib")
_level = _log.level
_log.setLevel(logging.ERROR)
try:
    import matplotlib
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import FixedLocator, FuncFormatter, NullLocator
finally:
    _log.setLevel(_level)

INK, FAINT = "#1f2937", "#6b7280"
_AXIS, _GRID = "#9ca3af", "#e5e7eb"
# Each colour, and what it becomes on a dark page. Draw with these colours only.
_SERIES = {"#0072b2": "#4ba3e3", "#d55e00": "#f58a3c", "#009e73": "#34c79b", "#b8578f": "#e08fbf"}
_SERIES |= {"#b98600": "#e3b93d", "#3fa2d8": "#9ad8f7", "#5b4b9e": "#a99bef", "#555555": "#b5b5b5"}
_IN_THE_DARK = {"#ffffff": "#14181f", INK: "#e3e7ee", FAINT: "#9aa5b5", _AXIS: "#667182"}
_IN_THE_DARK |= {_GRID: "#2b323d", **_SERIES}
_COLOURS = tuple(_SERIES)
_MARKERS = "osDvPhp"
_STATES: dict[str, tuple[str, dict[str, Any]]] = {
    "cut": ("timeout or other limit", {"marker": "^", "markersize": 8, "markerfacecolor": "white"}),
    "failed": (
        "wrong, disputed or failed",
        {"marker": "x", "markersize": 7, "markeredgewidth": 1.8},
    ),
}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans"],
    "text.color": INK,
    "axes.edgecolor": _AXIS,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "grid.color": _GRID,
    "lines.markersize": 4.5,
    "lines.linewidth": 1.6,
}
# In inches. Fixed margins take half the time of a computed layout.
_TITLE, _RIGHT, _BELOW, _LINE = 0.4, 0.3, 0.55, 0.21
_MOST_LINES = 5  # Of one label.
_MOST_TICKS = 7
MOST_MARKS = 40  # More points than this on a line are drawn without marks and spreads.

Format = Callable[[float], str]


class Canvas:
    def __init__(self, title: str, left: float, width: float, height: float) -> None:
        self.title, self._left, self._width, self._height = title, left, width, height
        self.figure = Figure()
        self.axes = self.figure.add_subplot()
        self._keys: dict[str, Line2D] = {}
        self._states: set[str] = set()
        self._below = _BELOW

    def series(self, number: int, name: str, points: Sequence[Point], **style: Any) -> str:
        """Draw a solver's points and their spreads, unfinished ones too, and return its colour."""
        colour = _COLOURS[number % len(_COLOURS)]
        marker = _MARKERS[number % len(_MARKERS)] if len(points) <= MOST_MARKS else ""
        style = {"color": colour, "marker": marker} | style
        done = [each for each in points if each.state == "finished"]
        if style.get("linestyle") == "":
            done = _thinned(done)
        self.axes.plot([each.x for each in done], [each.y for each in done], **style)
        if name:
            self.key(name, **style)
        for state, (_, look) in _STATES.items():
            if marked := _thinned([each for each in points if each.state == state]):
                self._states.add(state)
                xs, ys = [each.x for each in marked], [each.y for each in marked]
                self.axes.plot(xs, ys, linestyle="", color=colour, clip_on=False, **look)
        spreads = [(each.x, *each.spread) for each in points if each.spread]
        if 0 < len(spreads) <= MOST_MARKS:
            self.axes.vlines(*zip(*spreads, strict=True), color=colour, linewidth=1)
        return colour

    def key(self, name: str, **style: Any) -> None:
        self._keys[name] = Line2D([], [], **style)

    def categories(self, labels: Sequence[str]) -> None:
        """Label the places 0, 1, 2... of the horizontal axis."""
        labels = [wrapped(label, 48 // len(labels)) for label in labels]
        self.axes.set_xticks(range(len(labels)), labels, size=8.5)
        self.axes.set_xlim(-0.5, len(labels) - 0.5)
        self._below += 0.7 * _LINE * max(label.count("\n") for label in labels)

    def svg(self) -> str:
        for state, (name, look) in _STATES.items():
            if state in self._states:
                self.key(name, linestyle="", color=INK, **look)
        names = [wrapped(name, 52) for name in self._keys]
        columns = 2 if max(map(len, names), default=0) <= 27 else 1
        lines = math.ceil(len(names) / columns) + sum(name.count("\n") for name in names)
        legend, title = lines * _LINE + 0.08, wrapped(self.title, round(11 * self._width))
        above, below = _TITLE + _LINE * title.count("\n"), self._below + legend
        figure, width, height = self.figure, self._width, above + self._height + below
        figure.set_size_inches(width, height)
        left, right = self._left / width, 1 - _RIGHT / width
        figure.subplots_adjust(left, below / height, right, 1 - above / height)
        figure.text(0.025, 1 - 0.1 / height, title, va="top", weight="bold", size=11)
        if names:
            place: dict[str, Any] = {
                "loc": "upper left",
                "bbox_to_anchor": (0.01, (legend + 0.06) / height),
            }
            place |= {"labelspacing": 0.45, "columnspacing": 1.2, "handletextpad": 0.5}
            keys = list(self._keys.values())
            figure.legend(keys, names, ncols=columns, frameon=False, fontsize=9.5, **place)
        text = io.StringIO()
        unstamped = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=unstamped)
        markup = text.getvalue()
        # Groups are numbered afresh in each plot, and ids must not repeat within a page.
        markup = re.sub(r'<g id="[^"]*"', "<g", markup[markup.index("<svg") :])
        return re.sub(r"\n\s*", " ", markup).replace("> <", "><")


@contextmanager
def canvas(
    name: str, title: str, left: float = 0.8, width: float = 4.8, height: float = 2.6
) -> Iterator[Canvas]:
    """A canvas that ignores the caller's matplotlib settings, so equal runs give equal files."""
    defaults = matplotlib.rcParamsDefault
    style: dict[Any, Any] = {key: defaults[key] for key in defaults if key != "backend"}
    style |= _STYLE | {"svg.hashsalt": name}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph ")  # The browser's fonts draw the text.
        yield Canvas(title, left, width, height)


def log_scale(axis: Axis, values: Sequence[float], words: Format) -> tuple[float, float]:
    """Make the axis logarithmic over the values, and return its ends."""
    low, high = min(values, default=1) / 1.5, max(values, default=1) * 1.5
    decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    steps = (1, 2, 5) if high / low < 60 else (1, 3) if high / low < 600 else (1,)
    ticks = [step * 10.0**power for power, step in itertools.product(decades, steps)]
    ticks = [tick for tick in ticks if low <= tick <= high]
    name = "x" if axis is axis.axes.xaxis else "y"
    axis.axes.set(**{f"{name}scale": "log", f"{name}lim": (low, high)})
    axis.set_major_locator(FixedLocator(ticks[:: math.ceil(len(ticks) / _MOST_TICKS) or 1]))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: words(value)))
    axis.grid(True)
    return low, high


def time_words(seconds: float) -> str:
    scale, unit = (1, "s") if seconds > 0.999 else (1e3, "ms") if seconds > 9.99e-4 else (1e6, "µs")
    return f"{seconds * scale:,g} {unit}"


def number_words(number: float) -> str:
    if number < 1e6:
        return f"{number:,g}"
    digit, _, power = f"{number:.0e}".partition("e+")
    raised = str(int(power)).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"10{raised}" if digit == "1" else f"{digit}×10{raised}"


def shortened(text: str, width: int) -> str:
    """Cut out the middle, since the two ends of a path or a label say the most."""
    if len(text) > width:
        text = f"{text[: width // 2 - 1]}…{text[-(width // 2) :]}"
    return printable(text, unicode=True)


def wrapped(text: str, width: int) -> str:
    return textwrap.fill(shortened(text, _MOST_LINES * width), width)


def in_both_themes(svg: str) -> str:
    """A plot for a page, whose theme it follows. Programs that open SVG files cannot do that."""

    def either(colour: re.Match[str]) -> str:
        light = colour[0]
        return f"light-dark({light},{_IN_THE_DARK.get(light, light)})"

    def in_tag(tag: re.Match[str]) -> str:
        return re.sub(r"(?<=: )#[0-9a-f]{6}\b", either, tag[0])

    return re.sub(r"<[^>]*>", in_tag, svg)


def _thinned(points: Sequence[Point]) -> Sequence[Point]:
    """If there are many points, keep one in each cell of a 60 by 60 grid."""
    if len(points) <= 500:
        return points
    axes = [
        [math.log(max(value, 1e-12)) for value in values]
        for values in ([each.x for each in points], [each.y for each in points])
    ]
    cells = [(max(values) - min(values)) / 60 or 1 for values in axes]
    spots = ((x // cells[0], y // cells[1]) for x, y in zip(*axes, strict=True))
    return list(dict(zip(spots, points, strict=True)).values())
