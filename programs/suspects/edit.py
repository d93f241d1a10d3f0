"""One small change to a program's syntax tree, and the tools for making one."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

# Where several edits mend a program, the one of the earlier kind is the likelier mistake.
KINDS = ("undo", "copy", "operator", "number", "test", "term", "statement", "forced", "name")
Kind = str
STEP = "__twofold_step__"  # Every loop and function calls this, so that an endless one is stopped.
COPY = "__import__('copy').deepcopy({})"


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
    nearby: tuple[int, ...] = ()  # Where a missing statement might stand, or a forced test's body.

    @contextmanager
    def made(self) -> Iterator[None]:
        parts = self.holder if isinstance(self.holder, list) else vars(self.holder)
        old = parts[self.place]  # pyright: ignore[reportCallIssue, reportArgumentType]
        parts[self.place] = self.new  # pyright: ignore[reportCallIssue, reportArgumentType]
        try:
            yield
        finally:
            parts[self.place] = old  # pyright: ignore[reportCallIssue, reportArgumentType]


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def is_text(node: ast.AST) -> bool:
    """A docstring, or an import."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Import | ast.ImportFrom)


def calls_any(statement: ast.stmt, names: set[str]) -> bool:
    calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return any(getattr(each, "id", getattr(each, "attr", "")) in names for each in calls)


def altered(node: ast.AST, **fields: object) -> Any:
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def parsed(template: str, node: ast.AST, *others: ast.AST) -> Any:
    """The code of a template, with the nodes' own in place of each `{}`."""
    [statement] = ast.parse(template.format(*map(ast.unparse, (node, *others)))).body
    new = statement.value if isinstance(statement, ast.Expr) else statement
    for each in ast.walk(new):
        ast.copy_location(each, node)
    return new


def shown(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0][:60]
