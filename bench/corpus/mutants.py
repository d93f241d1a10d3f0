"""Right programs broken mechanically: one operator, bound or statement is changed in each.

mutmut and cosmic-ray are built to run a project's tests on its mutants. Only the texts are wanted
here, which `ast` gives in a page.
"""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from .right import Program

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Lt: (ast.LtE,),
    ast.LtE: (ast.Lt,),
    ast.Gt: (ast.GtE,),
    ast.GtE: (ast.Gt,),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq, ast.Lt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_DROPPABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.Continue)


def mutants(program: Program) -> Iterator[Program]:
    """All of them, always in the same order."""
    tree = ast.parse(program.source)
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.stmt):
            for changed in _changes(node):
                before, after = (ast.unparse(each).partition("\n")[0] for each in (node, changed))
                name = f"{program.file}:{node.lineno}:{node.col_offset}: {before} -> {after}"
                yield replace(program, name=name, source=_spliced(program.source, node, changed))


def _changes(node: ast.expr | ast.stmt) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_with(node, op=op()) for op in _OPERATORS.get(type(node.op), ()))
        case ast.Compare(ops=ops):
            for at, old in enumerate(ops):
                for op in _OPERATORS.get(type(old), ()):
                    yield _with(node, ops=[*ops[:at], op(), *ops[at + 1 :]])
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Call(func=ast.Name(id="range"), args=[*rest, bound]):
            for op in (ast.Sub, ast.Add):
                yield _with(node, args=[*rest, ast.BinOp(bound, op(), ast.Constant(1))])
    if isinstance(node, _DROPPABLE) and not ast.unparse(node).startswith(("'", '"')):
        yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _spliced(source: str, node: ast.expr | ast.stmt, changed: ast.AST) -> str:
    lines = source.splitlines(keepends=True)
    start = len("".join(lines[: node.lineno - 1])) + node.col_offset
    end = start + len(ast.get_source_segment(source, node) or "")
    text = ast.unparse(changed)
    return source[:start] + (f"({text})" if isinstance(node, ast.expr) else text) + source[end:]
