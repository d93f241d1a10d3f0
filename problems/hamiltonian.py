"""Find a cycle that passes through every vertex of a graph once.

It starts at vertex 1, and its two directions are two solutions. There is none with fewer than three
vertices. An edge from a vertex to itself is ignored.

Instance: a graph: DIMACS, as in `p edge 3 3/e 1 2/e 1 3/e 2 3`, an edge list, adjacency lists or an
adjacency matrix.
Solution: the vertices in order, as in `1 2 3 4`.
"""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from random import Random

from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.problem import Family
from .answers.graphs import round_trips
from .formats import graphs, solutions
from .formats.graphs import Graph
from .generators.graphs import matrix_of, random_graph, simpler_graphs, sketched
from .input_habits.graphs import graph_habits
from .rules.tours import not_each_once

Cycle = tuple[int, ...]  # From vertex 1, which does not come again at the end. Partial: prefix.


def rules(graph: Graph, cycle: Cycle) -> str | None:
    if graph.n < 3:
        return "a cycle needs three vertices"
    if fault := not_each_once(cycle, graph.n, "vertex"):
        return fault
    edges = _edge_set(graph)
    for u, v in pairwise((*cycle, 1)):
        if (min(u, v), max(u, v)) not in edges:
            return f"there is no edge from {u} {'back ' * (v == 1)}to {v}"
    return None


@lru_cache(1)
def _edge_set(graph: Graph) -> frozenset[graphs.Edge]:
    return frozenset(graph.edges)


def why_no_solution(graph: Graph) -> str | None:
    if graph.n < 3:
        return "a cycle needs three vertices"
    degrees = Counter(vertex for u, v in graph.edges if u != v for vertex in (u, v))
    lonely = (vertex for vertex in range(1, graph.n + 1) if degrees[vertex] < 2)
    return next((f"vertex {vertex} has fewer than two neighbours" for vertex in lonely), None)


def instance_size(graph: Graph) -> int:
    return graph.n


def _random(random: Random, n: int) -> Graph:
    """Half of them have a path through every vertex, which may or may not close."""
    graph, path = random_graph(random, n, 0.2, 0.6), random.sample(range(1, n + 1), n)
    return graphs.graph_of(n, [*graph.edges, *pairwise(path)]) if random.random() < 0.5 else graph


_REQUIRED = (
    *("3 12 13 23", "3 12 23", "4 12 23 34 14", "4 12 13 14", "4 13 23 24 14"),
    *("4 12 23 34 24", "4 12 13 14 23 24 34", "5 12 14 23 24 25 35 45"),
)
_CHOSEN = (
    *("1", "2", "2 12", "3"),
    *("6 12 13 23 45 46 56", "5 12 13 23 34 35 45"),  # Two cycles: apart, or joined at a vertex.
    "5 12 13 24 25 34 15 23",  # The first way on is a dead end.
)


def _family(summary: str, fewest: int) -> Family[Graph, Cycle]:
    return Family(
        summary,
        lambda graph: {"graph": matrix_of(graph)},
        range(fewest, 10),
        _random,
        required=[*map(sketched, _REQUIRED)],
        chosen=[sketched(each) for each in _CHOSEN if int(each[0]) >= fewest],
        holds=lambda graph: graph.n >= fewest and not graph.has_loop,
    )


ANSWERS = Answers(
    lambda _: round_trips(instance_size),
    input_habits=graph_habits(has_colours=False),
    may_be_yes_or_no=True,
)

read = graphs.read
write = graphs.write
read_solution = solutions.number_reader("each vertex")
write_solution = solutions.write_numbers
shrink = simpler_graphs

POSITION = 25
KIND = "graphs"
OTHER_NAMES = ("Hamiltonian cycle", "Hamiltonian circuit", "Hamilton cycle", "hamcycle")
CALL_DIRECTLY = True
LIMITS = graphs.LIMITS
EXAMPLES = [*map(sketched, (*_REQUIRED[-2:], "5 12 13 23 34 35 45"))]
PARTIAL = "prefix"
FAMILIES = {
    # Books differ on whether one edge, there and back, is a cycle.
    "graphs": _family("graphs of three or more vertices", 3),
    "any-size": _family("graphs of any size", 1),
}
SEARCHES = general_searches("dfs")
