"""Cuts a file down to what its search needs, and puts `--set` values in place of its own."""

import ast
from collections.abc import Collection, Iterable
from copy import deepcopy
from functools import lru_cache
from typing import NamedTuple

from ...core.errors import InputError, unknown
from .outline import (
    Definition,
    Function,
    Outline,
    assigned_in,
    bound_by,
    called_name,
    calls_in,
    declared_in,
    functions_in,
    mentions,
    words_in,
)

_SETTINGS = {"setrecursionlimit", "stack_size", "seed", "set_int_max_str_digits", "path"}


class Slice(NamedTuple):
    kept: list[tuple[ast.stmt, bool]]  # And whether the search needs each.
    skipped: list[ast.stmt]
    needed: set[str]


def sliced(outline: Outline, roots: Collection[str], sets: Collection[str]) -> Slice:
    """The statements to run before calling `roots`. The rest is a demo.

    A statement is needed if it may change a global that the search uses, unless it runs the search
    or reads input. What it uses is then needed too, so this repeats until nothing is added.
    """
    return _sliced(outline, frozenset(roots), frozenset(sets))


@lru_cache(256)  # Guesses that differ only in the form of the instance share their slice.
def _sliced(outline: Outline, roots: frozenset[str], sets: frozenset[str]) -> Slice:
    needed, wanted = outline.reach(roots), set[ast.stmt]()
    while more := [
        statement
        for statement in outline.statements
        if statement not in wanted and _is_needed(outline, statement, needed, roots, sets)
    ]:
        wanted.update(more)
        for statement in more:
            if not _is_replaced(statement, sets):
                needed |= outline.reach(mentions(statement))
    last = max((s.lineno for s in wanted if isinstance(s, Definition)), default=0)
    kept, skipped = [], []
    for statement in outline.statements:
        if statement in wanted or _is_harmless(outline, statement, roots, last):
            kept.append((statement, statement in wanted))
        else:
            skipped.append(statement)
    return Slice(kept, skipped, needed)


def _is_needed(
    outline: Outline,
    statement: ast.stmt,
    needed: set[str],
    roots: Collection[str],
    sets: Collection[str],
) -> bool:
    binds = bound_by(statement) & needed
    if isinstance(statement, Definition | ast.Import | ast.ImportFrom):
        return bool(binds)
    if _is_replaced(statement, sets):
        return True
    if outline.reads_input(statement):
        return False
    if binds and isinstance(statement, ast.Assign | ast.AnnAssign):
        functions = {name for name in roots if isinstance(outline.definitions.get(name), Function)}
        return not any(called_name(call) in functions for call in calls_in(statement))
    if _runs_search(outline, statement, roots):
        return False
    data = needed - outline.imported
    if outline.changes(statement) & data:
        return True
    handed = (argument for call in calls_in(statement) for argument in call.args)
    variables = data - outline.definitions.keys() & outline.bound
    return not outline.shows(statement) and any(
        isinstance(each, ast.Name) and each.id in variables for each in handed
    )


def _runs_search(outline: Outline, statement: ast.stmt, roots: Collection[str]) -> bool:
    searches = outline.searches & outline.reach(roots) | outline.definitions.keys() & set(roots)
    return any(calls_in(statement)) and bool(outline.reach(mentions(statement)) & searches)


def _is_harmless(outline: Outline, statement: ast.stmt, roots: Collection[str], last: int) -> bool:
    """Whether to run a statement that does not seem needed, in case it is after all."""
    if isinstance(statement, Definition | ast.Import | ast.ImportFrom):
        return True
    if (
        _runs_search(outline, statement, roots)
        or outline.reads_input(statement)
        or outline.shows(statement)
    ):
        return False
    is_setting = isinstance(statement, ast.Expr) and bool(words_in(statement) & _SETTINGS)
    is_constant = isinstance(getattr(statement, "value", None), ast.Constant)
    return statement.lineno < last or is_setting or is_constant


def does_something(outline: Outline, statement: ast.stmt) -> bool:
    """Whether it is more than the definition of a constant."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return True
    return bool(mentions(statement) & outline.definitions.keys()) or outline.reads_input(statement)


def _is_replaced(statement: ast.AST, sets: Collection[str]) -> bool:
    """An assignment such as `grid = np.array(grid)` derives from the name, and so stays."""
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return False
    assigned = bound_by(statement) | assigned_in([statement]).keys()
    return any(name in sets for name in assigned - mentions(statement.value))


def unset_globals(outline: Outline, roots: Collection[str], sets: Collection[str]) -> list[str]:
    """The globals that the search uses, and that only the skipped part of the file would define."""
    part = sliced(outline, roots, sets)
    defined = set().union(*(bound_by(statement) for statement, _ in part.kept))
    for name in part.needed & outline.definitions.keys():
        defined |= declared_in(outline.definitions[name])
    return sorted(part.needed & outline.global_names - defined - set(sets) - {"input"})


def derived_from(outline: Outline, sets: Collection[str]) -> set[str]:
    """The names that are set, and the globals that are computed from them."""
    derived = set(sets)
    for statement in outline.statements:
        assigns = isinstance(statement, ast.Assign | ast.AnnAssign)
        if assigns and outline.reach(mentions(statement)) & derived:
            derived |= bound_by(statement)
    return derived


def with_sets(
    outline: Outline, statements: Iterable[ast.stmt], sets: Collection[str]
) -> list[ast.stmt]:
    """Copies of the statements, in which each assignment to a name in `sets` takes our value.

    A name that the top level never assigns is looked for in the functions, as in `main`.
    """
    if not sets:
        return list(statements)
    local = {name for name in sets if name not in outline.bound}
    within = [node for function in functions_in(outline.tree) for node in ast.walk(function)]
    for name in local:
        if not any(_is_replaced(statement, [name]) for statement in within):
            variables = sorted(outline.bound - outline.definitions.keys() - outline.imported)
            cause = (
                unknown("global", name, variables).cause if variables else "it assigns no such name"
            )
            raise InputError(f"--set {name}: {cause}", source=outline.path)
    return [_Setter(sets, local).visit(deepcopy(statement)) for statement in statements]


class _Setter(ast.NodeTransformer):
    def __init__(self, sets: Collection[str], local: Collection[str]) -> None:
        self.sets, self.local = sets, local

    def visit(self, node: ast.AST) -> ast.stmt:
        if isinstance(node, Definition) and self.sets != self.local:
            return _Setter(self.local, self.local).visit(node)
        if not (isinstance(node, ast.Assign | ast.AnnAssign) and _is_replaced(node, self.sets)):
            return self.generic_visit(node)  # pyright: ignore[reportReturnType]
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        names = [name for name in self.sets if name in bound_by(node) | assigned_in([node]).keys()]
        if not any(hasattr(target, "elts") for target in targets):  # `N = SIZE = 8` sets both.
            node.value = ast.parse(f"__twofold_set__({names[0]!r})", mode="eval").body
            return _placed(node, node)
        own = [] if bound_by(node) <= set(names) else [node]
        ours = [ast.parse(f"{name} = __twofold_set__({name!r})").body[0] for name in names]
        return _placed(ast.If(ast.Constant(True), [*own, *ours], []), node)


def _placed(new: ast.stmt, old: ast.stmt) -> ast.stmt:
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new
