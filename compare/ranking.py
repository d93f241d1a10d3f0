"""Ranks the solvers on an instance by the cost that they reached, and then by when they did."""

from collections.abc import Sequence
from functools import cmp_to_key
from statistics import mean
from typing import NamedTuple

from ..core.costs import beats
from ..core.run import Run, valid_cost
from .comparison import Comparison
from .timings import CLOCK_NOISE

NO_PROOF = "a ranking is not a proof: it says who did best in this time, on these instances"
_SAME_SECONDS = 0.001  # Times that are closer than this are a tie.


class Standing(NamedTuple):
    run: Run  # Among a solver's repeats, the middle one.
    rank: int | None  # From 1. Solvers that tie share a rank, and one with no solution has none.

    @property
    def found_after(self) -> float | None:
        return None if self.rank is None else _found_after(self.run)


class Record(NamedTuple):
    """One solver over many instances."""

    solver: str
    solved: int  # The instances on which it has a solution.
    mean_gap: float | None  # Over those, where the best cost is not 0.
    best: int  # It reached the best cost known.
    wins: int  # It ranks first.
    proved: int


def needs_ranking(comparisons: Sequence[Comparison]) -> bool:
    """Whether costs tell the solvers apart, which times do only if all of them finish."""
    runs = [run for each in comparisons if each.ask == "best" for run in each.runs]
    has_costs = any(run.cost is not None for run in runs)
    return has_costs and any(run.heuristic or run.status in ("timeout", "memory") for run in runs)


def standings(comparison: Comparison) -> list[Standing]:
    """The best first."""

    def by_cost(one: Run, other: Run) -> int:
        mine, theirs = valid_cost(one), valid_cost(other)
        if mine is None or theirs is None:
            return (mine is None) - (theirs is None)
        maximise, tolerance = comparison.maximises, max(one.tolerance, other.tolerance)
        return beats(theirs, mine, maximise, tolerance) - beats(mine, theirs, maximise, tolerance)

    def ranked(runs: Sequence[Run]) -> list[Run]:
        return sorted(sorted(runs, key=_found_after), key=cmp_to_key(by_cost))

    def is_ahead(one: Run, other: Run) -> bool:
        is_sooner = _found_after(one) * (1 + CLOCK_NOISE) + _SAME_SECONDS < _found_after(other)
        return by_cost(one, other) < 0 or (by_cost(one, other) == 0 and is_sooner)

    repeats = [ranked([r for r in comparison.runs if r.solver == s]) for s in comparison.solvers]
    # One invalid repeat is enough to put a solver out of the ranking.
    shown = ranked(
        [next((r for r in runs if r.invalid), runs[len(runs) // 2]) for runs in repeats if runs]
    )
    return [
        Standing(run, None if valid_cost(run) is None else 1 + sum(is_ahead(x, run) for x in shown))
        for run in shown
    ]


def records(comparisons: Sequence[Comparison]) -> list[Record]:
    """The solver with the most solutions first, and then that with the smallest mean gap."""
    by_solver: dict[str, list[Standing]] = {s: [] for each in comparisons for s in each.solvers}
    for standing in (each for comparison in comparisons for each in standings(comparison)):
        by_solver[standing.run.solver] += [standing] if standing.rank else []
    found = [_record(solver, ranked) for solver, ranked in by_solver.items()]
    return sorted(found, key=lambda each: (-each.solved, each.mean_gap or 0, -each.wins))


def _record(solver: str, ranked: Sequence[Standing]) -> Record:
    gaps = [run.gap for run, _ in ranked if run.gap is not None]
    return Record(
        solver,
        solved=len(ranked),
        mean_gap=mean(gaps) if gaps else None,
        best=gaps.count(0),
        wins=sum(rank == 1 for _, rank in ranked),
        proved=sum(run.complete for run, _ in ranked),
    )


def _found_after(run: Run) -> float:
    """A run that an earlier release stored has no improvements."""
    return run.improvements[-1][0] if run.improvements else run.seconds
