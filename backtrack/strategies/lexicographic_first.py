"""The lexicographically first solution, from a search that finds solutions in any order.

It holds a solution, and fixes the positions one at a time. At each it asks, smallest value first,
for a solution that has the same items so far and a smaller one here. So every position ends with
the least value that any solution with those earlier items has there.
"""

from collections.abc import Callable, Generator, Iterable
from typing import Any

from ...core.problem import Partial
from ...core.solver import Event, Events, Found


def lexicographic_first(
    search: Callable[[Partial], Events],
    given: Partial,
    values: Callable[[Partial], Iterable[int]],
) -> Events:
    """`search` takes a `given`. `values` lists every item that may follow a prefix, ascending."""
    best = yield from any_solution(search(given))
    if best is None:
        return True
    for at in range(len(best)):
        if at < len(given) and given[at] is not None:
            continue
        for value in values(best[:at]):
            if value >= best[at]:
                break
            better = yield from any_solution(search((*best[:at], value, *given[at + 1 :])))
            best = better or best
    yield Found(best)
    return True


def any_solution(events: Iterable[Event]) -> Generator[Event, None, Any]:
    """Pass on a search's progress, and return its first solution or None."""
    for event in events:
        if isinstance(event, Found):
            return event.solution
        yield event
    return None
