"""Get one nomad across the desert with as small a party as possible.

A party sets out together, everyone full. Each day everyone walks on and drinks from their own
supply. At the end of a day t before the last, some may turn back: each must still hold t days of
their own drink, and may hand any of the rest to those who walk on, as far as these have room. Those
who walk on give nothing, and nobody waits or leaves a cache. At least one must finish the last day.
A party is valid if some hand-overs of whole quarts make it work.

Instance: the days that a crossing takes, then a line `capacity drink` for each nomad, in quarts.
Solution: `nomad:day` for each member, ascending, as in `1:1 2:6`. The day is the one they turn back
after, or the last. Its cost is the number of nomads.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from ..core import text
from ..core.answers import Answers
from ..core.errors import InputError
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Broken, Family, Partial
from .answers import lists
from .formats.desert import MOST_DAYS, MOST_NOMADS, MOST_QUARTS, read_days_and_nomads
from .rules.flow import Network


@dataclass(frozen=True)
class Desert:
    days: int
    nomads: tuple[tuple[int, int], ...]  # (capacity, drink)


Party = tuple[tuple[int, int], ...]  # (nomad from 1, last day out), ascending. Partial: subset.


def read(source: str) -> Desert:
    return Desert(*read_days_and_nomads(source))


def write(desert: Desert) -> str:
    return "\n".join([str(desert.days), *map(text.write_numbers, desert.nomads)])


def read_solution(_: Desert, source: str) -> Party:
    numbers = text.read_numbers(source.replace(":", " "), "each nomad and day")
    if len(numbers) % 2:
        raise InputError("each member is a nomad and a day, as in 2:6")
    return tuple(sorted(zip(numbers[::2], numbers[1::2], strict=True)))


def write_solution(_: Desert, party: Partial) -> str:
    return " ".join(f"{nomad}:{day}" for nomad, day in party) or text.EMPTY


def rules(desert: Desert, party: Party) -> str | None:
    for nomad, day in party:
        if not 1 <= nomad <= len(desert.nomads):
            return f"there is no nomad {nomad}"
        if not 1 <= day <= desert.days:
            return f"nomad {nomad} is given day {day}, but the days are 1 to {desert.days}"
    for (nomad, _), (following, _) in pairwise(party):
        if nomad == following:
            return f"nomad {nomad} is in the party twice"
        if nomad > following:
            return "the nomads are not in ascending order"
    if all(day < desert.days for _, day in party):
        return f"nobody finishes day {desert.days}"
    takings = _hand_overs(desert, dict(party))
    return takings if isinstance(takings, Broken) else None


def _hand_overs(desert: Desert, last_day: Mapping[int, int]) -> dict[tuple[int, int], int] | Broken:
    """Quarts that each (nomad, day) may take so that all get through, or why there are none.

    Water changes hands only on days when somebody turns back, which cut the trip into stages. It
    flows from each stage of a nomad to their next, or at their last to a pool for those who walk
    on. A stage uses up its days' drink and, at the last, the way home. What a nomad brings out of
    a stage is at most their capacity less that, which is all that "having room" demands.
    """
    water, takers = Network(), []
    for start, end in pairwise([0, *sorted(set(last_day.values()))]):
        for nomad in (nomad for nomad, day in last_day.items() if day >= end):
            capacity, drink = desert.nomads[nomad - 1]
            stage, turns_back = (nomad, start), last_day[nomad] == end < desert.days
            used = drink * (end - start + (end if turns_back else 0))
            if start == 0:
                water.supply[stage] = capacity
            else:
                water.join(("pool", start), stage, capacity)
                takers.append(stage)
            if used > capacity or not water.meet(stage, used):
                when = f"cannot get home from day {end}" if turns_back else f"runs dry by day {end}"
                row = list(last_day).index(nomad) + 2
                squares = [(row, day + 1) for day in range(start + 1, end + 1)]
                return Broken(f"no hand-overs supply everyone: nomad {nomad} {when}", squares)
            water.join(stage, ("pool", end) if turns_back else (nomad, end), capacity - used)
    return {(nomad, day): water.flow(("pool", day), (nomad, day)) for nomad, day in takers}


def cost(_: Desert, party: Party) -> int:
    return len(party)


def draw(desert: Desert, party: Partial) -> Picture:
    """A row for each member: the quarts held each morning if the party works, else just the way."""
    last_day = {
        n: day for n, day in party if 0 < n <= len(desert.nomads) and 0 < day <= desert.days
    }
    works = desert.days in last_day.values()
    takings = _hand_overs(desert, last_day) if works else {}
    if isinstance(takings, Broken):
        works, takings = False, {}
    days = range(1, desert.days + 1)
    rows: list[tuple[Cell, ...]] = [
        (Cell("day", "given"), *(Cell(str(day), "given") for day in days))
    ]
    lines = []
    for nomad, last in last_day.items():
        capacity, drink = desert.nomads[nomad - 1]
        row, held, taken = [Cell(f"#{nomad}", "given")], capacity, []
        for day in days[:last]:
            row.append(Cell(str(held) if works else ">", group=2 if last == desert.days else 1))
            # The flow may leave a nomad's own water unused, and that still takes up room.
            quarts = min(takings.get((nomad, day), 0), capacity - (held - drink))
            held += quarts - drink
            taken += [f", takes {quarts} after day {day}"] * (quarts > 0)
        rows.append((*row, *[Cell()] * (desert.days - last)))
        crossing = "crosses" if works else "has to cross"
        fate = crossing if last == desert.days else f"turns back after day {last}"
        lines.append(f"#{nomad} holds {capacity}, drinks {drink}{''.join(taken)}, {fate}")
    if not party:
        nomads = enumerate(desert.nomads, 1)
        lines = [
            f"#{nomad} holds {capacity}, drinks {drink}" for nomad, (capacity, drink) in nomads
        ]
    return Picture(tuple(rows), lines=tuple(lines))


def instance_size(desert: Desert) -> int:
    return len(desert.nomads)


def shrink(desert: Desert) -> Iterator[Desert]:
    nomads = desert.nomads
    for at in range(len(nomads)):
        yield replace(desert, nomads=nomads[:at] + nomads[at + 1 :])
    for days in _smaller(desert.days):
        yield replace(desert, days=days)
    # A shorter trip often shows the same fault only if there is less water too.
    if desert.days > 1 and all(capacity > drink for capacity, drink in nomads):
        yield Desert(
            desert.days - 1, tuple((capacity - drink, drink) for capacity, drink in nomads)
        )
    for at, (capacity, drink) in enumerate(nomads):
        simpler = [(capacity // drink, 1)] if capacity >= drink > 1 else []
        simpler += [(less, drink) for less in _smaller(capacity)]
        simpler += [(capacity, less) for less in _smaller(drink)]
        for nomad in simpler:
            yield replace(desert, nomads=(*nomads[:at], nomad, *nomads[at + 1 :]))


def _smaller(number: int) -> list[int]:
    return sorted({1, number // 2, number - 1} - {0, number}) if number > 1 else []


def random_desert(random: Random, nomads: int) -> Desert:
    """Nomads of like range, mostly a little short of the crossing, so that hand-overs decide it."""
    reach = random.randint(2, min(8, nomads + 4))
    days = reach + min(random.choice([0, 1, 2, 2, 3]), reach // 2, nomads // 2 + 1)
    drinks = random.choices(range(1, random.randint(2, 4)), k=nomads)
    capacities = [drink * reach + random.randint(-drink, drink - 1) for drink in drinks]
    return Desert(days, tuple(zip(capacities, drinks, strict=True)))


def planted(random: Random, nomads: int) -> tuple[Desert, Party]:
    desert = random_desert(random, nomads)
    members = random.sample(range(1, nomads + 1), random.randint(1, nomads))
    last_day = {nomad: random.randint(1, desert.days // 2) for nomad in members}
    party = tuple(sorted((last_day | {members[0]: desert.days}).items()))
    while rules(desert, party):
        desert = replace(desert, nomads=tuple((held + 1, drink) for held, drink in desert.nomads))
    return desert, party


def _deserts(*short: str) -> list[str]:
    return [desert.replace(", ", "\n") for desert in short]


SMALL_PARTIES = Family[Desert, Party](
    summary="small parties",
    arguments=lambda desert: {"days": desert.days, "nomads": list(desert.nomads)},
    sizes=range(1, 9),
    random=random_desert,
    required=_deserts(
        *("1, 1 1", "2, 1 1", "3, 3 1", "3, 5 2", "2, 1 1, 2 1", "3, 2 1, 2 1", "4, 3 1, 3 1"),
        *("3, 5 2, 3 1", "4, 7 2, 3 1", "6, 5 1, 5 1, 5 1"),
    ),
    chosen=_deserts(
        "3, 6 1, 2 1, 2 1",  # One can cross alone, however the others might.
        "3, 2 1, 5 2",  # The last quart is drunk on the last day.
        "3, 2 1, 4 2",  # The way home takes one's own drink, not a quart a day.
        "4, 6 2, 2 1",  # There is water to spare, but no room for it.
        "3, 1 2, 3 1",  # One cannot last even a day.
        "3, 2 1, 3 2, 3 2",  # Those who turn back have less than they need.
        "6, 4 1, 7 2, 4 1",  # Water has to reach one who will turn back too.
        "4, 3 1, 11 3, 11 3, 3 1",  # The largest capacity is not the longest range.
        "7, 5 1, 5 1, 5 1",  # A relay, in which every quart counts.
        "7, 69 10, 19 3, 3 1",  # Thirsts far apart.
    ),
    holds=lambda desert: bool(desert.nomads),
    planted=planted,
)

ANSWERS = Answers(lambda _: lists.numbered_pairs(lambda desert: len(desert.nomads)))


POSITION = 9
KIND = "packing, routing and scheduling"
OTHER_NAMES = ("desert crossing",)
CALL_DIRECTLY = True
LIMITS = f"{MOST_DAYS} days, {MOST_NOMADS} nomads and {MOST_QUARTS:,} quarts"
EXAMPLES = _deserts(
    "4, 3 1, 3 1", "6, 5 1, 5 1, 5 1", "6, 4 1, 9 2, 5 1, 10 2", "7, 5 1, 5 1, 11 2, 5 1"
)
COST_NAME = "nomads"
PARTIAL = "subset"
FAMILIES = {"small": SMALL_PARTIES}
SEARCHES = general_searches("iddfs", "bfs")
