"""Reads off a Python file the hints by which a problem proposes forms and recognises limits."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from ...core.handing import Hints
from ..source.outline import Outline, assigned_in, called_name, calls_in, literal
from .roles import Roles, kind_of, leaves

_ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE


def source_hints(outline: Outline, search: Sequence[ast.AST], roles: Roles) -> Hints:
    """`search` is the code that finds the answer, without the demo."""
    constants = [n.value for n in ast.walk(outline.tree) if isinstance(n, ast.Constant)]
    short = [each for each in constants if isinstance(each, str) and len(each) <= 3]
    symbols = [*"".join(short), *(each for each in constants if type(each) is int or each is None)]
    symbols += [-1] * ("-1" in outline.source)
    everywhere = assigned_in(ast.walk(outline.tree))
    nodes = [node for part in search for node in ast.walk(part)]
    assigned = assigned_in(nodes)
    # The size of the demo's own instance is no limit.
    demo = {
        n
        for name, value in assigned.items()
        if roles.of(name, literal(value)) == roles.main
        for n in ast.walk(value)
    }
    nodes = [node for node in nodes if node not in demo]
    lengths = [
        call for node in nodes if isinstance(call := node, ast.Call) and called_name(call) == "len"
    ]
    return Hints(
        has_source=True,
        symbols=dict.fromkeys(symbols),
        examples=[each for each in _literals(outline.tree, ()) if not _is_table_of_moves(each)][
            :50
        ],
        demo_sizes=[
            literal(v) for n, v in everywhere.items() if roles.of(n, literal(v)) == roles.main
        ],
        numbers=[n for node in nodes for n in _sizes_in(node, roles)],
        tables=[each for part in search for each in _literals(part, demo)],
        size_names=sum(
            any(map(lengths.__contains__, calls_in(v))) or roles.of(n) in ("height", "width")
            for n, v in assigned.items()
        ),
        measures_rows=any(isinstance(call.args[0], ast.Subscript) for call in lengths if call.args)
        or any(getattr(node, "attr", "") == "shape" for node in nodes),
        tests_bounds=any(map(_tests_bounds, nodes)),
    )


def _literals(node: ast.AST, skipped: Any) -> Iterator[Any]:
    """The outermost lists and long strings that are written out."""
    if node in skipped or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        return
    value = literal(node)
    if isinstance(node, ast.Tuple) and value and all(isinstance(each, tuple) for each in value):
        value = None if len(value) == 2 else value  # As in `start, end = (0, 0), (4, 4)`.
    if isinstance(value, str) and "\n" in value.strip():
        yield value.strip("\n").splitlines()
    elif (
        value
        and kind_of(value) in ("data", "cell")
        and not (isinstance(value, str) and " " in value)
    ):
        yield value
    else:
        for child in ast.iter_child_nodes(node):
            yield from _literals(child, skipped)


def _is_table_of_moves(value: Any) -> bool:
    found = list(leaves(value))
    return -1 in found and {each for each in found if type(each) is int} <= {-1, 0, 1}


def _sizes_in(node: ast.AST, roles: Roles) -> list[int]:
    """The numbers that a node uses as a size might be used. Testing the size itself is a guard."""
    if isinstance(node, ast.Call) and called_name(node) in ("range", "divmod"):
        sides = node.args
    elif isinstance(node, ast.BinOp) and not isinstance(node.left, ast.Constant):
        sides = [node.right]
    elif isinstance(node, ast.Assign) and not any(
        roles.of(n) == roles.main for n in assigned_in([node])
    ):
        sides = (
            getattr(node.value, "elts", [node.value])
            if len(assigned_in([node])) > 1
            else [node.value]
        )
    elif isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        sides = (
            [] if any(roles.of(getattr(each, "id", "")) == roles.main for each in sides) else sides
        )
    else:
        sides = []
    return [value for value in map(literal, sides) if type(value) is int]


def _tests_bounds(node: ast.AST) -> bool:
    """As in `0 <= r < rows`, `r < 0` or `r in range(rows)`."""
    if not isinstance(node, ast.Compare):
        return False
    sides = [node.left, *node.comparators]
    if any(isinstance(op, _ORDERINGS) for op in node.ops):
        is_length = isinstance(node.left, ast.Call) and literal(sides[-1]) is not None
        return not is_length and (
            any(literal(each) in (0, -1) for each in sides) or "len(" in ast.unparse(node)
        )
    return any(called_name(call) == "range" for call in calls_in(node))
