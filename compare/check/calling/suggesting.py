"""Works out, from a file's own demo, the options with which it can be checked."""

import ast
import re
from collections.abc import Collection
from copy import deepcopy
from typing import Any

from ....problems.answers.vocabulary import BOARD_WORDS
from .entry import (
    SIZE_NAME,
    STEP_NAME,
    TALLY_NAME,
    Entry,
    all_entries,
    literal,
    methods_run_by,
    prints,
    returns_value,
    same_kind,
    tallies,
    unset_globals,
)
from .outline import Definition, Outline, assigned_in, called_name, calls_in, mentions, words_in
from .program import Question
from .slicing import sliced


def suggestion(outline: Outline, question: Question, named: Entry | None = None) -> list[str]:
    """`--set` and `--call` with their values; empty if the file gives no hint."""
    found = _demo_call(outline, question, named) or _guessed_call(outline, question, named)
    if found is None:
        return _set_words(instance_globals(outline, question, outline.bound, ()))
    entry, call = found
    roots = mentions(ast.parse(call)) & outline.bound
    used = sliced(outline, roots - question.names_and_board.keys(), ()).needed
    sets = instance_globals(outline, question, used, ())
    for name in unset_globals(outline, [entry.root], sets):
        if ours := _our_name(name, None, question):
            sets[name] = ours
    if not (sets or mentions(ast.parse(call)) & question.names_and_board.keys() or "..." in call):
        return []
    if not (returns_value(entry.function) or prints(outline, entry)):
        call = _ending_with_answer(outline, entry, call)
    return [*_set_words(sets), "--call", call]


def _ending_with_answer(outline: Outline, entry: Entry, call: str) -> str:
    """For a search that leaves its answer in a global, or in an attribute of its object."""
    if names := tallies(outline, entry):
        return f"{call}; {names[0]}"
    nodes = ast.walk(entry.constructor.function) if entry.constructor else ()
    kept = [
        each.attr
        for each in nodes
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
    ]
    tally = next(filter(TALLY_NAME.search, kept), None)
    board = next((name for name in kept if re.search(BOARD_WORDS, name)), None)
    made, dot, rest = call.partition(f".{entry.function.name}(")
    if not (tally or board) or ";" in made:
        return call
    run = f"it{dot}{rest}" if dot else ""
    if tally or not run:
        return "; ".join(filter(None, [f"it = {made}", run, f"it.{tally or board}"]))
    return f"it = {made}; {run} is not False and it.{board}"


def _set_words(sets: dict[str, str]) -> list[str]:
    return [word for name, value in sets.items() for word in ("--set", f"{name}={value}")]


def instance_globals(
    outline: Outline, question: Question, among: Collection[str], sets: Collection[str]
) -> dict[str, str]:
    """The globals that hold a size or an instance as a literal, each with our name for it."""
    found = {}
    for name, node in assigned_in(outline.statements).items():
        value = literal(node)
        if (
            name in among
            and name not in sets
            and value
            and (ours := _our_name(name, value, question))
        ):
            found[name] = ours
    if found.keys() - question.arguments.keys() and len(set(found.values())) < len(found):
        found = {name: ours for name, ours in found.items() if not _is_scratch(outline, name)}
    return found


def _is_scratch(outline: Outline, name: str) -> bool:
    value = literal(outline.value_of(name))
    return isinstance(value, list) and not re.search("[1-9A-Za-z#]", str(value))


def _our_name(name: str, value: Any, question: Question) -> str | None:
    """The expression for what the file calls `name`, and gives `value` if that is known."""
    arguments = question.arguments
    same_name = next((ours for ours in arguments if ours == name.lower()), None)
    if same_name and (value is None or same_kind(value, arguments[same_name])):
        return same_name
    if value is None or type(value) is int:
        sizes = [ours for ours in arguments if isinstance(arguments[ours], int)]
        if not SIZE_NAME.fullmatch(name) or not sizes:
            return None
        return sizes[-1] if re.search("(?i)col|width|^m$", name) else sizes[0]
    return _as_our_data(value, question)


def _as_our_data(value: Any, question: Question) -> str | None:
    """Which of our arguments a literal stands for, converted to the literal's own form."""
    if isinstance(value, str) and len(value.strip()) == len(question.text) > 10:
        return "text" if "." in value or "." not in question.text else "text.replace('.', '0')"
    rows = value if isinstance(value, list | tuple) else ()
    for name, ours in question.arguments.items():
        if isinstance(ours, list) and ours and len(rows) > 2:
            if same_kind(rows, ours) and _looks_alike(rows, ours):
                return name
            if same_kind(ours, ["row"]) and same_kind(rows, [["cell"]]):
                return f"[list(row) for row in {name}]"
            if same_kind(ours, [[0]]) and same_kind(rows, [["cell"]]):
                blank = "." if "'.'" in str(rows) else "0"
                return f"[[str(cell or {blank!r}) for cell in row] for row in {name}]"
            if same_kind(ours, [[0]]) and same_kind(rows, [0]) and len(rows) == len(ours) ** 2:
                return f"sum({name}, [])"
    return None


def _looks_alike(theirs: Any, ours: list[Any]) -> bool:
    """Tells a grid or a word list from a table of moves."""
    if isinstance(ours[0], str):
        return len(theirs[0]) > 1 and "up" not in str(theirs).lower().split("'")
    return "-" not in str(theirs) and (len(theirs[0]) == 2) == (len(ours[0]) == 2 != len(ours))


