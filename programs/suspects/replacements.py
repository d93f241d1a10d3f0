"""What might have been meant in place of one expression or one statement."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from .edit import COPY, STEP, Kind, altered, is_stored, is_text, parsed

_ALIKE: list[tuple[type, ...]] = [
    (ast.Add, ast.Sub),
    (ast.Add, ast.Mult),
    (ast.Mult, ast.FloorDiv, ast.Mod),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.LShift, ast.RShift),
    (ast.And, ast.Or),
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
]
_OTHER_END: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_MOST_SIBLINGS = 8  # A longer list is data, and not a table of moves.


def replacements(
    node: ast.AST, parent: ast.AST, field: str, names: Sequence[str]
) -> Iterator[tuple[Kind, Any]]:
    """`names` are the variables of the functions around the node."""
    if is_stored(node) or is_text(node):
        return
    yield from _of_operators(node)
    yield from _of_statements(node)
    yield from _of_terms(node)
    yield from _of_ranges(node, names)
    is_argument = isinstance(parent, ast.Call) and field == "args"
    match node:
        case ast.Constant(bool(truth)):
            yield "number", ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (("number", ast.Constant(number + step)) for step in (1, -1))
            if number and isinstance(parent, ast.Tuple | ast.List):
                yield "number", ast.Constant(-number)
        case ast.BinOp(ast.List([row]), ast.Mult(), times) if not isinstance(row, ast.Constant):
            yield "copy", parsed("[{} for _ in range({})]", row, times)
        case ast.Compare(ast.BinOp() as left, [ast.Eq() | ast.NotEq()], [ast.BinOp() as right]):
            sides = [parsed("abs({})", side) for side in (left, right)]
            yield "test", altered(node, left=sides[0], comparators=sides[1:])
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield "test", operand
        case ast.Call(ast.Attribute(owner, "pop"), []):
            yield "operator", parsed("{}.popleft()", owner)
            yield "operator", parsed("{}.pop(0)", owner)
        case ast.Name(name) if name in _OPPOSITES:
            yield "operator", ast.Name(_OPPOSITES[name], ast.Load())
        case ast.Name(name) if name in names:
            yield from (("name", ast.Name(each, ast.Load())) for each in names if each != name)
        case _:
            pass
    if not isinstance(node, ast.Name | ast.Attribute | ast.BinOp | ast.Call | ast.Subscript):
        return
    called = getattr(getattr(parent, "func", None), "attr", "") if is_argument else ""
    is_kept = called == "append" or isinstance(parent, ast.Assign | ast.Yield | ast.Tuple)
    if is_kept and not isinstance(node, ast.BinOp):
        yield "copy", parsed(COPY, node)
    if is_argument or isinstance(parent, ast.Compare) or field in ("slice", "lower", "upper"):
        yield from (("number", parsed(f"({{}}) {sign} 1", node)) for sign in "+-")
    if isinstance(parent, ast.Compare) and isinstance(node, ast.BinOp):
        yield "test", parsed("abs({})", node)
    if isinstance(node, ast.Name) and (field == "iter" or is_kept):
        yield "test", parsed("sorted({})", node)
    if field == "iter":
        yield "test", parsed("reversed([*{}])", node)


def _of_operators(node: ast.AST) -> Iterator[tuple[Kind, Any]]:
    def others(old: ast.AST) -> list[Any]:
        kinds = (each for group in _ALIKE if type(old) in group for each in group)
        return [each() for each in kinds if each is not type(old)]

    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (("operator", altered(node, op=op)) for op in others(node.op))
    if isinstance(node, ast.Compare):
        for at, op in ((at, op) for at, old in enumerate(node.ops) for op in others(old)):
            yield "operator", altered(node, ops=[*node.ops[:at], op, *node.ops[at + 1 :]])
    if isinstance(node, ast.BoolOp):
        if sum(isinstance(each, ast.Compare) for each in node.values) > 1:
            yield "operator", altered(node, values=list(map(_with_its_end_moved, node.values)))
        for at in range(len(node.values)):
            rest = [*node.values[:at], *node.values[at + 1 :]]
            yield "test", altered(node, values=rest) if rest[1:] else rest[0]


def _with_its_end_moved(test: ast.expr) -> ast.expr:
    """`<` for `<=` and so on. One slip is often made in every test of a border."""
    if not isinstance(test, ast.Compare):
        return test
    return altered(test, ops=[_OTHER_END.get(type(op), type(op))() for op in test.ops])


def _of_ranges(node: ast.AST, names: Sequence[str]) -> Iterator[tuple[Kind, Any]]:
    """A range or a slice that starts at the wrong item."""
    match node:
        case ast.Call(ast.Name("range"), [end]):
            for start in (each for name in names for each in (name, f"{name} + 1")):
                yield "term", parsed(f"range({start}, {{}})", end)
        case ast.Call(ast.Name("range"), [_, end]):
            yield "term", parsed("range({})", end)
        case ast.Subscript(items, ast.Slice(ast.BinOp(place, ast.Add()), None, None)):
            yield "term", parsed("{}[:{}] + {}", items, place, node)
        case _:
            pass


def _of_statements(node: ast.AST) -> Iterator[tuple[Kind, Any]]:
    match node:
        case ast.Break():
            yield "operator", ast.Continue()
        case ast.Continue():
            yield "operator", ast.Break()
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            yield "statement", ast.AugAssign(target, ast.Add(), value)
        case ast.Expr(ast.Compare(target, [ast.Eq()], [value])) if hasattr(target, "ctx"):
            yield "operator", ast.Assign([altered(target, ctx=ast.Store())], value)
        case ast.If(test, [ast.AugAssign()] as body, []):
            yield "statement", ast.While(test, [parsed(f"{STEP}(0)", test), *body], [])
        case ast.Expr(ast.Call() as call) | ast.Return(ast.Call() as call):
            if isinstance(node, ast.Expr):
                yield "statement", ast.Return(call)
            yield "statement", parsed("if __found__ := {}: return __found__", call)
        case _:
            pass
    if isinstance(
        node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Continue
    ):
        yield "statement", ast.Pass()


def _of_terms(node: ast.AST) -> Iterator[tuple[Kind, Any]]:
    """A term too many, two in the wrong order, or a mirror image too few: the fourth direction."""
    match node:
        case ast.BinOp(left, _, right):
            yield from (("term", each) for each in (left, right))
        case ast.Call(ast.Name("len") as function, [inner]):
            yield "term", ast.Call(function, [parsed("{}[0]", inner)], [])
        case ast.Call(ast.Name(), [inner]) | ast.Subscript(inner):
            yield "term", inner
        case ast.Tuple(parts) | ast.List(parts) | ast.BoolOp(_, parts):
            field = "values" if isinstance(node, ast.BoolOp) else "elts"
            for at in range(len(parts) - 1) if len(parts) <= _MOST_SIBLINGS else ():
                swapped = [*parts[:at], parts[at + 1], parts[at], *parts[at + 2 :]]
                yield "term", altered(node, **{field: swapped})
            known = {ast.dump(part) for part in parts}
            for part in parts if 1 < len(parts) <= _MOST_SIBLINGS else ():
                for image in mirror_images(part):
                    if ast.dump(image) not in known:
                        known.add(ast.dump(image))
                        yield "term", altered(node, **{field: [*parts, image]})
        case _:
            pass


def mirror_images(node: ast.AST) -> Iterator[Any]:
    """The node with the sign of one of its terms turned round."""
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            yield operand
            return
        case ast.BinOp(op=ast.Add() | ast.Sub() as op):
            yield altered(node, op=ast.Sub() if isinstance(op, ast.Add) else ast.Add())
        case ast.Tuple(parts) | ast.List(parts):
            for at, part in enumerate(parts):
                if isinstance(part, ast.Constant) and type(part.value) is int and part.value:
                    yield altered(node, elts=[*parts[:at], parsed("-{}", part), *parts[at + 1 :]])
        case _:
            pass
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (altered(node, **{field: image}) for image in mirror_images(value))
        parts = value if isinstance(value, list) else []
        for at, part in enumerate(parts):
            for image in mirror_images(part) if isinstance(part, ast.AST) else ():
                yield altered(node, **{field: [*parts[:at], image, *parts[at + 1 :]]})


def forced_tests(node: ast.AST, parent: ast.AST, is_test: bool) -> Iterator[tuple[Kind, Any]]:
    """A test that always comes out one way shows what it lets through, and what it turns away."""
    is_verdict = isinstance(parent, ast.Return) and isinstance(node, ast.Compare | ast.BoolOp)
    is_verdict |= isinstance(parent, ast.Return) and ast.unparse(node).startswith(("all(", "not "))
    if (is_test or is_verdict) and not isinstance(node, ast.Constant):
        yield from (("forced", ast.Constant(truth)) for truth in (True, False))
        yield "test", parsed("not ({})", node)
