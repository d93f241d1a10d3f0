"""The chromatic number, by DSATUR: each colouring found sets a lower limit for the next.

A clique needs a colour for each of its vertices, so the search ends early if it gets that far.
"""

from dataclasses import replace
from itertools import count

from ..core.problem import Partial
from ..core.solver import Events, Improved, Request
from ..problems.formats.graphs import Graph
from .graphs import dsatur
from .graphs.bit_sets import neighbour_sets
from .graphs.in_order import CAPTION, Colours, colouring_tree
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.lexicographic_first import lexicographic_first
from .strategies.tally import NodeView, Steps, Tally
from .strategies.tree import Tree


def search(graph: Graph, request: Request) -> Events:
    if request.trace:
        return as_stand_in(dfs.search(tree, graph, request), CAPTION)
    tally = Tally(request, lambda _: NodeView(()))
    return tally.run(_answers(graph, request, tally))


def tree(graph: Graph) -> Tree[Colours]:
    def used(done: Colours) -> int:
        return max(done, default=0)

    return replace(colouring_tree(graph, lambda done: used(done) + 1), cost=used)


def _answers(graph: Graph, request: Request, tally: Tally) -> Steps[None]:
    if graph.has_loop:
        return
    beside, best = neighbour_sets(graph), None
    floor = tally.bound = max(dsatur.cliques(beside), default=0)

    def extensions(given: Partial, most: int, visit: dsatur.Visit) -> Steps[None]:
        classes = dsatur.given_classes(beside, given)
        if classes is not None and list(classes) == list(range(1, len(classes) + 1)):
            yield dsatur.colourings(beside, classes.values(), most, visit, tally)

    def numbered(classes: dsatur.Classes) -> Colours:
        by_first_vertex = sorted(classes, key=lambda each: each & -each)
        return dsatur.colours_of(by_first_vertex, count(1), graph.n)

    def improve(classes: dsatur.Classes) -> Steps[int]:
        nonlocal best
        best = numbered(classes)
        yield from tally.found(best) if request.ask == "one" else [Improved(best)]
        return len(classes) - 1 if len(classes) > floor else -1

    def report(classes: dsatur.Classes) -> Steps[int]:
        yield from tally.found(numbered(classes))
        return len(classes)

    yield extensions(request.given, graph.n, improve)
    if best is None or request.ask == "one":
        return
    fewest = tally.bound = max(best, default=0)
    if request.ask == "best":
        yield from tally.found(best)
    elif request.ask == "first":
        yield from lexicographic_first(
            lambda given: tally.run(extensions(given, fewest, report)),
            request.given,
            lambda _: range(1, fewest + 1),
        )
    else:
        yield extensions(request.given, fewest, report)
