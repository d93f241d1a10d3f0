"""Combination sum, by terms that never fall. The fast search knows which sums can still be made."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.combination_sum import CombinationSum
from .strategies import dfs
from .strategies.chain import Chain, items_of
from .strategies.tree import Tree


class State(NamedTuple):
    missing: int
    first: int  # The place of the least candidate that may still be used.
    terms: Chain | None = None


def search(puzzle: CombinationSum, request: Request) -> Events:
    return dfs.search(_tree_without_dead_ends, puzzle, request)


def tree(puzzle: CombinationSum) -> Tree[State]:
    candidates = sorted(set(puzzle.candidates))

    def children(state: State) -> Iterator[State]:
        for at in range(state.first, len(candidates)):
            if candidates[at] > state.missing:  # And so are all after it.
                return
            yield State(state.missing - candidates[at], at, Chain(candidates[at], state.terms))

    return Tree(
        root=State(puzzle.target, 0),
        children=children,
        partial=lambda state: items_of(state.terms),
        is_solution=lambda state: state.missing == 0,
    )


def _tree_without_dead_ends(puzzle: CombinationSum) -> Tree[State]:
    sums, tables, mask = 1, [], (2 << puzzle.target) - 1  # Bit s says that s can be made.
    for step in sorted(set(puzzle.candidates), reverse=True):
        while step <= puzzle.target:
            sums, step = (sums | sums << step) & mask, 2 * step
        tables.append(sums)
    plain = tree(puzzle)
    return replace(
        plain,
        children=lambda state: (
            child for child in plain.children(state) if tables[~child.first] >> child.missing & 1
        ),
    )
