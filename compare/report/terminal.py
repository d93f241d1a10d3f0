"""What `compare`, `compare --hunt` and `report` print for a person."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import geometric_mean

from ...core.commands import command_for_text
from ...core.judge import Finding
from ...core.names import listed
from ...core.text import counted
from ...render.quantities import duration, significant
from ...render.style import Style
from ...render.terminal import text_width
from ..comparison import SAME_MODEL, Comparison
from ..labels import with_distinct_labels
from ..ranking import NO_PROOF, needs_ranking
from ..results import Report, Results
from ..timings import Timing, factor, is_faster, timings, totals
from . import costs, speed
from .baseline import Changes
from .headline import headline
from .replay import replay_of, solver_options
from .sections import Section, sections_of

MOST_ROWS = 25  # More instances than this are shown as totals.
MOST_DETAILS = 5
MOST_CHANGES = 20
LONGEST_SOLUTION = 100  # Characters. A longer one is left out where it is also drawn.
TEXT_COLUMNS = ("instance", "solver", "ended", "verdict")
_UNIQUE = ("none", "one", "several")
_SIGNS = {"": "", "at least": "> ", "at most": "< "}


def results_lines(results: Results, planned: int, style: Style) -> Iterator[str]:
    """A table for each problem, then what went wrong, then the verdict."""
    comparisons = with_distinct_labels(results.comparisons)
    for (problem, ask, _), group in groupby(comparisons, lambda c: (c.problem, c.ask, c.solvers)):
        alike = list(group)
        yield f"{problem}, {ask}"
        yield from _table(table_rows(alike), style)
        yield from lines_under_table(alike, style)
        yield ""
    for verdict in ("inconclusive", "disagree"):
        chosen = [comparison for comparison in comparisons if comparison.verdict == verdict]
        for comparison in chosen[:MOST_DETAILS]:
            yield from _details(comparison, style)
        if len(chosen) > MOST_DETAILS:
            yield f"... and {len(chosen) - MOST_DETAILS:,} more; --json or --out has them all"
    yield from remarks(comparisons)
    tally = Counter(comparison.verdict for comparison in comparisons)
    if tally["agree"] == planned:
        yield style.verdict("agree") + (f" on all {planned:,} instances" if planned > 1 else "")
    else:
        parts = [f"{number:,} {style.verdict(verdict)}" for verdict, number in tally.items()]
        missing = planned - len(comparisons)
        parts += [f"{missing:,} not run"] if missing else []
        yield f"of {counted(planned, 'instance')}: {', '.join(parts)}"


def table_rows(alike: Sequence[Comparison]) -> list[list[str]]:
    """The headings, and a row for each instance or, if there are many, the totals."""
    if len(alike) > MOST_ROWS:
        return _total_rows(alike)
    return costs.as_text(costs.ranking_table(alike)) if needs_ranking(alike) else _rows(alike)


def lines_under_table(alike: Sequence[Comparison], style: Style) -> Iterator[str]:
    """The summary of a ranking, the start-up of commands, and what a table of totals leaves out."""
    if needs_ranking(alike):
        if len(alike) > 1:
            yield from ("", *_table(costs.as_text(costs.summary_table(alike)), style))
        yield f"  {NO_PROOF}"
    yield from (style.printable(f"  {line[:-1]}") for line in costs.startup_sentences(alike))
    if len(alike) > MOST_ROWS:
        yield from _answers(alike)
        yield from _mean_ratios(alike)
        for section in sections_of(alike):
            yield from _slowest(section, style)


def hunt_lines(results: Results, seed: int, style: Style) -> Iterator[str]:
    if not results.comparisons:
        yield f"{style.verdict('inconclusive')}: no instance was finished by every solver"
        return
    comparisons, last = results.comparisons, results.comparisons[-1]
    if last.findings or last.loose_ends:
        yield from _details(last, style)
        yield from _instance_and_replay(last, seed)
        return
    tried = f"{counted(len(comparisons), 'instance')}, asked for {last.ask}"
    for name in last.heuristics:
        short = ((c, f) for c in reversed(comparisons) for f in c.shortfalls if f.wrong == name)
        if smallest := next(short, None):
            yield from _shortfall(*smallest, style)
            yield from _instance_and_replay(smallest[0], seed)
        else:
            yield f"{name} did as well as any solver on {tried}, which proves nothing of others"
    yield from remarks([last])
    if last.verdict == "agree":
        who = "the other solvers " if last.heuristics else ""
        yield f"{who}{style.verdict('agree')} on {tried}; no disagreement was found"
    else:
        yield f"{style.verdict('inconclusive')} on {tried}: {last.gaps[0]}"


def _shortfall(comparison: Comparison, finding: Finding, style: Style) -> Iterator[str]:
    what = "is not optimal" if finding.kind == "not-optimal" else "misses a solution"
    lines = [
        f"{finding.wrong} {what} on {comparison.problem} {comparison.label}, the smallest found"
    ]
    lines.append(f"  {finding.text}; for a heuristic, that is no disagreement")
    gave = next(run.solutions for run in comparison.runs if run.solver == finding.wrong)
    lines += [f"  it gave: {solution}" for solution in gave or ()]
    yield from map(style.printable, (*lines, f"  better: {finding.solution}"))


def _instance_and_replay(comparison: Comparison, seed: int) -> Iterator[str]:
    problem, instance = comparison.problem, comparison.instance
    if instance != comparison.label:
        yield "  the instance:\n" + textwrap.indent(instance, "    ")
    options = ["--ask", comparison.ask, *solver_options(comparison)]
    options += ["--seed", str(seed)] if seed else []
    yield f"  replay: {command_for_text('compare', problem, instance, options)}"


def report_lines(report: Report, style: Style) -> Iterator[str]:
    def plain(line: str) -> str:
        return style.printable(line if style.unicode else line.replace("×", "x"))

    yield plain(f"{headline(report.comparisons, report.changes).text}.")
    for section in sections_of(report.comparisons):
        yield plain(section.title)
        outcomes = speed.outcomes(section, speed.solver_pairs(section))
        yield from (plain(f"  {sentence}") for sentence in (*outcomes, *speed.caveats(section)))
        if len(section.entries) > MOST_ROWS:
            yield from _slowest(section, style)
    if report.changes:
        yield from map(plain, _since_the_baseline(report.changes))


def _since_the_baseline(changes: Changes) -> Iterator[str]:
    yield from ("", "Since the baseline", *(f"  {sentence}" for sentence in changes.sentences))
    for change in changes.found[:MOST_CHANGES]:
        where = f"{change.comparison.problem} {change.comparison.label}, {change.solver}"
        yield f"  {where}: {change.words}: was {change.before}, is {change.now}"
    if len(changes.found) > MOST_CHANGES:
        yield f"  ... and {len(changes.found) - MOST_CHANGES:,} more; --json has them"


def remarks(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """Each is said once, with its instances if it does not hold for all."""
    agreed = [comparison for comparison in comparisons if comparison.verdict == "agree"]
    where: dict[str, list[Comparison]] = {}
    for comparison in agreed:
        for remark in comparison.remarks:
            where.setdefault(remark, []).append(comparison)
    general = [remark for remark in where if remark == SAME_MODEL]
    for remark in [each for each in where if each not in general][-MOST_DETAILS:] + general:
        labels = listed([each.label for each in where[remark]])
        yield remark if len(where[remark]) == len(comparisons) else f"on {labels}: {remark}"


def _details(comparison: Comparison, style: Style) -> Iterator[str]:
    """Why the verdict is not "agree"."""
    name = f"{comparison.problem} {comparison.label}"
    if comparison.verdict == "inconclusive":
        yield f"{style.verdict('inconclusive')} on {name}: {'; '.join(comparison.gaps)}"
        return
    yield f"{style.verdict('disagree', 'DISAGREE')} on {name}: {comparison.blame}"
    for finding in comparison.findings:
        lines = (
            [f"{finding.text}:", f"  {finding.solution}"] if finding.solution else [finding.text]
        )
        if finding.picture and finding.picture.lines and len(lines[-1]) > LONGEST_SOLUTION:
            del lines[1:]
        lines += [textwrap.indent(style.picture(finding.picture), "  ")] if finding.picture else []
        yield textwrap.indent("\n".join([*lines, *finding.why]), "  ")


def _rows(comparisons: Sequence[Comparison]) -> list[list[str]]:
    """Two solvers share a row. More than two get a row each."""
    solvers = comparisons[0].solvers
    has_cost = any(run.cost is not None for each in comparisons for run in each.runs)
    what = "cost" if comparisons[0].ask == "best" else "count, cost" if has_cost else "count"
    if len(solvers) == 2:
        columns = [name for solver in solvers for name in (solver, "nodes")]
        rows = [["instance", what, *columns, "ratio", "verdict"]]
    else:
        rows = [["instance", "solver", what, "time", "nodes", "depth", "held", "ratio", "verdict"]]
    for comparison in comparisons:
        timed = timings(comparison)
        each = [timed.get(solver) for solver in solvers]
        if len(solvers) == 2:
            answers = " / ".join({_answer(comparison, t): None for t in each if t and t.finished})
            cells = [cell for t in each for cell in (_time(t), _number(t and t.nodes))]
            cells = [answers or "?", *cells, _ratio(*each)]
            rows.append([comparison.label, *cells, comparison.verdict])
            continue
        for place, (solver, t) in enumerate(zip(solvers, each, strict=True)):
            work = [_number(t and t.nodes), _number(t and t.depth), _number(t and t.held)]
            answer = _answer(comparison, t) if t and t.finished else "?"
            cells = [solver, answer, _time(t), *work, _ratio(t, each[0]) if place else ""]
            rows.append(
                ["", *cells, ""] if place else [comparison.label, *cells, comparison.verdict]
            )
    return rows


def _answer(comparison: Comparison, timing: Timing) -> str:
    if timing.count == 0 and comparison.ask not in ("all", "count"):
        return "none"
    if comparison.ask == "best":
        return str(timing.cost)
    count = _UNIQUE[timing.count] if comparison.ask == "unique" else f"{timing.count:,}"
    return count if timing.cost is None else f"{count}, {timing.cost}"


def _time(timing: Timing | None) -> str:
    if timing is None:
        return "skipped"
    if timing.status not in ("finished", "heuristic"):
        return timing.status.upper()
    if timing.repeats == 1:
        return duration(timing.seconds)
    scale = 1000 if duration(timing.seconds).endswith("ms") else 1
    spread = "-".join(significant(end * scale) for end in (timing.fastest, timing.slowest))
    return f"{duration(timing.seconds)} ({spread})"


def _number(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def _ratio(one: Timing | None, other: Timing | None) -> str:
    if one is None or other is None or (times := factor(one, other)) is None:
        return ""
    if is_faster(one, other) or is_faster(other, one):
        return _SIGNS[times.bound] + significant(times.value)
    return "" if times.bound else "tie"


def _total_rows(comparisons: Sequence[Comparison]) -> list[list[str]]:
    rows = [["solver", "finished", "total time", "median", "slowest", "nodes"]]
    timed = [timings(comparison) for comparison in comparisons]
    for solver in comparisons[0].solvers:
        total = totals([each[solver] for each in timed if solver in each])
        is_heuristic = solver in comparisons[0].heuristics
        over = "" if total.finished == len(comparisons) or is_heuristic else "> "
        times = [over + duration(seconds) for seconds in total.times]
        finished = "heuristic" if is_heuristic else f"{total.finished:,} of {len(comparisons):,}"
        rows.append([solver, finished, *times, _number(total.nodes)])
    return rows


def _answers(comparisons: Sequence[Comparison]) -> Iterator[str]:
    agreed = (each for each in comparisons if each.verdict == "agree")
    if answers := Counter(_answer(c, timings(c)[c.exact_solvers[0]]) for c in agreed):
        shown = [f"{answer} on {times:,}" for answer, times in answers.most_common(6)]
        what = "cost" if comparisons[0].ask == "best" else "solutions"
        yield f"  {what}: {'; '.join(shown)}{'; ...' if len(answers) > 6 else ''}"


def _mean_ratios(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """Timeouts on one side make the mean a bound. With some on each side, they are left out."""
    first, *others = comparisons[0].solvers
    timed = [timings(each) for each in comparisons if each.verdict != "disagree"]
    for other in others:
        both = (each for each in timed if first in each and other in each)
        factors = [times for each in both if (times := factor(each[first], each[other]))]
        bounds = {times.bound for times in factors} - {""}
        if len(bounds) > 1:
            factors, bounds = [times for times in factors if not times.bound], set()
        if factors:
            mean = " ".join([*bounds, significant(geometric_mean(f.value for f in factors))])
            some = f" of {counted(len(factors), 'instance')}" * (len(factors) < len(comparisons))
            yield f"  ratio of {first}'s time to {other}'s: {mean} (geometric mean{some})"


def _slowest(section: Section, style: Style) -> Iterator[str]:
    for entry, solvers in section.slowest():
        yield style.printable(f"  slowest for {' and '.join(solvers)}: {entry.label}")
        if not (replay := replay_of(entry.comparison)).file:
            yield f"    replay: {replay.command}"


def _table(rows: list[list[str]], style: Style) -> Iterator[str]:
    rows = [[style.printable(cell) for cell in row] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for heading, cell, width in zip(rows[0], row, widths, strict=True):
            padding = " " * (width - text_width(cell))
            text = style.verdict(cell) if heading == "verdict" else cell
            is_text = heading in TEXT_COLUMNS
            cells.append(text + padding if is_text else padding + text)
        yield "  " + "  ".join(cells).rstrip()
