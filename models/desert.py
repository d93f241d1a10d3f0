"""Desert: a Boolean for each nomad and last day out, and the water that each holds on the way."""

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from ..problems.desert import Desert, Party
from .cpsat.model import Model, Values
from .cpsat.pieces.givens import as_subset


def model(desert: Desert) -> Model:
    cp, crossing = CpModel(), desert.days
    nomads = dict(enumerate(desert.nomads, 1))
    days = range(1, crossing + 1)
    # To turn back after day d, a nomad must carry that day's drink and d days' more for the return.
    last = {
        (nomad, day): cp.new_bool_var(f"last[{nomad},{day}]")
        for nomad, (capacity, drink) in nomads.items()
        for day in days
        if drink * (1 if day == crossing else day + 1) <= capacity
    }
    choices = {n: {day: last[n, day] for day in days if (n, day) in last} for n in nomads}
    for choice in choices.values():
        cp.add_at_most_one(choice.values())
    cp.add_bool_or([literal for (_, day), literal in last.items() if day == crossing])
    cp.minimize(LinearExpr.sum(list(last.values())))

    supplies = [_add_supply(cp, choices[n], *nomads[n], crossing) for n in nomads]
    for day in days[:-1]:  # Those who walk on get no more than those who turn back can spare.
        cp.add(LinearExpr.sum([gains[day] for gains in supplies]) <= 0)
    for day in range(crossing):  # Implied: those who walk on have room for all they will drink.
        ahead = [(nomads[n], end, literal) for (n, end), literal in last.items() if end > day]
        cp.add(
            sum(
                (capacity - drink * ((end if end == crossing else 2 * end) - day)) * literal
                for (capacity, drink), end, literal in ahead
            )
            >= 0
        )

    # Staying at home counts as the latest day, so that the order is that of the lists of pairs.
    home = crossing + 1
    ends = [
        home + LinearExpr.weighted_sum(list(choice.values()), [day - home for day in choice])
        for choice in choices.values()
    ]

    def read(values: Values) -> Party:
        return tuple((nomad, day) for nomad, day in enumerate(values, 1) if day != home)

    return Model(cp, ends, read, repeats=True, given=as_subset(last))


def _add_supply(
    cp: CpModel, last: dict[int, IntVar], capacity: int, drink: int, crossing: int
) -> dict[int, LinearExprT]:
    """One nomad's water. Returns what they gain on each evening, which is negative for a gift."""

    def walks(day: int) -> LinearExpr:
        return LinearExpr.sum([literal for end, literal in last.items() if end >= day])

    gains: dict[int, LinearExprT] = {}
    morning = capacity * walks(1)
    for day in range(1, crossing):
        turns = last.get(day, 0)
        spare = morning - drink * walks(day) - day * drink * turns
        cp.add(spare >= 0)
        morning = cp.new_int_var(0, capacity, "")
        cp.add(morning <= capacity * walks(day + 1))
        gains[day] = morning - spare
        cp.add(gains[day] >= -capacity * turns)  # Only one who turns back gives.
    cp.add(morning >= drink * walks(crossing))
    return gains
