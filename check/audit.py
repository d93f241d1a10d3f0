"""The pruning audit: tries to complete each partial solution that a program says it abandoned."""

from collections import Counter
from collections.abc import Sequence
from time import monotonic
from typing import Any

from ..core.problem import Partial
from ..core.solver import Ask
from ..core.text import counted
from ..programs.call.process import MOST_CUTS
from ..programs.read.convention import Reply
from ..programs.read.reading import Reading
from .judge import SPARE, Fault
from .oracle import Oracle
from .partials import Solutions, Steps, partial_text

COMPLETING_SECONDS = 0.3  # For one instance with too many solutions to list.
_MOST_SAMPLED = 100


class Audit:
    def __init__(self, oracle: Oracle, probes: Sequence[Reply], reading: Reading) -> None:
        self.oracle, self.problem = oracle, oracle.problem
        self._reports = any(reply.output.cuts for reply in probes)
        self._reading, self._form = reading, reading.cuts_form if self._reports else None
        self._completed: dict[str, int] = {}  # Cuts, by the text of their instance.
        self._largest: tuple[Solutions, list[Steps]] | None = None

    def fault(
        self, reply: Reply, ask: Ask, listed: Sequence[Any], fault: Fault | None
    ) -> Fault | None:
        """A cut that lost a solution; otherwise `fault`, which is what the answer itself showed.

        A search that lists, counts or optimises may leave a node after using it up, or for a tie,
        so there a cut is blamed only if the answer is the worse for it.
        """
        lost_some = fault is not None and (
            fault.kind in ("missed", "not-optimal", "not-first") or fault.too_few is not None
        )
        if self._form is None or not reply.output.cuts or (fault and not lost_some):
            return fault
        blames = lost_some or (ask in ("one", "first") and not self.problem.cost)
        cuts = self._reading.partials(reply.instance, reply.output.cuts) or []
        run = self.oracle.ask(reply.instance, "all", SPARE)
        if run.complete:
            lost = self._against_all(reply, cuts, run.values, listed if blames else run.values)
        else:
            lost = self._one_by_one(reply.instance, cuts, listed) if blames else None
        if lost is None:
            return fault
        cut, whole = (partial_text(self.problem, reply.instance, each) for each in lost)
        kind = "an optimal" if self.problem.cost else "a"
        summary = f"you cut at {cut}, but {whole} is {kind} solution"
        details = [f"its answer: {fault.summary}"] if fault else []
        rests_on = None if self.problem.rules else run.solver
        return Fault("bad-prune", summary, lost[1], "lost", None, details, rests_on)

    def _against_all(
        self, reply: Reply, cuts: list[Partial], solutions: Sequence[Any], spared: Sequence[Any]
    ) -> tuple[Partial, Any] | None:
        known = Solutions(self.problem, reply.instance, solutions)
        steps, unlisted = [known.steps(cut) for cut in cuts], known.without(set(spared))
        self._completed[self.problem.write(reply.instance)] = len(cuts)
        is_whole = solutions and len(reply.output.cuts) < MOST_CUTS
        if is_whole and (self._largest is None or len(steps) > len(self._largest[1])):
            self._largest = known, steps
        for cut, each in zip(cuts, steps, strict=True):
            if lost := known.extending(each) & unlisted:
                return _trimmed(cut), known.first_of(lost)
        return None

    def _one_by_one(
        self, instance: Any, cuts: list[Partial], listed: Sequence[Any]
    ) -> tuple[Partial, Any] | None:
        deadline, text = monotonic() + COMPLETING_SECONDS, self.problem.write(instance)
        for cut in () if self.problem.cost else sorted(cuts, key=lambda cut: len(_trimmed(cut))):
            run = self.oracle.ask(instance, "one", given=cut)
            self._completed[text] = self._completed.get(text, 0) + run.complete
            if run.values and run.values[0] not in listed:
                return _trimmed(cut), run.values[0]
            if monotonic() > deadline:
                break
        return None

    def summary(self) -> list[str]:
        if not self._reports:
            return []
        if self._form is None:
            return ["pruning audit: skipped, since the abandoned solutions have no one reading"]
        cuts, instances = sum(self._completed.values()), len(self._completed)
        scope = f"{counted(cuts, 'cut')} on {counted(instances, 'instance')}"
        lines = [f"pruning audit: {scope}, read as {self._form.name}; none lost a solution"]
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
