"""A colour for each vertex of a graph, such that neighbours differ. Both count from 1."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

Edges = Sequence[tuple[int, int]]


def add_colours(cp: CpModel, vertices: int, edges: Edges, colours: int) -> list[list[IntVar]]:
    """For each vertex in turn, a Boolean for each colour."""
    palette = range(1, colours + 1)
    has = [[cp.new_bool_var(f"has[{v},{c}]") for c in palette] for v in range(1, vertices + 1)]
    for row in has:
        cp.add_exactly_one(row)
    cp.add(all(u != v for u, v in edges))
    for clique in cliques(edges):  # They say more than their edges would, one by one.
        cp.add(len(clique) <= colours)
        for column in zip(*(has[vertex - 1] for vertex in clique), strict=True):
            cp.add_at_most_one(column)
    return has


def colours_of(has: Sequence[Sequence[IntVar]]) -> list[LinearExpr]:
    return [LinearExpr.weighted_sum(row, range(1, len(row) + 1)) for row in has]


def cliques(edges: Edges) -> Iterator[list[int]]:
    """Cliques that together hold every edge. Each is grown from one that is not yet held."""
    beside: dict[int, set[int]] = defaultdict(set)
    for u, v in edges:
        if u != v:
            beside[u].add(v)
            beside[v].add(u)
    lacking = {vertex: set(others) for vertex, others in beside.items()}
    for u, v in edges:
        if v in lacking.get(u, ()):
            clique, candidates = [u, v], beside[u] & beside[v]
            while candidates:
                clique.append(max(sorted(candidates), key=lambda each: len(beside[each])))
                candidates &= beside[clique[-1]]
            for vertex in clique:
                lacking[vertex].difference_update(clique)
            yield clique
