"""A list that shares its start with the lists it grew from.

A search holds a state for each step of its path. With copied tuples, a path of 100,000 steps would
fill the memory.
"""

from typing import Any, NamedTuple


class Chain(NamedTuple):
    last: Any
    before: "Chain | None"


def items_of(chain: Chain | None) -> tuple[Any, ...]:
    backwards = []
    while chain is not None:
        item, chain = chain
        backwards.append(item)
    return tuple(reversed(backwards))
