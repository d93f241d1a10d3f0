"""Making a conflict as small as it will go."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def minimal_conflict(
    conflict: Callable[[Sequence[Item]], bool], items: Sequence[Item]
) -> list[Item]:
    """A part of `items` that conflicts, and would not with any one left out (Junker's QuickXplain).

    All of `items` together must conflict, and more items never cure a conflict.
    """

    def needed(kept: Sequence[Item], suspects: Sequence[Item]) -> list[Item]:
        """`kept` alone does not conflict, and with all the suspects it does."""
        if len(suspects) == 1:
            return list(suspects)
        front, back = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        if conflict([*kept, *front]):
            return needed(kept, front)
        from_back = needed([*kept, *front], back)
        if conflict([*kept, *from_back]):
            return from_back
        return needed([*kept, *from_back], front) + from_back

    return needed([], items) if items and not conflict([]) else []
