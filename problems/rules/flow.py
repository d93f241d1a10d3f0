"""Can these supplies meet these demands, through pipes of these widths?"""

from collections import defaultdict, deque
from collections.abc import Hashable
from itertools import pairwise


class Network:
    """Meets demands one at a time, rerouting the earlier ones where that helps.

    These are the augmenting paths of Edmonds and Karp, searched from the demand's end. So a demand
    is refused only if no flow at all meets it along with those before, and every flow is whole.
    """

    def __init__(self) -> None:
        self.supply: dict[Hashable, int] = {}  # What is left.
        self._room_into: dict[Hashable, dict[Hashable, int]] = defaultdict(dict)

    def join(self, start: Hashable, end: Hashable, width: int) -> None:
        """Lay the only pipe between two places."""
        self._room_into[end][start], self._room_into[start][end] = width, 0

    def flow(self, start: Hashable, end: Hashable) -> int:
        return self._room_into[start][end]

    def meet(self, place: Hashable, demand: int) -> bool:
        while demand:
            path = self._path_to(place)
            if not path:
                return False
            widths = [self._room_into[end][start] for start, end in pairwise(path)]
            amount = min(demand, self.supply[path[0]], *widths)
            for start, end in pairwise(path):
                self._room_into[end][start] -= amount
                self._room_into[start][end] += amount
            self.supply[path[0]] -= amount
            demand -= amount
        return True

    def _path_to(self, goal: Hashable) -> list[Hashable]:
        """A shortest path with room in it, from any supply; empty if there is none."""
        onward, queue = {goal: goal}, deque([goal])
        while queue:
            place = queue.popleft()
            if self.supply.get(place):
                path = [place]
                while path[-1] != goal:
                    path.append(onward[path[-1]])
                return path
            for start, room in self._room_into[place].items():
                if room and start not in onward:
                    onward[start] = place
                    queue.append(start)
        return []
