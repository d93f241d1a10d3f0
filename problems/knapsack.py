"""Pack the most value into a knapsack, taking each item at most once.

The weights of the items add up to no more than the capacity. Numbers may have decimals.

Instance: `n capacity`, then a line `value weight` for each item, as in `3 5/6 2/10 3/12 4`.
Solution: the items' numbers in ascending order, as in `1 2`; `-` for none. Its cost is their value.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ..core import tokens
from ..core.answers import Answers
from ..core.input_habits import Hints, InputForm, InputHabits, each_of
from ..core.lazy import Lazy, general_searches
from ..core.picture import Picture
from ..core.problem import Family, Partial
from .answers import selections
from .answers.lists import indices, themselves
from .formats import knapsack, lists, solutions
from .formats.knapsack import Amount, written
from .generators.lists import nearer_zero, shorter
from .rules.selections import out_of_order, overused

_MOST_DRAWN = 30


@dataclass(frozen=True)
class Knapsack:
    values: tuple[Amount, ...]  # None is negative, here or below.
    weights: tuple[Amount, ...]
    capacity: Amount


Packing = tuple[int, ...]  # The items' numbers from 1, ascending. Partial: subset.


def read(source: str) -> Knapsack:
    return Knapsack(*knapsack.read(source))


def write(bag: Knapsack) -> str:
    rows = [(len(bag.values), bag.capacity), *_items(bag)]
    return "\n".join(f"{written(left)} {written(right)}" for left, right in rows)


def _items(bag: Knapsack) -> list[tuple[Amount, Amount]]:
    return list(zip(bag.values, bag.weights, strict=True))


def _total(amounts: Sequence[Amount], packing: Partial) -> Amount:
    return sum(amounts[number - 1] for number in packing)


def rules(bag: Knapsack, packing: Packing) -> str | None:
    numbers = range(1, len(bag.values) + 1)
    if strays := [number for number in packing if number not in numbers]:
        return f"there is no item {strays[0]}"
    if fault := overused(packing, list(set(packing))) or out_of_order(packing):
        return fault
    if (weight := _total(bag.weights, packing)) > bag.capacity:
        return f"it weighs {written(weight)}, and the capacity is {written(bag.capacity)}"
    return None


def cost(bag: Knapsack, packing: Packing) -> Amount:
    return _total(bag.values, packing)


def draw(bag: Knapsack, packing: Partial) -> Picture:
    packed = [number for number in packing if 1 <= number <= len(bag.values)]
    lines = [
        f"item {n}: value {written(bag.values[n - 1])}, weight {written(bag.weights[n - 1])}"
        for n in (packed if len(packed) <= _MOST_DRAWN else ())
    ]
    value, weight = (written(_total(side, packed)) for side in (bag.values, bag.weights))
    return Picture(lines=(*lines, f"value {value}, weight {weight} of {written(bag.capacity)}"))


def instance_size(bag: Knapsack) -> int:
    return len(bag.values)


def _with_items(items: Sequence[tuple[Amount, Amount]], capacity: Amount) -> Knapsack:
    return Knapsack(
        tuple(value for value, _ in items), tuple(weight for _, weight in items), capacity
    )


def shrink(bag: Knapsack) -> Iterator[Knapsack]:
    items = _items(bag)
    yield from (_with_items(fewer, bag.capacity) for fewer in shorter(items))
    yield from (_with_items(items, less) for less in nearer_zero(int(bag.capacity)))
    for at, (value, weight) in enumerate(items):
        lower = [(less, weight) for less in nearer_zero(int(value))]
        for item in (*lower, *((value, less) for less in nearer_zero(int(weight)))):
            yield _with_items([*items[:at], item, *items[at + 1 :]], bag.capacity)


def _random(random: Random, n: int) -> Knapsack:
    """In half of them the values follow the weights, which makes greedy choices go wrong."""
    weights, spread = random.choices(range(1, 6 + 2 * n), k=n), random.choice([3, 30])
    items = [(weight * (spread == 3) + random.randint(1, spread), weight) for weight in weights]
    return _with_items(items, random.randint(1, sum(weights)))


def _is_plain(bag: Knapsack) -> bool:
    numbers = (*bag.values, *bag.weights)
    return all(type(each) is int and each > 0 for each in numbers) and type(bag.capacity) is int


def _item_forms(hints: Hints) -> list[list[InputForm]]:
    """Pairs in either order, or objects of one of the program's own classes."""
    makers = [f"{name}(*each" for name in hints.classes[:2] if name != "Solution"]
    made = [f"[{maker}{order}) for each in {{}}]" for maker in makers for order in ("", "[::-1]")]
    return [each_of("items", "[each[::-1] for each in {}]", *made)]


