"""The one shrinker. Each problem supplies its own steps."""

from collections.abc import Callable
from time import monotonic
from typing import Any, TypeVar

from ...problems.core.problem import AnyProblem

Evidence = TypeVar("Evidence")


def shrunk(
    problem: AnyProblem,
    instance: Any,
    evidence: Evidence,
    fails: Callable[[Any], Evidence | None],
    seconds: float,
) -> Evidence:
    """Take the first step that still fails, until none does. Steps only simplify, so this ends."""
    deadline, seen = monotonic() + seconds, {problem.write(instance)}
    steps = iter(problem.shrink(instance) if problem.shrink else ())
    while (simpler := next(steps, None)) is not None and monotonic() < deadline:
        if (text := problem.write(simpler)) not in seen:
            seen.add(text)
            if problem.shrink and (found := fails(simpler)):
                evidence, steps = found, iter(problem.shrink(simpler))
    return evidence
