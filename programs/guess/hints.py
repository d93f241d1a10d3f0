"""Reads off a Python file the hints by which a problem proposes forms and recognises limits."""

import ast
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...core.input_habits import Hints
from ..source.outline import (
    Definition,
    Outline,
    assigned_in,
    called_name,
    calls_in,
    literal,
    words_in,
)
from .reads import values_per_line
from .roles import Roles, kind_of, leaves

_MOST_EXAMPLES = 50
_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE


def source_hints(outline: Outline, search: Sequence[ast.AST], roles: Roles) -> Hints:
    """`search` is the code that finds the answer, without the demo."""
    everywhere = assigned_in(ast.walk(outline.tree)).items()
    instances = [node for name, node in everywhere if roles.of(name, literal(node)) == roles.main]
    # The size of the demo's own instance is no limit.
    demo = {node for instance in instances for node in ast.walk(instance)}
    nodes = [node for part in search for node in ast.walk(part) if node not in demo]
    lengths = [n for n in nodes if isinstance(n, ast.Call) and called_name(n) == "len" and n.args]
    size_names = [
        name
        for name, value in assigned_in(nodes).items()
        if roles.of(name) in ("height", "width") or not set(calls_in(value)).isdisjoint(lengths)
    ]
    examples = [each for each in _literals(outline.tree, ()) if not _is_table_of_moves(each)]
    lists = [literal(node) for node in nodes if isinstance(node, ast.List | ast.Tuple)]
    numbers = [number for node in nodes for number in _sizes_in(node, roles)]
    # A loop over a knight's eight moves says nothing of the board's size.
    for moves in {len(each) for each in lists if each and -2 in leaves(each)} & set(numbers):
        numbers.remove(moves)
    return Hints(
        has_source=True,
        symbols=_symbols(outline),
        examples=examples[:_MOST_EXAMPLES],
        demo_sizes=list(map(literal, instances)),
        values_per_line=values_per_line(outline),
        splits_text=any(words_in(part) & {"split", "splitlines"} for part in search),
        numbers=numbers,
        tables=[each for part in search for each in _literals(part, demo)],
        size_names=len(size_names),
        measures_rows=any(isinstance(call.args[0], ast.Subscript) for call in lengths)
        or any(getattr(node, "attr", "") == "shape" for node in nodes),
        tests_bounds=any(map(_tests_bounds, nodes)),
        names=" ".join([Path(outline.path).stem, *sorted(_names_in(nodes))]),
        code="\n".join(map(ast.unparse, search)),
        classes=[n for n, node in outline.definitions.items() if isinstance(node, ast.ClassDef)],
        words=list(_words(outline)),
    )


def _names_in(nodes: Sequence[ast.AST]) -> set[str]:
    return {getattr(node, field, "") or "" for node in nodes for field in ("id", "name", "arg")}


def _words(outline: Outline) -> Iterator[str]:
    own = {node.name for node in ast.walk(outline.tree) if isinstance(node, Definition)}
    calls = [call for call in calls_in(outline.tree) if called_name(call) in {*own, "list"}]
    nodes = [*assigned_in(ast.walk(outline.tree)).values(), *(x for c in calls for x in c.args)]
    return (x for x in map(literal, nodes) if isinstance(x, str) and x.isalnum() and len(x) > 1)


def _symbols(outline: Outline) -> set[Any]:
    constants = [node.value for node in ast.walk(outline.tree) if isinstance(node, ast.Constant)]
    short = "".join(each for each in constants if isinstance(each, str) and len(each) <= 3)
    numbers = {each for each in constants if type(each) is int or each is None}
    return {*short, *numbers, *([-1] if "-1" in outline.source else [])}


def _literals(node: ast.AST, skipped: Collection[ast.AST]) -> Iterator[Any]:
    """The outermost lists, pairs and long strings that are written out."""
    if node in skipped or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    value = literal(node)
    is_sentence = isinstance(value, str) and " " in value
    is_two_cells = isinstance(value, tuple) and [*map(kind_of, value)] == ["cell", "cell"]
    is_other = is_sentence or is_two_cells
    is_digits = isinstance(value, str) and value.isdigit() and len(value) >= 6
    if isinstance(value, str) and "\n" in value.strip():
        yield value.strip("\n").splitlines()
    elif (is_digits or kind_of(value) in ("data", "cell")) and value and not is_other:
        yield value
    else:
        for child in ast.iter_child_nodes(node):
            yield from _literals(child, skipped)


def _is_table_of_moves(value: Any) -> bool:
    numbers = {each for each in leaves(value) if type(each) is int}
    return -1 in numbers and numbers <= {-1, 0, 1}


def _sizes_in(node: ast.AST, roles: Roles) -> list[int]:
    """The numbers that a node uses as it might use a size. To test the size itself is a guard."""
    operands: Sequence[ast.expr] = []
    if isinstance(node, ast.Call) and called_name(node) in ("range", "divmod"):
        operands = node.args
    elif isinstance(node, ast.BinOp) and not isinstance(node.left, ast.Constant):
        operands = [node.right]
    elif isinstance(node, ast.Assign):
        operands = list(assigned_in([node]).values())
    elif isinstance(node, ast.Compare):
        operands = [node.left, *node.comparators]
        if any(roles.of(getattr(each, "id", "")) == roles.main for each in operands):
            return []
    numbers = [value for value in map(literal, operands) if type(value) is int]
    is_instance = isinstance(node, ast.Assign) and roles.main in map(roles.of, assigned_in([node]))
    return [] if is_instance else numbers


def _tests_bounds(node: ast.AST) -> bool:
    """As in `0 <= r < rows`, `r < 0` or `r in range(rows)`, but not `len(queue) > 0`."""
    if not isinstance(node, ast.Compare):
        return False
    if not any(isinstance(operator, _ORDERINGS) for operator in node.ops):
        return any(called_name(call) == "range" for call in calls_in(node))
    if isinstance(node.left, ast.Call) and literal(node.comparators[-1]) is not None:
        return False
    has_zero = any(literal(each) in (0, -1) for each in (node.left, *node.comparators))
    return has_zero or any(called_name(call) == "len" for call in calls_in(node))
