"""Families and shrink steps for problems whose instance holds a list."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeVar

from ...core.problem import Family
from ..formats.items import Items, of_words, spelled, write
from .runs import runs

_Item = TypeVar("_Item")


class Kind(NamedTuple):
    """What a list may hold. Many right programs are written for only one kind."""

    summary: str
    repeats: bool = False
    signed: bool = False

    def holds(self, numbers: Sequence[int]) -> bool:
        are_different = len(set(numbers)) == len(numbers)
        return (self.repeats or are_different) and (self.signed or min(numbers, default=1) > 0)

    def draw(self, random: Random, length: int, largest: int) -> tuple[int, ...]:
        """In no order, since a search may wrongly count on a sorted list."""
        pool = random.sample(range(-largest if self.signed else 1, largest + 1), length)
        if self.repeats and length:
            return tuple(random.choices(pool[: random.randint(1, length)], k=length))
        return tuple(pool)


KINDS = {
    "distinct": Kind("positive numbers, all different"),
    "repeats": Kind("positive numbers, some of them equal", repeats=True),
    "signed": Kind("numbers of any sign, all different", signed=True),
    "any": Kind("numbers of any sign, some of them equal", repeats=True, signed=True),
}

# Each family takes those of these that it holds.
_REQUIRED = ((1,), (1, 2), (2, 2), (0, -1), (1, 2, 3), (1, 1, 2), (2, 1, 2), (3, 1, 4, 2))
_CHOSEN = (
    (),
    (0,),  # It is false, and it and -1 are often the mark of a used item.
    (-1, 1, 0),
    (3, 2, 1),
    (7, 5, 9),  # Places are not items.
    (10, 1, 2),  # Sorted as text, 10 comes before 2.
    (1, 1, 1),
    (1, 2, 1, 2),  # Equal items are not side by side.
    (2, 2, 1, 1),  # Swapping brings equal items apart.
    (4, 4, 4, 1, 4),
    (0, 1, 0, 0, 9),
    (-1, 2, -1, 2, 1),
)


def item_families(longest: int) -> dict[str, Family[Items, Any]]:
    """A family for each kind of list, and two of strings. The size of a list is its length."""

    def family(kind: Kind, summary: str, as_letters: bool) -> Family[Items, Any]:
        def made(numbers: Sequence[int]) -> Items:
            letters = [ascii_lowercase[number - 1] for number in numbers]
            return of_words(letters) if as_letters else Items(tuple(numbers))

        def holds(items: Items) -> bool:
            are_letters = all(len(w) == 1 and w.isalpha() for w in spelled(items, items.numbers))
            fits = are_letters if as_letters else not items.names
            return fits and kind.holds(items.numbers)

        def texts(fixed: Sequence[Sequence[int]]) -> list[str]:
            return [write(made(numbers)) for numbers in fixed if kind.holds(numbers)]

        return Family(
            summary,
            _as_string if as_letters else as_nums,
            range(1, longest + 1),
            lambda random, length: made(kind.draw(random, length, 10)),
            required=texts(_REQUIRED),
            chosen=texts(_CHOSEN),
            holds=holds,
        )

    return {name: family(kind, kind.summary, False) for name, kind in KINDS.items()} | {
        "letters": family(KINDS["distinct"], "strings of different letters", True),
        "repeated-letters": family(KINDS["repeats"], "strings with some equal letters", True),
    }


def as_nums(items: Items) -> dict[str, Any]:
    return {"nums": list(items.numbers)}


def _as_string(items: Items) -> dict[str, Any]:
    return {"nums": "".join(spelled(items, items.numbers))}


def shorter(items: Sequence[_Item]) -> Iterator[tuple[_Item, ...]]:
    for gone in runs(range(len(items))):
        yield (*items[: gone[0]], *items[gone[-1] + 1 :])


def nearer_zero(number: int) -> list[int]:
    sizes = dict.fromkeys((1, 2, abs(number) // 2, abs(number) - 1))
    return [size if number > 0 else -size for size in sizes if 0 < size < abs(number)]


def simpler_numbers(numbers: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Drop some, then lower one. Equal numbers are lowered together, so that they stay equal."""
    yield from shorter(numbers)
    for old in dict.fromkeys(numbers):
        for new in nearer_zero(old):
            yield tuple(new if number == old else number for number in numbers)


def simpler_items(items: Items) -> Iterator[Items]:
    if items.names:
        return map(of_words, shorter(spelled(items, items.numbers)))
    return map(Items, simpler_numbers(items.numbers))


def simpler_sums(target: int, numbers: Sequence[int]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """A number is also dropped with its share of the target, which keeps the sums that use it."""
    for rest in simpler_numbers(numbers):
        yield target, rest
        if 0 <= (lower := target - sum(numbers) + sum(rest)) < target:
            yield lower, rest
    yield from ((lower, tuple(numbers)) for lower in nearer_zero(target))
