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
)
from ..source.routines import Routine, routines_in, run_by
from .roles import Roles, is_empty, kind_of, leaves

# What a parameter starts as, by its name, where neither a role nor a demo says.
_START_VALUES = {
    r"(cur\w*|start)?(row|col|column|[rcijkxy]|depth|level|pos|step|index|idx|cell|count)": "0",
    r"cur\w*(sum|total|weight|value|profit|cost)": "0",
    r"(chess)?(bo?|brd|board|grid|mat\w*|arr)|sol(ution)?(matrix|maze|grid|board)": "board",
    r"(visited|seen|used|explored|closed|cols|columns|\w*diag)\w*": "set()",
    r"(cur\w*|partial|all)?(sol|res|ans|out|path|pos|queens|place|state|chain|moves)\w*": "[]",
}
_START_VALUES_BY_USE = {r"\.append\(": "[]", r"\.add\(": "set()"}
_MOST_CALLS = 6
# The demo's value for one of these may be too low for our instances.
_DEPTH_CAP = re.compile(r"(?i)max_?(depth|moves)|depth_?limit")
_FILE_NAME = re.compile(r"(?i)\w*file(_?(name|path))?|f_?(name|path)")


def calls_to(outline: Outline, routine: Routine, roles: Roles) -> list[str]:
    """Texts for `--call`: as the demo has it, by the parameters' names, and as is usual."""
    constructor, found = routine.constructor, []
    for demo in (*islice(_demo_calls(outline, routine), 2), None):
        binder, made = _Binder(outline, routine, roles), ""
        if constructor and constructor != routine:
            made = binder.arguments(constructor, next(_demo_calls(outline, constructor), None))
        handed = binder.arguments(routine, demo)
        if made is not None and handed is not None:
            call = _call(routine, made, handed, binder.filling(routine))
            found.append("; ".join([*binder.steps, call]))
    for signature, count in roles.signatures.items():
        if routine.takes(count) or (routine == constructor and len(routine.required) == count):
            found.append(_call(routine, "", signature))
        elif constructor and len(constructor.required) == count and not routine.required:
            found.append(_call(routine, signature, ""))
    return list(dict.fromkeys(found))[:_MOST_CALLS]


def _call(routine: Routine, made: str, handed: str, filling: Sequence[str] = ()) -> str:
    """An object gets a name, since the answer may be left in it."""
    if routine.owner is None:
        return f"{routine.name}({handed})"
    if routine == routine.constructor:
        return f"it = {routine.root}({handed})"
    steps = f"it = {routine.root}({made})", *filling, f"it.{routine.function.name}({handed})"
    return "; ".join(steps)


def _is_blank_list(node: ast.expr | None) -> bool:
    """As in `[0] * n`, or `[None for _ in range(n)]`."""
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult()) | ast.ListComp(item):
            return isinstance(item, ast.Constant | ast.UnaryOp)
        case _:
            return False


def _blanks(node: ast.expr) -> tuple[ast.expr, int] | None:
    """The item and the length of a list such as `[0] * 3` or `[0, 0, 0]`."""
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult(), ast.Constant(int(length))):
            return item, length
        case ast.List([item, _, *_] as items) if len(set(map(ast.dump, items))) == 1:
            return item, len(items)
        case _:
            return None


def _demo_calls(outline: Outline, routine: Routine) -> Iterator[tuple[ast.Call, ast.AST]]:
    """Each call from code that the routine does not itself run, with the code around it."""
    inner = {each.function for each in run_by(outline, routine)}
    top_level = ast.Module([s for s in outline.statements if not isinstance(s, Definition)], [])
    functions = [node for node in ast.walk(outline.tree) if isinstance(node, ast.FunctionDef)]
    for part in (top_level, *(each for each in functions if each not in inner)):
        yield from (
            (call, part) for call in calls_in(part) if called_name(call) == routine.called_as
        )


