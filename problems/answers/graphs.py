"""Forms for round trips and for colourings."""

from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from ...core import tokens
from ...core.answers import Form, Misfit, Read, both_bases

COLOUR_NAMES = ["red", "green", "blue", "yellow", "orange", "purple", "cyan", "pink", "brown"]
Size = Callable[[Any], int]


def round_trips(size: Size) -> list[Form]:
    """A trip may start anywhere, and may name its first place again at its end."""

    def trip(instance: Any, places: list[int]) -> Read:
        n = size(instance)
        if len(places) > 1 and places[0] == places[-1]:
            places.pop()
        inside = all(1 <= place <= n for place in places)
        if 1 in places and len(places) == n:
            places = places[places.index(1) :] + places[: places.index(1)]
        return Read(tuple(places), inside and len(places) == n, inside and len(places) <= n)

    def by_number(instance: Any, value: Any, base: int) -> Read:
        return trip(instance, [each + 1 - base for each in tokens.numbers(value)])

    def by_letter(instance: Any, value: Any) -> Read:
        letters = tokens.items_of(value)
        if not all(isinstance(each, str) and each in [*ascii_uppercase] for each in letters):
            raise Misfit
        return trip(instance, [ascii_uppercase.index(each) + 1 for each in letters])

    return [*both_bases("places", by_number), Form("letters", by_letter)]


def colourings(size: Size, most: Size, renumber: bool = False) -> list[Form]:
    """With `renumber`, the colours get new numbers, in the order of their first use."""

    def colouring(instance: Any, colours: list[int]) -> Read:
        inside = all(1 <= colour <= most(instance) for colour in colours)
        if renumber and inside:
            firsts = list(dict.fromkeys(colours))
            colours = [firsts.index(colour) + 1 for colour in colours]
        is_whole = len(colours) == size(instance)
        return Read(tuple(colours), inside and is_whole, inside and len(colours) <= size(instance))

    def by_number(instance: Any, value: Any, base: int) -> Read:
        return colouring(instance, [each + 1 - base for each in tokens.numbers(value)])

    def padded(instance: Any, value: Any) -> Read:
        """An array with a spare place, for vertices from 1 or to be safe."""
        colours = tokens.numbers(value)
        if len(colours) != size(instance) + 1 or 0 not in (colours[0], colours[-1]):
            raise Misfit
        return colouring(instance, colours[1:] if colours[0] == 0 else colours[:-1])

    def by_name(instance: Any, value: Any) -> Read:
        names = [str(each).lower() for each in tokens.items_of(value)]
        if not set(names) <= set(COLOUR_NAMES):
            raise Misfit
        return colouring(instance, [COLOUR_NAMES.index(name) + 1 for name in names])

    return [
        *both_bases("colours", by_number)[::-1],
        Form("colours from 1, with a spare place", padded),
        Form("colour names", by_name),
    ]
