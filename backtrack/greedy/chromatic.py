"""First fit: give each vertex in turn the lowest colour that none of its neighbours has."""

from itertools import count

from ...problems.formats.graphs import Graph


def greedy(graph: Graph) -> tuple[int, ...] | None:
    if graph.has_loop:
        return None
    earlier: list[list[int]] = [[] for _ in range(graph.n)]
    for edge in graph.edges:
        earlier[max(edge) - 1].append(min(edge) - 1)
    colours: list[int] = []
    for neighbours in earlier:
        taken = {colours[vertex] for vertex in neighbours}
        colours.append(next(colour for colour in count(1) if colour not in taken))
    return tuple(colours)
