"""Shortest routes in a small undirected graph, by flood fill.

A breadth-first fill from the goal gives each place a level: one more than its distance to the goal.
The shortest routes are those that go down one level at each step, so the search meets no dead end.
If the fill never reaches the start, there is no route.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from ...core.solver import Events, Request
from .captions import with_caption
from .tally import Steps, Tally
from .traversal import Traversal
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
    level: Any  # A table for the levels, filled with 0 for "not reached".


def search(tree: Tree[Any], places: Places, request: Request) -> Events:
    place_of, level = tree.key, places.level
    assert place_of is not None

    def explore(traversal: Traversal) -> Steps[None]:
        root, tally = traversal.tree.root, traversal.tally
        start = place_of(root)
        yield from _flood(places, start, tally)
        if not level[start]:
            yield from traversal.node(root, 0, "dead")
            return
        tally.bound = traversal.cost(root) + level[start] - 1
        tally.round = f"limit {tally.bound}"
        untried = [root]
        while untried:
            state = untried.pop()
            here = level[place_of(state)]
            if not tree.is_solution(state):
                yield from traversal.node(state, level[start] - here)
                lower = [c for c in tree.children(state) if level[place_of(c)] == here - 1]
                untried += reversed(lower)
                continue
            yield from traversal.node(state, level[start] - here, "solution")
            yield from traversal.answer(state)
            if request.ask == "count" and request.limit is None:
                routes = yield from _count_routes(places, start, tally)
                tally.counted += routes - 1
                return

    events = Traversal(tree, request).follow(explore)
    return with_caption(events, _CAPTION) if request.trace else events


def _flood(places: Places, start: Any, tally: Tally) -> Steps[None]:
    """Fill level by level, until `start` is reached."""
    level, frontier = places.level, [places.goal]
    level[places.goal] = tally.held = 1
    while frontier and not level[start]:
        further, reached = level[frontier[0]] + 1, []
        for place in frontier:
            for near in places.neighbours(place):
                if not level[near]:
                    level[near] = further
                    reached.append(near)
            yield from tally.heartbeat()
        frontier = reached
        tally.held += len(frontier)


def _count_routes(places: Places, start: Any, tally: Tally) -> Steps[int]:
    """A place's number of routes is the sum over its neighbours on the level above."""
    routes = Counter([start])
    for lower in range(places.level[start] - 1, 0, -1):
        above, routes = routes, Counter()
        for place, ways in above.items():
            for near in places.neighbours(place):
                if places.level[near] == lower:
                    routes[near] += ways
        yield from tally.heartbeat()
    return routes[places.goal]
