"""Works out calls to one of a file's functions, from the file's own demo and from its names."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import islice

from ..call.at_hand import INPUT_FILE
from ..source.outline import (
    Definition,
    Outline,
    assigned_in,
    called_name,
    calls_in,
    literal,
    mentions,
    words_in,
)
from ..source.routines import Routine, run_by
from ..source.slices import sliced, unset_globals
from .roles import Roles, is_empty, kind_of, leaves

# What a parameter starts as, by its name, where neither a role nor a demo says.
_START_VALUES = {
    r"(cur\w*|start)?(row|col|column|[rcijkxy]|depth|level|pos|step|index|idx|cell|count)": "0",
    r"(chess)?(bo?|brd|board|grid|mat\w*|arr)|sol(ution)?(matrix|maze|grid|board)": "board",
    r"(visited|seen|used|explored|closed|cols|columns|\w*diag)\w*": "set()",
    r"(cur\w*|partial|all)?(sol|res|ans|out|path|pos|queens|place|state|chain|moves)\w*": "[]",
}
_FILE_NAME = re.compile(r"(?i)\w*file(_?(name|path))?|f_?(name|path)")


def calls_to(
    outline: Outline, routine: Routine, roles: Roles, signatures: Sequence[str]
) -> list[str]:
    """Texts for `--call`, the likeliest first."""
    constructor = routine.constructor
    found = []
    for demo in (*islice(_demo_calls(outline, routine), 2), None):
        binder = _Binder(outline, routine, roles)
        made = ""
        if constructor and constructor != routine:
            made = binder.arguments(constructor, next(_demo_calls(outline, constructor), None))
        handed = binder.arguments(routine, demo)
        if made is not None and handed is not None:
            found.append("; ".join([*binder.steps, _call(routine, made, handed)]))
    for signature in signatures:
        count = _count(signature, roles)
        if routine.takes(count) or (routine == constructor and len(routine.required) == count):
            found.append(_call(routine, "", signature))
        elif constructor and len(constructor.required) == count and not routine.required:
            found.append(_call(routine, signature, ""))
    return list(dict.fromkeys(found))


def _count(signature: str, roles: Roles) -> int:
    return eval(f"(lambda *a, **k: len(a) + len(k))({signature})", dict(roles.names))


def _call(routine: Routine, made: str, handed: str) -> str:
    """An object gets a name, since the answer may be left in it."""
    if routine.owner is None:
        return f"{routine.name}({handed})"
    if routine == routine.constructor:
        return f"it = {routine.root}({handed})"
    return f"it = {routine.root}({made}); it.{routine.function.name}({handed})"


def _demo_calls(outline: Outline, routine: Routine) -> Iterator[tuple[ast.Call, ast.AST]]:
    """Each call from code that the routine does not itself run, with the code around it."""
    name = routine.root if routine == routine.constructor else routine.function.name
    inner = {each.function for each in run_by(outline, routine)}
    top_level = ast.Module([s for s in outline.statements if not isinstance(s, Definition)], [])
    functions = [node for node in ast.walk(outline.tree) if isinstance(node, ast.FunctionDef)]
    for part in (top_level, *(each for each in functions if each not in inner)):
        yield from ((call, part) for call in calls_in(part) if called_name(call) == name)


class _Binder:
    """Finds an expression for each parameter. `steps` are the statements that must come first."""

    def __init__(self, outline: Outline, routine: Routine, roles: Roles) -> None:
        self._outline, self._roles = outline, roles
        self._shared = outline.reach([routine.root]) & outline.bound  # The search's own globals.
        self._variables: dict[str, ast.expr] = {}
        self._taken: set[str] = set()
        self.steps: list[str] = []

    def arguments(self, routine: Routine, demo: tuple[ast.Call, ast.AST] | None) -> str | None:
        """None if one of them is unknown."""
        given: dict[str, ast.expr] = {}
        if demo:
            call, around = demo
            self._variables = assigned_in(self._outline.statements) | assigned_in(ast.walk(around))
            given = dict(zip(routine.parameters, call.args, strict=False))
            given |= {each.arg: each.value for each in call.keywords if each.arg}
        found, is_positional = [], True
        for name in routine.parameters:
            is_optional = name not in routine.required and name not in given
            if is_optional and not self._is_instance(name):
                is_positional = False
            elif (argument := self._argument(name, given.get(name))) is None:
                return None
            else:
                found.append(argument if is_positional else f"{name}={argument}")
        return ", ".join(found)

    def _is_instance(self, name: str) -> bool:
        role = self._roles.of(name)
        return bool(
            _FILE_NAME.fullmatch(name) or (role and role.isidentifier() and role not in self._taken)
        )

    def _argument(self, parameter: str, node: ast.expr | None) -> str | None:
        roles, name = self._roles, getattr(node, "id", "")
        if name in self._shared and name in assigned_in(self._outline.statements):
            self._taken.add(roles.of(name) or "")
            return name
        source = self._variables.get(name, node)
        value = literal(source)
        if _FILE_NAME.fullmatch(parameter):
            return INPUT_FILE
        is_start_value = value in (0, 1) and roles.of(parameter) == roles.main
        role = None if is_start_value else roles.of(parameter, value) or roles.of(name, value)
        if role := role or roles.of_value(value, self._taken):
            self._taken.add(role)
            return self._wrapped(role, source)
        if node is None:
            word = parameter.replace("_", "").lower()
            start = next((s for p, s in _START_VALUES.items() if re.fullmatch(p, word)), None)
            if start == "board":
                return start if start in roles.names else None
            return start and (start if start == "0" else self._named(parameter, start))
        text = self._rewritten(node, frozenset())
        return self._named(parameter, text) if text and text[0] in "[{" else text

    def _wrapped(self, role: str, source: ast.expr | None) -> str:
        """Where the demo puts its instance in an object, as in `Point(0, 0)`, so do we."""
        if not (isinstance(source, ast.Call) and source.args and not source.keywords):
            return role
        maker = called_name(source)
        is_class = (
            isinstance(self._outline.definitions.get(maker), ast.ClassDef) or maker[:1].isupper()
        )
        if not is_class or self._outline.reads_input(source):
            return role
        if kind_of(self._roles.values(role)[0]) == "cell" and len(source.args) == 2:
            return f"{maker}(*{role})"
        others = [self._rewritten(each, frozenset()) for each in source.args[1:]]
        first = literal(self._variables.get(getattr(source.args[0], "id", ""), source.args[0]))
        is_instance = first is not None and kind_of(first) == kind_of(self._roles.values(role)[0])
        return (
            f"{maker}({', '.join([role, *filter(None, others)])})"
            if is_instance and all(others)
            else role
        )

    def _named(self, name: str, expression: str) -> str:
        """A list gets a name, since the answer may be left in it."""
        step = f"{name} = {expression}"
        self.steps += [] if step in self.steps else [step]
        return name

    def _rewritten(self, node: ast.expr, inside: frozenset[str]) -> str | None:
        """The demo's expression, with our names for its instance. None if it reads input."""
        value = literal(node)
        if value and kind_of(value) == "data" and is_empty(value) and "board" in self._roles.names:
            cell = next(leaves(value), 0)
            if not isinstance(value[0], list):
                return f"[{cell!r}] * len(board)"
            return "board" if cell == 0 else f"[[{cell!r}] * len(row) for row in board]"
        if self._outline.reads_input(node):
            return None
        node, names = deepcopy(node), {}
        for name in mentions(node) - self._shared - self._outline.definitions.keys():
            source = self._variables.get(name)
            if role := self._roles.of(name, literal(source)):
                names[name] = role
            elif source is not None and name not in inside:
                if (text := self._rewritten(source, inside | {name})) is None:
                    return None
                is_plain = text == "board" or not isinstance(
                    source, ast.List | ast.ListComp | ast.BinOp | ast.Dict | ast.Call
                )
                names[name] = text if is_plain else self._named(name, text)
            elif name not in self._outline.imported and name not in vars(builtins):
                return None
        for each in ast.walk(node):
            if isinstance(each, ast.Name) and each.id in names:
                each.id = names[each.id]
        return ast.unparse(node).replace("'", '"')