def _orders(_: Hints) -> list[str]:
    values, weights, n = "{values}", "{weights}", "{len(values)}"
    lists = [f"{values}\\n{weights}", f"{weights}\\n{values}"]
    pairs = ["{items}", "{[each[::-1] for each in items]}"]
    layouts = ("N {capacity}\\nL", "N\\n{capacity}\\nL", "N\\nL\\n{capacity}", "{capacity}\\nL")
    layouts += ("L\\n{capacity}", "{capacity} N\\nL", "{capacity}\\nN\\nL")
    return [each.replace("N", n).replace("L", data) for each in layouts for data in lists + pairs]


ANSWERS = Answers(
    lambda _: [
        *indices(instance_size),
        selections.flags(lambda bag: range(1, len(bag.values) + 1)),
        themselves("pairs of value and weight", _items, tokens.pairs),
        themselves(
            "pairs of weight and value", lambda bag: [x[::-1] for x in _items(bag)], tokens.pairs
        ),
        themselves("weights", lambda bag: bag.weights, tokens.numbers),
    ],
    come_with_cost=True,
    input_habits=InputHabits(
        lambda values, weights, **_: {"items": list(zip(values, weights, strict=True))},
        roles={
            "values": r"\w*(values?|vals?|profits?|prices?|costs?|gains?)(list|arr\w*)?|v|p",
            "weights": r"(?!max|total)\w*(weights?|wts?|wgts?|sizes)(list|arr\w*)?|(?-i:w)",
            "capacity": r"\w*(cap|capacity|limit|weight|wt|size|budget)|(max)?w|c|m|k|bag|knapsack",
            "items": r"items?(list)?|arr|objects",
            "len(values)": r"n|(n|num|no|numberof)(of)?(items?|objects)|count|len|length",
        },
        signatures=(
            *(
                "capacity, weights, values",
                "weights, values, capacity",
                "capacity, values, weights",
            ),
            *("capacity, weights, values, len(values)", "values, weights, len(values), capacity"),
            *("weights, values, capacity, len(values)", "len(values), capacity, weights, values"),
            *("items, capacity", "capacity, items"),
        ),
        forms=_item_forms,
        takes_usual_form=lambda hints: "items" not in hints.handed,
        solver_words="knap",
        inputs=_orders,
    ),
)

read_solution = lists.read_ascending
write_solution = solutions.write_numbers

POSITION = 28
KIND = "packing, routing and scheduling"
OTHER_NAMES = ("0/1 knapsack", "rucksack")
CALL_DIRECTLY = True
MAXIMISE = True
LIMITS = knapsack.LIMITS
EXAMPLES = ("3 5\n6 2\n10 3\n12 4", "4 2.5\n1.5 1\n2 1.25\n3 1.5\n0.5 0.25")
COST_NAME = "value"
PARTIAL = "subset"
FAMILIES = {
    "whole": Family(
        "whole, positive values and weights",
        lambda bag: {"values": [*bag.values], "weights": [*bag.weights], "capacity": bag.capacity},
        range(1, 15),
        _random,
        required=(
            *("1 3/5 2", "1 1/5 2", "2 3/4 2/7 3", "3 4/1 4/2 5/3 1", "3 5/6 1/10 2/12 3"),
            *("4 7/1 1/4 3/5 4/7 5", "4 10/10 5/40 4/30 6/50 3"),
        ),
        chosen=(
            *("0 5", "2 0/3 1/4 2", "1 2/5 2"),
            "2 6/5 2/1 5",  # An item would be taken again.
            "3 6/7 4/5 3/5 3",  # The most value for its weight is not packed.
            "4 4/1 4/1 3/9 2/9 2",  # A bound that counts on a sorted list is too low.
        ),
        holds=_is_plain,
    )
}
SEARCHES = general_searches("dfs")
HEURISTICS = {
    "greedy": Lazy(
        "twofold.backtrack.greedy.knapsack:greedy", "a heuristic: the most value per weight first"
    )
}
