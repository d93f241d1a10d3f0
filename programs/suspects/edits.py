"""Small changes to a program's syntax tree, each of which would mend a common mistake."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

# Where several edits mend a program, the one of the earlier kind is the likelier mistake.
KINDS = ("undo", "copy", "operator", "number", "test", "statement", "forced", "name")
Kind = str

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
STEP = "__twofold_step__"  # Every loop and function calls this, so that an endless one is stopped.
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_UNDOING = {"append": "{}.pop()", "add": "{}.discard({})", "remove": "{}.add({})"}
_COPY = "__import__('copy').deepcopy({})"


@dataclass(frozen=True)
class Edit:
    kind: Kind
    line: int
    words: str  # What it does, as in "`a <= b` in place of `a < b`".
    holder: Any  # The node or the list in which `new` takes a place.
    place: str | int
    new: Any
    is_in_test: bool = False
    changed: str = ""  # For an undo: the variable that `line` changes.
    after: int = 0  # For an undo: the line that it follows.

    @contextmanager
    def made(self) -> Iterator[None]:
        parts = self.holder if isinstance(self.holder, list) else vars(self.holder)
        old = parts[self.place]  # pyright: ignore[reportCallIssue, reportArgumentType]
        parts[self.place] = self.new  # pyright: ignore[reportCallIssue, reportArgumentType]
        try:
            yield
        finally:
            parts[self.place] = old  # pyright: ignore[reportCallIssue, reportArgumentType]


def pruning_lines(tree: ast.AST) -> set[int]:
    """The lines in loops, and in functions that do not call themselves. A test anywhere else is
    most likely the one for the end of the search."""
    return {
        getattr(inner, "lineno", 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.For | ast.While | ast.ListComp | ast.GeneratorExp)
        or (isinstance(node, ast.FunctionDef) and _is_helper(node))
        for inner in ast.walk(node)
    }


def _is_helper(function: ast.FunctionDef) -> bool:
    inner = {each.name for each in ast.walk(function) if isinstance(each, ast.FunctionDef)}
    return not _calls_any(function, inner)


def edits_of(tree: ast.AST, own_functions: set[str]) -> Iterator[Edit]:
    yield from _below(tree, [], False, own_functions)


def _below(node: ast.AST, names: list[str], is_in_test: bool, own: set[str]) -> Iterator[Edit]:
    """`names` are the variables of the functions around the node."""
    if isinstance(node, ast.FunctionDef):
        stored = (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and _is_stored(n))
        names = [*dict.fromkeys([*(each.arg for each in node.args.args), *stored, *names])]
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "pattern") or _is_text(node):
            continue
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield from _undos(node, field, value, own)
            yield from _missing_statements(node, field, value, own)
        places = enumerate(value) if isinstance(value, list) else [(field, value)]
        for place, child in ((p, c) for p, c in places if isinstance(c, ast.AST)):
            is_test = field in ("test", "ifs")
            holder, inside = value if isinstance(value, list) else node, is_in_test or is_test
            inside &= not isinstance(child, ast.stmt)
            changes = [*_changes(child, node, field, names), *_forced(child, node, is_test)]
            for kind, new in changes if getattr(child, "lineno", 0) else ():
                new = ast.fix_missing_locations(ast.copy_location(new, child))
                line = getattr(child, "lineno", 0)
                yield Edit(kind, line, _words(kind, child, new), holder, place, new, inside)
            yield from _below(child, names, inside, own)


def _is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _is_text(node: ast.AST) -> bool:
    """A docstring, or an import."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Import | ast.ImportFrom)


def _words(kind: Kind, old: ast.AST, new: ast.AST) -> str:
    before, after = (ast.unparse(each).partition("\n")[0][:60] for each in (old, new))
    if kind == "copy":
        return f"with a copy of `{before}`"
    return "without this line" if after == "pass" else f"with `{after}` in place of `{before}`"


def _changes(
    node: ast.AST, parent: ast.AST, field: str, names: Sequence[str]
) -> Iterator[tuple[Kind, Any]]:
    if _is_stored(node) or _is_text(node):
        return
    yield from _of_operators(node)
    yield from _of_statements(node)
    is_argument = isinstance(parent, ast.Call) and field == "args"
    match node:
        case ast.Constant(bool(truth)):
            yield "number", ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (("number", ast.Constant(number + step)) for step in (1, -1))
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield "test", operand
        case ast.Call(ast.Attribute(owner, "pop"), []):
            yield "operator", _parsed("{}.popleft()", owner)
            yield "operator", _parsed("{}.pop(0)", owner)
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
    if is_kept and isinstance(node, ast.Name | ast.Attribute):
        yield "copy", _parsed(_COPY, node)
    if is_argument or isinstance(parent, ast.Compare) or field in ("slice", "lower", "upper"):
        yield from (("number", _parsed(f"({{}}) {sign} 1", node)) for sign in "+-")
    if isinstance(parent, ast.Compare) and isinstance(node, ast.BinOp):
        yield "test", _parsed("abs({})", node)
    if isinstance(node, ast.Name) and (field == "iter" or is_kept):
        yield "test", _parsed("sorted({})", node)
    if field == "iter":
        yield "test", _parsed("reversed([*{}])", node)


def _of_operators(node: ast.AST) -> Iterator[tuple[Kind, Any]]:
    def others(old: ast.AST) -> list[Any]:
        kinds = (each for group in _ALIKE if type(old) in group for each in group)
        return [each() for each in kinds if each is not type(old)]

    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (("operator", _with(node, op=op)) for op in others(node.op))
    if isinstance(node, ast.Compare):
        for at, op in ((at, op) for at, old in enumerate(node.ops) for op in others(old)):
            yield "operator", _with(node, ops=[*node.ops[:at], op, *node.ops[at + 1 :]])
    if isinstance(node, ast.BoolOp):
        for at in range(len(node.values)):
            rest = [*node.values[:at], *node.values[at + 1 :]]
            yield "test", _with(node, values=rest) if rest[1:] else rest[0]


