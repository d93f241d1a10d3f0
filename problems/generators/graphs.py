"""Random graphs, and shrink steps for them."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from ..formats.graphs import Graph, graph_of, write
from .lists import shorter


def random_graph(random: Random, n: int, least: float, most: float) -> Graph:
    """Each edge has the same chance, which is between `least` and `most`."""
    chance, pairs = random.uniform(least, most), combinations(range(1, n + 1), 2)
    return Graph(n, tuple(pair for pair in pairs if random.random() < chance))


def sketched(sketch: str) -> str:
    """The text of a small graph, from its number of vertices and its edges, as in `3 12 23`."""
    n, *edges = sketch.split()
    return write(graph_of(int(n), (list(map(int, edge)) for edge in edges)))


def simpler_graphs(graph: Graph) -> Iterator[Graph]:
    for gone in range(graph.n, 0, -1) if graph.n > 1 else ():
        kept = (edge for edge in graph.edges if gone not in edge)
        yield graph_of(graph.n - 1, ([v - (v > gone) for v in edge] for edge in kept))
    yield from (Graph(graph.n, edges) for edges in shorter(graph.edges))


def matrix_of(graph: Graph) -> list[list[int]]:
    matrix = [[0] * graph.n for _ in range(graph.n)]
    for u, v in graph.edges:
        matrix[u - 1][v - 1] = matrix[v - 1][u - 1] = 1
    return matrix
