"""Subset sum, by ever later numbers of the sorted list. A sum may reach the target more than once.

The plain search turns back where the numbers left are too small or too large. The fast one knows
every sum that they can make, if a table of those fits in memory.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.subset_sum import Subset, SubsetSum
from .strategies import dfs
from .strategies.tree import Tree

MOST_BITS = 2**30


class State(NamedTuple):
    missing: int
    first: int = 0  # The first place that is still open.
    chosen: Subset = ()


def search(puzzle: SubsetSum, request: Request) -> Events:
    is_small = len(puzzle.numbers) * sum(map(abs, puzzle.numbers)) <= MOST_BITS
    return dfs.search(_tree_without_dead_ends if is_small else tree, puzzle, request)


def tree(puzzle: SubsetSum) -> Tree[State]:
    numbers = sorted(puzzle.numbers)
    least, most = (
        [*accumulate((side(x, 0) for x in reversed(numbers)), initial=0)][::-1]
        for side in (min, max)
    )

    def children(state: State) -> Iterator[State]:
        for at in range(state.first, len(numbers)):
            missing = state.missing - numbers[at]
            is_new = at == state.first or numbers[at - 1] != numbers[at]
            if is_new and least[at + 1] <= missing <= most[at + 1]:
                yield State(missing, at + 1, (*state.chosen, numbers[at]))

    return Tree(
        root=State(puzzle.target),
        children=children,
        partial=lambda state: state.chosen,
        is_solution=lambda state: state.missing == 0,
        goes_on=True,
    )


def _tree_without_dead_ends(puzzle: SubsetSum) -> Tree[State]:
    zero = -sum(number for number in puzzle.numbers if number < 0)  # The bit of the sum 0.
    tables = [1 << zero]
    for number in sorted(puzzle.numbers, reverse=True):
        sums = tables[-1]
        tables.append(sums | (sums << number if number > 0 else sums >> -number))
    plain = tree(puzzle)
    return replace(
        plain,
        children=lambda state: (
            each for each in plain.children(state) if tables[~each.first] >> zero + each.missing & 1
        ),
    )
