"""The tables and sentences on who reached which cost, for the terminal and for the page."""

from collections.abc import Iterator, Sequence

from ...core.costs import items_of
from ...core.text import counted
from ...render.quantities import cost_text, duration, percent
from ..comparison import Comparison
from ..ranking import NO_PROOF, Standing, records, standings
from ..timings import ending_of
from .page_tables import Cell, Table

_LAST = "Infinity"  # The sort key of a solver with no solution.


def ranking_table(comparisons: Sequence[Comparison]) -> Table:
    """A row for each instance and solver, the best solver first."""
    headings = ("instance", "solver", "rank", "cost", "bound", "gap", "found after", "time")
    rows = [
        [
            Cell(comparison.label, replayed=comparison),
            *_cells(standing),
            Cell(comparison.verdict, None, comparison.verdict),
        ]
        for comparison in comparisons
        for standing in standings(comparison)
    ]
    return Table((*headings, "ended", "verdict"), 2, rows)


def _cells(standing: Standing) -> list[Cell]:
    (run, rank), after = standing, standing.found_after
    ending = ending_of(run)
    if run.complete:
        ending = "stated" if run.claim else "proved"
    if rank is None or after is None:
        reached = [Cell("-", _LAST), Cell("none" if run.complete else "?", _LAST, "unsure")]
    else:
        reached = [Cell(str(rank), rank), Cell(cost_text(run.cost), items_of(run.cost)[0])]
    return [
        Cell(run.solver),
        *reached,
        Cell() if run.bound is None else Cell(cost_text(run.bound), items_of(run.bound)[0]),
        Cell("" if rank is None else "∞") if run.gap is None else Cell(percent(run.gap), run.gap),
        Cell() if after is None else Cell(duration(after), after),
        Cell(duration(run.seconds), run.seconds),
        Cell(ending, None, "" if run.complete or ending == "heuristic" else "flag"),
    ]


def summary_table(comparisons: Sequence[Comparison]) -> Table:
    rows = [
        [
            Cell(record.solver),
            Cell("?")
            if record.mean_gap is None
            else Cell(percent(record.mean_gap), record.mean_gap),
            *(Cell(f"{n:,}", n) for n in (record.wins, record.best, record.proved)),
            Cell(f"{record.solved:,} of {len(comparisons):,}", record.solved),
        ]
        for record in records(comparisons)
    ]
    return Table(("solver", "mean gap", "wins", "best cost", "proved", "has a solution"), 1, rows)


def summary_sentences(comparisons: Sequence[Comparison]) -> Iterator[str]:
    for record in records(comparisons):
        if record.solved:
            gap = (
                ""
                if record.mean_gap is None
                else f", with a mean gap of {percent(record.mean_gap)}"
            )
            some = f" on the {record.solved:,} that it solved" * (record.solved < len(comparisons))
            wins = f"{record.wins:,} of {counted(len(comparisons), 'instance')}"
            yield f"{record.solver} ranks first on {wins}{gap}{some * bool(gap)}."
        else:
            yield f"{record.solver} has no valid solution."
    yield f"{NO_PROOF.capitalize()}."


def startup_sentences(comparisons: Sequence[Comparison]) -> Iterator[str]:
    """How much of each command's time goes into starting it."""
    runs = [run for each in comparisons for run in each.runs if run.startup_seconds]
    for solver in dict.fromkeys(run.solver for run in runs):
        own = [run for run in runs if run.solver == solver and run.seconds]
        startup = min(run.startup_seconds or 0 for run in runs if run.solver == solver)
        shares = sorted(min(1, startup / run.seconds) for run in own) or [1]
        span = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (shares[0], shares[-1])))
        yield f"{solver} takes about {duration(startup)} to start, which is {span} of its times."


def as_text(table: Table) -> list[list[str]]:
    """An instance and its verdict are named only in their first row."""
    rows, before = [list(table.headings)], None
    for row in table.rows:
        texts = [cell.text.replace("∞", "inf") for cell in row]
        if before and row[0].replayed is before:
            texts[0] = texts[-1] = ""
        before = row[0].replayed
        rows.append(texts)
    return rows
