"""What can be told about a Python file without running it: who calls, reads and changes what."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from ...core.errors import InputError, NotPython
from ...core.source import read_python

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
_PYTHON_2 = re.compile(
    r"""^\s*(.*:\s*)?(print\s*[\w"'>\[]|print\s+\(|except\s+[\w.]+\s*,)|<>|`|\dL\b"""
)
_PYTHON_2_NAMES = {"raw_input", "xrange", "unicode", "long"}
_REMEMBERED = 50_000  # Nodes.
_PAUSE = re.compile(r"(?i)more|continue|another|again|next|press|y/n|exit|quit")
_INPUTS = {"stdin", "argv", "fileinput", "parse_args"}
_CONVERSIONS = {"array", "asarray", "matrix", "list", "tuple", "set", "deepcopy"}
_SHOWING = {"print", "pprint", "stdout", "write", "show", "exit", "quit"}


class Outline:
    def __init__(self, path: str) -> None:
        self.path, self.source = path, read_python(path)
        self.tree = _parsed(self.source, path)
        # The body of `if __name__ == "__main__":` counts as top level: it may define globals.
        self.statements = [
            inner
            for outer in self.tree.body
            for inner in (outer.body if is_main_guard(outer) else [outer])  # pyright: ignore
        ]
        self.definitions = {s.name: s for s in self.statements if isinstance(s, Definition)}
        self.bound = {name for statement in self.statements for name in bound_by(statement)}
        old = sorted(mentions(self.tree) & _PYTHON_2_NAMES - self.bound)
        if old and "NameError" not in self.source and "version" not in self.source:
            raise _python_2(f"it uses {old[0]}", None, path)

    def reach(self, names: Iterable[str]) -> set[str]:
        """These names, and all the globals that the definitions among them use in turn."""
        found, waiting = set(), list(names)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                waiting += mentions(self.definitions[name]) if name in self.definitions else ()
        return found

    def code_of(self, node: ast.AST) -> list[ast.AST]:
        """The node, and each definition that running it may run."""
        used = self.reach(mentions(node))
        return [node, *(self.definitions[name] for name in used if name in self.definitions)]

    @cached_property
    def searches(self) -> set[str]:
        """The definitions that recurse, by themselves or through others."""
        return {
            name
            for name, definition in self.definitions.items()
            if any(map(calls_itself, functions_in(definition)))
            or (isinstance(definition, Function) and name in self.reach(mentions(definition)))
        }

    def reads_input(self, node: ast.AST) -> bool:
        return any(
            words_in(code) & _INPUTS or opened_by(code) or _asks_for_data(code)
            for code in self.code_of(node)
        )

    def shows(self, node: ast.AST) -> bool:
        return any(words_in(code) & _SHOWING for code in self.code_of(node))

    def changes(self, node: ast.AST) -> set[str]:
        """The globals that running the node may bind or alter."""
        altered = (altered_by(code) & mentions(code) for code in self.code_of(node))
        return set().union(*altered)

    @cached_property
    def has_demo(self) -> bool:
        """Whether running the file runs any of its own definitions."""
        others = (each for each in self.statements if not isinstance(each, Definition))
        return any(any(calls_in(s)) and mentions(s) & self.definitions.keys() for s in others)

    @cached_property
    def global_names(self) -> set[str]:
        """Those bound at top level, and those that a function declares global."""
        return self.bound | declared_in(self.tree)

    @cached_property
    def imported(self) -> set[str]:
        imports = (s for s in self.statements if isinstance(s, ast.Import | ast.ImportFrom))
        return set().union(*map(bound_by, imports))

    def value_of(self, name: str) -> ast.expr | None:
        """What the first top-level assignment gives a name."""
        return assigned_in(self.statements).get(name)


def _parsed(source: str, path: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, path, "exec", dont_inherit=True)
            return ast.parse(source, path)
    except SyntaxError as error:
        if "Missing parentheses" in error.msg or (
            _PYTHON_2.search(error.text or "") and "print(" not in source
        ):
            raise _python_2(repr((error.text or "").strip()[:60]), error.lineno, path) from None
        raise NotPython(f"{type(error).__name__}: {error.msg}", error.lineno, path) from None


def _python_2(sign: str, line: int | None, path: str) -> InputError:
    advice = f"port it, or run it as a command: -- python2 {path}"
    return InputError(f"this is Python 2 ({sign}); {advice}", line, path)


def is_main_guard(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and "__name__" in mentions(node.test)


@lru_cache(_REMEMBERED)
def mentions(node: ast.AST) -> frozenset[str]:
    """The names that a node uses and that are not local to a function or comprehension in it."""
    if isinstance(node, ast.Name):
        return frozenset([node.id])
    inner = frozenset().union(*map(mentions, ast.iter_child_nodes(node)))
    if isinstance(node, Function | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        own = own.union(*map(bound_by, body))
        return inner - (own - declared_in(node)) | mentions(node.args)
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        return inner.difference(*(bound_by(loop.target) for loop in node.generators))
    return inner


@lru_cache(_REMEMBERED)
def declared_in(node: ast.AST) -> frozenset[str]:
    """The names in its `global` statements."""
    return frozenset(
        n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names
    )


def bound_by(node: ast.AST) -> set[str]:
    """The names that a statement binds in its own scope."""
    if isinstance(node, Definition):
        return {node.name}
    if isinstance(node, ast.alias):
        return {node.asname or node.name.partition(".")[0]}
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Store) else set()
    if isinstance(node, ast.comprehension | ast.Lambda):
        return set()
    return set().union(*map(bound_by, ast.iter_child_nodes(node)))


@lru_cache(_REMEMBERED)
def altered_by(node: ast.AST) -> frozenset[str]:
    """The names that are assigned to, stored into, or have a method called on them."""
    targets = []
    for each in ast.walk(node):
        if isinstance(getattr(each, "ctx", None), ast.Store):
            targets.append(each)
        elif isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute):
            targets.append(each.func)
    return frozenset(name for target in targets if (name := _base(target)))


def _base(node: ast.AST) -> str | None:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


@lru_cache(_REMEMBERED)
def words_in(node: ast.AST) -> frozenset[str]:
    """The globals and the attributes that a node names."""
    return mentions(node) | {n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute)}


