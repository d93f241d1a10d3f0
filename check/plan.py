"""Which instances are tried, and in what order.

Failure is not monotone in size, so sizes are scanned upward and never bisected.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

from ..core.errors import InputError, unknown
from ..core.problem import AnyProblem, Family
from .budget import Budget
from .options import Options

LEAST_HANG = 3.0  # Seconds. Half the budget, but no less than this, is a hang.
_RISING_SHARE, _CHOSEN_SHARE = 0.4, 0.75  # Of the budget: where each stage gives way to the next.
_MOST_REPEATS = 25  # Draws in a row that bring nothing new, after which a size is used up.
_MOST_SIZES = 2000


class Trial(NamedTuple):
    instance: Any
    limit: float  # Seconds.
    required: bool = False
    planted: Any = None


def family_name(problem: AnyProblem, name: str | None, instance: Any = None) -> str:
    """The family that was named, or else the first one that holds the instance."""
    if not problem.families or problem.size is None:
        lacks = (
            "random instances (`random_instance`)"
            if not problem.families
            else "a size for its instances"
        )
        raise InputError(f"check needs {lacks}, which {problem.name} does not define")
    if name is not None and name not in problem.families:
        raise unknown(f"{problem.name} family", name, problem.families)
    holding = [
        each
        for each, family in problem.families.items()
        if instance is None or family.holds(instance)
    ]
    if not holding or (name and name not in holding):
        where = f"the family {name}" if name else "any family"
        advice = f"; it is in {holding[0]}" if holding else " that check can hand to a program"
        raise InputError(f"the instance is not in {where}{advice}")
    return name or holding[0]


class Plan:
    def __init__(
        self,
        problem: AnyProblem,
        family: Family[Any, Any],
        options: Options,
        budget: Budget,
        promises: Callable[[Any], bool],
    ) -> None:
        assert problem.size is not None
        self.problem, self.family, self.options, self.budget = problem, family, options, budget
        self.size, self._promises = problem.size, promises
        self.hang = max(LEAST_HANG, options.budget / 2)
        self.sizes = self._sizes()
        self.required = self._allowed(family.required)
        self.seen: set[str] = set()
        self._seconds = defaultdict[int, float](float)
        self._cut: Trial | None = None
        self._beyond = math.inf  # The least size at which a drawn instance was not answered.
        self._answered = True

    def allows(self, instance: Any) -> bool:
        within = self.options.sizes is None or self.size(instance) in self.options.sizes
        return within and self.family.holds(instance) and self._promises(instance)

    def _allowed(self, texts: Any) -> list[Any]:
        return list(filter(self.allows, map(self.problem.read, texts)))

    def _sizes(self) -> list[int]:
        asked, own = self.options.sizes, self.family.sizes
        if asked is None:
            return list(own)
        if not self.problem.numbered:
            return [size for size in own if size in asked]
        return [size for size in asked[:_MOST_SIZES] if size >= own[0] and self._exists(size)]

    def _exists(self, size: int) -> bool:
        try:
            self.problem.read(str(size))
        except InputError:
            return False
        return True

    def drawn(self, random: Random, sizes: list[int]) -> Iterator[Any]:
        return filter(self.allows, (self.family.random(random, size) for size in sizes))

    def probes(self) -> Iterator[Trial]:
        """The required instances and then other small ones: the same ones whatever the seed."""
        yield from (Trial(instance, self.hang, required=True) for instance in self.required)
        limit = self.hang / 5 if self.required else self.hang
        texts = set(map(self.problem.write, self.required))
        for instance in self.drawn(Random(0), [size for size in self.sizes[:12] for _ in range(3)]):
            if (text := self.problem.write(instance)) not in texts:
                texts.add(text)
                yield Trial(instance, limit)

    def trials(self) -> Iterator[Trial]:
        """What follows the probes. The caller reports each with `record` before taking the next."""
        random = Random(self.options.seed)
        if not self.problem.numbered:  # There, the first size that fails is the one to report.
            yield from self._quick_chosen()
        for size in self.sizes:
            if self._share > _RISING_SHARE or size >= self._beyond:
                break
            yield from self._one_of_size(random, size, 0.2)
        misses = 0
        for instance in self._allowed(self.family.chosen):
            if self._share < _CHOSEN_SHARE and self._is_new(instance):
                yield Trial(instance, self._limit(0.1 / (1 + misses)))
                misses += not self._answered
        yield from self._at_random(random)
        # With nothing else to try, what was cut short gets the rest of the budget.
        while self._cut and self.budget.left > 2 * self._cut.limit:
            cut, self._cut = self._cut, None
            yield cut._replace(limit=self.budget.left)
            if self._answered:
                self._beyond = math.inf
                yield from self._at_random(random)

    def _quick_chosen(self) -> Iterator[Trial]:
        """They show more than drawn instances do, so a slow size must not use up their time."""
        for instance in filter(self._is_new, self._allowed(self.family.chosen)):
            if self._share > _RISING_SHARE:
                return
            yield Trial(instance, self._limit(0.02))
            if not self._answered:
                self.seen.discard(self.problem.write(instance))  # It gets longer in its turn.
                return

    def record(self, trial: Trial, answered: bool) -> None:
        self.seen.add(self.problem.write(trial.instance))
        self._answered = answered

    def _at_random(self, random: Random) -> Iterator[Trial]:
        """Each size gets the same time, so small ones get many instances and large ones a few."""
        repeats = Counter[int]()
        while self.budget.left > 0:
            sizes = [s for s in self.sizes if s < self._beyond and repeats[s] < _MOST_REPEATS]
            if not sizes:
                return
            size, before = min(sizes, key=self._seconds.__getitem__), len(self.seen)
            yield from self._one_of_size(random, size, 0.3)
            repeats[size] = repeats[size] + 1 if len(self.seen) == before else 0

    def _one_of_size(self, random: Random, size: int, share: float) -> Iterator[Trial]:
        began, planted = self.budget.spent, None
        if self.family.planted and random.random() < 1 / 3:
            instance, planted = self.family.planted(random, size)
        else:
            instance = self.family.random(random, size)
        if self.allows(instance) and self._is_new(instance):
            yield (trial := Trial(instance, self._limit(share), planted=planted))
            if not self._answered:
                self._beyond, self._cut = size, trial
        self._seconds[size] += self.budget.spent - began

    def _is_new(self, instance: Any) -> bool:
        return self.problem.write(instance) not in self.seen

    def _limit(self, share: float) -> float:
        return max(0.05, min(share * self.budget.seconds, self.budget.left))

    @property
    def _share(self) -> float:
        return self.budget.spent / self.budget.seconds


def sample_of(problem: AnyProblem, family: Family[Any, Any]) -> Any:
    """A typical instance: the last required one has something in each of its parts."""
    if family.required:
        return problem.read(family.required[-1])
    return family.random(Random(0), family.sizes[len(family.sizes) // 2])
