"""Forms for solutions that are a list: of numbers, or of parts of the instance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ...core import tokens
from ...core.answers import Form, Misfit, Read, both_bases


def indices(count: Callable[[Any], int]) -> list[Form]:
    """Parts of the instance, by their place in it."""

    def read(instance: Any, value: Any, base: int) -> Read:
        found = tuple(each + 1 - base for each in tokens.numbers(value))
        inside = all(1 <= each <= count(instance) for each in found)
        return Read(found, inside and bool(found), inside)

    return both_bases("numbers", read)


def themselves(
    name: str, parts: Callable[[Any], Sequence[Hashable]], read_parts: Callable[[Any], list[Any]]
) -> Form:
    """Parts of the instance, each written out. Identical ones are told apart by taking turns."""

    def read(instance: Any, value: Any) -> Read:
        places = defaultdict(list)
        for place, part in enumerate(parts(instance), 1):
            places[part].append(place)
        found = read_parts(value)
        if found and not any(part in places for part in found):
            raise Misfit
        if not all(part in places for part in found):
            return Read((), False, False, flaw=f"not all of these {name} are in the instance")
        choices = [places[part] for part in found]
        first = next(_without_repeats(choices), tuple(each[0] for each in choices))
        return Read(first, bool(found), twins=lambda: _without_repeats(choices))

    return Form(f"the {name} themselves", read)


def _without_repeats(choices: list[list[int]], taken: tuple[int, ...] = ()) -> Iterator[Any]:
    if len(taken) == len(choices):
        yield taken
    elif choices.count(choices[len(taken)]) <= len(choices[len(taken)]):
        for choice in choices[len(taken)]:
            if choice not in taken:
                yield from _without_repeats(choices, (*taken, choice))


def name_sets(value: Any) -> list[frozenset[str]]:
    """Each item as a set of names, from a list of them or from a line."""
    if not tokens.is_list(value):
        raise Misfit
    found = [each.split() if isinstance(each, str) else tokens.items_of(each) for each in value]
    return [frozenset(map(str, names)) for names in found]


def number_rows(value: Any) -> list[tuple[int, ...]]:
    if not tokens.is_list(value):
        raise Misfit
    return [tuple(tokens.numbers(row)) for row in value]


def numbered_pairs(count: Callable[[Any], int]) -> list[Form]:
    """Some of the instance's parts, each with a number: as pairs, or as a list with gaps."""

    def paired(instance: Any, value: Any, base: int) -> Read:
        found = tuple((part + 1 - base, number) for part, number in tokens.pairs(value))
        inside = all(1 <= part <= count(instance) for part, _ in found)
        return Read(found, inside and bool(found), inside)

    def one_each(instance: Any, value: Any) -> Read:
        if isinstance(value, str) and ":" in value:
            raise Misfit
        found = [tokens.number(each or 0) for each in tokens.items_of(value)]
        chosen = tuple((part, number) for part, number in enumerate(found, 1) if number > 0)
        return Read(chosen, len(found) == count(instance), len(found) <= count(instance))

    return [*both_bases("pairs", paired), Form("a number for each", one_each)]


def digits(length: Callable[[Any], int]) -> list[Form]:
    def as_number(instance: Any, value: Any) -> Read:
        text = str(tokens.number(value))
        if not text.isdigit():
            raise Misfit
        return Read(tuple(map(int, text)), len(text) == length(instance))

    def as_list(instance: Any, value: Any) -> Read:
        found = tuple(tokens.numbers(value))
        if not all(0 <= digit <= 9 for digit in found):
            raise Misfit
        return Read(found, len(found) == length(instance) > 1)

    return [
        Form("numbers", as_number, ("line",), is_number=True),
        Form("digits", as_list, ("line",)),
    ]
