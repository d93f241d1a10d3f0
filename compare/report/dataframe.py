"""The timings as a pandas DataFrame, with a row for each instance and solver."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas

from ..comparison import Comparison, Setting
from ..labels import with_distinct_labels
from ..ranking import Standing, needs_ranking, standings
from ..timings import ratio, timings
from .provenance import version_words
from .sections import NOT_RUN, is_fair, settings_of

# Each column's type. Whole numbers never pass through floats, which are inexact past 2**53.
COLUMNS = {
    "problem": str,
    "label": str,
    "ask": str,
    "solver": str,
    "verdict": str,
    "checked": str,
    "status": str,
    "count": int,
    "cost": int,
    "bound": int,
    "nodes": int,
    "depth": int,
    "held": int,
    "repeats": int,
    "seconds": float,
    "fastest": float,
    "slowest": float,
    "build_seconds": float,
    "peak_bytes": int,
    "ratio": float,
    "threads": int,
    "timeout": float,
    "machine": str,
    "versions": str,
    "source": str,
    "instance": str,
    "gap": float,
    "found_after": float,
    "rank": int,
    "startup_seconds": float,
}


def timings_table(comparisons: Sequence[Comparison]) -> pandas.DataFrame:
    """A solver that did not finish, or was not run, keeps its row, and `status` says so."""
    rows = [row for comparison in with_distinct_labels(comparisons) for row in _rows(comparison)]
    return pandas.DataFrame(
        {name: _column([row.get(name) for row in rows], kind) for name, kind in COLUMNS.items()}
    )


def _rows(comparison: Comparison) -> Iterator[dict[str, Any]]:
    timed, settings = timings(comparison), settings_of(comparison)
    finished = [timing for timing in timed.values() if timing.finished and is_fair(comparison)]
    quickest = min(finished, key=lambda timing: timing.seconds, default=None)
    shared = {
        "problem": comparison.problem,
        "label": comparison.label,
        "ask": comparison.ask,
        "verdict": comparison.verdict,
        "checked": comparison.checked,
        "instance": comparison.instance,
    }
    ranked = (
        {each.run.solver: each for each in standings(comparison)}
        if needs_ranking([comparison])
        else {}
    )
    for solver in comparison.solvers:
        if timing := timed.get(solver):
            relative = {"ratio": quickest and ratio(timing, quickest)}
            run = next(run for run in comparison.runs if run.solver == solver)
            row = shared | vars(timing) | relative | _conditions(settings[solver])
            row |= {"gap": run.gap, "startup_seconds": run.startup_seconds}
            yield row | (_by_cost(ranked[solver]) if solver in ranked else {})
        else:
            yield shared | {"solver": solver, "status": NOT_RUN, "repeats": 0}


def _by_cost(standing: Standing) -> dict[str, Any]:
    run, rank = standing
    reached = {"cost": run.cost, "bound": run.bound, "gap": run.gap}
    return reached | {"found_after": standing.found_after, "rank": rank}


def _conditions(setting: Setting) -> dict[str, Any]:
    return {
        "threads": setting.threads,
        "timeout": setting.timeout,
        "machine": setting.environment.get("machine"),
        "versions": version_words(setting.environment),
        "source": setting.fingerprint or None,
    }


def _column(values: Sequence[Any], kind: type) -> pandas.Series:
    if kind is not int:
        return pandas.Series(values, dtype=kind)
    if all(value is None or (isinstance(value, int) and abs(value) < 2**63) for value in values):
        return pandas.Series(values, dtype="Int64")
    return pandas.Series(values, dtype=object)
