"""A claim, its checks, and the stored runs that decide them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from twofold.compare.comparison import Comparison
from twofold.compare.report.growth import Measure, Point, point
from twofold.compare.report.plots import Plot
from twofold.compare.report.sections import TimedInstance, sections_of
from twofold.compare.timings import Timing


class Check(NamedTuple):
    statement: str  # With the bar that it has to clear.
    measured: str = "its runs are missing, unfinished or in dispute"
    held: bool | None = None  # None for undecided.


@dataclass(frozen=True)
class Claim:
    title: str
    text: str
    checks: list[Check]
    body: list[str] = field(default_factory=list)  # Paragraphs and tables, in Markdown.
    plots: list[Plot] = field(default_factory=list)

    @property
    def verdict(self) -> str:
        outcomes = {check.held for check in self.checks}
        if outcomes >= {True, False}:
            return "held in part"
        if None in outcomes:
            return "undecided"
        return "held" if outcomes == {True} else "did not hold"


def check(statement: str, enough: object, decide: Callable[[], tuple[str, bool]]) -> Check:
    """Without `enough` evidence a statement is left undecided, never passed."""
    return Check(statement, *decide()) if enough else Check(statement)


class Evidence:
    def __init__(self, comparisons: Iterable[Comparison]) -> None:
        self.sections = sections_of(comparisons)

    def entries(self, problem: str, ask: str) -> list[TimedInstance]:
        """From one set-up alone, since times from two cannot be set against each other."""
        fitting = [s.entries for s in self.sections if (s.problem, s.ask) == (problem, ask)]
        return max(fitting, key=len, default=[])

    def by_size(self, problem: str, ask: str, solver: str) -> dict[int, Timing]:
        entries = finished(self.entries(problem, ask), [solver])
        return {entry.size: entry.timed[solver] for entry in entries if entry.size is not None}

    def points(self, problem: str, ask: str, solver: str, measure: Measure) -> list[Point]:
        ran = [entry for entry in self.entries(problem, ask) if solver in entry.timed]
        return [point(entry, solver, measure, entry.size) for entry in ran if entry.size]


def finished(entries: Iterable[TimedInstance], solvers: Sequence[str]) -> list[TimedInstance]:
    """Those on which all these solvers finished, and no solver disagreed."""
    return [e for e in entries if e.fair and all(e.status(s) == "finished" for s in solvers)]


def all_finished(entries: Sequence[TimedInstance], solvers: Sequence[str]) -> bool:
    return len(finished(entries, solvers)) == len(entries) > 0
