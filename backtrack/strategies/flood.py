"""Shortest routes where there are few places and each step can be taken back.

A flood from the goal finds how far every place is from it. With that exact estimate, the first
round of IDA* walks the shortest routes and nothing else. A place that stays dry has no route.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ...problems.core.solving import Events, Request
from .ida_star import deepen
from .tally import Steps
from .tree import Tree
from .walk import Walk


def search(
    tree: Tree[Any], goal: Any, neighbours: Callable[[Any], Iterable[Any]], request: Request
) -> Events:
    """`goal` and `neighbours` speak of the places that are the tree's keys."""
    place_of = tree.key
    assert place_of is not None
    distance = {goal: 0}

    def explore(walk: Walk) -> Steps[None]:
        start, shore = place_of(walk.tree.root), [goal]
        for place in shore:  # It grows meanwhile.
            further = distance[place] + 1
            for near in neighbours(place):
                if near not in distance:
                    distance[near] = further
                    shore.append(near)
            walk.tally.held = len(distance)
            yield from walk.tally.heartbeat()
        if start in distance:
            yield deepen(walk)
        else:
            yield from walk.node(walk.tree.root, 0, "dead")

    informed = replace(tree, estimate=lambda state: distance[place_of(state)])
    return Walk(informed, request).follow(explore)
