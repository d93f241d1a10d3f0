"""Finds the tests with which a program turns down a size, such as `if n < 4`."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .outline import Outline, called_name, calls_in, literal

_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE


class Guard(NamedTuple):
    lines: range  # Those that run because of it.
    numbers: set[int]  # What the size is compared with.
    leaves: bool  # It returns, exits or raises.


def guards(outline: Outline) -> Iterator[Guard]:
    for node in ast.walk(outline.tree):
        if isinstance(node, ast.If | ast.Assert) and (numbers := _bounds(outline, node.test)):
            inner = [each for part in getattr(node, "body", [node]) for each in ast.walk(part)]
            leaves = any(isinstance(each, ast.Return | ast.Raise | ast.Assert) for each in inner)
            says = any(called_name(call) in ("print", "exit", "quit") for call in calls_in(node))
            lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
            yield Guard(lines, numbers, leaves or says)


def _bounds(outline: Outline, test: ast.expr) -> set[int]:
    """The numbers in a test that does no more than compare variables and lengths with them."""
    if any(
        called_name(call) not in ("len", "int", "isinstance", "any", "all")
        for call in calls_in(test)
    ):
        return set()
    found = set()
    for node in (each for each in ast.walk(test) if isinstance(each, ast.Compare)):
        if all(isinstance(op, _ORDERINGS) for op in node.ops) or any(calls_in(node)):
            sides = (node.left, *node.comparators)
            values = [literal(outline.value_of(getattr(s, "id", "")) or s) for s in sides]
            found |= {value for value in values if type(value) is int}
    return found
