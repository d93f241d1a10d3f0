"""Draws random instances until the solvers disagree, and then shrinks the one they disagree on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from time import monotonic
from typing import Any

from ..compare.comparison import Comparison
from ..compare.runner import Plan, Runner
from ..core.errors import InputError
from ..core.source import label_of
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from .shrink import shrunk

PER_SIZE = 6  # In each round through the sizes.
IDLE_ROUNDS = 20  # With nothing new for so long, there is nothing new to draw.


@dataclass
class Hunt:
    plan: Plan
    seconds: float
    on_try: Callable[[str], None] = lambda _: None
    agreed: list[Comparison] = field(default_factory=list)
    unfinished: list[Comparison] = field(default_factory=list)
    catch: Comparison | None = None  # The smallest on which they disagree, or one crashes.
    _beyond: float = float("inf")  # The size at which a solver first took too long.

    def run(self, workers: Workers, listener: Listener = SILENT) -> None:
        if len(self.plan.solvers) < 2:
            raise InputError("--hunt takes two or more solvers, to disagree with each other")
        request = self.plan.request
        patience = min(request.timeout or self.seconds, max(1.0, self.seconds / 5))
        quick = replace(request, timeout=patience, fresh=False)
        plan = replace(self.plan, request=quick, repeats=1, diagnose=None, referee=None)

        def compare(instance: Any) -> Comparison:
            label = label_of(plan.problem.write(instance))
            self.on_try(label)
            return Runner(plan, instance, label).run(workers, lambda _: None, listener)

        def fails_alike(instance: Any) -> bool:
            assert self.catch is not None
            if alike := _fault(comparison := compare(instance)) == _fault(self.catch):
                self.catch = comparison
            return alike

        deadline = None
        for size, instance in self._instances():
            comparison = compare(instance)
            deadline = deadline or monotonic() + self.seconds  # The first starts the workers.
            if _fault(comparison):
                self.catch = comparison
                instance = shrunk(plan.problem, instance, fails_alike, monotonic() + self.seconds)
                plan = replace(plan, diagnose=self.plan.diagnose, referee=self.plan.referee)
                runner = Runner(plan, instance, self.catch.label, self.catch.trials)
                self.catch = runner.run(workers, lambda _: None, listener)
                return
            if comparison.verdict == "agree":
                self.agreed.append(comparison)
            else:
                self.unfinished.append(comparison)
                self._beyond = min(self._beyond, size)
            if monotonic() > deadline:
                return

    def _instances(self) -> Iterator[tuple[float, Any]]:
        """Rounds through the sizes, with the edge cases after the first; each instance once."""
        problem, random, seen = self.plan.problem, Random(self.plan.request.seed), set()
        if not problem.families:
            raise InputError("--hunt needs random_instance(random, size)", source=problem.name)
        family = next(iter(problem.families.values()))
        last_news = 0
        for round_ in count():
            drawn = (
                (size, family.random(random, size))
                for size in family.sizes
                for _ in range(PER_SIZE)
                if size < self._beyond
            )
            for size, instance in drawn:
                if (text := problem.write(instance)) not in seen:
                    seen.add(text)
                    last_news = round_
                    yield size, instance
            for text in (*family.required, *family.chosen) if round_ == 0 else ():
                if text not in seen:
                    seen.add(text)
                    yield float("inf"), problem.read(text)
            if round_ - last_news > IDLE_ROUNDS:
                return


def _fault(comparison: Comparison) -> tuple[str, str | None] | None:
    """What kind of thing went wrong and with whom, which shrinking keeps the same."""
    for finding in comparison.findings:
        return finding.kind, finding.wrong
    crashed = (run for run in comparison.evidence if run.status == "crash")
    return next((("crash", run.solver) for run in crashed if run.fault != "unsupported"), None)
