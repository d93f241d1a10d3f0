"""Copies what a program gives into plain values, and finds the parts that may be its answer."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import ModuleType
from typing import Any

from ...core.tokens import Unordered

_DEEPEST = 12
_PLAIN_TYPES = frozenset({type(None), bool, int, str})
_PARENT_NAMES = ("parent", "prev", "previous", "pred", "predecessor", "father", "came_from")
_MOST_PARTS = 8
_LONGEST_RECORD = 5  # A longer tuple is a sequence, and not several things returned at once.


def plain(value: Any, holders: tuple[int, ...] = ()) -> Any:
    """A copy made of built-in types alone. An object that has no text of its own becomes None."""
    kind = type(value)
    if kind in _PLAIN_TYPES:
        return value
    if len(holders) > _DEEPEST or id(value) in holders:  # A list may hold itself.
        return "..."
    holders = (*holders, id(value))
    if kind is list or kind is tuple:
        if _PLAIN_TYPES.issuperset(map(type, value)):
            return value[:]
        return kind([plain(item, holders) for item in value])
    if hasattr(value, "tolist"):
        return plain(value.tolist(), holders)
    if isinstance(value, float):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, dict):
        pairs = ((plain(key, holders), plain(item, holders)) for key, item in value.items())
        return {k if isinstance(k, int | str | tuple) else str(k): item for k, item in pairs}
    if isinstance(value, set | frozenset):
        return Unordered(sorted((plain(item, holders) for item in value), key=repr))
    if hasattr(value, "_name_"):  # A member of an enumeration.
        return plain(value.value if isinstance(value.value, int | str) else value.name, holders)
    if isinstance(value, bytes | bytearray):
        return value.decode("utf-8", "replace")
    if hasattr(value, "__iter__") and not isinstance(value, str):
        return plain(tuple(value) if isinstance(value, tuple) else list(value), holders)
    with suppress(Exception):  # A program's `__str__` may be broken, and never used.
        if (text := str(value)) != object.__repr__(value):
            return text
    return None


def ancestors(node: Any) -> list[Any]:
    """The nodes of a search tree from its root down to this one. `--read` may use this."""
    found, seen = [], set()
    while node is not None and id(node) not in seen:
        found.append(node)
        seen.add(id(node))
        node = next((getattr(node, name) for name in _PARENT_NAMES if hasattr(node, name)), None)
    return found[::-1]


def attributes(value: Any) -> dict[str, Any]:
    """The public attributes of an object of the program's own."""
    if callable(value) or isinstance(value, ModuleType):
        return {}
    names = [*getattr(value, "__dict__", ()), *getattr(type(value), "__slots__", ())]
    return {n: getattr(value, n) for n in names if not n.startswith("_") and hasattr(value, n)}


def parts(expression: str, value: Any, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each part of a value, such as the path in `(path, nodes)`, with an expression for it."""
    if type(value) is tuple and [type(each) is bool for each in value] == [True, False]:
        # In `(found, solution)`, the second part means nothing without the first.
        yield f"{expression} and {expression}[0] and {expression}[1]", value[0] and value[1]
        yield f"{expression} and {expression}[0]", value[0]
        return
    for selector, part in _selections(value):
        yield f"{expression} and {expression}{selector}", part
        if depth == 0:
            inner = parts(f"{expression}{selector}", part, depth + 1)
            yield from ((f"{expression} and {each}", deeper) for each, deeper in inner)
    is_node = any(hasattr(value, name) for name in _PARENT_NAMES)
    steps = ancestors(value) if is_node else value if isinstance(value, list) else []
    source = f"ancestors({expression})" if is_node else expression
    columns = [dict(_selections(step)) for step in steps[:1000]]
    for selector in columns[0] if columns else ():
        if all(selector in each for each in columns):
            column = [each[selector] for each in columns]
            # No move leads to the first step.
            has_gap = column[0] is None or (isinstance(column[0], str) and not column[0])
            listed = f"{expression} and [step{selector} for step in {source}]"
            yield (f"{listed}[1:]", column[1:]) if has_gap else (listed, column)


def _selections(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, tuple):
        return [(f"[{at}]", item) for at, item in enumerate(value) if len(value) <= _LONGEST_RECORD]
    if isinstance(value, dict):
        keys = [key for key in islice(value, _MOST_PARTS) if isinstance(key, str)]
        return [(f'["{key}"]', value[key]) for key in keys if key.isidentifier()]
    named = attributes(value).items()
    return [(f".{name}", item) for name, item in named if name not in _PARENT_NAMES][:_MOST_PARTS]
