"""Text forms for a problem that brings none: Python literals, and numbers with spaces between."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from itertools import chain
from numbers import Integral
from typing import Any

from ..core.errors import InputError, quoted
from ..core.problem import AnyProblem
from ..core.text import is_whole

LITERAL = "python:"  # Marks a literal for a problem whose own reader would not understand it.
_NOT_A_LITERAL = (ValueError, SyntaxError, TypeError, MemoryError, RecursionError)


@dataclass(frozen=True)
class Held:
    """A user's instance, which may be any object, with the text that stands for it."""

    text: str
    value: Any = field(compare=False)
    drawn_size: int = field(default=0, compare=False)  # If it is a random instance.


def value_of(instance: Any) -> Any:
    return instance.value if isinstance(instance, Held) else instance


@dataclass(frozen=True)
class InstanceForms:
    read_value: Callable[..., Any] | None
    write_value: Callable[[Any], str] | None
    classes: Mapping[str, type]  # Dataclasses and named tuples, which a literal may call by name.

    def read(self, text: str, **options: str) -> Held:
        text = text.strip("\n")
        if text.startswith(LITERAL):
            literal = text.removeprefix(LITERAL)
            return self.hold(_literal(literal, "`read` and `write` functions", self.classes))
        if self.read_value:
            value = self.read_value(text, **options)
            return self.hold(value) if self.write_value or options else Held(text, value)
        if self._opens_a_literal(text) or text.lstrip()[:1] in "'\"":
            return self.hold(_literal(text, "a `read` function", self.classes))
        return self.hold(_literal_or_text(text))

    def hold(self, value: Any, drawn_size: int = 0) -> Held:
        return Held(self._text(value), value, drawn_size)

    def _text(self, value: Any) -> str:
        if self.write_value:
            return str(self.write_value(value))
        text = repr(value)
        if not self._reads_back(text, value):  # Two such objects may print alike.
            import hashlib

            import cloudpickle

            return f"{LITERAL}{text} #{hashlib.sha256(cloudpickle.dumps(value)).hexdigest()[:8]}"
        return LITERAL + text if self.read_value else text

    def _reads_back(self, text: str, value: Any) -> bool:
        back = _literal_or_text(text, self.classes)
        try:
            return back is not text and bool(back == value)
        except ValueError:  # It holds an array.
            return False

    def _opens_a_literal(self, text: str) -> bool:
        return text.lstrip().startswith((*"([{", *(f"{name}(" for name in self.classes)))

    def separate(self, lines: Iterator[str], numbers: bool) -> Iterator[tuple[int, str]]:
        """An instance to a line, if the first is a whole literal in brackets; otherwise all is one.

        A line that is a bare number may be the top row of a grid, unless instances are `numbers`.
        """
        above: list[str] = []
        for line in lines:
            above.append(line)
            if _holds_something(line):
                break
        first = above[-1].strip() if above else ""
        opens = self._opens_a_literal(first) and not first.endswith(",")
        whole = opens and _literal_or_text(first, self.classes) is not first
        if whole or (numbers and is_whole(first)):
            numbered = enumerate(chain(above, lines), 1)
            yield from ((number, line) for number, line in numbered if _holds_something(line))
        elif (text := "\n".join(chain(above, lines))).strip():
            yield 1, text


def _holds_something(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _literal(text: str, otherwise: str, classes: Mapping[str, type] | None = None) -> Any:
    value = _literal_or_text(text, classes)
    if value is text:
        raise InputError(f"{quoted(text)} is not a Python literal; other text needs {otherwise}")
    return value


def _literal_or_text(text: str, classes: Mapping[str, type] | None = None) -> Any:
    try:
        return _evaluated(ast.parse(text.strip(), mode="eval").body, classes or {})
    except _NOT_A_LITERAL:
        return text


def _evaluated(node: ast.expr | None, classes: Mapping[str, type]) -> Any:
    """As `ast.literal_eval`, with calls of `frozenset` and of the classes too."""

    def each(nodes: Iterable[ast.expr | None]) -> list[Any]:
        return [_evaluated(item, classes) for item in nodes]

    match node:
        case ast.Call(ast.Name(name), arguments, keywords) if (
            name in classes or name == "frozenset"
        ):
            named = {str(word.arg): _evaluated(word.value, classes) for word in keywords}
            return classes.get(name, frozenset)(*each(arguments), **named)
        case ast.Tuple(items):
            return tuple(each(items))
        case ast.List(items):
            return each(items)
        case ast.Set(items):
            return set(each(items))
        case ast.Dict(keys, values):
            return dict(zip(each(keys), each(values), strict=True))
        case ast.Constant(value):
            return value
        case _:
            return ast.literal_eval(node or "")


def write_solution(_: object, solution: Any) -> str:
    """Equal solutions get equal text, be it True or 1, and in whatever order a set is."""
    if isinstance(solution, tuple) and all(map(_equals_an_int, solution)):
        return " ".join(str(int(item)) for item in solution) or "-"
    return _written(solution)


def _equals_an_int(value: Any) -> bool:
    value = _plain(value)
    return isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())


def _plain(value: Any) -> Any:
    """Python's own number for one of numpy's."""
    return value.item() if hasattr(value, "dtype") else value


def _written(value: Any) -> str:
    value = _plain(value)
    if _equals_an_int(value):
        return str(int(value))
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(_written, value)))}}}" if value else "set()"
    if is_dataclass(value):
        parts = (f"{f.name}={_written(getattr(value, f.name))}" for f in fields(value) if f.compare)
        return f"{type(value).__name__}({', '.join(parts)})"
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


def order(_: object, solution: Any) -> Any:
    """A set comes in the order of its sorted items, and a dataclass in that of its fields."""
    if is_dataclass(solution):
        return [order(_, getattr(solution, f.name)) for f in fields(solution) if f.compare]
    if isinstance(solution, frozenset | tuple):
        items = [order(_, item) for item in solution]
        return sorted(items) if isinstance(solution, frozenset) else items
    return solution


def in_order(solution: Any) -> Any:
    """The one way of writing a solution whose items may come in any order."""
    if not isinstance(solution, tuple | list | str):
        return solution
    try:
        items = sorted(solution, key=lambda item: order(None, item))
    except TypeError:  # Items of several types cannot be compared, but their texts can.
        items = sorted(solution, key=_written)
    return "".join(items) if isinstance(solution, str) else tuple(items)


def ignoring_order(problem: AnyProblem) -> AnyProblem:
    """The same problem, with a solution's items sorted whenever it is read or written."""
    read, write = problem.read_solution, problem.write_solution
    return replace(
        problem,
        read_solution=lambda instance, text: in_order(read(instance, text)),
        write_solution=lambda instance, solution: write(instance, in_order(solution)),
        partial="subset",
    )
