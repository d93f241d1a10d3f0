"""Shortest routes where there are few places and each step can be taken back.

A flood from the goal gives each place a level, one more than that of its lowest neighbour. The
shortest routes are then just those that go down a level at each step, so the search meets no dead
end. If the start stays dry there is no route.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ...core.solver import Events, Request
from .captions import with_caption
from .tally import Steps, Tally
from .traversal import Walk
from .tree import Tree

_CAPTION = (
    "This tree shows the walk along the shortest routes. The flood fill that came first, "
    "and found each distance to the goal, is not shown."
)


@dataclass(frozen=True)
class Places:
    """The keys of a tree, as a graph."""

    goal: Any
    neighbours: Callable[[Any], Iterable[Any]]
    level: Any  # A table that holds 0, for dry, at every place. The goal gets 1.


def search(tree: Tree[Any], places: Places, request: Request) -> Events:
    place_of, level = tree.key, places.level
    assert place_of is not None

    def explore(walk: Walk) -> Steps[None]:
        root, tally = walk.tree.root, walk.tally
        start = place_of(root)
        yield from _flood(places, start, tally)
        if not level[start]:
            yield from walk.node(root, 0, "dead")
            return
        tally.bound = walk.cost(root) + level[start] - 1
        tally.round = f"limit {tally.bound}"
        untried = [root]
        while untried:
            state = untried.pop()
            here = level[place_of(state)]
            if not tree.is_solution(state):
                yield from walk.node(state, level[start] - here)
                lower = [c for c in tree.children(state) if level[place_of(c)] == here - 1]
                untried += reversed(lower)
                continue
            yield from walk.node(state, level[start] - here, "solution")
            yield from walk.answer(state)
            if request.ask == "count" and request.limit is None:
                routes = yield from _count_routes(places, start, tally)
                tally.counted += routes - 1
                return

    events = Walk(tree, request).follow(explore)
    return with_caption(events, _CAPTION) if request.trace else events


def _flood(places: Places, start: Any, tally: Tally) -> Steps[None]:
    """Level by level, until `start` is wet."""
    level, shore = places.level, [places.goal]
    level[places.goal] = tally.held = 1
    while shore and not level[start]:
        further, reached = level[shore[0]] + 1, []
        for place in shore:
            for near in places.neighbours(place):
                if not level[near]:
                    level[near] = further
                    reached.append(near)
            yield from tally.heartbeat()
        shore = reached
        tally.held += len(shore)


def _count_routes(places: Places, start: Any, tally: Tally) -> Steps[int]:
    """The routes to a place are those to its neighbours on the level above, added up."""
    routes = Counter([start])
    for lower in range(places.level[start] - 1, 0, -1):
        above, routes = routes, Counter()
        for place, ways in above.items():
            for near in places.neighbours(place):
                if places.level[near] == lower:
                    routes[near] += ways
        yield from tally.heartbeat()
    return routes[places.goal]
