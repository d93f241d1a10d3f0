"""The rule of a round trip: every place once, from place 1."""

from collections import Counter
from collections.abc import Sequence


def not_each_once(trip: Sequence[int], places: int, noun: str) -> str | None:
    visits = Counter(trip)
    for place, times in visits.items():
        if place not in range(1, places + 1):
            return f"there is no {noun} {place}"
        if times > 1:
            return f"it visits {noun} {place} {times} times"
    if missed := [place for place in range(1, places + 1) if not visits[place]]:
        return f"it leaves out {noun} {missed[0]}"
    return f"it starts at {noun} {trip[0]}, not at 1" if trip and trip[0] != 1 else None