class _Binder:
    """Finds an expression for each parameter. `steps` are the statements that must come first."""

    def __init__(self, outline: Outline, routine: Routine, roles: Roles) -> None:
        self._outline, self._roles = outline, roles
        self._shared = outline.reach([routine.root]) & outline.bound  # The search's own globals.
        self._variables: dict[str, ast.expr] = {}
        self._set_up: list[ast.stmt] = []  # What the demo does before its call.
        self._taken: set[str] = set()
        self._demo_length = 0  # That of the list or string in the demo's call.
        self.steps: list[str] = []

    def arguments(self, routine: Routine, demo: tuple[ast.Call, ast.AST] | None) -> str | None:
        """None if one of them is unknown."""
        given: dict[str, ast.expr] = {}
        if demo:
            call, around = demo
            self._variables = assigned_in(self._outline.statements) | assigned_in(ast.walk(around))
            before = (x for x in ast.walk(around) if isinstance(x, ast.Assign | ast.Expr))
            self._set_up = [each for each in before if (each.end_lineno or 0) < call.lineno]
            given = dict(zip(routine.parameters, call.args, strict=False))
            given |= {each.arg: each.value for each in call.keywords if each.arg}
            values = (literal(self._variables.get(getattr(x, "id", ""), x)) for x in given.values())
            lengths = [len(x) for x in values if isinstance(x, list | str) and not is_empty(x)]
            self._demo_length = lengths[0] if lengths and not self._roles.is_numbered else 0
        else:  # What the demo starts from nothing is no part of the instance, whatever its name.
            for call, _ in islice(_demo_calls(self._outline, routine), 1):
                pairs = zip(routine.parameters, call.args, strict=False)
                given = {name: node for name, node in pairs if literal(node) in (0, [])}
        found, is_positional = [], True
        for name in routine.parameters:
            is_optional = name not in routine.required and name not in given
            is_cap = _DEPTH_CAP.fullmatch(name)
            if is_optional and not (is_cap or self._is_instance(name)):
                is_positional = False
                continue
            argument = None if name in given else self._by_its_kind(routine, name)
            argument = argument or self._argument(name, given.get(name))
            argument = argument or self._by_its_use(routine, name)
            if argument is None:
                return None
            found.append(argument if is_positional else f"{name}={argument}")
        lacks_instance = not (self._roles.main in self._taken or self._roles.is_numbered)
        if routine.function.args.vararg and is_positional and lacks_instance:
            found.append(f"*{self._roles.main}")
        return ", ".join(found)

    def filling(self, routine: Routine) -> list[str]:
        """The steps that put the instance into a new object, if its arguments have not."""
        roles, owner = self._roles, routine.owner
        if owner is None or roles.hold_instance(self._taken & roles.names.keys()):
            return []
        for node in ast.walk(self._outline.tree):
            match node:
                case ast.Assign([ast.Attribute(ast.Name(name), field)], source) if name != "self":
                    value = literal(self._variables.get(getattr(source, "id", ""), source))
                    if kind_of(value) == "data" and (role := roles.of(field, value)):
                        return [f"it.{field} = {role}"]
                case _:
                    pass
        by_method = [
            f"[it.{method.function.name}(*each) for each in {arguments}]"
            for method in routines_in(owner)
            for pattern, arguments in roles.habits.builders.items()
            if re.fullmatch(pattern, method.function.name, re.IGNORECASE)
        ]
        by_field = [
            f"it.{node.attr} = {roles.main}"
            for node in ast.walk(owner)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if roles.of(node.attr) == roles.main and not roles.is_numbered
        ]
        return [*by_method, *by_field][:1]

    def _by_its_use(self, routine: Routine, parameter: str) -> str | None:
        """For a name that says nothing to us, as in another language."""
        code, roles = ast.unparse(routine.function), self._roles
        for pattern, start in _START_VALUES_BY_USE.items():
            if re.search(rf"\b{parameter}{pattern}", code):
                return self._named(parameter, start)
        is_grid = re.search(rf"\b{parameter}\[[^]]+\]\[", code)
        if is_grid and roles.is_numbered:
            return "board" if "board" in roles.names else None
        if roles.main in self._taken:
            role = roles.next_after(self._taken)
        else:
            role = roles.main if is_grid or routine == routine.constructor else None
        self._taken |= {role} if role else set()
        return role

    def _by_its_kind(self, routine: Routine, parameter: str) -> str | None:
        """A name such as `w` may fit a list or a number. One that is counted with is a number."""
        code, roles = ast.unparse(routine.function), self._roles
        is_list = re.search(rf"\b{parameter}\[|(len\(|\bin ){parameter}\b", code)
        is_number = re.search(rf"(?<![.\w]){parameter} (-|\+ 1|[<>]|== 0)", code)
        if not is_number or is_list or roles.of(parameter) in (None, roles.of(parameter, 2)):
            return None
        role = roles.of(parameter, 2)
        self._taken |= {role} if role else set()
        return role

    def _is_instance(self, name: str) -> bool:
        """Whether a parameter with a default still stands for a part of the instance."""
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
        if _DEPTH_CAP.fullmatch(parameter):
            return "200"
        named = roles.of(parameter, value)
        is_size = named and named.isidentifier() and kind_of(roles.values(named)[0]) == "number"
        is_start_value = value in (0, 1) and roles.of(parameter) == roles.main
        is_start_value |= isinstance(node, ast.List) and not node.elts
        is_start_value |= value == "" or bool(value == 0 and is_size) or _is_blank_list(source)
        # Whether an index is `len(a)` or `len(a) - 1` is the demo's to say.
        is_derived = named and named.startswith("len(") and source and value is None
        if is_derived and (text := self._rewritten(node or ast.Name(name), frozenset())):
            return text
        # The instance is handed over once: `subset` after `nums` is what has been chosen so far.
        is_partial = named == roles.main or parameter.lower().startswith("cur")
        is_start_value |= is_partial and named in self._taken and not roles.is_numbered
        role = None if is_start_value else named or roles.of(name, value)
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
        if not (text and (text[0] in "[{" or text == "set()" or text == name)):
            return text
        named = name if text == name else self._named(parameter, text)
        self.steps += [each for each in self._first_marks(name, named) if each not in self.steps]
        return named

    def _first_marks(self, theirs: str, ours: str) -> Iterator[str]:
        """The demo's steps such as `visited[start] = True`, without which the search is wrong."""
        for statement in self._set_up:
            match statement:
                case ast.Assign([ast.Subscript(ast.Name(name), place)], value) if name == theirs:
                    template, parts = "{}[{}] = {}", [place, value]
                case ast.Expr(
                    ast.Call(ast.Attribute(ast.Name(name), "append" | "add" as method), [value])
                ) if name == theirs:
                    template, parts = f"{{}}.{method}({{}})", [value]
                case _:
                    continue
            texts = [self._rewritten(each, frozenset()) for each in parts]
            if all(text in ("0", "1", "True") for text in texts):
                yield template.format(ours, *texts)

    def _wrapped(self, role: str, source: ast.expr | None) -> str:
        """Where the demo puts its instance in an object, as in `Point(0, 0)`, so do we."""
        if not (isinstance(source, ast.Call) and source.args and called_name(source)[:1].isupper()):
            return role
        maker, kind = called_name(source), kind_of(self._roles.values(role)[0])
        if kind == "cell" and len(source.args) == 2:
            return f"{maker}(*{role})"
        first, *others = source.args
        theirs = literal(self._variables.get(getattr(first, "id", ""), first))
        rewritten = [self._rewritten(each, frozenset()) for each in others]
        if theirs is None or kind_of(theirs) != kind or None in rewritten:
            return role
        return f"{maker}({', '.join([role, *map(str, rewritten)])})"

    def _named(self, name: str, expression: str) -> str:
        """A list gets a name, since the answer may be left in it."""
        step = f"{name} = {expression}"
        self.steps += [] if step in self.steps else [step]
        return name

    def _rewritten(self, node: ast.expr, inside: frozenset[str]) -> str | None:
        """The demo's expression with our names for its instance, or None if there is none.

        `inside` holds the variables that are being rewritten, which may refer to themselves.
        """
        value = literal(node)
        if value and kind_of(value) == "data" and is_empty(value) and "board" in self._roles.names:
            cell = next(leaves(value), 0)
            if not isinstance(value[0], list):
                return f"[{cell!r}] * len(board)"
            return "board" if cell == 0 else f"[[{cell!r}] * len(row) for row in board]"
        if self._outline.reads_input(node):
            return None
        if blanks := _blanks(node):  # A list with a place for each item of the demo's instance.
            blank, length = blanks
            if (spare := length - self._demo_length) in (0, 1) and self._demo_length:
                size = f"len({self._roles.main})"
                return f"[{ast.unparse(blank)}] * {f'({size} + 1)' if spare else size}"
        node, names = deepcopy(node), {}
        for name in mentions(node) - self._shared - self._outline.definitions.keys():
            source = self._variables.get(name)
            if source is None and name in vars(builtins):  # `len` is no name for a length here.
                continue
            if not _is_blank_list(source) and (role := self._roles.of(name, literal(source))):
                names[name] = role
            elif source is not None and name not in inside:
                if (text := self._rewritten(source, inside | {name})) is None:
                    return None
                is_simple = text.isidentifier() or isinstance(source, ast.Constant)
                names[name] = text if is_simple else self._named(name, text)
            elif name not in self._outline.imported and name not in vars(builtins):
                return None
        for each in ast.walk(node):
            if isinstance(each, ast.Name) and each.id in names:
                each.id = names[each.id]
        return ast.unparse(node).replace("'", '"')
