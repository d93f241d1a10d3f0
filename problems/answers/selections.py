"""Forms for solutions that choose or arrange the items of a list."""

from collections.abc import Callable, Collection, Sequence
from itertools import compress
from typing import Any

from ...core import tokens
from ...core.answers import Form, Misfit, Read
from ..formats.items import Items

_EMPTY_SET = ("∅", "ø", "null", "empty", "empty set")


def numbers(allowed: Callable[[Any], Collection[int]]) -> Form:
    """Chosen numbers, in any order."""

    def read(instance: Any, value: Any) -> Read:
        found = tuple(sorted(tokens.numbers(value)))
        inside = set(found).issubset(allowed(instance))
        return Read(found, inside and _is_shown(found, value), inside)

    return Form("numbers", read)


def flags(offered: Callable[[Any], Sequence[int]]) -> Form:
    """A 0 or a 1 for each number on offer."""

    def read(instance: Any, value: Any) -> Read:
        marks = [
            int(x) if isinstance(x, bool) else tokens.number(x) for x in tokens.items_of(value)
        ]
        if len(marks) != len(offered(instance)) or not set(marks) <= {0, 1}:
            raise Misfit
        return Read(tuple(sorted(compress(offered(instance), marks))))

    return Form("a flag for each item", read)


def items(is_arrangement: bool) -> Form:
    """The list's own items. An arrangement has them all, and their order matters."""

    def read(listed: Items, value: Any) -> Read:
        if isinstance(value, str) and value.strip().lower() in _EMPTY_SET:
            return Read((), neat=not is_arrangement)
        if listed.names:
            found = [listed.names.index(word) + 1 for word in _words(listed, value)]
        else:
            found = tokens.numbers(value)
        inside = set(found).issubset(listed.numbers)
        if is_arrangement:
            is_whole = len(found) == len(listed.numbers)
            return Read(tuple(found), inside and is_whole and _is_shown(found, value), inside)
        return Read(tuple(sorted(found)), inside and _is_shown(found, value), inside)

    return Form("items", read)


def _words(listed: Items, value: Any) -> list[str]:
    words = tokens.items_of(value)
    if isinstance(value, str) and len(words) == 1 and words[0] not in listed.names:
        words = list(words[0])
    if not all(word in listed.names for word in words):
        raise Misfit
    return words


def _is_shown(found: Collection[int], value: Any) -> bool:
    """Whether a value shows a solution. Printed text with no items may be only a ruled line."""
    return bool(found) or not isinstance(value, str) or value.strip() in ("", "[]", "()", "{}")
