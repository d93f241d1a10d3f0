"""Which instances are tried, in what order, and for how long.

First come the required instances, then the chosen ones, then rising sizes, and then random ones.
Failure is not monotone in size, so sizes are scanned upward and never bisected.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.problem import AnyProblem

LEAST_HANG = 3.0  # Seconds.
REQUIRED_SHARE = 2  # Of the budget: the most that the required instances may take together.
_SLOW_SHARE = 0.05  # Of the budget: how long one chosen or drawn instance may take.
_STAGE_SHARE = 0.3  # Of the budget: the most that the chosen instances, or the rising sizes, get.
_CHEAP_SHARE = 0.08  # Of the time: for sizes that cost us more than they cost the program.
_BATCH_SECONDS = 0.1
_MOST_IN_BATCH = 400
_OUR_SECONDS = 0.0002  # What it takes to send, read and judge one small instance.
_MOST_REPEATS = 50  # Draws in a row that bring nothing new, after which a size is used up.
_MOST_SIZES = 2000


def hang_seconds(budget: float) -> float:
    """How long a required instance may take."""
    return max(LEAST_HANG, budget / 2)


class Trial(NamedTuple):
    instance: Any
    text: str
    size: int
    required: bool = False  # Any right program finishes it at once.
    planted: Any = None  # A solution that the instance was built around.


class Batch(NamedTuple):
    trials: Sequence[Trial]
    limit: float  # Seconds for each.
    may_overlap: bool = False  # The next batch may begin before this one is judged.
    by_the_clock: bool = False  # Its limit is the rest of the budget, however busy the machine.


@dataclass
class Outcome:
    trial: Trial
    kind: str | None = None  # Of its fault. Shrinking keeps this the same.
    stopped: str | None = None  # Why it was not judged, if it was not.
    seconds: float = 0.0  # In the program, without waiting for a processor.
    our_seconds: float = 0.0  # In the solver that it was held against.

    @property
    def passed(self) -> bool:
        return not (self.kind or self.stopped)


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds, self._began = seconds, monotonic()

    @property
    def spent(self) -> float:
        return monotonic() - self._began

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def refund(self, seconds: float) -> None:
        """For starting and compiling our own solvers, which is not the program's to pay for."""
        self._began += seconds


@dataclass
class _SizeRecord:
    tried: int = 0
    program_seconds: float = 0.0
    all_seconds: float = 0.0
    repeats: int = 0

    @property
    def efficiency(self) -> float:
        return self.program_seconds / self.all_seconds if self.all_seconds else 1.0


class Instances:
    """The instances that some options allow."""

    def __init__(
        self, problem: AnyProblem, options: CheckOptions, accepts: Callable[[Any], bool]
    ) -> None:
        self.problem, self._asked, self._accepts = problem, options.sizes, accepts
        self.family_name = problem.family_name(options.family)
        self.family = problem.families[self.family_name]
        self.sizes = self._sizes()
        self.required = [t._replace(required=True) for t in self.allowed(self.family.required)]

    def trial(self, instance: Any, planted: Any = None) -> Trial:
        assert self.problem.size is not None
        return Trial(
            instance, self.problem.write(instance), self.problem.size(instance), False, planted
        )

    def allows(self, trial: Trial) -> bool:
        within = self._asked is None or trial.size in self._asked
        return within and self.family.holds(trial.instance) and self._accepts(trial.instance)

    def allowed(self, texts: Iterable[str]) -> list[Trial]:
        return list(filter(self.allows, map(self.trial, map(self.problem.read, texts))))

    def drawn(self, random: Random, size: int) -> Trial | None:
        """None if the draw is not allowed."""
        if self.family.planted and random.random() < 1 / 3:
            trial = self.trial(*self.family.planted(random, size))
        else:
            trial = self.trial(self.family.random(random, size))
        return trial if self.allows(trial) else None

    def first_of_size(self, size: int) -> Trial | None:
        return self.drawn(Random(0), size)

    def samples(self, least: int) -> list[Trial]:
        """The required instances, and small ones up to `least`. They do not depend on the seed."""
        fixed, random = [*self.required, *self.allowed(self.family.telling)], Random(0)
        found = {trial.text: trial for trial in fixed}
        draws = (self.drawn(random, size) for _ in range(20) for size in self.sizes)
        sizes = (self.drawn(random, size) for size in self.sizes for _ in range(3))
        for trial in filter(None, (each for source in (sizes, draws) for each in source)):
            if len(found) >= least or (self.required and self.problem.numbered and len(found) > 3):
                break
            found.setdefault(trial.text, trial)
        return list(found.values())

    def _sizes(self) -> list[int]:
        asked, own = self._asked, self.family.sizes
        if asked is None:
            return list(own)
        if not self.problem.numbered:
            return [size for size in own if size in asked]
        return [size for size in asked[:_MOST_SIZES] if size >= min(own) and self._exists(size)]

    def _exists(self, size: int) -> bool:
        try:
            self.problem.read(str(size))
        except InputError:
            return False
        return True