@lru_cache(_REMEMBERED)
def calls_in(node: ast.AST) -> tuple[ast.Call, ...]:
    return tuple(each for each in ast.walk(node) if isinstance(each, ast.Call))


def called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def functions_in(node: ast.AST) -> Iterator[Function]:
    return (each for each in ast.walk(node) if isinstance(each, Function))


def calls_itself(function: Function) -> bool:
    return any(called_name(call) == function.name for call in calls_in(function))


@lru_cache(_REMEMBERED)
def _asks_for_data(node: ast.AST) -> bool:
    """Whether it calls `input` for more than a pause."""
    unused = {each.value for each in ast.walk(node) if isinstance(each, ast.Expr)}
    prompts = {
        call: "".join(map(ast.unparse, call.args))
        for call in calls_in(node)
        if called_name(call) == "input" and call not in unused
    }
    return any(
        not _PAUSE.search(text) or re.search("(?i)size|number", text) for text in prompts.values()
    )


@lru_cache(_REMEMBERED)
def opened_by(node: ast.AST) -> list[ast.expr]:
    """What a node opens for reading."""
    found = []
    for call in calls_in(node):
        if called_name(call) == "open" and call.args:
            modes = [*call.args[1:2], *(k.value for k in call.keywords if k.arg == "mode")]
            if not any(re.search("[wax]", ast.unparse(mode)) for mode in modes):
                found.append(call.args[0])
    return found


def assigned_in(statements: Iterable[ast.AST]) -> dict[str, ast.expr]:
    """The value that each name is first given by a plain assignment."""
    found: dict[str, ast.expr] = {}
    for statement in statements:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            for target in getattr(statement, "targets", None) or [statement.target]:  # pyright: ignore
                both = [getattr(side, "elts", None) for side in (target, statement.value)]
                pairs = zip(*both, strict=False) if all(both) else [(target, statement.value)]
                for name, value in pairs:
                    if isinstance(name, ast.Name) or is_own_attribute(name):
                        found.setdefault(ast.unparse(name), value)
    return found


def is_own_attribute(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"


@lru_cache(_REMEMBERED)
def literal(node: ast.AST | None) -> Any:
    """The value that is written out here, also inside `np.array(...)`. None if there is none."""
    if isinstance(node, ast.Call) and called_name(node) in _CONVERSIONS and node.args:
        return literal(node.args[0])
    try:
        return ast.literal_eval(node) if isinstance(node, ast.expr) else None
    except (ValueError, TypeError, RecursionError):
        return None
