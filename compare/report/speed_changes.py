"""Which times changed between two folders by more than noise can explain.

A row is one solver on one instance. Its repeats are paired by their number, and so by their seed,
and the row's change is the mean of the logarithms of their ratios. It is reported if it is both
large enough to matter and too large for chance, given how many rows are tested (Bonferroni).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist, fmean, geometric_mean, median_high, median_low, pstdev
from typing import NamedTuple

from ...core.run import Run
from ..comparison import Setting, Trial
from ..timings import ending_of

LEAST_FACTOR = 1.25  # A smaller change is never reported.
FALSE_ALARMS = 0.01  # The intended chance that unchanged code gets any change reported.
_FAMILIES = 3  # Of tests, which share that chance. See `limits`.
# Time follows the pace to about this power: the pace is noisy too, and solvers feel it unequally.
_PACE_WEIGHT = 0.75
_LEAST_SPREAD = 0.1  # Of a logarithm. A few repeats often agree better than this by luck.


class Clock(NamedTuple):
    words: str
    jitter: float  # Seconds added to each time, so that a hiccup in a tiny run is no large ratio.
    drift: float  # Of a logarithm: what all repeats of a row share, and their spread cannot show.


PACED = Clock("processor time, allowing for the processor's pace", 0.002, 0.08)
PROCESSOR = Clock("processor time", 0.002, 0.14)
WALL = Clock("the wall clock, which a busy machine disturbs", 0.010, 0.14)
Spreads = dict[tuple[str, Clock], float]  # By solver and clock.


@dataclass(frozen=True)
class Row:
    solver: str
    clock: Clock
    times: list[tuple[float, float]]  # Before and now, for each repeat in both.
    nodes: tuple[int, int] | None  # Before and now, if they changed as much as a time must.
    is_exact: bool  # Every run finished.
    paces: list[tuple[float, float]]  # As `times`, if the clock uses them.

    @cached_property
    def before(self) -> float:
        return geometric_mean(before for before, _ in self.times)

    @cached_property
    def now(self) -> float:
        return geometric_mean(now for _, now in self.times)

    @cached_property
    def logs(self) -> list[float]:
        jitter = self.clock.jitter
        return [math.log((now + jitter) / (before + jitter)) for before, now in self.times]

    @cached_property
    def change(self) -> float:
        return fmean(self.logs)

    @cached_property
    def squares(self) -> float:
        return sum((each - self.change) ** 2 for each in self.logs)

    @property
    def is_long(self) -> bool:
        return max(self.before, self.now) > 5 * self.clock.jitter

    @property
    def follows_work(self) -> bool:
        """Whether the nodes changed, and the time went the same way."""
        return self.nodes is not None and (self.nodes[1] > self.nodes[0]) == (self.change > 0)


def row_of(before: Sequence[Trial], now: Sequence[Trial]) -> Row:
    """From one solver's timed trials in each folder."""
    in_order = (sorted((t.run for t in each), key=lambda run: run.repeat) for each in (before, now))
    pairs = list(zip(*in_order, strict=False))
    runs = [run for pair in pairs for run in pair]
    clock = _best_clock(runs, before[0].setting, now[0].setting)
    usual_pace = geometric_mean(run.pace or 1 for run in runs)

    def time(run: Run) -> float:
        seconds = run.seconds if clock is WALL else run.own_seconds or 0
        if clock is PACED and run.pace:
            seconds *= (usual_pace / run.pace) ** _PACE_WEIGHT
        return max(seconds, 1e-9)

    is_exact = all(ending_of(run) in ("finished", "heuristic") for run in runs)
    times = [(time(old), time(new)) for old, new in pairs]
    nodes = _changed_nodes(pairs) if is_exact else None
    paces = [(old.pace, new.pace) for old, new in pairs if clock is PACED and old.pace and new.pace]
    return Row(runs[0].solver, clock, times, nodes, is_exact, paces)


