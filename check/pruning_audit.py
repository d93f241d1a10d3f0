"""The pruning audit: tries to complete each partial solution that a program says it abandoned."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..core.problem import Partial
from ..core.solver import Request
from ..core.text import counted
from ..core.transcript import Transcript
from .partials import Solutions, Steps
from .plan import Trial
from .references import References

MOST_LISTED = 5000
MOST_COMPLETED = 50  # Cuts on one instance that has too many solutions to list.


class Audit:
    def __init__(self, references: References) -> None:
        self._references, self._problem = references, references.problem
        self._read_as = ""
        self._is_unread = False
        self._completed: dict[str, int] = {}  # How many cuts, by the text of their instance.
        self._largest: tuple[Solutions, list[Steps]] | None = None

    def bad_cut(
        self, trial: Trial, transcript: Transcript, listed: Sequence[Any], blames: bool
    ) -> tuple[Partial, Any] | None:
        """A cut and a solution that it lost. Unless it `blames`, the cuts are only counted."""
        if not transcript.cuts:
            self._is_unread = True
            return None
        self._read_as, cuts = transcript.cuts_read_as, list(dict.fromkeys(transcript.cuts))
        run = self._references.run(trial, Request("all", MOST_LISTED))
        if not run.complete:
            return self._one_by_one(trial, cuts, listed) if blames else None
        known = Solutions(self._problem, trial.instance, run.values)
        steps, unlisted = [known.steps(cut) for cut in cuts], known.without(set(listed))
        self._completed[trial.text] = len(cuts)
        is_whole = run.values and not transcript.has_more_cuts
        if is_whole and (self._largest is None or len(steps) > len(self._largest[1])):
            self._largest = known, steps
        for cut, each in zip(cuts, steps, strict=True):
            if blames and (lost := known.extending(each) & unlisted):
                return _trimmed(cut), known.first_of(lost)
        return None

    def _one_by_one(
        self, trial: Trial, cuts: list[Partial], listed: Sequence[Any]
    ) -> tuple[Partial, Any] | None:
        shortest = sorted(cuts, key=lambda cut: len(_trimmed(cut)))[:MOST_COMPLETED]
        for cut in () if self._problem.cost else shortest:
            run = self._references.run(trial, Request("one", given=cut))
            self._completed[trial.text] = self._completed.get(trial.text, 0) + run.complete
            if run.values and run.values[0] not in listed:
                return _trimmed(cut), run.values[0]
            if not run.complete:
                break
        return None

    def summary(self) -> list[str]:
        if not self._read_as:
            skipped = "pruning audit: skipped, since the abandoned solutions have no one reading"
            return [skipped] if self._is_unread else []
        cuts, instances = sum(self._completed.values()), len(self._completed)
        scope = f"{counted(cuts, 'cut')} on {counted(instances, 'instance')}"
        lines = [f"pruning audit: {scope}, read as {self._read_as}; none lost a solution"]
        return lines + (_waste(*self._largest) if self._largest else [])


def _trimmed(cut: Partial) -> Partial:
    return cut[: max((place + 1 for place, item in enumerate(cut) if item is not None), default=0)]


def _waste(known: Solutions, cuts: list[Steps]) -> list[str]:
    """The tree is rebuilt from the cuts and the solutions, each a path from the root."""
    paths = [*cuts, *map(known.steps, known.solutions)]
    nodes = {path[:length] for path in paths for length in range(1, len(path) + 1)}
    under = Counter[Steps]()
    for node in nodes:
        above = (node[:length] for length in range(1, len(node)))
        if dead := next((each for each in above if not known.extending(each)), None):
            under[dead] += 1
    name = " ".join(known.problem.write(known.instance).split())
    where = f"on {known.problem.name} {name if len(name) < 30 else name[:27] + '...'}"
    share = f"{under.total() / max(1, len(nodes)):.0%} of its {len(nodes):,} nodes"
    ranked = sorted(under.items(), key=lambda pair: (-pair[1], repr(pair[0])))[:3]
    worst = "; ".join(f"{known.text(steps)} ({count:,})" for steps, count in ranked)
    return [
        f"{where}, {share} lay under one that was already dead",
        *([f"the most under: {worst}"] if worst else []),
    ]
