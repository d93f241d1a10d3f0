"""The Markdown page of the results, and its headline plot."""

from collections.abc import Iterator, Sequence
from statistics import median

from twofold.compare.comparison import Comparison
from twofold.compare.report import speed
from twofold.compare.report.canvas import FAINT, canvas, log_scale
from twofold.compare.report.exports import markdown_table, markdown_text
from twofold.compare.report.growth import Point
from twofold.compare.report.headline import headline
from twofold.compare.report.plots import Plot
from twofold.compare.report.provenance import setups_of
from twofold.compare.report.sections import Section
from twofold.render.quantities import duration

from . import time_limit
from .evidence import Claim, Evidence

FIGURES = "figures"
_SOLVERS = ("cpsat", "backtrack")
_OUTCOMES = {True: "yes", False: "**no**", None: "undecided"}


def headline_plot(evidence: Evidence) -> Plot:
    ratios = {section.title: _ratios(section) for section in evidence.sections}
    middles = {title: median(p.x for p in points) for title, points in ratios.items() if points}
    titles = sorted(middles, key=middles.__getitem__)
    points = [p._replace(y=row) for row, title in enumerate(titles) for p in ratios[title]]
    title = "CP-SAT against backtracking: a dot for each instance"
    height = 0.9 + 0.18 * len(titles)
    with canvas("headline", title, left=2.0, width=7, height=height) as drawing:
        axes = drawing.axes
        sides = (("CP-SAT is faster", False), ("backtracking is faster", True))
        for number, (name, beyond) in enumerate(sides):
            side = [each for each in points if (each.x > 1) == beyond]
            look = {"linestyle": "", "marker": "o", "markersize": 7, "alpha": 0.6, "mew": 0}
            drawing.series(number, name if side else "", side, **look)
        log_scale(axes.xaxis, [0.5, *(each.x for each in points)], lambda times: f"{times:,g}×")
        axes.axvline(1, color=FAINT, linewidth=1)
        axes.set_yticks(range(len(titles)), titles)
        axes.yaxis.grid(True, linestyle=":")
        axes.set_xlabel("CP-SAT's time over the backtracker's, model building included")
        return Plot("headline", title, title, drawing.svg())


def _ratios(section: Section) -> list[Point]:
    points = []
    for entry in section.entries:
        if all(solver in entry.timed for solver in _SOLVERS):
            model, search = (entry.timed[solver] for solver in _SOLVERS)
            state = "finished" if model.finished and search.finished else "cut"
            ratio = max(model.seconds, 1e-7) / max(search.seconds, 1e-7)
            points.append(Point(ratio, 0, state if entry.fair else "failed"))
    return points


def page(
    problems: Sequence[Comparison],
    behind_claims: Sequence[Comparison],
    claims: Sequence[Claim],
    study: Sequence[Comparison],
) -> str:
    return (
        "\n\n".join(part.strip() for part in _parts(problems, behind_claims, claims, study)) + "\n"
    )


def _parts(
    problems: Sequence[Comparison],
    behind_claims: Sequence[Comparison],
    claims: Sequence[Claim],
    study: Sequence[Comparison],
) -> Iterator[str]:
    yield "# Results"
    yield (
        f"**{headline(problems).text}.** Each of {len({c.problem for c in problems})} problems is "
        "solved by a CP-SAT model and by a hand-written search."
    )
    yield f"![CP-SAT's time over the backtracker's, for each instance]({FIGURES}/headline.svg)"
    yield (
        "The instances are small enough for both to finish in seconds, which favours the "
        "backtrackers: on the smallest, CP-SAT's time is mostly its fixed cost."
    )
    yield "## Every problem"
    yield markdown_table(
        ("problem, ask", "agree", "who is faster"),
        [f"{solver}, total" for solver in _SOLVERS],
        map(_problem_row, Evidence(problems).sections),
    )
    yield (
        "Every figure is in [timings.md](timings.md) and [timings.csv](timings.csv), the plots are "
        "in [plots/](plots), and [report.html](report.html) is both as one page to download."
    )
    yield from time_limit.parts(study, FIGURES)
    yield "## Five textbook claims"
    yield markdown_table(
        ("claim", "verdict"),
        (),
        ([f"{n}. {claim.text}", f"**{claim.verdict}**"] for n, claim in enumerate(claims, 1)),
    )
    yield (
        "Code decides each verdict, against the bars stated below. The runs are in "
        f"[claims/](claims/timings.md), and are cross-checked too. {headline(behind_claims).text}."
    )
    for number, claim in enumerate(claims, 1):
        yield f"### {number}. {claim.title}: {claim.verdict}"
        yield f"> {claim.text}"
        checks = ([c.statement, c.measured, _OUTCOMES[c.held]] for c in claim.checks)
        yield markdown_table(("test", "measured", "held"), (), checks)
        if claim.plots:
            yield " ".join(f"![{plot.title}]({FIGURES}/{plot.name}.svg)" for plot in claim.plots)
        yield from claim.body
    yield "## How it was measured"
    yield (
        "`python -m bench.claims` runs [suite.toml](suite.toml) and "
        "[claims/suite.toml](claims/suite.toml), and writes this page. A time is the median of "
        "the repeats, without imports and compilation."
    )
    for setup in setups_of([*problems, *behind_claims, *study]):
        yield "\n".join(f"- {name}: {markdown_text(words)}" for name, words in setup.facts.items())


def _problem_row(section: Section) -> list[str]:
    said = [*map(speed.speed_sentence, speed.solver_pairs(section)), *speed.caveats(section)]
    totals = []
    for solver in _SOLVERS:
        seconds = sum(e.timed[solver].seconds for e in section.entries if solver in e.timed)
        short = any(entry.status(solver) != "finished" for entry in section.entries)
        totals.append("≥ " * short + duration(seconds))
    agreed = f"{section.tally['agree']} of {len(section.entries)}"
    return [markdown_text(section.title), agreed, markdown_text(" ".join(said)), *totals]
