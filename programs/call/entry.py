"""Finds the function in a file that takes an instance and gives an answer."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from ...problems.answers.vocabulary import SIZE_WORDS
from .outline import (
    Function,
    Outline,
    assigned_in,
    bound_by,
    called_name,
    calls_in,
    calls_itself,
    mentions,
    words_in,
)
from .slicing import sliced

SIZE_NAME = re.compile(rf"(?i)((board|grid|num|n|number_?of)_?)?({SIZE_WORDS})")
STEP_NAME = re.compile(
    r"(?i)(cur\w*_?|start_?)?(row|col|column|[rcijkxy]|depth|level|pos|step|index|idx)"
)
TALLY_NAME = re.compile("(?i)sol|res|ans|count|cnt|total|found|ways")
_HELPER_NAME = re.compile(
    r"(?i)_|test|demo|main$|print|show|display|draw|format|read|parse|load|is_?|valid|safe|check"
    r"|init|make|create|build|copy|sieve|neighbo|succ|time|bench|gen\w*_(puz|grid|board|sud)"
)
_NO_INSTANCE = re.compile(r"(?i)(grid|board|puzzle|sudoku|maze)s|\w*(file|file_?name|file_?path)")
_SOLVER_NAME = re.compile(r"(?i)sol[vu]|search|bfs|dfs|star|count|short|best|min|all|backtrack")


class Entry(NamedTuple):
    function: Function
    owner: ast.ClassDef | None = None

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.function.name}" if self.owner else self.function.name

    @property
    def root(self) -> str:
        return (self.owner or self.function).name

    @property
    def expression(self) -> str:
        return self.name.replace(".", "().")

    @property
    def parameters(self) -> list[str]:
        names = [each.arg for each in (*self.function.args.posonlyargs, *self.function.args.args)]
        static = any("staticmethod" in mentions(each) for each in self.function.decorator_list)
        return names[1:] if self.owner and not static else names

    @property
    def required(self) -> list[str]:
        return self.parameters[: len(self.parameters) - len(self.function.args.defaults)]

    @property
    def constructor(self) -> "Entry | None":
        methods = entries_of(self.owner) if self.owner else ()
        return next((each for each in methods if each.function.name == "__init__"), None)

    def takes(self, count: int) -> bool:
        if self.constructor and self.constructor.required:
            return False
        spare = self.function.args.vararg is not None
        return len(self.required) <= count and (spare or count <= len(self.parameters))


def entries_of(node: ast.AST) -> Iterator[Entry]:
    if isinstance(node, Function):
        yield Entry(node)
    elif isinstance(node, ast.ClassDef):
        yield from (Entry(each, node) for each in node.body if isinstance(each, Function))


def all_entries(outline: Outline) -> list[Entry]:
    return [entry for node in outline.definitions.values() for entry in entries_of(node)]


def candidates(
    outline: Outline, arguments: Mapping[str, Any], sets: Collection[str]
) -> list[Entry]:
    """The functions that could be the one, narrowed down as far as their look allows."""
    found = [
        entry
        for entry in all_entries(outline)
        if takes_instance(outline, entry, arguments)
        and gives_answer(outline, entry, arguments)
        and _is_a_search(outline, entry)
        and not unset_globals(outline, [entry.root], sets)
    ]
    found = [each for each in found if not _HELPER_NAME.match(each.function.name)] or [
        each for each in found if outline.searches & outline.reach([each.root])
    ]
    found = [
        each for each in found if not any(_uses(outline, other, each) for other in found)
    ] or found
    for pattern in ("solve$", "solve"):
        found = [each for each in found if re.match(pattern, each.function.name)] or found
    return found


def mute_solver(
    outline: Outline, arguments: Mapping[str, Any], sets: Collection[str]
) -> Entry | None:
    """A `solve`, or a lone function, that has no way to answer. It gets a verdict, not advice."""
    entries = [each for each in all_entries(outline) if not each.owner]
    named = [each for each in entries if each.function.name == "solve"] or entries
    if len(named) != 1 or not takes_instance(outline, named[0], arguments):
        return None
    may_leave_it = outline.changes(named[0].function) & assigned_in(outline.statements).keys()
    return None if may_leave_it or unset_globals(outline, [named[0].root], sets) else named[0]


def has_assigned_solve(outline: Outline) -> bool:
    """As in `solve = lambda n: ...` or `solve = cache(search)`, which no `def` shows."""
    value = outline.value_of("solve")
    while isinstance(value, ast.Call) and value.args:
        value = value.args[0]
    return isinstance(value, ast.Lambda) or getattr(value, "id", None) in outline.definitions


def _uses(outline: Outline, caller: Entry, entry: Entry) -> bool:
    words = set().union(words_in(caller.function), outline.reach(mentions(caller.function)))
    return caller != entry and entry.function.name in words


def _is_a_search(outline: Outline, entry: Entry) -> bool:
    if outline.searches & outline.reach([entry.root]):
        return True
    if _SOLVER_NAME.search(entry.function.name):
        return not any(entry.root in outline.reach([name]) for name in outline.searches)
    solvers = [name for name in outline.definitions if _SOLVER_NAME.search(name)]
    serves_one = entry.root in outline.reach(set(solvers) - {entry.root})
    return not (serves_one or outline.searches or outline.reads_input(outline.tree))


def takes_instance(outline: Outline, entry: Entry, arguments: Mapping[str, Any]) -> bool:
    """By the number and names of its parameters, and by what the file itself hands it."""
    if not entry.takes(len(arguments)):
        return False
    if set(entry.parameters[: len(arguments)]) == set(arguments):
        ours = [arguments[name] for name in entry.parameters[: len(arguments)]]
    else:
        ours = list(arguments.values())
    if any(_NO_INSTANCE.fullmatch(name) for name in entry.parameters[:1]):
        return False
    defaults = map(literal, entry.function.args.defaults)
    for default, value in zip(defaults, ours[len(entry.required) :], strict=False):
        if default is not None and not same_kind(default, value):
            return False
    recurses = calls_itself(entry.function)
    for name, value in zip(entry.parameters, ours, strict=False):
        if isinstance(value, int):
            if re.search("board|grid", name) and not SIZE_NAME.fullmatch(name):
                return False
            if recurses and STEP_NAME.fullmatch(name) and name not in arguments:
                return False
        elif recurses and STEP_NAME.fullmatch(name):
            return False
    for theirs in _handed_to(outline, entry):
        for given, value in zip(theirs, ours, strict=False):
            starts_a_search = recurses and given in (0, 1) and isinstance(value, int)
            if given is not None and (starts_a_search or not same_kind(given, value)):
                return False
    return True


def _handed_to(outline: Outline, entry: Entry) -> Iterator[list[Any]]:
    """For each call from outside the function, its literal arguments; None for the others."""
    for statement in outline.statements:
        if statement is not (entry.owner or entry.function):
            known = assigned_in(outline.statements) | assigned_in(ast.walk(statement))
            for call in calls_in(statement):
                if called_name(call) == entry.function.name:
                    yield [literal(known.get(getattr(arg, "id", ""), arg)) for arg in call.args]


def literal(node: ast.expr | None) -> Any:
    try:
        return None if node is None else ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def same_kind(theirs: Any, ours: Any) -> bool:
    lists = list | tuple | set
    if isinstance(theirs, lists) and isinstance(ours, lists):
        return not (theirs and ours) or same_kind(next(iter(theirs)), next(iter(ours)))
    return type(theirs) is type(ours)


def gives_answer(outline: Outline, entry: Entry, arguments: Mapping[str, Any]) -> bool:
    """Whether it returns more than a truth value, prints, or is handed something to fill."""
    fillable = any(isinstance(value, list) for value in arguments.values())
    return fillable or returns_value(entry.function) or prints(outline, entry)


def methods_run_by(entry: Entry) -> list[Function]:
    """The function, and the methods of its class that it may come to call."""
    found = [entry.function]
    for function in found:
        methods = (each.function for each in entries_of(entry.owner)) if entry.owner else ()
        found += [each for each in methods if each.name in words_in(function) and each not in found]
    return found


def prints(outline: Outline, entry: Entry) -> bool:
    return any(map(outline.shows, methods_run_by(entry)))


def returns_value(function: Function) -> bool:
    waiting: list[ast.AST] = list(function.body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Yield | ast.YieldFrom):
            return True
        if isinstance(node, ast.Return) and node.value is not None:
            if not (
                isinstance(node.value, ast.Constant) and isinstance(node.value.value, bool | None)
            ):
                return True
        elif not isinstance(node, Function):
            waiting += ast.iter_child_nodes(node)
    return False


def tallies(outline: Outline, entry: Entry) -> list[str]:
    """The globals that start at 0 or empty and that the search adds to, likeliest answer first."""
    changed = outline.changes(entry.function)
    starts = assigned_in(outline.statements)
    found = [name for name in starts if name in changed and literal(starts[name]) in (0, [])]
    return list(filter(TALLY_NAME.search, found))


def unset_globals(outline: Outline, roots: Collection[str], sets: Collection[str]) -> list[str]:
    """The globals that the search uses and that only the skipped part of the file would define."""
    part = sliced(outline, roots, sets)
    defined = set().union(*(bound_by(statement) for statement, _ in part.kept))
    own = [outline.definitions[name] for name in part.needed if name in outline.definitions]
    for node in own:
        defined |= {
            n for each in ast.walk(node) if isinstance(each, ast.Global) for n in each.names
        }
    elsewhere = {
        name
        for each in ast.walk(outline.tree)
        if isinstance(each, ast.Global)
        for name in each.names
    }
    return sorted(part.needed & (outline.bound | elsewhere) - defined - set(sets) - {"input"})