def sets_for(
    outline: Outline, call: str | None, routines: Sequence[Routine], roles: Roles
) -> dict[str, str]:
    """The `--set`s that put our instance where the file has one of its own written in.

    `call` is None for the whole file as a script. `routines` are those that it may run.
    """
    tree = outline.tree if call is None else ast.parse(call)
    handed = set() if call is None else mentions(tree) - _globals_in(outline, tree, routines)
    roots = (mentions(tree) - handed) & outline.bound
    used = outline.bound if call is None else sliced(outline, roots, ()).needed
    written = {n: v for n, v in assigned_in(outline.statements).items() if n in used}
    for routine in routines:
        own = assigned_in(routine.function.body).items()
        is_demo = not routine.parameters or routine == routine.constructor
        written |= {
            name: node
            for name, node in own
            if literal(node)
            and name not in outline.bound
            and (is_demo or kind_of(literal(node)) == "data")
            if roles.of(name) not in handed
        }
    sets = {}
    for name, node in written.items():
        if role := _role_of_assignment(outline, name, node, roles, sets):
            sets[name] = role
    for name in () if call is None else unset_globals(outline, roots, sets):
        if name in written and (role := roles.of(name)):
            sets[name] = role
    return sets


def _globals_in(outline: Outline, call: ast.AST, routines: Sequence[Routine]) -> frozenset[str]:
    shared = set().union(*(words_in(each.function) for each in routines))
    return mentions(call) & (outline.definitions.keys() | shared & outline.bound)


def _role_of_assignment(
    outline: Outline, name: str, node: ast.expr, roles: Roles, sets: dict[str, str]
) -> str | None:
    value = literal(node)
    if value is None:  # It is computed. One that follows from what is set needs no setting.
        role = roles.of(name)
        is_made = isinstance(node, ast.Call | ast.ListComp) and not any(
            sets.get(each) == role for each in mentions(node)
        )
        return role if role == roles.main and is_made and not outline.reads_input(node) else None
    if (
        kind_of(value) == "data"
        and is_empty(value)
        and kind_of(roles.values(roles.main)[0]) == "number"
    ):
        return "board" if value and isinstance(value[0], list) else None
    role = roles.of(name, value)
    is_large = kind_of(value) == "data" and len([*leaves(value)]) >= 16 and not is_empty(value)
    if role is None and is_large and roles.main not in sets.values() and _is_grid(value):
        role = roles.of_value(value, ())
    is_counter = type(value) is int and value < 2 and role == roles.main
    return None if role is None or is_counter or roles.is_needless(role, value) else role


def _is_grid(value: object) -> bool:
    rows = value if isinstance(value, list | tuple) else ()
    widths = {len(row) if isinstance(row, list | tuple | str) else 0 for row in rows}
    return len(rows) > 2 and len(widths) == 1 and min(widths) > 3
