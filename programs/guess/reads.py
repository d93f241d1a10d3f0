"""The layout of the input that a script reads, as far as its own statements show it."""

import ast
from collections.abc import Iterator, Sequence

from ..source.outline import Definition, Outline, called_name, calls_in

_LINE_READERS = ("input", "readline")


def values_per_line(outline: Outline) -> list[int]:
    """For each line that it reads, how many variables share it. A loop over lines gives one 0."""
    return list(_reads(outline, outline.statements, frozenset()))


def _reads(outline: Outline, body: Sequence[ast.stmt], inside: frozenset[str]) -> Iterator[int]:
    """`inside` holds the functions that are being followed, which may call themselves."""
    for statement in (each for each in body if not isinstance(each, Definition)):
        if not _reads_a_line(statement):
            for name in map(called_name, calls_in(statement)):
                if name in outline.definitions and name not in inside:
                    yield from _reads(outline, outline.definitions[name].body, inside | {name})
        elif any(map(_reads_in_a_loop, ast.walk(statement))):
            yield 0
        elif isinstance(statement, ast.Assign):
            count = len(getattr(statement.targets[0], "elts", [None]))
            lines = sum(called_name(call) in _LINE_READERS for call in calls_in(statement))
            yield from [max(count // lines, 1)] * lines


def _reads_a_line(node: ast.AST) -> bool:
    return any(called_name(call) in _LINE_READERS for call in calls_in(node))


def _reads_in_a_loop(node: ast.AST) -> bool:
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return _reads_a_line(node.elt)  # `[int(word) for word in input().split()]` reads once.
    return isinstance(node, ast.For | ast.While) and _reads_a_line(node)
