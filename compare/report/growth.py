"""How a solver's time, nodes or memory grow with the size of the instance."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import correlation, linear_regression
from typing import Literal, NamedTuple

from ..timings import Timing
from .sections import Section, TimedInstance

# "cut": the run was stopped, so the true value is higher. "failed": it crashed, or runs disagree.
State = Literal["finished", "cut", "failed"]
FEWEST_FITTED = 3
LEAST_EXPLAINED = 0.6  # The least R squared at which a fit is shown.


class Point(NamedTuple):
    x: float
    y: float
    state: State = "finished"
    spread: tuple[float, float] | None = None


class Fit(NamedTuple):
    """y = exp(intercept) * factor ** x, from `low` to `high`."""

    factor: float
    intercept: float
    low: float
    high: float

    def at(self, x: float) -> float:
        return math.exp(self.intercept + x * math.log(self.factor))

    def __str__(self) -> str:
        # A factor near 1 keeps two digits of its distance from 1.
        digits = max(
            1 if self.factor > 2 else 2, 1 - math.floor(math.log10(abs(self.factor - 1) or 1))
        )
        return f"×{self.factor:.{digits}f} per step"


@dataclass(frozen=True)
class Curve:
    name: str
    points: Sequence[Point]
    fit: Fit | None = None


class Measure(NamedTuple):
    name: str
    of: Callable[[Timing], float | None]


TIME = Measure("time", lambda timing: timing.seconds)
NODES = Measure("nodes", lambda timing: timing.nodes)


def curves(section: Section, measure: Measure) -> list[Curve]:
    """A curve for each solver. The fit skips the smaller sizes, where start-up hides growth."""
    found = []
    for solver in section.exact_solvers:
        ran = [entry for entry in section.sized if solver in entry.timed]
        points = [point(entry, solver, measure, entry.size or 0) for entry in ran]
        # After the first timeout only easy cases finish, and they would flatten the line.
        steady = list(takewhile(lambda each: each.state == "finished", points))
        larger = steady[-max(FEWEST_FITTED + 1, math.ceil(len(steady) / 2)) :]
        found.append(Curve(solver, points, fitted(larger)))
    return found


def point(entry: TimedInstance, solver: str, measure: Measure, x: float) -> Point:
    timing, state = entry.timed[solver], "failed"
    if entry.fair and timing.status != "crash":
        state = "finished" if timing.finished else "cut"
    has_spread = measure is TIME and timing.repeats > 1
    spread = (timing.fastest, timing.slowest) if has_spread else None
    return Point(x, measure.of(timing) or 0, state, spread)


def fitted(points: Sequence[Point]) -> Fit | None:
    """The least-squares line through the logarithms, if the points do follow a line."""
    points = [each for each in points if each.y > 0]
    xs, logs = [each.x for each in points], [math.log(each.y) for each in points]
    if len(set(xs)) < FEWEST_FITTED or len(set(logs)) == 1:
        return None
    if correlation(xs, logs) ** 2 < LEAST_EXPLAINED:
        return None
    slope, intercept = linear_regression(xs, logs)
    return Fit(math.exp(slope), intercept, min(xs), max(xs))