class Plan:
    """Gives batches of instances. Whoever runs them reports each outcome with `record`."""

    def __init__(self, instances: Instances, budget: Budget, seed: int) -> None:
        self.instances, self.budget, self._random = instances, budget, Random(seed)
        self.hang = hang_seconds(budget.seconds)
        self.passed: dict[str, int] = {}  # The size of each instance that was answered rightly.
        self.stops: list[Outcome] = []
        self._given: set[str] = set()
        self._records = defaultdict[int, _SizeRecord](_SizeRecord)
        self._beyond = math.inf  # The least size that takes too long.
        self._worked = 0.0

    def record(self, outcome: Outcome) -> None:
        trial = outcome.trial
        self._given.add(trial.text)
        self._worked += outcome.seconds
        record = self._records[trial.size]
        record.tried += 1
        record.program_seconds += 0 if outcome.stopped else outcome.seconds
        record.all_seconds += outcome.seconds + outcome.our_seconds + _OUR_SECONDS
        if outcome.passed:
            self.passed[trial.text] = trial.size
        elif outcome.stopped:
            self.stops.append(outcome)

    def narrow(self, instances: Instances, keeps_passes: bool) -> None:
        """Go on with other instances. Passes count only if they were read in the same way."""
        problem, self.instances = instances.problem, instances
        kept = [t for t in self.passed if keeps_passes and problem.numbered]
        self.passed = {trial.text: trial.size for trial in instances.allowed(kept)}
        self.stops = [each for each in self.stops if instances.allows(each.trial)]
        self._worked = 0.0

    def batches(self) -> Iterator[Batch]:
        """It may be started again, and then leaves out what has passed."""
        instances, budget = self.instances, self.budget
        self._given = {*self.passed, *(each.trial.text for each in self.stops)}
        for trial in self._new(instances.required):
            if self._worked < REQUIRED_SHARE * budget.seconds:
                yield Batch([trial], self.hang)
        if self._worked >= REQUIRED_SHARE * budget.seconds:
            return
        if instances.problem.numbered:  # There, the first size that fails is the one to report.
            yield from self._rising(is_brief=True)
        yield from self._chosen()
        yield from self._rising(is_brief=False)
        yield from self._at_random()

    def _chosen(self) -> Iterator[Batch]:
        """The stage ends by the program's own time, so a busy machine skips none of them."""
        end, stops = self._worked + _STAGE_SHARE * self.budget.seconds, len(self.stops)
        for trial in self._new(self.instances.allowed(self.instances.family.chosen)):
            if self._worked > end or len(self.stops) > stops + 1:
                return
            yield Batch([trial], self._usual_limit)

    def _rising(self, is_brief: bool) -> Iterator[Batch]:
        """An instance of each size. A brief rise ends at the first one that takes a while."""
        budget, is_numbered = self.budget, self.instances.problem.numbered
        end = self._worked + _STAGE_SHARE * budget.seconds
        for size in self.instances.sizes:
            if (
                size >= self._beyond
                or budget.left <= 0
                or (self._worked > end and (is_brief or not is_numbered))
            ):
                return
            if trials := self._draws(size, 1):
                worked, stops = self._worked, len(self.stops)
                # Where a size has one instance, there is nothing else to spend the budget on.
                limit = max(budget.left, 0.1) if is_numbered else self._usual_limit
                yield Batch(trials, limit, by_the_clock=is_numbered)
                self._give_up_after(stops)
                if is_brief and self._worked - worked > budget.seconds / 100:
                    return

    def _at_random(self) -> Iterator[Batch]:
        for round_ in count():
            sizes = [
                s
                for s in self.instances.sizes
                if s < self._beyond and self._records[s].repeats < _MOST_REPEATS
            ]
            if not sizes or self.budget.left <= 0:
                return
            size, stops = self._next_size(sizes), len(self.stops)
            record = self._records[size]
            seconds_each = record.all_seconds / record.tried if record.tried else _BATCH_SECONDS
            wanted = min(_MOST_IN_BATCH, 2 + round_, math.ceil(_BATCH_SECONDS / seconds_each))
            if trials := self._draws(size, wanted):
                yield Batch(trials, self._usual_limit, may_overlap=True)
            self._give_up_after(stops)

    def _next_size(self, sizes: list[int]) -> int:
        """Each size gets the same time, except those where the program is quicker than we are."""
        records = self._records
        enough = 0.9 * min(0.9, max(records[size].efficiency for size in sizes))
        cheap = [size for size in sizes if records[size].efficiency < enough]
        spent = sum(records[size].all_seconds for size in cheap)
        is_their_turn = cheap and spent < _CHEAP_SHARE * self.budget.spent
        pool = cheap if is_their_turn else [size for size in sizes if size not in cheap]
        return min(pool, key=lambda size: records[size].all_seconds)

    def _draws(self, size: int, wanted: int) -> list[Trial]:
        record, began, found = self._records[size], monotonic(), []
        while len(found) < wanted and record.repeats < _MOST_REPEATS:
            trial = self.instances.drawn(self._random, size)
            new = self._new([trial] if trial else [])
            record.repeats = 0 if new else record.repeats + 1
            found += new
        record.all_seconds += monotonic() - began
        return found

    def _new(self, trials: Iterable[Trial]) -> list[Trial]:
        new = [trial for trial in trials if trial.text not in self._given]
        self._given.update(trial.text for trial in new)
        return new

    def _give_up_after(self, earlier_stops: int) -> None:
        """One slow instance may be bad luck, so it takes two to end the larger sizes."""
        sizes = sorted(each.trial.size for each in self.stops)
        if len(sizes) > earlier_stops:
            newest = min(each.trial.size for each in self.stops[earlier_stops:])
            is_end = self.instances.problem.numbered or len(sizes) > 1
            self._beyond = min(self._beyond, newest) if is_end else self._beyond

    @property
    def _usual_limit(self) -> float:
        return max(0.25, _SLOW_SHARE * self.budget.seconds)
