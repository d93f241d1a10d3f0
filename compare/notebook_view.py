"""Comparisons as a notebook shows them: the verdict, the tables, and what went wrong."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice

from markupsafe import Markup

from ..core.text import counted
from ..render import notebook
from ..render.style import Style
from .comparison import Comparison
from .labels import with_distinct_labels
from .report import terminal
from .results import Report, Results

MOST_TABLES = 40
MOST_FINDINGS = 3  # Of one comparison.
_PLAIN = Style(colour=False, unicode=True)


def results_html(results: Results) -> str:
    comparisons = with_distinct_labels(results.comparisons)
    tally = Counter(each.verdict for each in comparisons)
    parts = [f"{number:,} {verdict}" for verdict, number in tally.items()]
    parts += [f"{len(results.errors):,} not read"] if results.errors else []
    instances = counted(len(comparisons) + len(results.errors), "instance")
    summary = f"of {instances}: {', '.join(parts)}" if parts[1:] else f"on {instances}"
    blocks = [notebook.headline(summary, results.verdict)]
    groups = [list(g) for _, g in groupby(comparisons, lambda c: (c.problem, c.ask, c.solvers))]
    for alike in groups[:MOST_TABLES]:
        blocks.append(notebook.sentences([f"{alike[0].problem}, {alike[0].ask}"]))
        blocks.append(notebook.table(terminal.table_rows(alike), left=terminal.TEXT_COLUMNS))
        blocks.append(notebook.code(terminal.lines_under_table(alike, _PLAIN)))
    if len(groups) > MOST_TABLES:
        blocks.append(_more(len(groups) - MOST_TABLES, "more table"))
    for verdict in ("disagree", "inconclusive"):
        chosen = (each for each in comparisons if each.verdict == verdict)
        blocks += (b for each in islice(chosen, terminal.MOST_DETAILS) for b in _details(each))
        if tally[verdict] > terminal.MOST_DETAILS:
            blocks.append(_more(tally[verdict] - terminal.MOST_DETAILS, "more instance"))
    blocks.append(notebook.sentences([*map(str, results.errors), *terminal.remarks(comparisons)]))
    if isinstance(results, Report):
        blocks.append(notebook.code(terminal.report_lines(results, _PLAIN)))
    return notebook.view(*blocks)


def _more(number: int, noun: str) -> Markup:
    return notebook.sentences([f"… and {counted(number, noun)}; .comparisons has them all"])


def _details(comparison: Comparison) -> Iterator[Markup]:
    """Why the verdict is not "agree"."""
    cause = comparison.blame if comparison.findings else "; ".join(comparison.gaps)
    name = f"{comparison.problem} {comparison.label}"
    yield notebook.headline(f"on {name}: {cause}", comparison.verdict)
    for finding in comparison.findings[:MOST_FINDINGS]:
        yield notebook.sentences([finding.text + ":" * bool(finding.solution)])
        yield notebook.code(filter(None, [finding.solution]))
        yield notebook.pictures([(finding.picture, finding.text)] if finding.picture else ())
        yield notebook.code(finding.why)
    if len(comparison.findings) > MOST_FINDINGS:
        yield _more(len(comparison.findings) - MOST_FINDINGS, "more finding")
