"""Colourings, by DSATUR. Each one that it finds stands for all the ways to rename its colours."""

from dataclasses import replace
from itertools import permutations
from math import perm

from ..core.solver import Events, Request
from ..problems.colouring import Colouring
from .graphs import dsatur
from .graphs.bit_sets import neighbour_sets
from .graphs.in_order import CAPTION, Colours, colouring_tree
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.lexicographic_first import lexicographic_first
from .strategies.tally import NodeView, Steps, Tally
from .strategies.tree import Tree


def search(puzzle: Colouring, request: Request) -> Events:
    palette = range(1, puzzle.colours + 1)
    if request.trace:
        return as_stand_in(dfs.search(tree, puzzle, request), CAPTION)
    if request.ask == "first":
        return lexicographic_first(
            lambda given: search(puzzle, replace(request, ask="one", given=given)),
            request.given,
            lambda _: palette,
        )
    tally = Tally(request, lambda _: NodeView(()))
    return tally.run(_colourings(puzzle, palette, request, tally))


def tree(puzzle: Colouring) -> Tree[Colours]:
    return colouring_tree(puzzle.graph, lambda _: puzzle.colours)


def _colourings(puzzle: Colouring, palette: range, request: Request, tally: Tally) -> Steps[None]:
    beside = neighbour_sets(puzzle.graph)
    given = dsatur.given_classes(beside, request.given)
    if given is None or puzzle.graph.has_loop or any(colour not in palette for colour in given):
        return
    spare = [colour for colour in palette if colour not in given]

    def visit(classes: dsatur.Classes) -> Steps[int]:
        unnamed = len(classes) - len(given)
        if request.ask == "count" and request.limit is None:
            tally.counted += perm(len(spare), unnamed)
        else:
            for names in permutations(spare, unnamed):
                yield from tally.found(dsatur.colours_of(classes, (*given, *names), len(beside)))
        return len(palette)

    if all(size <= len(palette) for size in dsatur.cliques(beside)):
        yield dsatur.colourings(beside, given.values(), len(palette), visit, tally)
