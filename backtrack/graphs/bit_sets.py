"""Sets of vertices as integers, in which bit 0 stands for the first vertex."""

from collections.abc import Iterator

from ...problems.formats.graphs import Graph


def members(vertices: int) -> Iterator[int]:
    while vertices:
        lowest = vertices & -vertices
        yield lowest.bit_length() - 1
        vertices ^= lowest


def neighbour_sets(graph: Graph) -> list[int]:
    """No vertex is its own neighbour here."""
    beside = [0] * graph.n
    for u, v in graph.edges:
        if u != v:
            beside[u - 1] |= 1 << v - 1
            beside[v - 1] |= 1 << u - 1
    return beside
