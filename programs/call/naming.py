"""Which of our names a file's own variable or literal stands for."""

import ast
import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from ...problems.answers.vocabulary import NAMED_ALIKE
from .entry import SIZE_NAME, literal, same_kind
from .outline import Outline, assigned_in
from .program import Question


def own_size(outline: Outline, question: Question) -> int | None:
    """The size that is written all through a file which has no name for it."""
    if list(question.arguments) != ["n"] or instance_globals(outline, question, outline.bound, ()):
        return None
    numbers = Counter(
        node.value
        for node in ast.walk(outline.tree)
        if isinstance(node, ast.Constant) and type(node.value) is int and 4 <= node.value <= 12
    )
    return numbers.most_common(1)[0][0] if numbers else None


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
            and (ours := our_name(name, value, question))
        ):
            found[name] = ours
    if found.keys() - question.arguments.keys() and len(set(found.values())) < len(found):
        found = {name: ours for name, ours in found.items() if not _is_scratch(outline, name)}
    return found


def _is_scratch(outline: Outline, name: str) -> bool:
    value = literal(outline.value_of(name))
    return isinstance(value, list) and not re.search("[1-9A-Za-z#]", str(value))


def our_name(name: str, value: Any, question: Question) -> str | None:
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
    data = as_our_data(value, question)
    alike = alike_at_hand(name, question)
    if alike and alike not in arguments and isinstance(value, list | tuple):
        return (
            data.replace(next(iter(arguments)), alike)
            if data and _is_grid(alike, question)
            else alike
        )
    return data


def _is_grid(name: str, question: Question) -> bool:
    return same_kind(question.at_hand[name], [[0]])


def as_our_data(value: Any, question: Question) -> str | None:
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
            if same_kind(ours, [[0]]) and same_kind(rows, [0]) and len(rows) in (9, 16, 81):
                return f"tuple(sum({name}, []))" if isinstance(rows, tuple) else f"sum({name}, [])"
            if same_kind(ours, ["row"]) and same_kind(rows, [[0]]) and len(rows[0]) > 2:
                return name  # Whether its walls are 0 or 1 shows only when it is tried.
    return None


def _looks_alike(theirs: Any, ours: list[Any]) -> bool:
    """Tells a grid or a word list from a table of moves."""
    if isinstance(ours[0], str):
        return len(theirs[0]) > 1 and "up" not in str(theirs).lower().split("'")
    is_moves = "-" in str(theirs) and len(theirs) != len(theirs[0])
    return not is_moves and (len(theirs[0]) == 2) == (len(ours[0]) == 2 != len(ours))


def alike_at_hand(name: str, question: Question) -> str | None:
    """Such as `end` for `destination`. The arguments and the board have rules of their own."""
    for ours in question.at_hand.keys() - {"board", "text"}:
        if name.lower() == ours.lower() or re.search(NAMED_ALIKE.get(ours, "^$"), name.lower()):
            return ours
    return None
