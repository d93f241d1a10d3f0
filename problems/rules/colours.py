"""What the two colouring problems share: the rule that neighbours differ, and the picture."""

from ...core.picture import Cell, Picture
from ...core.problem import Broken, Partial
from ...core.text import counted
from ..formats.graphs import Graph

_ROW = 10  # Vertices in a row of the picture.


def broken_by(graph: Graph, colours: tuple[int, ...], most: int) -> str | None:
    if len(colours) != graph.n:
        return f"it has {counted(len(colours), 'colour')}, and the graph has {graph.n} vertices"
    for vertex, colour in enumerate(colours, 1):
        if colour not in range(1, most + 1):
            return f"vertex {vertex} has the colour {colour}, which is not from 1 to {most}"
    for u, v in graph.edges:
        if colours[u - 1] == colours[v - 1]:
            squares = [((each - 1) // _ROW + 1, (each - 1) % _ROW + 1) for each in (u, v)]
            return Broken(
                f"the neighbours {u} and {v} both have the colour {colours[u - 1]}", squares
            )
    return None


def loop_in(graph: Graph) -> str | None:
    return next((f"vertex {u} is its own neighbour" for u, v in graph.edges if u == v), None)


def draw(graph: Graph, colours: Partial) -> Picture:
    """A cell for each vertex, with its colour, and its number in small print."""
    known = {v: c for v, c in enumerate(colours, 1) if c is not None}
    cells = [
        Cell(str(known.get(v, "")), group=known.get(v), note=str(v)) for v in range(1, graph.n + 1)
    ]
    cells += [Cell(kind="wall")] * (-len(cells) % _ROW if len(cells) > _ROW else 0)
    return Picture(tuple(tuple(cells[at : at + _ROW]) for at in range(0, len(cells), _ROW)))
