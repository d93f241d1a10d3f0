"""Cost against time: how each solver's best solution got better on one instance."""

from collections.abc import Iterator
from typing import Any

from ...core.costs import items_of
from ..comparison import Comparison
from ..ranking import needs_ranking, standings
from .canvas import FAINT, canvas, log_scale, shortened, time_words
from .growth import Point
from .plots import Plot
from .sections import Section

MOST_INSTANCES = 8  # In a section. Those with the longest runs are drawn.
_SOONEST = 1e-5  # Seconds. A log scale has no 0.
_HEADROOM = 1.5  # The axis ends at this many times the spread of the final costs and the bound.


def cost_plots(section: Section, stem: str) -> Iterator[Plot]:
    ranked = [entry.comparison for entry in section.entries if needs_ranking([entry.comparison])]
    ranked = [each for each in ranked if any(run.improvements for run in each.runs)]
    longest = sorted(ranked, key=lambda each: -sum(run.seconds for run in each.runs))
    for number, comparison in enumerate(ranked, 1):
        if any(comparison is each for each in longest[:MOST_INSTANCES]):
            yield cost_plot(f"{stem}-cost-{number}", comparison, section.solvers)


def cost_plot(name: str, comparison: Comparison, solvers: list[str]) -> Plot:
    runs = [run for run, rank in standings(comparison) if rank and run.improvements]
    finals = [run.cost for run in runs]
    # Of several objectives, the plot shows the first in which the solvers end apart.
    columns = zip(*map(items_of, finals), strict=False)
    item = next((at for at, column in enumerate(columns) if len(set(column)) > 1), 0)

    def height(cost: Any) -> float:
        return float(min(max(items_of(cost)[item], -1e300), 1e300))

    title = f"{comparison.problem} {shortened(comparison.label, 40)}: cost by time"
    with canvas(name, title, left=0.95) as drawing:
        axes, times = drawing.axes, []
        for run in runs:
            points = [
                Point(max(seconds, _SOONEST), height(cost)) for seconds, cost in run.improvements
            ]
            key = shortened(run.solver, 34) + ", proved" * (run.complete and not run.claim)
            colour = drawing.series(solvers.index(run.solver), key, points, drawstyle="steps-post")
            ends = points[-1].x, max(run.seconds, points[-1].x)
            axes.plot(ends, [points[-1].y] * 2, color=colour)
            times += [points[0].x, ends[1]]
        heights = [*map(height, finals)]
        bounds = [run.bound for run in comparison.runs if run.bound is not None and not run.fault]
        if bounds and item == 0:
            bound = height((min if comparison.maximises else max)(bounds))
            axes.axhline(bound, color=FAINT, linewidth=1, linestyle="--")
            drawing.key("the best bound", color=FAINT, linewidth=1, linestyle="--")
            heights.append(bound)
        if heights and (spread := max(heights) - min(heights)):  # A first solution may be far off.
            low, high = axes.get_ylim()
            room = (_HEADROOM - 1) * spread
            axes.set_ylim(max(low, min(heights) - room), min(high, max(heights) + room))
        log_scale(axes.xaxis, times, time_words)
        axes.locator_params(axis="y", nbins=6)
        axes.yaxis.set_major_formatter(lambda value, _: f"{value:,.10g}")
        axes.grid(True)
        axes.set_xlabel("time")
        is_tuple = any(isinstance(cost, tuple) for cost in finals)
        axes.set_ylabel(f"item {item + 1} of the cost" if is_tuple else "cost")
        better = "Higher" if comparison.maximises else "Lower"
        caption = f"Each solver's best cost so far. {better} is better."
        return Plot(name, drawing.title, caption, drawing.svg())
