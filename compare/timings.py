"""Sums up a solver's repeated runs, and says which of two solvers is faster."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, median_low
from typing import Any, Literal, NamedTuple

from ..core.run import Run, Status, total_nodes
from .comparison import Comparison

CLOCK_NOISE = 0.05  # Times that differ by less than this fraction are a tie.


@dataclass(frozen=True)
class Timing:
    solver: str
    status: Status | Literal["invalid", "heuristic"]  # "finished" only if every repeat did.
    repeats: int
    count: int
    cost: Any
    bound: Any
    nodes: int | None
    depth: int | None
    held: int | None
    # The median time. If a repeat did not finish, this is how long that repeat ran.
    seconds: float
    fastest: float
    slowest: float
    build_seconds: float
    peak_bytes: int

    @property
    def finished(self) -> bool:
        return self.status == "finished"

    @property
    def hit_a_limit(self) -> bool:
        """It ran out of time or memory, so it needs longer than it got."""
        return self.status in ("timeout", "memory")

    @property
    def least_seconds(self) -> float:
        """The median, or a lower bound for it if some repeat did not finish."""
        return self.seconds if self.finished else self.fastest


def timings(comparison: Comparison) -> dict[str, Timing]:
    """A timing for each solver that ran."""
    by_solver: dict[str, list[Run]] = {solver: [] for solver in comparison.solvers}
    for run in comparison.runs:
        by_solver[run.solver].append(run)
    return {solver: _timing(runs) for solver, runs in by_solver.items() if runs}


def _timing(runs: list[Run]) -> Timing:
    unfinished = [run for run in runs if not run.complete and ending_of(run) != "heuristic"]
    shown = ([run for run in runs if run.invalid] or unfinished)[:1] or runs
    seconds = [run.seconds for run in runs]
    counted = [run.nodes for run in shown if run.nodes is not None]
    return Timing(
        solver=shown[0].solver,
        status=ending_of(shown[0]),
        repeats=len(runs),
        count=shown[0].count,
        cost=shown[0].cost,
        bound=shown[0].bound,
        nodes=median_low(counted) if counted else None,
        depth=shown[0].depth,
        held=shown[0].held,
        seconds=median(run.seconds for run in shown),
        fastest=min(seconds),
        slowest=max(seconds),
        build_seconds=median(run.build_seconds for run in shown),
        peak_bytes=max(run.peak_bytes for run in runs),
    )


def ending_of(run: Run) -> Status | Literal["invalid", "heuristic"]:
    """Its status, in the word that a table shows."""
    if run.invalid:
        return "invalid"
    return "heuristic" if run.heuristic and run.status == "limit" else run.status


class Totals(NamedTuple):
    """One solver over many instances. The times are too low unless it finished them all."""

    finished: int
    times: tuple[float, float, float]  # The sum, the median and the maximum.
    nodes: int | None
    peak_bytes: int


def totals(timed: Sequence[Timing]) -> Totals:
    seconds = [timing.seconds for timing in timed] or [0.0]
    return Totals(
        sum(timing.finished for timing in timed),
        (sum(seconds), median(seconds), max(seconds)),
        total_nodes(timing.nodes for timing in timed),
        max((timing.peak_bytes for timing in timed), default=0),
    )


def is_faster(one: Timing, other: Timing) -> bool:
    """Whether every repeat of `one` beat every repeat of `other`. A crash is not slowness."""
    beaten = other.finished or other.hit_a_limit
    return one.finished and beaten and one.slowest * (1 + CLOCK_NOISE) < other.fastest


def ratio(one: Timing, other: Timing) -> float | None:
    """The first's time over the other's, if both finished."""
    if one.finished and other.finished and other.seconds > 0:
        return one.seconds / other.seconds
    return None


class Factor(NamedTuple):
    """One time over another."""

    value: float
    bound: Literal["", "at least", "at most"] = ""  # Set if one of the two did not finish.


def factor(one: Timing, other: Timing) -> Factor | None:
    """As `ratio`, but a run that hit a limit gives a bound."""
    if one.hit_a_limit and other.finished:
        bound = "at least"
    elif one.finished and (other.finished or other.hit_a_limit):
        bound = "" if other.finished else "at most"
    else:
        return None
    return Factor(max(one.least_seconds, 1e-9) / max(other.least_seconds, 1e-9), bound)
