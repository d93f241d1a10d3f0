"""Chromatic number: a colouring in which each colour first appears after the one before it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

from ortools.sat.python.cp_model import CpModel, IntVar

from ..core.problem import Partial
from ..problems.formats.graphs import Graph
from .cpsat.model import Growing, Model
from .cpsat.pieces.colours import add_colours, cliques, colours_of
from .cpsat.pieces.givens import at_positions


def model(graph: Graph) -> Growing:
    return Growing(lambda given: [_with_enough_colours(graph, given)])


def _with_enough_colours(graph: Graph, given: Partial) -> Model:
    cp, palette = CpModel(), _first_fit(graph, given)
    has = add_colours(cp, graph.n, graph.edges, palette)
    used: Sequence[IntVar | int] = [0] * palette  # Whether each colour has appeared so far.
    for row in has:
        for before, colour in zip(used, row[1:], strict=False):
            cp.add(colour <= before)
        earlier, used = used, [cp.new_bool_var("") for _ in row]
        for now, before, colour in zip(used, earlier, row, strict=True):
            cp.add_max_equality(now, [before, colour])
    for lower, higher in pairwise(used):
        cp.add(higher <= lower)
    cp.add(sum(used) >= max(map(len, cliques(graph.edges)), default=0))
    cp.minimize(sum(used))
    colours = colours_of(has)
    at_positions(colours)(cp, given)
    return Model(cp, colours, determined=True)


def _first_fit(graph: Graph, given: Partial) -> int:
    """How many colours it takes to give each further vertex the first one that fits."""
    beside = defaultdict(list)
    for u, v in graph.edges:
        beside[u].append(v)
        beside[v].append(u)
    colours = {v: c for v, c in enumerate(given, 1) if c in range(1, graph.n + 1)}
    for vertex in sorted(range(1, graph.n + 1), key=lambda each: -len(beside[each])):
        taken = set(map(colours.get, beside[vertex]))
        colours.setdefault(vertex, next(colour for colour in count(1) if colour not in taken))
    return max(colours.values(), default=0)
