"""The desert crossing, by iterative deepening on the size of the party.

A party is built backwards: first the nomad who crosses, then the one who turns back last, and so
on. Each party is reached once in that order. A partial party is extended only if it would get
through with its water refilled on the day that the next member turns back. A second nomad who
crosses helps nobody, so one is never added unless it is given.

`search` also drops a partial party that would fail even with all its water pooled, whoever joined.
"""

from collections.abc import Iterator
from itertools import takewhile
from math import inf
from typing import NamedTuple

from ..core.problem import Partial
from ..core.solver import Events, Improved, Request
from ..problems.desert import Desert, Party
from .strategies.captions import as_stand_in
from .strategies.tally import NodeView, Steps, Tally
from .strategies.tree import Tree

Member = tuple[int, int]  # (nomad from 1, last day out)


class Plan(NamedTuple):
    party: Party  # The given members, then the others as they were chosen.
    last: Member | None = None  # The latest choice.


def tree(desert: Desert) -> Tree[Plan]:
    return Tree(
        root=Plan(()),
        children=lambda plan: _children(desert, plan),
        partial=lambda plan: tuple(sorted(plan.party)),
        is_solution=lambda plan: _works(desert, plan.party),
        cost=lambda plan: len(plan.party),
        ordered=False,
        start=lambda given: _start(desert, given),
        label=_label,
    )


def _start(desert: Desert, given: Partial) -> Plan | None:
    party = tuple(sorted(set(given)))
    possible = len(dict(party)) == len(party) and all(
        1 <= nomad <= len(desert.nomads) and _can_stay(desert, nomad, day) for nomad, day in party
    )
    return Plan(party) if possible else None


def _label(plan: Plan) -> str:
    return f"{plan.last[0]}:{plan.last[1]}" if plan.last else ""


def _children(desert: Desert, plan: Plan) -> Iterator[Plan]:
    """The plans with one more member, later in the order of (day falling, nomad rising)."""
    last_nomad, last_day = plan.last or (0, desert.days)
    if _crosses(desert, plan.party):
        earlier = range(min(last_day, desert.days - 1), 0, -1)
        days = takewhile(lambda day: _gets_through(desert, plan.party, day), earlier)
    else:
        days = [desert.days]
    members = dict(plan.party)
    for day in days:
        for nomad in range(last_nomad + 1 if day == last_day else 1, len(desert.nomads) + 1):
            if nomad not in members and _can_stay(desert, nomad, day):
                yield Plan((*plan.party, (nomad, day)), (nomad, day))


def _works(desert: Desert, party: Party) -> bool:
    return _crosses(desert, party) and _gets_through(desert, party, 0)


def _crosses(desert: Desert, party: Party) -> bool:
    return any(day == desert.days for _, day in party)


def _can_stay(desert: Desert, nomad: int, day: int) -> bool:
    """Whether the nomad can carry water for the last day out and for the way home."""
    capacity, drink = desert.nomads[nomad - 1]
    return 1 <= day <= desert.days and drink * (1 + _way_home(desert, day)) <= capacity


def _way_home(desert: Desert, day: int) -> int:
    return day if day < desert.days else 0


def _gets_through(desert: Desert, party: Party, filled: int) -> bool:
    """Whether those who walk on after day `filled` get through, if they are full then.

    Spare water goes to whoever will drink it or hand it on soonest. Any other sharing that works
    can be turned into this one by swapping quarts, leaving nobody short. So this one works too.
    """
    walkers = [_Walker(last, *desert.nomads[nomad - 1]) for nomad, last in party if last > filled]
    today = filled
    for day in sorted({walker.last for walker in walkers}):
        spare = 0
        for walker in walkers:
            walker.water -= (day - today) * walker.drink
            kept = _way_home(desert, day) * walker.drink if walker.last == day else 0
            if walker.water < kept:
                return False
            if walker.last == day:
                spare += walker.water - kept
        today, walkers = day, [walker for walker in walkers if walker.last > day]
        for horizon in sorted({walker.last for walker in walkers}):
            for walker in walkers:  # Fill up for the days until then, and any way home.
                days = horizon - today + (walker.last == horizon) * _way_home(desert, horizon)
                spare -= walker.fill(days * walker.drink, spare)
            for walker in walkers:
                if walker.last == horizon:
                    spare -= walker.fill(walker.capacity, spare)
    return True


class _Walker:
    def __init__(self, last: int, capacity: int, drink: int) -> None:
        self.last, self.capacity, self.drink, self.water = last, capacity, drink, capacity

    def fill(self, level: int, spare: int) -> int:
        """Take spare water until `level` or the capacity is reached. Return the amount."""
        taken = max(0, min(min(level, self.capacity) - self.water, spare))
        self.water += taken
        return taken


def search(desert: Desert, request: Request) -> Events:
    tally = Tally(request, lambda plan: NodeView(tuple(sorted(plan.party)), _label(plan)))
    events = tally.run(_deepen(desert, request, tally))
    if request.trace and request.ask == "one":  # Untraced, a greedy party is the answer.
        return as_stand_in(events, "the search for the smallest party")
    return events