def _of_statements(node: ast.AST) -> Iterator[tuple[Kind, Any]]:
    match node:
        case ast.Break():
            yield "operator", ast.Continue()
        case ast.Continue():
            yield "operator", ast.Break()
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            yield "statement", ast.AugAssign(target, ast.Add(), value)
        case ast.Expr(ast.Compare(target, [ast.Eq()], [value])) if hasattr(target, "ctx"):
            yield "operator", ast.Assign([_with(target, ctx=ast.Store())], value)
        case ast.If(test, [ast.AugAssign()] as body, []):
            yield "statement", ast.While(test, [_parsed(f"{STEP}()", test), *body], [])
        case ast.Expr(ast.Call() as call) | ast.Return(ast.Call() as call):
            yield "statement", _parsed("if __found__ := {}: return __found__", call)
        case _:
            pass
    if isinstance(
        node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Continue
    ):
        yield "statement", ast.Pass()


def _forced(node: ast.AST, parent: ast.AST, is_test: bool) -> Iterator[tuple[Kind, Any]]:
    """A test that always comes out one way shows what it lets through, and what it turns away."""
    is_verdict = isinstance(parent, ast.Return) and isinstance(node, ast.Compare | ast.BoolOp)
    is_verdict |= isinstance(parent, ast.Return) and ast.unparse(node).startswith(("all(", "not "))
    if (is_test or is_verdict) and not isinstance(node, ast.Constant):
        yield from (("forced", ast.Constant(truth)) for truth in (True, False))
        yield "test", _parsed("not ({})", node)


def _missing_statements(
    owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]
) -> Iterator[Edit]:
    """A sort before the search, a way out of a branch, and an `if` that became an `elif`."""
    written = [each for each in block if each.lineno and not _is_text(each)]
    if not written:
        return
    calling = (x for x in written if not isinstance(x, ast.FunctionDef) and _calls_any(x, own))
    first, last = next(calling, written[0]), written[-1]
    if isinstance(owner, ast.FunctionDef):
        for name in (each.arg for each in owner.args.args):
            at = block.index(first)
            new = [*block[:at], _parsed(f"{name} = sorted({name})", first), *block[at:]]
            yield Edit("statement", first.lineno, f"with {name} sorted first", owner, field, new)
    if isinstance(owner, ast.If) and not isinstance(last, ast.Return | ast.Continue | ast.Break):
        for word in ("return", "continue"):
            new, words = [*block, _parsed(word, last)], f"with `{word}` after this"
            yield Edit("statement", last.lineno, words, owner, field, new)
    for at, each in enumerate(block):
        if isinstance(each, ast.If) and each.orelse:
            new = [*block[:at], _with(each, orelse=[]), *each.orelse, *block[at + 1 :]]
            words = "if this ran after the branch above too"
            yield Edit("statement", each.orelse[0].lineno or each.lineno, words, owner, field, new)


def _undos(owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]) -> Iterator[Edit]:
    """For each change to the state, its undoing after each later statement that searches on."""
    for at, change in enumerate(block):
        if not (undoing := _undoing(change)):
            continue
        name, saving, undo = undoing
        again = rf"(?m)^ *{re.escape(name)}(\.(pop|remove|discard)\(|(\[.*\])? [-+^|&]?= |\[.*\], )"
        if any(re.search(again, ast.unparse(later)) for later in block[at + 2 :]):
            continue
        searching = [to for to in range(at + 1, len(block)) if _calls_any(block[to], own)]
        for to in searching[-1:] + searching[:-1][:1]:
            added = [ast.parse(each).body for each in (saving, undo)]
            for node in (n for each in (*added[0], *added[1]) for n in ast.walk(each)):
                ast.copy_location(node, change)
            new = [*block[:at], *added[0], *block[at : to + 1], *added[1], *block[to + 1 :]]
            words = f"with `{undo}`" if not saving else "with its old value put back"
            after = block[to].end_lineno or block[to].lineno
            words += f" after line {after}"
            yield Edit("undo", change.lineno, words, owner, field, new, changed=name, after=after)


def _undoing(change: ast.stmt) -> tuple[str, str, str] | None:
    """What it changes, the code that must come before it, and the code that undoes it."""
    match change:
        case ast.Expr(ast.Call(ast.Attribute(owner, method), [item])) if method in _UNDOING:
            return ast.unparse(owner), "", _UNDOING[method].format(*map(ast.unparse, (owner, item)))
        case ast.Assign(targets) if targets and not isinstance(targets[0], ast.Name):
            pass
        case ast.AugAssign(target):
            targets = [target]
        case _:
            return None
    places = ", ".join(map(ast.unparse, targets))
    name = places.lstrip("(").partition("[")[0]
    return name, f"__old__ = {_COPY.format(f'({places})')}", f"{places} = __old__"


def _calls_any(statement: ast.stmt, names: set[str]) -> bool:
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return any(getattr(each, "id", getattr(each, "attr", "")) in names for each in calls)


def _with(node: ast.AST, **fields: object) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _parsed(template: str, node: ast.AST) -> Any:
    """The code of a template, with the node's own in place of `{}`."""
    [statement] = ast.parse(template.format(ast.unparse(node))).body
    new = statement.value if isinstance(statement, ast.Expr) else statement
    for each in ast.walk(new):
        ast.copy_location(each, node)
    return new
