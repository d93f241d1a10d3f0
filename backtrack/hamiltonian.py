"""Hamiltonian cycles, vertex by vertex. A set of vertices is an integer with a bit for each.

The fast search turns back where an unvisited vertex has no way both in and out, or cannot be
reached. To find any one cycle, it first tries the vertex with the fewest ways on.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..core.solver import Events, Request
from ..problems.formats.graphs import Graph
from .graphs.bit_sets import members, neighbour_sets
from .strategies import dfs
from .strategies.tree import Tree


class Walk(NamedTuple):
    path: tuple[int, ...]  # From 1. The bits count from 0.
    free: int


def search(graph: Graph, request: Request) -> Events:
    return dfs.search(partial(_pruned_tree, request.ask in ("one", "unique")), graph, request)


def tree(graph: Graph) -> Tree[Walk]:
    beside = neighbour_sets(graph)

    def children(walk: Walk) -> Iterator[Walk]:
        for vertex in members(beside[walk.path[-1] - 1] & walk.free):
            yield Walk((*walk.path, vertex + 1), walk.free ^ 1 << vertex)

    return Tree(
        root=Walk((1,), (1 << graph.n) - 2) if graph.n >= 3 else None,
        children=children,
        partial=lambda walk: walk.path,
        is_solution=lambda walk: not walk.free and bool(beside[walk.path[-1] - 1] & 1),
    )


def _pruned_tree(any_order: bool, graph: Graph) -> Tree[Walk]:
    plain, beside = tree(graph), neighbour_sets(graph)

    def can_finish(walk: Walk) -> bool:
        here = 1 << walk.path[-1] - 1
        usable, unreached, border = walk.free | here | 1, walk.free, here
        while border:
            ahead = 0
            for vertex in members(border):
                if 1 << vertex != here and (beside[vertex] & usable).bit_count() < 2:
                    return False
                ahead |= beside[vertex]
            border, unreached = ahead & unreached, unreached & ~ahead
        return not unreached and bool(beside[0] & (walk.free or here))

    def children(walk: Walk) -> Iterator[Walk]:
        ahead = list(plain.children(walk))
        if any_order:
            ahead.sort(key=lambda each: (beside[each.path[-1] - 1] & each.free).bit_count())
        return filter(can_finish, ahead)

    return replace(plain, children=children, ordered=not any_order)
