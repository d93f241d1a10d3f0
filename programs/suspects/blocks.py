"""Edits to a block of statements: one that is missing, or one that stands in the wrong place."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from .edit import COPY, Edit, altered, calls_any, is_text, parsed, shown
from .replacements import mirror_images

_UNDOING = {"append": "{}.pop()", "add": "{}.discard({})", "remove": "{}.add({})"}
_CHANGING = ("pop", "insert", "extend", "appendleft", "popleft")  # Undone from a copy.
_ENDINGS = ast.Return | ast.Continue | ast.Break


def block_edits(owner: ast.AST, field: str, own: set[str]) -> Iterator[Edit]:
    """`own` are the names of the program's functions."""
    block = getattr(owner, field)
    for edits in (_undos, _missing_statements, _missing_mirror_images, _moves):
        yield from edits(owner, field, block, own)


def _missing_statements(
    owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]
) -> Iterator[Edit]:
    """A sort before the search, a way out of a branch, and an `if` that became an `elif`."""
    written = [each for each in block if each.lineno and not is_text(each)]
    plain = [each for each in written if not isinstance(each, ast.FunctionDef)]
    if not plain:
        return
    first, last = next((x for x in plain if calls_any(x, own)), plain[0]), plain[-1]
    if isinstance(owner, ast.FunctionDef):
        for name in (each.arg for each in owner.args.args):
            at = block.index(first)
            new = [*block[:at], parsed(f"{name} = sorted({name})", first), *block[at:]]
            words, nearby = f"with {name} sorted first", (first.lineno, written[0].lineno)
            yield Edit("statement", plain[0].lineno, words, owner, field, new, nearby=nearby)
    if isinstance(owner, ast.If | ast.FunctionDef | ast.For) and not isinstance(last, _ENDINGS):
        for word in ("return", "return True", "continue", "break"):
            new, words = [*block, parsed(word, last)], f"with `{word}` after this"
            yield Edit("statement", last.end_lineno or last.lineno, words, owner, field, new)
    for at, each in enumerate(block):
        if isinstance(each, ast.If) and each.orelse:
            new = [*block[:at], altered(each, orelse=[]), *each.orelse, *block[at + 1 :]]
            words = "if this ran after the branch above too"
            yield Edit("statement", each.orelse[0].lineno or each.lineno, words, owner, field, new)


def _missing_mirror_images(
    owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]
) -> Iterator[Edit]:
    """Directions that are written out one by one, where one was left out."""
    known = set(map(ast.dump, block))
    for at, each in enumerate(block):
        if isinstance(each, ast.Expr | ast.If) and (each.end_lineno or 0) - each.lineno < 4:
            for image in (x for x in mirror_images(each) if ast.dump(x) not in known):
                known.add(ast.dump(image))
                new, words = [*block[:at], image, *block[at:]], f"with `{shown(image)}` as well"
                nearby = tuple(x.lineno for x in block[max(0, at - 1) : at + 2] if x is not each)
                yield Edit("statement", each.lineno, words, owner, field, new, nearby=nearby)


def _moves(owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]) -> Iterator[Edit]:
    """A statement that is indented too far, not far enough, or stands one place too late."""
    for at, each in enumerate(block):
        if not each.lineno or isinstance(each, ast.FunctionDef | ast.ClassDef) or is_text(each):
            continue
        before, after, moves = block[:at], block[at + 1 :], list[tuple[Any, str, list[Any]]]()
        if isinstance(each, ast.If | ast.For | ast.While) and not each.orelse:
            *rest, last = each.body
            if rest:
                moves.append((last, "indented less", [altered(each, body=rest), last, *after]))
            if after:
                longer = altered(each, body=[*each.body, after[0]])
                moves.append((after[0], "indented more", [longer, *after[1:]]))
        if after and isinstance(owner, ast.stmt):
            moves.append((after[0], f"before line {each.lineno}", [after[0], each, *after[1:]]))
        for moved, how, new in moves:
            words = f"with this line {how}"
            yield Edit("statement", moved.lineno, words, owner, field, [*before, *new])


def _undos(owner: ast.AST, field: str, block: list[ast.stmt], own: set[str]) -> Iterator[Edit]:
    """For each change to the state, its undoing after a later statement that searches on."""
    for at, change in ((at, x) for at, each in enumerate(block) for x in _one_by_one(each)):
        if not (undoing := _undoing(change)):
            continue
        name, saving, undo = undoing
        searching = [to for to in range(at + 1, len(block)) if calls_any(block[to], own)]
        for to in searching[-1:] + searching[:-1][:1]:
            if _is_undone(change, name, block[to + 1 :]):
                continue
            added = [ast.parse(each).body for each in (saving, undo)]
            for node in (n for each in (*added[0], *added[1]) for n in ast.walk(each)):
                ast.copy_location(node, change)
            new = [*block[:at], *added[0], *block[at : to + 1], *added[1], *block[to + 1 :]]
            # An undo usually closes its block, or stands just before the block's last word.
            closing = [each for each in block[to:] if not isinstance(each, _ENDINGS)][-1:]
            ends = [each.end_lineno or each.lineno for each in (block[to], *closing)]
            words = "with its old value put back" if saving else f"with `{undo}`"
            words += f" after line {ends[0]}"
            yield Edit("undo", change.lineno, words, owner, field, new, False, name, (*ends,))


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """`a[i] = b[j] = 1` makes two changes, and one of them may be left out of the undoing."""
    if isinstance(statement, ast.Assign) and statement.targets[1:]:
        return [statement, *(altered(statement, targets=[each]) for each in statement.targets)]
    return [statement]


def _is_undone(change: ast.stmt, name: str, later: list[ast.stmt]) -> bool:
    """By the look of it. An item counts as undone only if that very item is set again."""
    target = change.targets[0] if isinstance(change, ast.Assign) else getattr(change, "target", 0)
    place = re.escape(ast.unparse(target) if isinstance(target, ast.Subscript) else name)
    again = rf"(?m)(^ *|= ){place}(\.\w+\(|(\[.*\])? [-+^|&]?= |\[.*\], )"
    return any(re.search(again, ast.unparse(each)) for each in later)


def _undoing(change: ast.stmt) -> tuple[str, str, str] | None:
    """What it changes, the code that must come before it, and the code that undoes it."""
    match change:
        case ast.Expr(ast.Call(ast.Attribute(owner, method), [item])) if method in _UNDOING:
            return ast.unparse(owner), "", _UNDOING[method].format(*map(ast.unparse, (owner, item)))
        case (
            ast.Expr(ast.Call(ast.Attribute(owner, method)))
            | ast.Assign(value=ast.Call(ast.Attribute(owner, method)))
        ) if method in _CHANGING:
            name = ast.unparse(owner)
            return name, f"__old__ = [*{name}]", f"{name}.clear(); {name}.extend(__old__)"
        case ast.Assign(targets) if targets and not isinstance(targets[0], ast.Name):
            pass
        case ast.AugAssign(target):
            targets = [target]
        case _:
            return None
    places = ", ".join(map(ast.unparse, targets))
    name = places.lstrip("(").partition("[")[0]
    return name, f"__old__ = {COPY.format(f'({places})')}", f"{places} = __old__"
