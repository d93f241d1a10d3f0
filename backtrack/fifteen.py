"""The sliding puzzle, by IDA*: on Manhattan distances while that is quick, then on tables."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from ..core.solver import Bound, Event, Events, Found, Improved, Progress, Request
from ..problems.fifteen import Fifteen, Moves
from .kernels.fifteen import ida_round, pattern_tables
from .kernels.fifteen.ida_round import STEPS, Patterns
from .strategies import ida_star
from .strategies.captions import as_stand_in
from .strategies.tree import Tree

BUDGET = 2_000_000  # Nodes between pauses.
EASY = 250_000  # After a round of more nodes than this, the pattern tables are used.
QUICK_WEIGHT = 2  # This weight on the estimate quickly finds a solution, if not a shortest.


def search(instance: Fifteen, request: Request) -> Events:
    if request.trace:
        return (yield from as_stand_in(ida_star.search(tree, instance, request), "plain IDA*"))
    position: Fifteen | None = instance
    for move in request.given:
        position = position and _moved(position, move)
    if position is None or not _solvable(position):
        return True
    prefix = "".join(request.given)
    if position.tiles == _goal(position):
        yield Found(prefix)
    else:
        yield from _deepen(position, prefix, QUICK_WEIGHT if request.ask == "one" else 1)
    return True


def _deepen(position: Fifteen, prefix: Moves, weight: int) -> Iterator[Event]:
    """Raise the limit until a round has solutions. With a weight of 1, they are the shortest.

    A move shifts one tile by one square, so a solution has the parity of the Manhattan distance.
    """
    shape = position.rows, position.cols, position.blank_first
    patterns, limit = pattern_tables.manhattan(*shape), weight * _manhattan(position)
    nodes, improved = 0, False
    while True:
        if weight == 1:
            yield Bound(len(prefix) + limit)
        if nodes > EASY and shape[:2] in pattern_tables.GROUPS:
            patterns = pattern_tables.databases(*shape)
        if nodes > BUDGET and weight == 1 and not improved:
            improved = True
            yield from _quick_solution(position, prefix)
        nodes, solved = yield from _round(position, prefix, patterns, limit, weight)
        if solved:
            return
        limit += 2


def _quick_solution(position: Fifteen, prefix: Moves) -> Iterator[Event]:
    for event in _deepen(position, prefix, QUICK_WEIGHT):
        if isinstance(event, Found):
            yield Improved(event.solution)
            return
        yield event


def _round(
    position: Fifteen, prefix: Moves, patterns: Patterns, limit: int, weight: int
) -> Generator[Event, None, tuple[int, bool]]:
    """Yield the solutions within `limit`. Return the node count, and whether there was one."""
    state = ida_round.begin(patterns, position, limit)
    letter = dict(zip(state.step.tolist(), STEPS, strict=True))
    total, solved = 0, False
    while state.depth[0] >= 0:
        nodes, length = ida_round.advance(patterns, state, limit, weight, BUDGET)
        total += nodes
        yield Progress(nodes)
        if length:
            solved = True
            steps = np.diff(state.blank[: length + 1].astype(int)).tolist()
            yield Found(prefix + "".join(letter[step] for step in steps))
    return total, solved


def _goal(position: Fifteen) -> tuple[int, ...]:
    tiles = range(1, len(position.tiles))
    return (0, *tiles) if position.blank_first else (*tiles, 0)


def _moved(position: Fifteen, move: str) -> Fifteen | None:
    if move not in STEPS:
        return None
    tiles, blank = list(position.tiles), position.tiles.index(0)
    row, col = blank // position.cols + STEPS[move][0], blank % position.cols + STEPS[move][1]
    if not (0 <= row < position.rows and 0 <= col < position.cols):
        return None
    tiles[blank], tiles[row * position.cols + col] = tiles[row * position.cols + col], 0
    return replace(position, tiles=tuple(tiles))


def _homes(position: Fifteen) -> list[int]:
    """Where the tile or blank on each square belongs."""
    return [*map(_goal(position).index, position.tiles)]


def _distance(a: int, b: int, cols: int) -> int:
    return abs(a // cols - b // cols) + abs(a % cols - b % cols)


def _manhattan(position: Fifteen) -> int:
    homes = enumerate(_homes(position))
    return sum(_distance(at, home, position.cols) for at, home in homes if position.tiles[at])


def _solvable(position: Fifteen) -> bool:
    """Whether the number of inversions and the blank's distance from home have the same parity.

    A move flips both parities, and both are even at the goal. With at least two rows and two
    columns, every position in which they match can be solved.
    """
    homes, blank = _homes(position), position.tiles.index(0)
    inversions = sum(a > b for a, b in combinations(homes, 2))
    return inversions % 2 == _distance(blank, homes[blank], position.cols) % 2


State = tuple[Moves, Fifteen]


def tree(instance: Fifteen) -> Tree[State]:
    goal = _goal(instance)

    def children(state: State) -> Iterator[State]:
        for move in STEPS:
            if position := _moved(state[1], move):
                yield state[0] + move, position

    return Tree(
        root=("", instance) if _solvable(instance) else None,
        children=children,
        partial=lambda state: state[0],
        is_solution=lambda state: state[1].tiles == goal,
        cost=lambda state: len(state[0]),
        estimate=lambda state: _manhattan(state[1]),
        key=lambda state: state[1].tiles,
    )
