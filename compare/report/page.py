"""`report.html`: one self-contained page, with the verdict at the top."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
from markupsafe import Markup

from ...core.judge import Finding
from ...core.text import counted
from ...render.svg import picture_svg
from ..comparison import Comparison
from ..ranking import needs_ranking
from ..timings import CLOCK_NOISE
from . import costs, page_tables, speed
from .baseline import Changes
from .canvas import in_both_themes
from .cost_plots import cost_plots
from .headline import headline
from .plots import Plot, file_stem, plots_of
from .provenance import setups_of
from .replay import Replays
from .sections import Section

# These limits keep the page small. The tables on disk hold every row.
MOST_ROWS, FEWEST_ROWS_A_SECTION = 3000, 40
MOST_DISAGREEMENTS, MOST_CHANGES = 12, 300
MOST_PLOTTED_SECTIONS = 60
LARGEST_PICTURE = 10_000  # Cells.
FOLDED_FROM = 30  # A table of more instances than this starts folded, under a summary.

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("assets")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Chapter:
    """A section, as the page shows it."""

    section: Section
    anchor: str
    outcomes: list[str]
    caveats: list[str]
    plots: list[Plot]
    summary: page_tables.Table | None
    table: page_tables.Table
    shown: int  # How many of the instances the table holds.
    rankings: list[page_tables.Table]  # By cost: the summary, then each instance. Or neither.


def chapters_of(sections: Sequence[Section]) -> list[Chapter]:
    rows = max(FEWEST_ROWS_A_SECTION, MOST_ROWS // len(sections))
    chapters, anchors = [], set()
    for number, section in enumerate(sections, 1):
        anchor = file_stem(section)
        while anchor in anchors:
            anchor += f"-{number}"
        anchors.add(anchor)
        solver_pairs, shown = (
            speed.solver_pairs(section),
            page_tables.instances_to_show(section, rows),
        )
        plots = _plots(section, solver_pairs, anchor) if number <= MOST_PLOTTED_SECTIONS else ()
        rankings = []
        if needs_ranking(section.comparisons):
            each = costs.ranking_table([entry.comparison for entry in shown])
            rankings = [costs.summary_table(section.comparisons), each]
        chapter = Chapter(
            section,
            anchor,
            speed.outcomes(section, solver_pairs),
            list(speed.caveats(section)),
            list(plots),
            page_tables.solver_table(section) if len(section.entries) > FOLDED_FROM else None,
            page_tables.instance_table(shown),
            len(shown),
            rankings,
        )
        chapters.append(chapter)
    return chapters


def _plots(section: Section, pairs: Sequence[speed.SolverPair], anchor: str) -> list[Plot]:
    """Where nobody finishes, a plot of times would only show the time limit."""
    by_cost = list(cost_plots(section, anchor))
    has_times = any(t.finished for entry in section.entries for t in entry.timed.values())
    return by_cost + list(plots_of(section, pairs, anchor) if has_times or not by_cost else ())


def page(
    comparisons: Sequence[Comparison],
    chapters: Sequence[Chapter],
    changes: Changes | None,
    replays: Replays,
) -> str:
    tally = Counter(comparison.verdict for comparison in comparisons)
    return _TEMPLATES.get_template("report.html").render(
        verdict=next(name for name in ("disagree", "inconclusive", "agree") if tally[name]),
        headline=headline(comparisons, changes),
        tally=tally,
        runs=sum(len(comparison.runs) for comparison in comparisons),
        problems=list(dict.fromkeys(comparison.problem for comparison in comparisons)),
        only_counted=sum(c.verdict == "agree" and c.checked == "count" for c in comparisons),
        same_model=sum(c.verdict == "agree" and c.same_model for c in comparisons),
        disagreements=_disagreements_to_show(comparisons),
        gaps=Counter(gap for c in comparisons if c.verdict == "inconclusive" for gap in c.gaps),
        changes=changes,
        change_table=changes and page_tables.change_table(changes.found[:MOST_CHANGES]),
        chapters=chapters,
        setups=setups_of(comparisons),
        noise=f"{CLOCK_NOISE:.0%}",
        replays=replays,
        counted=counted,
        in_both_themes=in_both_themes,
        drawn=_drawn,
        breakable=_breakable,
    )


def _disagreements_to_show(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """The first of each kind of fault comes before the second of any, so every kind is shown."""
    seen: Counter[object] = Counter()
    ranked = []
    for comparison in comparisons:
        if comparison.findings:
            kind = (comparison.problem, *((f.kind, f.wrong) for f in comparison.findings))
            seen[kind] += 1
            ranked.append((seen[kind], comparison))
    ranked.sort(key=lambda pair: pair[0])
    return [comparison for _, comparison in ranked[:MOST_DISAGREEMENTS]]


def _breakable(text: str) -> Markup:
    """A path or a solver's settings have no spaces, so a line may also break at punctuation."""
    return Markup("<wbr>").join(re.split(r"(?<=[_/\\:=])", text))


def _drawn(finding: Finding) -> Markup | None:
    picture = finding.picture
    if picture is None or sum(map(len, picture.cells)) + len(picture.lines) > LARGEST_PICTURE:
        return None
    return Markup(picture_svg(picture))