def _holds_instance(entry: Entry, question: Question) -> bool:
    """A function that sets up one instance of its own is part of the demo."""
    own = assigned_in(entry.function.body).items()
    return not entry.required and any(
        literal(node) and (_is_empty_board(node) or _our_name(name, literal(node), question))
        for name, node in own
    )


def _searching(outline: Outline, question: Question, named: Entry | None) -> list[Entry]:
    """The functions through which the search may be started."""
    if named:
        return [named]
    entries = [
        each
        for each in all_entries(outline)
        if not each.function.name.startswith("_") and not _holds_instance(each, question)
    ]
    recursing = [each for each in entries if outline.searches & outline.reach([each.root])]
    return [
        each
        for each in recursing or entries
        if not re.match(
            "(?i)main$|test|demo|print|show|display|is_?|valid|safe", each.function.name
        )
    ]


def _demo_call(
    outline: Outline, question: Question, named: Entry | None
) -> tuple[Entry, str] | None:
    entries = {each.function.name: each for each in _searching(outline, question, named)}
    for entry in list(entries.values()):
        if entry.constructor and entry.function in methods_run_by(entry.constructor):
            entries[entry.root] = entry.constructor  # Making the object is the whole search.
    demo: list[ast.AST] = [s for s in outline.statements if not isinstance(s, Definition)]
    demo += [
        node
        for name, node in outline.definitions.items()
        if name not in entries and not isinstance(node, ast.ClassDef)
    ]
    known = assigned_in(node for part in demo for node in ast.walk(part))
    for call in (call for part in demo for call in calls_in(part)):
        if entry := entries.get(called_name(call)):
            shared = outline.reach([entry.root])
            rewriter = _Rewriter(question, {n: v for n, v in known.items() if n not in shared})
            text = ast.unparse(rewriter.visit(deepcopy(call)))
            return entry, "; ".join([*rewriter.preparations, text]).replace("'", '"')
    return None


class _Rewriter(ast.NodeTransformer):
    """Puts our names in place of the demo's own instance, and its variables' values in theirs."""

    def __init__(self, question: Question, variables: dict[str, ast.expr]) -> None:
        self.question, self.variables = question, variables
        self.preparations: list[str] = []
        self._sizes = [name for name, value in question.arguments.items() if isinstance(value, int)]

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, ast.expr):
            return self.generic_visit(node)
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and not _is_typed_in(node)
        ):
            node.args = [self.visit(each) for each in node.args]
            node.keywords = [self.visit(each) for each in node.keywords]
            return node
        if isinstance(node, ast.Name) and node.id in self.variables:
            value = self.variables[node.id]
            if ours := _our_name(node.id, literal(value), self.question):
                return self._named(ours)
            others = {name: each for name, each in self.variables.items() if name != node.id}
            inner = _Rewriter(self.question, others)
            inner.preparations = self.preparations
            return inner.visit(deepcopy(value))
        if isinstance(node, ast.Name):
            is_ours = SIZE_NAME.fullmatch(node.id) and _our_name(node.id, None, self.question)
            return ast.Name(is_ours) if is_ours else node
        if _is_empty_board(node) and self.question.shape:
            return ast.Name("board")
        value = literal(node)
        if self._sizes and ((type(value) is int and value > 1) or _is_typed_in(node)):
            return ast.Name(self._sizes.pop(0) if len(self._sizes) > 1 else self._sizes[0])
        if ours := _as_our_data(value, self.question):
            return self._named(ours)
        return self.generic_visit(node)

    def _named(self, expression: str) -> ast.expr:
        """A converted list needs a name, or what is filled into it would be lost."""
        if expression.startswith(("[", "sum")):
            self.preparations.append(f"cells = {expression}")
            expression = "cells"
        return ast.parse(expression, mode="eval").body


def _is_typed_in(node: ast.expr) -> bool:
    is_int = isinstance(node, ast.Call) and called_name(node) == "int"
    return is_int and bool(words_in(node) & {"input", "argv", "stdin"})


def _is_empty_board(node: ast.expr) -> bool:
    value = literal(node)
    if value is not None:
        return same_kind(value, [[0]]) and len(value) > 1 and not any(map(any, value))
    return re.fullmatch(r"\[\[0(\] \* \w+| for .*\]) for .*\]", ast.unparse(node)) is not None


def _guessed_call(
    outline: Outline, question: Question, named: Entry | None
) -> tuple[Entry, str] | None:
    """With no demo, from the names of the outermost function's parameters."""
    entries = _searching(outline, question, named)
    inner = set().union(*(words_in(each.function) - {each.function.name} for each in entries))
    entry = next((each for each in entries if each.function.name not in inner), None)
    if entry is None:
        return None

    def arguments(of: Entry | None) -> str:
        for name, value in question.arguments.items():
            if of and isinstance(value, tuple) and len(value) == len(of.required) > 1:
                return f"*{name}"
        return ", ".join(_guessed_argument(name, question) for name in (of.required if of else ()))

    owner = f"{entry.root}({arguments(entry.constructor)})." if entry.owner else ""
    return entry, f"{owner}{entry.function.name}({arguments(entry)})"


def _guessed_argument(name: str, question: Question) -> str:
    if ours := _our_name(name, None, question):
        return ours
    if STEP_NAME.fullmatch(name):
        return "0"
    if re.search(BOARD_WORDS, name):
        lists = (ours for ours, value in question.arguments.items() if isinstance(value, list))
        return next(lists, "board")
    return "..."
