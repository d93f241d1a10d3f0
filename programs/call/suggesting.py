"""Works out, from a file's own demo, the options with which it can be checked."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from ...problems.answers.vocabulary import BOARD_WORDS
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
from .naming import alike_at_hand, as_our_data, instance_globals, our_name
from .outline import Definition, Outline, assigned_in, called_name, calls_in, mentions, words_in
from .program import Question
from .slicing import sliced

_MOST_GUESSED = 4
_A_SQUARE = re.compile(
    r", \(\d+, \d+\)"
)  # Handed by a demo, it belongs to the demo's own instance.

Suggestion = tuple[dict[str, str], str | None]  # For --set, and for --call.


def suggestions(outline: Outline, question: Question, named: Entry | None) -> list[Suggestion]:
    """Likeliest first; none if the file gives no hint."""
    found: list[Suggestion] = []
    calls = [*_demo_calls(outline, question, named), *_guessed_calls(outline, question, named)]
    calls.sort(key=lambda each: bool(_A_SQUARE.search(each[1])))
    for entry, call in calls:
        names = mentions(ast.parse(call))
        used = sliced(outline, names & outline.bound - question.at_hand.keys(), ()).needed
        sets = instance_globals(outline, question, used, ())
        for name in unset_globals(outline, [entry.root], sets):
            if ours := our_name(name, None, question):
                sets[name] = ours
        if sets or names & question.at_hand.keys() or "..." in call:
            found += [(sets, each) for each in _endings(outline, entry, call, question)]
    if not named and (sets := instance_globals(outline, question, outline.bound, ())):
        found.append((sets, None))  # The whole file, as a script.
    return [each for place, each in enumerate(found) if each not in found[:place]]


def _endings(outline: Outline, entry: Entry, call: str, question: Question) -> list[str]:
    """The call, and the same ending with a global or an attribute that may hold the answer."""
    ended = [f"{call}; {name}" for name in tallies(outline, entry)]
    nodes = ast.walk(entry.constructor.function) if entry.constructor else ()
    kept = [
        each.attr
        for each in nodes
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
    ]
    *steps, last = call.split("; ")
    made, dot, rest = last.partition(f".{entry.function.name}(")
    run = f"it{dot}{rest}" if dot else ""
    steps += [] if made == "it" else [f"it = {made}"]
    for name in filter(TALLY_NAME.search, kept):
        ended.append("; ".join(filter(None, [*steps, run, f"it.{name}"])))
    for name in (name for name in kept if re.search(BOARD_WORDS, name)):
        left = f"{run} is not False and it.{name}" if run else f"it.{name}"
        ended.append("; ".join([*steps, left]))
    # Beside a grid that is filled in, a counter most often counts the steps.
    fills = any(isinstance(value, list) for value in question.arguments.values())
    answers = fills or returns_value(entry.function) or prints(outline, entry)
    return [call, *ended] if answers else [*ended, call]


def _holds_instance(entry: Entry, question: Question) -> bool:
    """A function that sets up one instance of its own is part of the demo."""
    own = assigned_in(entry.function.body).items()
    return not entry.required and any(
        literal(node) and (_is_empty_board(node) or our_name(name, literal(node), question))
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


def _demo_calls(
    outline: Outline, question: Question, named: Entry | None
) -> Iterator[tuple[Entry, str]]:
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
            if _held_by_constructor(entry, question):
                continue
            call = deepcopy(call)
            for place, name in enumerate(entry.parameters[: len(call.args)]):
                if ours := alike_at_hand(name, question):
                    call.args[place] = ast.Name(ours)
            text = ast.unparse(rewriter.visit(call))
            yield entry, "; ".join([*rewriter.preparations, text]).replace("'", '"')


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
        ours = isinstance(node, ast.Name) and alike_at_hand(node.id, self.question)
        if ours and ours not in self.question.arguments:
            return ast.Name(ours)
        if isinstance(node, ast.Name) and node.id in self.variables:
            value = self.variables[node.id]
            if ours := our_name(node.id, literal(value), self.question):
                return self._named(ours)
            others = {name: each for name, each in self.variables.items() if name != node.id}
            inner = _Rewriter(self.question, others)
            inner.preparations = self.preparations
            return inner.visit(deepcopy(value))
        if isinstance(node, ast.Name):
            is_ours = SIZE_NAME.fullmatch(node.id) and our_name(node.id, None, self.question)
            return ast.Name(is_ours) if is_ours else node
        if _is_empty_board(node) and self.question.shape:
            return ast.Name("board")
        value = literal(node)
        if self._sizes and ((type(value) is int and value > 1) or _is_typed_in(node)):
            return ast.Name(self._sizes.pop(0) if len(self._sizes) > 1 else self._sizes[0])
        if ours := as_our_data(value, self.question):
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


def _guessed_calls(
    outline: Outline, question: Question, named: Entry | None
) -> Iterator[tuple[Entry, str]]:
    """From the names of the parameters: functions named for solving, then the outermost."""
    entries = _searching(outline, question, named)
    inner = set().union(*(words_in(each.function) - {each.function.name} for each in entries))

    def arguments(of: Entry | None) -> str:
        for name, value in question.arguments.items():
            if of and isinstance(value, tuple) and len(value) == len(of.required) > 1:
                return f"*{name}"
        return ", ".join(_guessed_argument(name, question) for name in (of.required if of else ()))

    def rank(entry: Entry) -> tuple[bool, ...]:
        name = entry.function.name
        return name != "solve", name in inner, not re.search("(?i)sol[vu]", name)

    for entry in sorted(entries, key=rank)[:_MOST_GUESSED]:
        owner = f"{entry.root}({arguments(entry.constructor)})." if entry.owner else ""
        if held := _held_by_constructor(entry, question):
            owner = f"it = {owner[:-1]}; {held}; it."
        yield entry, f"{owner}{entry.function.name}({arguments(entry)})"


def _held_by_constructor(entry: Entry, question: Question) -> str | None:
    """The statement that puts our instance where a constructor has put one of its own."""
    for node in entry.constructor.function.body if entry.constructor else ():
        ours = isinstance(node, ast.Assign) and as_our_data(literal(node.value), question)
        if ours and isinstance(target := node.targets[0], ast.Attribute):  # pyright: ignore
            return f"it.{target.attr} = {ours}"
    return None


def _guessed_argument(name: str, question: Question) -> str:
    if ours := our_name(name, None, question) or alike_at_hand(name, question):
        return ours
    if STEP_NAME.fullmatch(name):
        return "0"
    lists = (ours for ours, value in question.arguments.items() if isinstance(value, list))
    if re.search(
        f"(?i){BOARD_WORDS}|^(bo?|brd|mat\\w*|arr|g|a)$|state|init|start|words|dict", name
    ):
        return next(lists, "board")
    return "[]" if re.search("(?i)sol|res|ans|path|pos", name) else "..."
