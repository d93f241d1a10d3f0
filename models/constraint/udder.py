"""Udder: a variable for each turn, whose value is the order served in it."""

from collections.abc import Mapping

from constraint import AllDifferentConstraint

from ...problems.udder import Udder
from .model import ConstraintModel


def model(udder: Udder) -> ConstraintModel:
    turns, table = len(udder.orders), udder.distances
    loaded = sum(table[source][target] for source, target in udder.orders)

    def distance(served: Mapping[int, int]) -> int:
        """Every loaded leg, and the empty ones whose two ends are known."""
        trips = {turn: udder.orders[order - 1] for turn, order in served.items()}
        trips[-1] = trips[turns] = (0, 0)
        return loaded + sum(table[trips[t][1]][trips[t + 1][0]] for t in trips if t + 1 in trips)

    rules = [(AllDifferentConstraint(), range(turns))] if turns else []
    return ConstraintModel([range(1, turns + 1)] * turns, rules, cost=distance)
