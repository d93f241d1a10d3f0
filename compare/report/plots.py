"""The plots of a section. A run that did not finish is drawn as such, never left out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .canvas import FAINT, MOST_MARKS, canvas, log_scale, number_words, shortened, time_words
from .growth import NODES, TIME, Curve, Measure, Point, State, curves, point
from .sections import Section, TimedInstance
from .speed import SolverPair

FEWEST_SIZES = 3  # For a growth plot.
MANY = 5  # This many instances without a size get a cactus plot and scatter plots.
MOST_SCATTERS = 3


class Plot(NamedTuple):
    name: str  # The file name, without the extension.
    title: str
    caption: str
    svg: str


def plots_of(section: Section, solver_pairs: Sequence[SolverPair], stem: str) -> Iterator[Plot]:
    rest = section.entries
    if len(section.sized) >= FEWEST_SIZES:
        rest = [entry for entry in section.entries if entry.size is None]
        for measure in (TIME, NODES):
            lines = curves(section, measure)
            if any(each.y > 0 for curve in lines for each in curve.points):
                title = f"{section.problem}, {section.ask}: {measure.name} by size"
                yield growth_plot(f"{stem}-{measure.name}", title, lines, measure)
    if len(rest) >= MANY or len(section.entries) > MOST_MARKS:
        yield _cactus(f"{stem}-cactus", section)
        for number, pair in enumerate(solver_pairs[:MOST_SCATTERS], 1):
            yield _scatter(f"{stem}-scatter-{number}", section, pair)
    elif rest:
        yield _dots(f"{stem}-instances", section, rest)


def file_stem(section: Section) -> str:
    return re.sub(r"[^a-z0-9]+", "-", f"{section.problem[-40:]}-{section.ask}".lower()).strip("-")


def growth_plot(
    name: str, title: str, lines: Sequence[Curve], measure: Measure, across: str = "size"
) -> Plot:
    with canvas(name, title) as drawing:
        axes, values, fits = drawing.axes, [], []
        for number, curve in enumerate(lines):
            points = [each for each in curve.points if each.y > 0]
            key = curve.name + (f", {curve.fit}" if curve.fit else "")
            colour = drawing.series(number, key if points else "", points)
            values += _values(points)
            if fit := curve.fit:
                ends = (fit.low, fit.high)
                axes.plot(ends, list(map(fit.at, ends)), color=colour, lw=7, alpha=0.18)
                fits.append(f"{curve.name} {fit} from {fit.low:g} to {fit.high:g}")
        log_scale(axes.yaxis, values, time_words if measure is TIME else number_words)
        axes.locator_params(axis="x", integer=True, nbins=9, steps=[1, 2, 4, 5, 10])
        axes.ticklabel_format(axis="x", useOffset=False)
        axes.set_xlabel(across)
        fitting = f"Fitted: {'; '.join(fits)}." if fits else "No steady factor can be fitted."
        return Plot(
            name,
            drawing.title,
            f"{measure.name.capitalize()} on a log scale. {fitting}",
            drawing.svg(),
        )


def _cactus(name: str, section: Section) -> Plot:
    with canvas(name, f"{section.problem}, {section.ask}: instances finished") as drawing:
        values = []
        for number, solver in enumerate(section.exact_solvers):
            asked = [entry for entry in section.entries if solver in entry.comparison.solvers]
            ran = [point(entry, solver, TIME, 0) for entry in asked if solver in entry.timed]
            ran.sort(key=lambda each: (each.state != "finished", each.state, each.y))
            points = [Point(rank, max(p.y, 1e-7), p.state) for rank, p in enumerate(ran, 1)]
            finished = sum(each.state == "finished" for each in points)
            key = f"{solver}, {finished:,} of {len(asked):,}"
            drawing.series(number, key, points)
            values += _values(points)
        log_scale(drawing.axes.yaxis, values, time_words)
        drawing.axes.locator_params(axis="x", integer=True, nbins=6)
        drawing.axes.set_xlabel("instances, each solver's quickest first")
        caption = "Cactus plot: how many instances each solver finishes within a time for each."
        return Plot(name, drawing.title, f"{caption} Lower and longer is better.", drawing.svg())


def _scatter(name: str, section: Section, pair: SolverPair) -> Plot:
    names = (pair.rival, pair.leader)
    points = []
    for entry in section.entries:
        if all(solver in entry.timed for solver in names):
            x, y = (point(entry, solver, TIME, 0) for solver in names)
            states = (x.state, y.state)
            state: State = "failed" if "failed" in states else "cut" if "cut" in states else x.state
            points.append(Point(max(x.y, 1e-7), max(y.y, 1e-7), state))
    across, up = (shortened(solver, 34) for solver in names)
    with canvas(name, f"{section.problem}, {section.ask}: instance by instance", 0.95) as drawing:
        axes = drawing.axes
        drawing.series(0, "an instance", points, linestyle="", marker="o", alpha=0.6, mew=0)
        values = [value for each in points for value in (each.x, each.y)]
        log_scale(axes.xaxis, values, time_words)
        ends = log_scale(axes.yaxis, values, time_words)
        axes.plot(ends, ends, color=FAINT, linewidth=0.8)
        drawing.key(f"below this line, {pair.leader} is faster", color=FAINT, linewidth=0.8)
        axes.set(xlabel=across, ylabel=up)
        caption = f"{pair.leader} against {pair.rival}. On the diagonal they take the same time."
        return Plot(name, drawing.title, caption, drawing.svg())


def _dots(name: str, section: Section, entries: Sequence[TimedInstance]) -> Plot:
    with canvas(name, f"{section.problem}, {section.ask}: time") as drawing:
        axes, values, solvers = drawing.axes, [], section.exact_solvers
        for number, solver in enumerate(solvers):
            shift = (number - (len(solvers) - 1) / 2) * 0.4 / len(solvers)
            points = [
                point(entry, solver, TIME, place + shift)
                for place, entry in enumerate(entries)
                if solver in entry.timed and entry.timed[solver].seconds > 0
            ]
            drawing.series(number, solver, points, linestyle="", markersize=6.5)
            values += _values(points)
        log_scale(axes.yaxis, values, time_words)
        drawing.categories([entry.label for entry in entries])
        axes.set_xlabel("instance")
        return Plot(
            name, drawing.title, "Time on a log scale. Bars span the repeats.", drawing.svg()
        )


def _values(points: Sequence[Point]) -> list[float]:
    return [value for each in points for value in (each.y, *(each.spread or ())) if value > 0]
