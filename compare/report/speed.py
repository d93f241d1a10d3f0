"""Who is faster, by how much, and where that changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median
from typing import NamedTuple

from ...core.text import counted
from ...render.quantities import significant
from ..timings import is_faster
from .sections import NOT_RUN, Entry, Section

MOST_STRETCHES = 6
MOST_NAMED = 3
_ENDINGS = {
    "timeout": "ran out of time",
    "memory": "ran out of memory",
    "crash": "crashed",
    "limit": "gave up",
    "interrupted": "was interrupted",
    NOT_RUN: "was not run (given up on, or not reached)",
}


class Bout(NamedTuple):
    """Two solvers on one instance."""

    entry: Entry
    winner: str | None  # None for a tie.
    margin: float = 1.0
    at_least: bool = False  # The loser did not finish.


@dataclass(frozen=True)
class Duel:
    leader: str
    rival: str
    bouts: list[Bout]
    partial: bool  # The section has instances on which these two cannot be ranked.

    def won_by(self, solver: str | None) -> list[Bout]:
        return [bout for bout in self.bouts if bout.winner == solver]


def duels(section: Section) -> list[Duel]:
    """The solver that wins most often against each of the others, the closest rival first."""
    wrong = blamed(section)
    solvers = [solver for solver in section.solvers if solver not in wrong]
    pairs = {
        (one, other): list(_bouts(section, one, other))
        for place, one in enumerate(solvers)
        for other in solvers[place + 1 :]
    }
    score: Counter[str] = Counter()
    for pair, bouts in pairs.items():
        for bout in bouts:
            if bout.winner:
                score.update({solver: 1 if solver == bout.winner else -1 for solver in pair})
    ranked = sorted(solvers, key=lambda solver: -score[solver])
    found = []
    for rival in ranked[1:]:
        pair = (ranked[0], rival)
        bouts = pairs[pair if pair in pairs else (rival, ranked[0])]
        found.append(Duel(*pair, bouts, partial=len(bouts) < len(section.entries)))
    return [duel for duel in found if duel.bouts]


def blamed(section: Section) -> Counter[str]:
    """For each solver that was shown to be wrong, on how many instances."""
    return Counter(
        solver
        for entry in section.entries
        for solver in {finding.wrong for finding in entry.comparison.findings}
        if solver
    )


def _bouts(section: Section, one: str, other: str) -> Iterator[Bout]:
    for entry in section.entries:
        if not (entry.fair and one in entry.timed and other in entry.timed):
            continue
        first, second = entry.timed[one], entry.timed[other]
        if is_faster(second, first):
            first, second = second, first
        if is_faster(first, second):
            slower = second.seconds if second.finished else second.fastest
            yield Bout(entry, first.solver, slower / max(first.seconds, 1e-9), not second.finished)
        elif first.finished and second.finished:
            yield Bout(entry, None)


def outcome(duel: Duel) -> str:
    """As in "a is faster than b on 6 of 8 instances, by 2× to 40× (median 9×); 2 are ties." """
    total, ties = len(duel.bouts), len(duel.won_by(None))
    if ties == total:
        return f"{duel.leader} and {duel.rival} tie on {_share(total, duel)}."
    sides = sorted((duel.leader, duel.rival), key=lambda solver: -len(duel.won_by(solver)))
    wins, losses = map(duel.won_by, sides)
    parts = [f"{sides[0]} is faster than {sides[1]} on {_share(len(wins), duel)}, {_by(wins)}"]
    if losses:
        parts.append(f"{sides[1]} is faster on {len(losses):,}{_named(losses)}, {_by(losses)}")
    if ties:
        parts.append(f"they tie on {ties:,}")
    return " ".join(filter(None, ["; ".join(parts) + ".", _turns(duel)]))


def _share(part: int, duel: Duel) -> str:
    total, which = len(duel.bouts), " compared" * duel.partial
    if part < total:
        return f"{part:,} of {total:,} instances{which}"
    return {1: "the 1 instance", 2: "both instances"}.get(total, f"all {total:,} instances") + which


def _by(bouts: Sequence[Bout]) -> str:
    ordered = sorted(bouts, key=lambda bout: bout.margin)
    least, most = (
        f"{'over ' * bout.at_least}{significant(bout.margin)}×"
        for bout in (ordered[0], ordered[-1])
    )
    if least == most:
        return f"by {least}"
    if len(bouts) < 5:
        return f"by {least} to {most}"
    middle = median(bout.margin for bout in bouts)
    cut_short = any(bout.at_least and bout.margin <= middle for bout in bouts)
    return f"by {least} to {most} (median {'over ' * cut_short}{significant(middle)}×)"


def _named(bouts: Sequence[Bout]) -> str:
    """The clearest wins among instances that have no order. `_turns` speaks for sizes."""
    unsized = [bout for bout in bouts if bout.entry.size is None]
    clearest = sorted(unsized, key=lambda bout: -bout.margin)[:MOST_NAMED]
    names = ", ".join(bout.entry.label for bout in clearest)
    return names and f" ({'such as ' * (len(bouts) > len(clearest))}{names})"


def _turns(duel: Duel) -> str:
    """Where the lead changes as the size rises."""
    sized = (bout for bout in duel.bouts if bout.entry.size is not None)
    stretches = []
    for winner, bouts in groupby(sized, lambda bout: bout.winner):
        sizes = [bout.entry.size for bout in bouts]
        span = f"at {sizes[0]}" if len(sizes) == 1 else f"from {sizes[0]} to {sizes[-1]}"
        stretches.append(f"{'a tie' if winner is None else winner} {span}")
    if len(stretches) > MOST_STRETCHES:
        return f"By size, the lead changes {len(stretches) - 1:,} times; last, {stretches[-1]}."
    return f"By size: {', '.join(stretches)}." if len(stretches) > 1 else ""


def caveats(section: Section) -> Iterator[str]:
    """All that the duels leave out."""
    for solver, times in blamed(section).items():
        yield f"{solver} is wrong on {counted(times, 'instance')}, so its speed is not ranked."
    unfair = [entry.comparison for entry in section.entries if not entry.fair]
    if unblamed := sum(any(not f.wrong for f in each.findings) for each in unfair):
        yield f"Not ranked: {counted(unblamed, 'instance')} on which the solvers disagree."
    if unequal := sum(not each.findings for each in unfair):
        yield f"Not ranked: {counted(unequal, 'instance')} run with unequal threads or machines."
    for solver in section.solvers:
        cut: dict[str, list[Entry]] = {}
        for entry in section.entries:
            if solver in entry.comparison.solvers and not entry.broke_a_rule(solver):
                cut.setdefault(entry.status(solver), []).append(entry)
        parts = [
            f"{_ENDINGS.get(status, status)} on {_listed(entries)}"
            for status, entries in cut.items()
            if status != "finished"
        ]
        if parts:
            yield f"{solver} {', and '.join(parts)}."


def _listed(entries: Sequence[Entry]) -> str:
    if len(entries) > MOST_NAMED:
        return f"{len(entries):,} instances, first {entries[0].label}"
    return f"instance{'s' * (len(entries) > 1)} " + ", ".join(entry.label for entry in entries)