def _deepen(desert: Desert, request: Request, tally: Tally) -> Steps[None]:
    """Invariant: no smaller party works, so any that is found is optimal."""
    root = _start(desert, request.given)
    if root is None:
        return
    if greedy := (yield _greedy_party(desert, root.party, tally)):
        if request.ask == "one" and not request.trace:
            yield from tally.found(greedy)
            return
        yield Improved(greedy)
    parties = _Parties(desert, root, tally)
    for size in range(max(1, len(root.party)), len(desert.nomads) + 1):
        tally.bound, tally.round = size, f"limit {size}"
        party = yield parties.explore(root, size, every=request.wanted != 1)
        if party is None:
            continue
        if request.ask == "first":
            party = yield _first_party(desert, root.party, party, tally)
        if request.wanted == 1:
            yield from tally.found(party)
        return


def _greedy_party(desert: Desert, party: Party, tally: Tally) -> Steps[Party | None]:
    """Keep adding the nomad who can turn back earliest, and who can carry the most days."""

    def effort(member: Member) -> tuple[int, float]:
        capacity, drink = desert.nomads[member[0] - 1]
        return member[1], drink / max(capacity, 1)

    while not _works(desert, party):
        candidates = []
        for plan in _children(desert, Plan(party)):
            candidates.append(plan.party[-1])
            yield from tally.heartbeat()
        if not candidates:
            return None
        party += (min(candidates, key=effort),)
    return tuple(sorted(party))


def _first_party(desert: Desert, given: Party, best: Party, tally: Tally) -> Steps[Party]:
    """Give each nomad in turn the earliest day with which a party as small as `best` works."""
    for nomad in range(1, len(desert.nomads) + 1):
        if nomad in dict(given) or len(given) == len(best):
            continue
        for day in range(1, dict(best).get(nomad, desert.days + 1)):
            if root := _start(desert, (*given, (nomad, day))):
                tally.round = f"with {nomad}:{day}"
                party = yield _Parties(desert, root, tally).explore(root, len(best), every=False)
                if party is not None:
                    best = party
                    break
        given += tuple(member for member in best if member[0] == nomad)
    return best


class _Parties:
    """The search for parties of a set size below one root."""

    def __init__(self, desert: Desert, root: Plan, tally: Tally) -> None:
        self.desert, self.tally, self.given = desert, tally, dict(root.party)
        self.nomads = dict(enumerate(desert.nomads, 1))
        self.supplies: dict[tuple[frozenset[int], int], list[float]] = {}

    def explore(self, plan: Plan, size: int, every: bool) -> Steps[Party | None]:
        """Return a party below `plan` if there is any. With `every`, yield each one."""
        desert, tally = self.desert, self.tally
        depth, places = len(plan.party) - len(self.given), size - len(plan.party)
        if not places and _works(desert, plan.party):
            party = tuple(sorted(plan.party))
            yield from tally.node(plan, depth, "solution")
            yield from tally.found(party) if every else ()
            return party
        if not places or not (yield self.might_get_through(plan, places)):
            yield from tally.node(plan, depth, "cut")
            return None
        yield from tally.node(plan, depth)
        found, failed = None, set()
        for child in _children(desert, plan):
            nomad, day = child.party[-1]
            if (self.nomads[nomad], day) in failed:  # An identical nomad has failed here.
                continue
            party = yield self.explore(child, size, every)
            if party is None:
                failed.add((self.nomads[nomad], day))
            elif not every:
                return party
            found = party or found
        return found

    def might_get_through(self, plan: Plan, places: int) -> Steps[bool]:
        """Whether `places` more helpers could bring the water that the party still needs."""
        if plan.last is None:
            return True
        today = plan.last[1]
        present = {nomad: day for nomad, day in plan.party if day >= today}
        needed = sum(
            self.nomads[nomad][1] * (day - today + _way_home(self.desert, day))
            for nomad, day in present.items()
        )
        supply = yield self.supply(frozenset(present), places)
        return needed <= supply[today]

    def supply(self, group: frozenset[int], places: int) -> Steps[list[float]]:
        """The most pooled water that `group` can hold at the end of each day, helped by the given
        members and by up to `places` others. It is -inf for a day that they cannot reach."""
        if (group, places) in self.supplies:
            return self.supplies[group, places]
        capacity = sum(self.nomads[nomad][0] for nomad in group)
        drink = sum(self.nomads[nomad][1] for nomad in group)
        helped = [-inf] * (self.desert.days + 1)  # The water if a helper turns back on that day.
        for helper in self.helpers(group, places):
            together = yield self.supply(group | {helper}, places - (helper not in self.given))
            room, daily = self.nomads[helper]
            days = range(1, min(self.desert.days, room // daily if daily else self.desert.days))
            for day in [self.given[helper]] if helper in self.given else days:
                helped[day] = max(helped[day], together[day] - day * daily)
        # The group is not alone before the last of the given members has left it.
        alone = max((day for nomad, day in self.given.items() if nomad not in group), default=0)
        supply = [-inf if alone else capacity]
        for day in range(1, self.desert.days + 1):
            water = min(capacity, max(helped[day], supply[-1] - drink if day > alone else -inf))
            supply.append(water if water >= 0 and day >= alone else -inf)
        self.supplies[group, places] = supply
        yield from self.tally.heartbeat()
        return supply

    def helpers(self, group: frozenset[int], places: int) -> list[int]:
        """The nomads who could be the last to leave `group`. Of identical ones, one is listed."""
        outside = [nomad for nomad in self.nomads if nomad not in group]
        free = {self.nomads[nomad]: nomad for nomad in outside if nomad not in self.given}
        given = [nomad for nomad in outside if nomad in self.given]
        return [*given, *free.values()] if places else given
