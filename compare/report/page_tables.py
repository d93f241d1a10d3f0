"""The page's tables: what each cell says, and the value by which it sorts."""

import heapq
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...core.costs import items_of
from ...render.quantities import cost_text, duration, significant, size
from ..comparison import Comparison
from ..timings import Timing, factor, is_faster, totals
from .baseline import Change
from .sections import NOT_RUN, Section, TimedInstance

_LAST = "Infinity"  # The sort key of an unfinished run.
_SEVERITY = {"disagree": 2, "inconclusive": 1, "agree": 0}


class Cell(NamedTuple):
    text: str = ""
    key: Any = None  # A number to sort by, in place of the text.
    style: str = ""
    replayed: Comparison | None = None  # A click on the cell shows the command for this one.


class Table(NamedTuple):
    headings: Sequence[str]
    words: int  # How many columns hold text. The rest hold numbers.
    rows: list[list[Cell]]


def instance_table(entries: Sequence[TimedInstance]) -> Table:
    """The time comes early, so that a phone shows it. Columns with nothing in them are left out."""
    headings = ("instance", "solver", "time", "ratio", "answer", "verdict", "spread", "nodes")
    headings += ("memory", "build", "held")
    rows = [row for entry in entries for row in _instance_rows(entry)]
    rows = [row + [Cell()] * (len(headings) - len(row)) for row in rows]
    kept = [column for column in range(len(headings)) if any(row[column].text for row in rows)]
    return Table([headings[c] for c in kept], 2, [[row[c] for c in kept] for row in rows])


def instances_to_show(section: Section, rows: int) -> list[TimedInstance]:
    """As many instances as fit in `rows`. Those that went wrong are preferred, then slow ones."""
    entries = section.entries

    def weight(place: int) -> tuple[int, float]:
        slowest = max((timing.seconds for timing in entries[place].timed.values()), default=0)
        return _SEVERITY[entries[place].comparison.verdict], slowest

    places = heapq.nlargest(max(1, rows // len(section.solvers)), range(len(entries)), key=weight)
    return [entries[place] for place in sorted(places)]


def _instance_rows(entry: TimedInstance) -> Iterator[list[Cell]]:
    comparison = entry.comparison
    finished = [timing for timing in entry.timed.values() if timing.finished and entry.fair]
    finished.sort(key=lambda timing: timing.seconds)
    verdict = Cell(comparison.verdict, None, comparison.verdict)
    label = Cell(entry.label, entry.size, "disagree" * bool(comparison.findings), comparison)
    for solver in comparison.solvers:
        row = [label, Cell(solver)]
        if (timing := entry.timed.get(solver)) is None:
            yield [*row, Cell(NOT_RUN, _LAST, "flag"), Cell(), Cell(), verdict]
            continue
        yield [
            *row,
            _time(timing),
            _ratio(timing, finished),
            _answer(comparison.ask, timing),
            verdict,
            _spread(timing),
            _number(timing.nodes),
            Cell(size(timing.peak_bytes), timing.peak_bytes),
            _seconds(timing.build_seconds) if timing.build_seconds else Cell(),
            _number(timing.held),
        ]


def _answer(ask: str, timing: Timing) -> Cell:
    count, cost = timing.count, timing.cost
    if timing.status == "heuristic":
        return Cell(f"cost {cost_text(cost)}" if cost is not None else "found" if count else "?")
    if not timing.finished:
        so_far = f"≥ {count:,}" if count and ask in ("all", "count") else "?"
        return Cell(so_far if cost is None else f"cost {cost_text(cost)} so far", count, "unsure")
    if ask in ("all", "count"):
        return Cell(f"{count:,}" + ("" if cost is None else f" at cost {cost_text(cost)}"), count)
    words = ("none", "one", "several") if ask == "unique" else ("none", "found")
    text = words[min(count, len(words) - 1)]
    if cost is None:
        return Cell(text, count)
    return Cell(
        f"{text} at cost {cost_text(cost)}" if ask == "unique" else f"cost {cost_text(cost)}",
        items_of(cost)[0],
    )


def _time(timing: Timing) -> Cell:
    if timing.status in ("finished", "heuristic"):
        return _seconds(timing.seconds)
    return Cell(f"{timing.status} {duration(timing.seconds)}", _LAST, "flag")


def _spread(timing: Timing) -> Cell:
    if timing.repeats == 1:
        return Cell("1 run", None, "unsure")
    low, high = duration(timing.fastest), duration(timing.slowest)
    if low.split()[1] == high.split()[1]:
        low = low.split()[0]
    return Cell(f"{low}–{high}", timing.slowest - timing.fastest)


def _ratio(timing: Timing, finished: Sequence[Timing]) -> Cell:
    """The time relative to the fastest solver, which is the first in `finished`."""
    if not finished or (times := factor(timing, finished[0])) is None:
        return Cell()
    if timing is finished[0]:
        alone = all(is_faster(timing, other) for other in finished[1:])
        return Cell("" if len(finished) == 1 else "fastest" if alone else "tie", 1)
    if not is_faster(finished[0], timing):
        return Cell() if times.bound else Cell("tie", 1)
    return Cell(f"{'≥ ' * bool(times.bound)}{significant(times.value)}×", times.value)


def solver_table(section: Section) -> Table:
    """Where some runs did not finish, a total is only a lower bound, and is shown as one."""
    rows = []
    for solver in section.solvers:
        asked = [entry for entry in section.entries if solver in entry.comparison.solvers]
        total = totals([entry.timed[solver] for entry in asked if solver in entry.timed])
        short = total.finished < len(asked)
        share = Cell(f"{total.finished:,} of {len(asked):,}", total.finished, "flag" * short)
        times = [Cell("≥ " * short + duration(seconds), seconds) for seconds in total.times]
        memory = Cell(size(total.peak_bytes), total.peak_bytes)
        rows.append([Cell(solver), share, *times, _number(total.nodes), memory])
    return Table(("solver", "finished", "total", "median", "slowest", "nodes", "memory"), 1, rows)


def change_table(changes: Sequence[Change]) -> Table:
    styles = {"answer": "disagree", "slower": "flag", "faster": "agree", "ending": "flag"}
    rows = [
        [
            Cell(change.comparison.label, replayed=change.comparison),
            Cell(change.solver),
            Cell(change.words, place, styles[change.kind]),
            Cell(change.before, None, "prose"),
            Cell(change.now, None, "prose"),
            Cell(f"{change.comparison.problem}, {change.comparison.ask}"),
        ]
        for place, change in enumerate(changes)
    ]
    return Table(("instance", "solver", "change", "baseline", "now", "problem"), 6, rows)


def _seconds(seconds: float) -> Cell:
    return Cell(duration(seconds), seconds)


def _number(number: int | None) -> Cell:
    return Cell() if number is None else Cell(f"{number:,}", number)
