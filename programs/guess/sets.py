"""Finds where a file has an instance of its own written in, so that `--set` can put ours there."""

import ast
from collections.abc import Mapping
from typing import Any

from ..source.outline import Outline, assigned_in, literal, mentions, words_in
from ..source.routines import Routine, all_routines, routines_run_by
from ..source.slices import sliced, unset_globals
from .roles import Roles, is_empty, kind_of


def sets_for(outline: Outline, call: ast.Module | None, roles: Roles) -> dict[str, str]:
    """`call` is None for the whole file as a script."""
    if call is None:
        return _sets(outline, _written_in(outline, outline.bound, all_routines(outline)), roles)
    routines = routines_run_by(outline, call)
    shared = outline.bound & set().union(*(words_in(each.function) for each in routines))
    roots = mentions(call) & (outline.definitions.keys() | shared)
    written = _written_in(outline, sliced(outline, roots, ()).needed, routines)
    # A function's own variable needs no setting if the call hands the same thing over.
    handed = mentions(call) - roots
    written = {n: v for n, v in written.items() if n in outline.bound or roles.of(n) not in handed}
    sets = _sets(outline, written, roles)
    unset = (name for name in unset_globals(outline, roots, sets) if name in written)
    return sets | {name: role for name in unset if (role := roles.of(name))}


def _written_in(outline: Outline, used: set[str], routines: list[Routine]) -> dict[str, ast.expr]:
    """The globals that are used, and the values that these routines start their variables with."""
    found = {name: node for name, node in assigned_in(outline.statements).items() if name in used}
    for routine in routines:
        sets_up = not routine.parameters or routine == routine.constructor
        for name, node in assigned_in(routine.function.body).items():
            value = literal(node)
            if value and name not in outline.bound and (sets_up or kind_of(value) == "data"):
                found[name] = node
    return found


def _sets(outline: Outline, written: Mapping[str, ast.expr], roles: Roles) -> dict[str, str]:
    sets: dict[str, str] = {}
    for name, node in written.items():
        if (value := literal(node)) is not None:
            role = _role_of_literal(name, value, roles, roles.main in sets.values())
        else:  # An instance that is generated is replaced, unless it is made from ours.
            is_made = isinstance(node, ast.Call | ast.ListComp) and not outline.reads_input(node)
            is_derived = any(sets.get(each) == roles.main for each in mentions(node))
            role = roles.of(name) if is_made and not is_derived else None
            role = role if role == roles.main else None
        sets |= {name: role} if role else {}
    return sets


def _role_of_literal(name: str, value: Any, roles: Roles, has_instance: bool) -> str | None:
    if roles.is_numbered and _is_grid(value) and is_empty(value):
        return "board"
    role = roles.of(name, value)
    if role is None and not has_instance and _is_grid(value) and not is_empty(value):
        role = roles.of_value(value, ())
    is_counter = role == roles.main and value in (0, 1)
    return None if role is None or is_counter or roles.is_needless(role, value) else role


def _is_grid(value: Any) -> bool:
    rows = value if isinstance(value, list | tuple) else ()
    widths = {len(row) if isinstance(row, list | tuple | str) else 0 for row in rows}
    return len(rows) > 3 and len(widths) == 1 and min(widths) > 3
