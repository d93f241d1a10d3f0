"""Who is faster, by how much, and where that changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from statistics import median, median_high
from typing import NamedTuple

from ...core.run import ENDINGS
from ...core.text import counted
from ...render.quantities import significant
from ..ranking import needs_ranking
from ..timings import factor, is_faster
from .costs import startup_sentences, summary_sentences
from .sections import NOT_RUN, Section, TimedInstance

MOST_STRETCHES = 6
MOST_NAMED = 3
_ENDINGS = ENDINGS | {
    "limit": "gave up",
    "invalid": "gave an invalid solution",
    NOT_RUN: "was not run (given up on, or not reached)",
}


class PairResult(NamedTuple):
    """Two solvers on one instance."""

    entry: TimedInstance
    winner: str | None  # None for a tie.
    margin: float = 1.0
    at_least: bool = False  # The loser did not finish.


@dataclass(frozen=True)
class SolverPair:
    """Two solvers on all the instances of a section."""

    leader: str
    rival: str
    results: list[PairResult]
    partial: bool  # The section has instances on which these two cannot be ranked.

    def won_by(self, solver: str | None) -> list[PairResult]:
        return [result for result in self.results if result.winner == solver]


def solver_pairs(section: Section) -> list[SolverPair]:
    """Pair the solver that wins most often with each of the others, the closest first."""
    wrong = blamed(section)
    solvers = [solver for solver in section.exact_solvers if solver not in wrong]
    results = {names: list(_pair_results(section, *names)) for names in combinations(solvers, 2)}
    score: Counter[str] = Counter()
    for names, of_pair in results.items():
        for result in of_pair:
            if result.winner:
                score.update({solver: 1 if solver == result.winner else -1 for solver in names})
    ranked = sorted(solvers, key=lambda solver: -score[solver])
    found = []
    for rival in ranked[1:]:
        if of_pair := results.get((ranked[0], rival)) or results.get((rival, ranked[0])):
            found.append(SolverPair(ranked[0], rival, of_pair, len(of_pair) < len(section.entries)))
    return found


def blamed(section: Section) -> Counter[str]:
    """For each solver that was shown to be wrong, on how many instances."""
    return Counter(
        solver
        for entry in section.entries
        for solver in {finding.wrong for finding in entry.comparison.findings}
        if solver
    )


def _pair_results(section: Section, one: str, other: str) -> Iterator[PairResult]:
    for entry in section.entries:
        if not (entry.fair and one in entry.timed and other in entry.timed):
            continue
        first, second = entry.timed[one], entry.timed[other]
        if is_faster(second, first):
            first, second = second, first
        if is_faster(first, second) and (margin := factor(second, first)):
            yield PairResult(entry, first.solver, margin.value, not second.finished)
        elif first.finished and second.finished:
            yield PairResult(entry, None)


def speed_sentence(pair: SolverPair) -> str:
    """As in "a is faster than b on 6 of 8 instances, by 2× to 40× (median 9×); 2 are ties." """
    total, ties = len(pair.results), len(pair.won_by(None))
    if ties == total:
        return f"{pair.leader} and {pair.rival} tie on {_share(total, pair)}."
    sides = sorted((pair.leader, pair.rival), key=lambda solver: -len(pair.won_by(solver)))
    wins, losses = map(pair.won_by, sides)
    parts = [f"{sides[0]} is faster than {sides[1]} on {_share(len(wins), pair)}, {_margins(wins)}"]
    if losses:
        parts.append(
            f"{sides[1]} is faster on {len(losses):,}{_clearest_wins(losses)}, {_margins(losses)}"
        )
    if ties:
        parts.append(f"they tie on {ties:,}")
    return " ".join(filter(None, ["; ".join(parts) + ".", _lead_changes(pair)]))


def _share(part: int, pair: SolverPair) -> str:
    total, which = len(pair.results), " compared" * pair.partial
    if part < total:
        return f"{part:,} of {total:,} instances{which}"
    return {1: "the 1 instance", 2: "both instances"}.get(total, f"all {total:,} instances") + which


def _margins(results: Sequence[PairResult]) -> str:
    """A run that did not finish might have taken any time, so it leaves the range open."""
    margins = [result.margin for result in results]
    bounds = [result.margin for result in results if result.at_least]
    least = _times(min(margins), min(margins) in bounds)
    most = _times(max(margins), bool(bounds))
    if least == most:
        return f"by {least}"
    if len(results) < 5:
        return f"by {least} to {most}"
    is_open = any(bound <= median_high(margins) for bound in bounds)
    return f"by {least} to {most} (median {_times(median(margins), is_open)})"


def _times(margin: float, at_least: bool) -> str:
    return f"{'at least ' * at_least}{significant(margin)}×"


def _clearest_wins(results: Sequence[PairResult]) -> str:
    """Name the instances with the widest margins, among those that have no size."""
    unsized = [result for result in results if result.entry.size is None]
    clearest = sorted(unsized, key=lambda result: -result.margin)[:MOST_NAMED]
    names = ", ".join(result.entry.label for result in clearest)
    return names and f" ({'such as ' * (len(results) > len(clearest))}{names})"


def _lead_changes(pair: SolverPair) -> str:
    """Where the lead changes as the size rises."""
    sized = (result for result in pair.results if result.entry.size is not None)
    stretches = []
    for winner, results in groupby(sized, lambda result: result.winner):
        sizes = [result.entry.size for result in results]
        span = f"at {sizes[0]}" if len(sizes) == 1 else f"from {sizes[0]} to {sizes[-1]}"
        stretches.append(f"{'a tie' if winner is None else winner} {span}")
    if len(stretches) > MOST_STRETCHES:
        return f"By size, the lead changes {len(stretches) - 1:,} times; last, {stretches[-1]}."
    return f"By size: {', '.join(stretches)}." if len(stretches) > 1 else ""


def caveats(section: Section) -> Iterator[str]:
    """Sentences on the solvers and instances that could not be ranked."""
    for solver, times in blamed(section).items():
        yield f"{solver} is wrong on {counted(times, 'instance')}, so its speed is not ranked."
    unfair = [entry.comparison for entry in section.entries if not entry.fair]
    if unblamed := sum(any(not f.wrong for f in each.findings) for each in unfair):
        yield f"Not ranked: {counted(unblamed, 'instance')} on which the solvers disagree."
    if unequal := sum(not each.findings for each in unfair):
        yield f"Not ranked: {counted(unequal, 'instance')} run with unequal threads or machines."
    for solver in section.solvers:
        cut: dict[str, list[TimedInstance]] = {}
        for entry in section.entries:
            if solver in entry.comparison.solvers:
                cut.setdefault(entry.status(solver), []).append(entry)
        parts = [
            f"{_ENDINGS.get(status, status)} on {_listed(entries)}"
            for status, entries in cut.items()
            if status not in ("finished", "heuristic")
        ]
        if parts:
            yield f"{solver} {', and '.join(parts)}."
    yield from startup_sentences(section.comparisons)


def outcomes(section: Section, pairs: Sequence[SolverPair]) -> list[str]:
    """Who does best: by cost where that tells the solvers apart, and by time."""
    by_cost = summary_sentences(section.comparisons) if needs_ranking(section.comparisons) else ()
    return [*by_cost, *map(speed_sentence, pairs)]


def _listed(entries: Sequence[TimedInstance]) -> str:
    if len(entries) > MOST_NAMED:
        return f"{len(entries):,} instances, first {entries[0].label}"
    return f"instance{'s' * (len(entries) > 1)} " + ", ".join(entry.label for entry in entries)
