"""Whether a mutant behaves differently from its original, decided without `check` or any solver.

Both are called on many instances of the family. Another valid solution of the same cost is no
difference, and nor is being slower, unless it gives no answer on a required instance.
"""

import signal
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from math import inf
from multiprocessing import get_context
from random import Random
from typing import Any, NamedTuple

import psutil

from twofold.api.arguments import subject_of

from .right import Program

_ORIGINAL_SECONDS = 1.5  # Of CPU, for the random instances together.
_SLOW, _HANG = 0.25, 3.0  # For one instance.
_MOST_SLOW = 4  # Instances on which a mutant may be too slow before the rest are given up.
_ROUNDS = 100
_MOST_SOLUTIONS = 20_000
_MEMORY = 2**30


class _OutOfTime(BaseException):
    pass


class _Case(NamedTuple):
    instance: Any
    answer: Any
    required: bool


class Original:
    def __init__(self, program: Program) -> None:
        self.program, self.problem = program, subject_of(program.problem).problem
        families = self.problem.families
        self.family = families[program.options.get("family") or next(iter(families))]
        self.cases = list(self._cases())

    def difference(self, mutant: Program) -> str | None:
        """In words. The mutant runs in a forked process, where its memory is limited."""
        context = get_context("fork")
        with ProcessPoolExecutor(1, context, initializer=_confine, initargs=(self,)) as pool:
            return pool.submit(_compare, mutant.source).result()

    def first_difference(self, source: str) -> str | None:
        solve, slow = _loaded(source), 0
        for instance, answer, required in self.cases:
            where = " / ".join(self.problem.write(instance).splitlines())
            try:
                if self._answer(solve, instance, _HANG if required else _SLOW) != answer:
                    return f"another answer on {where}"
            except _OutOfTime:
                if required:
                    return f"no answer on {where}"
                if (slow := slow + 1) == _MOST_SLOW:
                    break
            except Exception as error:
                return f"{type(error).__name__} on {where}"
        return None

    def _cases(self) -> Iterator[_Case]:
        solve, family, read = _loaded(self.program.source), self.family, self.problem.read
        for instance in map(read, family.required):
            yield _Case(instance, self._answer(solve, instance, _HANG), True)
        for instance in map(read, family.chosen):
            yield from self._case(solve, instance)
        random, seen, beyond = Random("not a seed of check"), set(), inf
        deadline = time.process_time() + _ORIGINAL_SECONDS
        for size in [*family.sizes] * _ROUNDS:
            if size >= beyond or time.process_time() > deadline:
                continue
            if (instance := family.random(random, size)) not in seen and family.holds(instance):
                seen.add(instance)
                case = self._case(solve, instance)
                beyond = beyond if case else size
                yield from case

    def _case(self, solve: Callable[..., Any], instance: Any) -> list[_Case]:
        try:
            return [_Case(instance, self._answer(solve, instance, _SLOW / 2), False)]
        except _OutOfTime:
            return []

    def _answer(self, solve: Callable[..., Any], instance: Any, seconds: float) -> Any:
        """Equal for two programs just if their answers are equally right."""
        arguments = list(self.family.arguments(instance).values())
        signal.signal(signal.SIGPROF, _interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            value = solve(*arguments)
            if isinstance(value, Iterator):
                value = list(islice(value, _MOST_SOLUTIONS))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        assert self.program.gives is not None
        match self.program.gives.what:
            case "count":
                return value or 0
            case "cost":
                return None if value in (-1, inf) else value
            case "all":
                return Counter(self._solution(instance, each) for each in value or ())
            case "grid":
                return self._worth(instance, arguments[0] if value else None)
            case "one":
                return self._worth(instance, value)

    def _solution(self, instance: Any, value: Any) -> Any:
        assert self.program.gives is not None
        return self.problem.read_solution(instance, self.program.gives.text(value))

    def _worth(self, instance: Any, value: Any) -> Any:
        """The rule that it breaks, or else its cost."""
        if value is None:
            return None
        problem, solution = self.problem, self._solution(instance, value)
        assert problem.rules is not None
        return problem.rules(instance, solution) or (
            problem.cost(instance, solution) if problem.cost else "valid"
        )


def _loaded(source: str) -> Callable[..., Any]:
    """Loading is put off until the first call, so that a fault in it is seen as any other is."""
    names: dict[str, Any] = {}

    def solve(*arguments: Any) -> Any:
        if not names:
            exec(source, names)
        return names["solve"](*arguments)

    return solve


def _interrupt(*_: object) -> None:
    raise _OutOfTime


_original: Original  # In a forked process.


def _confine(original: Original) -> None:
    import resource  # Windows lacks it, and tests import this file.

    global _original
    _original = original
    most = psutil.Process().memory_info().vms + _MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _compare(source: str) -> str | None:
    return _original.first_difference(source)
