"""The state of a search at one call, and the words for what has changed since another."""

from collections import deque
from collections.abc import Iterator
from types import FrameType
from typing import Any

from ...core.tokens import Unordered
from ..call.values import attributes
from .survey import names_used

State = dict[str, Any]  # By name, with the arguments first. The values are plain copies.

_MOST_ITEMS = 3000  # In one variable.
_LONGEST_VALUE = 24
_SCALARS = frozenset({int, bool, float, str, type(None)})


class _NoState(Exception):
    """The value is too large to copy at each node, or is no data."""


class StateCopier:
    """It never iterates over anything that could be used up, such as a generator."""

    def __init__(self) -> None:
        self._skipped: set[str] = set()
        self._room = 0

    def state_of(self, frame: FrameType) -> State:
        """Its arguments, the outer variables that it uses, and the attributes of those."""
        used, shared = names_used(frame.f_code), frame.f_globals
        variables = dict(frame.f_locals)
        variables |= {n: shared[n] for n in used if n in shared and n not in variables}
        for name, value in list(variables.items()):
            variables |= {f"{name}.{a}": each for a, each in attributes(value).items()}
        state = {}
        for name in (each for each in variables if each not in self._skipped):
            try:
                self._room = _MOST_ITEMS
                state[name] = self._copy(variables[name])
            except (_NoState, RecursionError):
                self._skipped.add(name)
        return state

    def _copy(self, value: Any) -> Any:
        if type(value) in _SCALARS:
            return value
        if type(value).__module__ == "numpy" and getattr(value, "size", 1) <= self._room:
            return value.tolist() if hasattr(value, "tolist") else None
        if not isinstance(value, list | tuple | deque | set | frozenset | dict):
            raise _NoState
        self._room -= len(value)
        if self._room < 0:
            raise _NoState
        if isinstance(value, dict):
            return {key: self._copy(item) for key, item in value.items()}
        items = [*value] if _SCALARS.issuperset(map(type, value)) else [*map(self._copy, value)]
        if isinstance(value, set | frozenset):
            return Unordered(sorted(items, key=repr))
        return tuple(items) if isinstance(value, tuple) else items


def changes(before: State, now: State) -> dict[str, str]:
    """For each variable that differs, a few words such as `row=2` or `board[1][3]=1`."""
    return {
        name: ", ".join(_differences(name, before.get(name), value))
        for name, value in now.items()
        if name not in before or before[name] != value
    }


def _differences(name: str, before: Any, now: Any) -> Iterator[str]:
    if type(before) is not type(now) or type(now) in _SCALARS:
        yield f"{name}={_short(now)}"
    elif isinstance(now, dict):
        for key in (each for each in now if each not in before or before[each] != now[each]):
            yield from _differences(f"{name}[{_short(key)}]", before.get(key), now[key])
        yield from (f"{name} - {_short(key)}" for key in before if key not in now)
    elif len(before) == len(now) and not isinstance(now, Unordered):
        places = [at for at in range(len(now)) if before[at] != now[at]]
        for at in places[:2]:
            yield from _differences(f"{name}[{at}]", before[at], now[at])
        yield from ["…"] * (len(places) > 2)
    else:
        is_longer = now[: len(before)] == before
        added = now[len(before) :] if is_longer else [each for each in now if each not in before]
        removed = [each for each in before if each not in now]
        words = [f"{sign} {_short(x)}" for sign, xs in (("+", added), ("-", removed)) for x in xs]
        yield f"{name} {' '.join(words)}" if 0 < len(words) < 4 else f"{name}={_short(now)}"


def _short(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
