"""Hamiltonian cycle: a round trip, with an arc each way for each edge."""

from ortools.sat.python.cp_model import CpModel

from ..problems.formats.graphs import Graph
from .cpsat.model import Model
from .cpsat.pieces.tours import round_trip


def model(graph: Graph) -> Model:
    cp = CpModel()
    cp.add(graph.n >= 3)
    return round_trip(cp, graph.n, [*graph.edges, *((v, u) for u, v in graph.edges)])[0]
