"""The one shrinker: follows a problem's own steps to simpler instances that fail the same way."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from ..core.problem import AnyProblem


def shrunk(
    problem: AnyProblem, instance: Any, still_fails: Callable[[Any], bool], deadline: float
) -> Any:
    """An instance that fails and none of whose steps do, or the simplest found by the deadline."""
    tried = {problem.write(instance)}
    while problem.shrink:
        for simpler in problem.shrink(instance):
            if monotonic() > deadline:
                return instance
            if (text := problem.write(simpler)) not in tried:
                tried.add(text)
                if still_fails(simpler):
                    instance = simpler
                    break
        else:
            break
    return instance
