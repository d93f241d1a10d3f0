"""Whole numbers that stand for the values of a `constraint.Problem`, which may be any objects."""

from collections.abc import Hashable, Iterable
from enum import Enum
from numbers import Integral, Real
from typing import Any

from constraint import Problem

from ...core.errors import InputError

LARGEST_WHOLE = 2**40  # A larger number gets a code, as any other object does.
MOST_VALUES = 5_000_000  # In all domains together.


class Numbering:
    """Numbers things in the order met. Equal things share a number, hashable or not."""

    def __init__(self, things: Iterable[Any] = ()) -> None:
        self.things: list[Any] = []
        self._hashable: dict[Hashable, int] = {}
        for thing in things:
            self.number(thing)

    def number(self, thing: Any) -> int:
        new = len(self.things)
        try:
            found = self._hashable.setdefault(thing, new)
        except TypeError:
            found = self._hashable.setdefault(_hashable(thing), new)
        if found == new:
            self.things.append(thing)
        return found


class Codes:
    """A whole number stands for itself. The other values are numbered in their rising order, so
    equal values have equal codes in every variable that is not whole."""

    def __init__(self, problem: Problem, keep_objects: bool = False) -> None:
        """Without `keep_objects`, a solution shows an object of the user's own class as text, since
        no other process could read it."""
        domains = problem._variables
        if not domains:
            raise InputError("the constraint.Problem has no variables")
        if sum(map(len, domains.values())) > MOST_VALUES:
            raise InputError(f"the domains are too large: the limit is {MOST_VALUES:,} values")
        self.whole = {name for name, domain in domains.items() if all(map(_is_whole, domain))}
        met = Numbering(x for name in domains if name not in self.whole for x in domains[name])
        shown = _distinct([_shown(thing, keep_objects) for thing in met.things])
        ranks = sorted(range(len(shown)), key=lambda number: _sort_key(shown[number]))
        self._numbering = Numbering(met.things[number] for number in ranks)
        self._shown = [shown[number] for number in ranks]
        # The value of each code, by variable.
        self.values: dict[Hashable, dict[int, Any]] = {
            name: dict(sorted({self.code(name, x): x for x in domain}.items()))
            for name, domain in domains.items()
        }
        self.repeating = [name for name in domains if len(self.values[name]) < len(domains[name])]

    def code(self, variable: Hashable, value: Any) -> int:
        return int(value) if variable in self.whole else self._numbering.number(value)

    def labels(self, variable: Hashable) -> dict[int, Any] | None:
        """What a solution shows for each code. None if that is the code itself."""
        values = self.values[variable]
        if variable not in self.whole:
            return {code: self._shown[code] for code in values}
        return values if any(isinstance(value, bool) for value in values.values()) else None


def _is_whole(value: Any) -> bool:
    is_integer = type(value) is int or (isinstance(value, Integral) and not isinstance(value, Enum))
    return is_integer and abs(int(value)) <= LARGEST_WHOLE


def _hashable(thing: Any) -> Hashable:
    """Something that is equal where the things are."""
    if isinstance(thing, list | tuple):
        return isinstance(thing, list), *map(_hashable, thing)
    if isinstance(thing, set):
        return frozenset(thing)
    if isinstance(thing, dict):
        return dict, frozenset((key, _hashable(value)) for key, value in thing.items())
    return thing if isinstance(thing, Hashable) else _ByEquality(thing)


class _ByEquality:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _ByEquality):
            return False
        same = self.thing == other.thing
        return bool(same.all() if hasattr(same, "all") else same)  # Arrays compare by item.


def _shown(value: Any, keep_objects: bool) -> Any:
    if value is None or type(value) in (bool, int, float, str, bytes):
        return value
    if keep_objects and not isinstance(value, tuple) and isinstance(value, Hashable):
        return value
    if isinstance(value, list | tuple):
        return tuple(_shown(item, keep_objects) for item in value)
    if isinstance(value, set | frozenset):
        return frozenset(_shown(item, keep_objects) for item in value)
    if hasattr(value, "tolist"):  # One of numpy's.
        return _shown(value.tolist(), keep_objects)
    has_text = (
        type(value).__repr__ is not object.__repr__ or type(value).__str__ is not object.__str__
    )
    return str(value) if has_text else type(value).__name__  # The default text holds an address.


def _distinct(shown: list[Any]) -> list[Any]:
    """Different values that look alike get a number each."""
    seen: dict[Any, int] = {}
    for place, each in enumerate(shown):
        seen[each] = seen.get(each, 0) + 1
        if seen[each] > 1:
            shown[place] = f"{each} #{seen[each]}"
    return shown


def _sort_key(value: Any) -> tuple[Any, ...]:
    """The usual order, extended to values of different types."""
    if isinstance(value, Real):
        return 0, value
    if isinstance(value, tuple):
        return 2, [*map(_sort_key, value)]
    if isinstance(value, frozenset):
        return 3, sorted(map(_sort_key, value))
    return 1, str(value)
