"""Take the items by their value per weight, the highest first, if they still fit."""

from fractions import Fraction
from math import inf

from ...problems.knapsack import Knapsack, Packing


def greedy(bag: Knapsack) -> Packing:
    def worth(item: int) -> Fraction | float:
        return Fraction(bag.values[item]) / bag.weights[item] if bag.weights[item] else inf

    packed, room = [], bag.capacity
    for item in sorted(range(len(bag.values)), key=worth, reverse=True):
        if bag.weights[item] <= room:
            packed.append(item + 1)
            room -= bag.weights[item]
    return tuple(sorted(packed))
