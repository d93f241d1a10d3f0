"""Nearest neighbour: always go on to the nearest city that is left."""

from ...problems.tsp import Trip, Tsp


def greedy(tsp: Tsp) -> Trip:
    trip, left = [0], list(range(1, len(tsp.distances)))
    while left:
        trip.append(min(left, key=tsp.distances[trip[-1]].__getitem__))
        left.remove(trip[-1])
    return tuple(city + 1 for city in trip)
