"""What `twofold compare` prints for a person: a table for each problem, then the verdict."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import geometric_mean, median

from ..api.comparisons import Results
from ..compare.comparison import Comparison
from ..compare.timings import Timing, is_faster, ratio, timings
from ..core.judge import Finding
from ..core.text import counted
from ..render.quantities import duration, significant
from ..render.terminal import printable, text_width
from .output import Exit, coloured, drawn, has_unicode, worst

MOST_ROWS = 25  # More instances than this are summed up.
MOST_DETAILS = 5
_STATUSES = {"agree": Exit.OK, "disagree": Exit.FAILED, "inconclusive": Exit.INCONCLUSIVE}
_UNIQUE = ("none", "one", "several")


def exit_status(results: Results, stopped: Exit | None = None) -> Exit:
    bad_input = results.errors or any(comparison.mistakes for comparison in results.comparisons)
    return worst(
        [_STATUSES[results.verdict], Exit.BAD_INPUT if bad_input else Exit.OK, stopped or Exit.OK]
    )


def messages(comparison: Comparison) -> list[str]:
    """What its runs have to say on standard error."""
    mistakes = [str(run.error) for run in comparison.mistakes if run.fault == "input"]
    return [note for run in comparison.evidence for note in run.notes] + mistakes


def print_results(results: Results, planned: int) -> None:
    comparisons = results.comparisons
    for (problem, ask, _), group in groupby(comparisons, lambda c: (c.problem, c.ask, c.solvers)):
        alike = list(group)
        print(f"{problem}, {ask}")
        _print_table(_summary(alike) if len(alike) > MOST_ROWS else _rows(alike))
        if len(alike) > MOST_ROWS:
            print(*_answers_and_speed(alike), sep="\n")
        print()
    for verdict in ("inconclusive", "disagree"):
        troubled = [comparison for comparison in comparisons if comparison.verdict == verdict]
        for comparison in troubled[:MOST_DETAILS]:
            print_trouble(comparison)
        if len(troubled) > MOST_DETAILS:
            print(f"... and {len(troubled) - MOST_DETAILS:,} more; --json or --out has them all")
    tally = Counter(comparison.verdict for comparison in comparisons)
    if tally["agree"] == planned:
        print(coloured("agree") + (f" on all {planned:,} instances" if planned > 1 else ""))
    else:
        parts = [f"{number:,} {coloured(verdict)}" for verdict, number in tally.items()]
        missing = planned - len(comparisons)
        parts += [f"{missing:,} not run"] if missing else []
        print(f"of {counted(planned, 'instance')}: {', '.join(parts)}")


def print_trouble(comparison: Comparison) -> None:
    name = f"{comparison.problem} {comparison.label}"
    if comparison.verdict == "inconclusive":
        print(f"{coloured('inconclusive')} on {name}: {'; '.join(comparison.gaps)}")
        return
    print(f"{coloured('disagree', 'DISAGREE')} on {name}: {comparison.blame}")
    for finding in comparison.findings:
        print(textwrap.indent(_explained(finding), "  "))


def _explained(finding: Finding) -> str:
    lines = [finding.text + (":" if finding.solution else "")]
    lines += [f"  {finding.solution}"] if finding.solution else []
    lines += [textwrap.indent(drawn(finding.picture), "  ")] if finding.picture else []
    return "\n".join([*lines, *finding.why])


def _rows(comparisons: Sequence[Comparison]) -> list[list[str]]:
    """Two solvers stand side by side. More get a row each."""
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
    if not timing.finished:
        return timing.status.upper()
    if timing.repeats == 1:
        return duration(timing.seconds)
    scale = 1000 if duration(timing.seconds).endswith("ms") else 1
    spread = "-".join(significant(end * scale) for end in (timing.fastest, timing.slowest))
    return f"{duration(timing.seconds)} ({spread})"


def _number(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def _ratio(one: Timing | None, other: Timing | None) -> str:
    if one is None or other is None or (times := ratio(one, other)) is None:
        return ""
    return significant(times) if is_faster(one, other) or is_faster(other, one) else "tie"


def _summary(comparisons: Sequence[Comparison]) -> list[list[str]]:
    rows = [["solver", "finished", "total time", "median", "slowest", "nodes"]]
    timed = [timings(comparison) for comparison in comparisons]
    for solver in comparisons[0].solvers:
        ran = [each[solver] for each in timed if solver in each]
        finished = sum(timing.finished for timing in ran)
        seconds = [timing.seconds for timing in ran] or [0.0]
        over = "" if finished == len(comparisons) else "> "  # The rest would have taken longer.
        times = [over + duration(figure(seconds)) for figure in (sum, median, max)]
        nodes = _number(sum(timing.nodes for timing in ran))
        rows.append([solver, f"{finished:,} of {len(comparisons):,}", *times, nodes])
    return rows


def _answers_and_speed(comparisons: Sequence[Comparison]) -> list[str]:
    agreed = [(each, timings(each)) for each in comparisons if each.verdict == "agree"]
    if not agreed:
        return []
    first, *others = comparisons[0].solvers
    answers = Counter(_answer(each, timed[first]) for each, timed in agreed)
    shown = [f"{answer} on {times:,}" for answer, times in answers.most_common(6)]
    what = "cost" if comparisons[0].ask == "best" else "solutions"
    lines = [f"  {what}: {'; '.join(shown)}{'; ...' if len(answers) > 6 else ''}"]
    for other in others:
        if ratios := [times for _, timed in agreed if (times := ratio(timed[first], timed[other]))]:
            mean = significant(geometric_mean(ratios))
            lines.append(f"  ratio of {first}'s time to {other}'s: {mean} (geometric mean)")
    return lines


def _print_table(rows: list[list[str]]) -> None:
    rows = [[printable(cell, has_unicode()) for cell in row] for row in rows]
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for heading, cell, width in zip(rows[0], row, widths, strict=True):
            padding = " " * (width - text_width(cell))
            text = coloured(cell) if heading == "verdict" and cell in _STATUSES else cell
            leftward = heading in ("instance", "solver", "verdict")
            cells.append(text + padding if leftward else padding + text)
        print("  " + "  ".join(cells).rstrip())