def _best_clock(runs: Sequence[Run], *settings: Setting) -> Clock:
    """With several threads, processor time would not show that they no longer work at once."""
    if any(each.threads > 1 for each in settings) or any(run.own_seconds is None for run in runs):
        return WALL
    pythons = {each.environment.get("versions", {}).get("python") for each in settings}
    minors = {str(version).rpartition(".")[0] for version in pythons}
    return PACED if len(minors) == 1 and all(run.pace for run in runs) else PROCESSOR


def _changed_nodes(pairs: Sequence[tuple[Run, Run]]) -> tuple[int, int] | None:
    counts = [(a.nodes, b.nodes) for a, b in pairs if a.nodes and b.nodes and a.seed == b.seed]
    rose = all(now > before * LEAST_FACTOR for before, now in counts)
    fell = all(before > now * LEAST_FACTOR for before, now in counts)
    return counts[0] if counts and (rose or fell) else None


def limits(rows: Sequence[Row]) -> list[float]:
    """For each row, the size that its `change` must pass to be reported.

    Nodes have no noise, so the few rows whose time follows their nodes are tested as a family
    of their own, in which less is needed. A third family tests each solver as a whole.
    """
    family_sizes = Counter(row.follows_work for row in rows)
    usual, unsteadiness = _usual_spreads(rows), _unsteadiness(rows)
    trends = _trends(rows, usual, unsteadiness)
    found = []
    for row in rows:
        repeats, pooled = len(row.logs), usual.get((row.solver, row.clock), 0)
        own = math.sqrt(row.squares / (repeats - 1)) if repeats > 1 else unsteadiness
        # The wall clock has no pace, so its spread is the only sign of a busy machine.
        drift = max(row.clock.drift, pooled if row.clock is WALL else 0)
        limit = _chance_limit(drift, max(pooled, own), repeats, family_sizes[row.follows_work])
        follows_trend = row.is_long and trends.get(row.solver, 0) * row.change > 0
        found.append(max(math.log(LEAST_FACTOR), 0 if follows_trend else limit))
    return found


def _chance_limit(drift: float, spread: float, pairs: int, tests: int) -> float:
    """The change that noise is unlikely to reach, either way, in any of a family of tests."""
    deviations = NormalDist().inv_cdf(1 - FALSE_ALARMS / (_FAMILIES * 2 * tests))
    return deviations * math.hypot(drift, max(_LEAST_SPREAD, spread) / math.sqrt(pairs))


def _trends(rows: Sequence[Row], usual: Spreads, unsteadiness: float) -> dict[str, float]:
    """The change of each solver whose middle row moved beyond the noise of all its rows together.

    Without a pace there is no such test, as a slow spell would move every row alike.
    """
    by_solver: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.is_exact and row.is_long and row.clock is PACED:
            by_solver[row.solver].append(row)
    trends = {}
    for solver, each in by_solver.items():
        changes, pairs = [row.change for row in each], sum(len(row.logs) for row in each)
        middle = min(median_low(changes), median_high(changes), key=abs)
        spread = usual.get((solver, PACED), unsteadiness)
        if abs(middle) > _chance_limit(PACED.drift, spread, pairs, len(by_solver)):
            trends[solver] = middle
    return trends


def _usual_spreads(rows: Sequence[Row]) -> Spreads:
    """The standard deviation of one pair of repeats, pooled over each solver's rows."""
    alike: dict[tuple[str, Clock], list[Row]] = defaultdict(list)
    for row in rows:
        if row.is_exact and row.is_long and len(row.logs) > 1:
            alike[row.solver, row.clock].append(row)
    return {
        key: math.sqrt(sum(row.squares for row in each) / sum(len(row.logs) - 1 for row in each))
        for key, each in alike.items()
    }


def _unsteadiness(rows: Sequence[Row]) -> float:
    """The spread to assume for a single repeat, from how much the pace varied in either folder.

    Scaling by the pace removes about half of that variation.
    """
    folders = zip(*(pair for row in rows for pair in row.paces), strict=True)
    return max((pstdev(map(math.log, paces)) for paces in folders), default=0) / 2
