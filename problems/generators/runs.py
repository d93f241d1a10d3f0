"""The order in which shrink steps try parts of an instance."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")


def runs(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    """All the items, then halves, then quarters, down to each one alone."""
    length = len(items)
    while length:
        yield from (items[start : start + length] for start in range(0, len(items), length))
        length //= 2
