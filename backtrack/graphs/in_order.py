"""The textbook search for colourings: the vertices in their order, and each colour in turn."""

from collections.abc import Callable, Iterator

from ...problems.formats.graphs import Graph
from ..strategies.tree import Tree

Colours = tuple[int, ...]
CAPTION = "a search that colours the vertices in their order"


def colouring_tree(graph: Graph, highest: Callable[[Colours], int]) -> Tree[Colours]:
    """`highest` gives the highest colour that may follow those so far."""
    earlier: list[list[int]] = [[] for _ in range(graph.n + 1)]
    for u, v in graph.edges:
        earlier[v - 1].append(u - 1)

    def children(done: Colours) -> Iterator[Colours]:
        taken = {done[vertex] for vertex in earlier[len(done)]}
        colours = range(1, highest(done) + 1) if len(done) < graph.n else ()
        return ((*done, colour) for colour in colours if colour not in taken)

    return Tree(
        root=None if graph.has_loop else (),
        children=children,
        partial=tuple,
        is_solution=lambda done: len(done) == graph.n,
        label=lambda done: f"vertex {len(done)} gets {done[-1]}" if done else "",
    )
