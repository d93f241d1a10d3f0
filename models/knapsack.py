"""Knapsack: a Boolean for each item, one limit on their weight, and their value to maximise."""

from dataclasses import replace
from math import lcm

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.knapsack import Knapsack
from .cpsat.model import Model
from .cpsat.pieces.givens import as_subset
from .cpsat.pieces.selections import selection


def model(bag: Knapsack) -> Model:
    cp = CpModel()
    packed = [cp.new_bool_var(f"packed[{number}]") for number in range(1, len(bag.values) + 1)]
    scale = lcm(*(weight.denominator for weight in bag.weights))
    weights = [int(weight * scale) for weight in bag.weights]
    cp.add(LinearExpr.weighted_sum(packed, weights) <= int(bag.capacity * scale))
    values = [int(value) if value.denominator == 1 else float(value) for value in bag.values]
    cp.maximize(LinearExpr.weighted_sum(packed, values))
    by_number = dict(enumerate(packed, 1))
    return replace(selection(cp, by_number), given=as_subset(by_number))
