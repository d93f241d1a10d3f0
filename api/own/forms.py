"""Text forms for a problem that brings none: Python literals, and numbers with spaces between."""

import ast
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import cloudpickle

from ...problems.core.errors import InputError, quoted
from ...problems.core.text import is_whole

LITERAL = "python:"  # Marks a literal for a problem whose own reader would not understand it.
_NOT_A_LITERAL = (ValueError, SyntaxError, TypeError, MemoryError, RecursionError)


@dataclass(frozen=True)
class Held:
    """A user's instance, which may be any object, with the text that stands for it."""

    text: str
    value: Any = field(compare=False)
    size: int = field(default=0, compare=False)


@dataclass(frozen=True)
class InstanceForms:
    read_value: Callable[[str], Any] | None
    write_value: Callable[[Any], str] | None

    def read(self, text: str) -> Held:
        text = text.strip("\n")
        if text.startswith(LITERAL):
            return self.hold(_literal(text.removeprefix(LITERAL), "`read` and `write` functions"))
        if self.read_value:
            value = self.read_value(text)
            return self.hold(value) if self.write_value else Held(text, value, _size(value, 0))
        if text.lstrip()[:1] in "([{'\"":
            return self.hold(_literal(text, "a `read` function"))
        return self.hold(_literal_or_text(text))

    def hold(self, value: Any, size: int = 0) -> Held:
        return Held(self._text(value), value, _size(value, size))

    def _text(self, value: Any) -> str:
        if self.write_value:
            return str(self.write_value(value))
        text = repr(value)
        if _literal_or_text(text) is text:  # Two such objects may print alike.
            return f"{LITERAL}{text} #{hashlib.sha256(cloudpickle.dumps(value)).hexdigest()[:8]}"
        return LITERAL + text if self.read_value else text


def _size(value: Any, otherwise: int) -> int:
    return value if isinstance(value, int) else otherwise


def _literal(text: str, otherwise: str) -> Any:
    value = _literal_or_text(text)
    if value is text:
        raise InputError(f"{quoted(text)} is not a Python literal; other text needs {otherwise}")
    return value


def _literal_or_text(text: str) -> Any:
    try:
        return ast.literal_eval(text.strip())
    except _NOT_A_LITERAL:
        return text


def write_solution(_: object, solution: Any) -> str:
    """Equal solutions get equal text, be it True or 1, and in whatever order a set is."""
    if isinstance(solution, tuple) and all(isinstance(item, Integral) for item in solution):
        return " ".join(str(int(item)) for item in solution) or "-"
    return _written(solution)


def _written(value: Any) -> str:
    if hasattr(value, "item"):  # A numpy number.
        value = value.item()
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(_written, value)))}}}" if value else "set()"
    return repr(value)


def read_solution(_: object, text: str) -> Any:
    words = text.replace(",", " ").split()
    if words == ["-"] or (words and all(map(is_whole, words))):
        return tuple(int(word) for word in words if word != "-")
    return _frozen(_literal(text, "a `read_solution` function"))


def _frozen(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    return frozenset(map(_frozen, value)) if isinstance(value, set) else value


def order(_: Held, solution: Any) -> Any:
    """A set comes in the order of its sorted items."""
    if isinstance(solution, frozenset | tuple):
        items = [order(_, item) for item in solution]
        return sorted(items) if isinstance(solution, frozenset) else items
    return solution
