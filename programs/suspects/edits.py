"""Every small change to a program that would mend a common mistake."""

import ast
from collections.abc import Iterator

from .blocks import block_edits
from .edit import Edit, Kind, altered, calls_any, is_stored, is_text, shown
from .replacements import forced_tests, replacements


def edits_of(tree: ast.AST, own_functions: set[str]) -> Iterator[Edit]:
    yield from _below(tree, [], False, own_functions)


def _below(node: ast.AST, names: list[str], is_in_test: bool, own: set[str]) -> Iterator[Edit]:
    """`names` are the variables of the functions around the node."""
    if isinstance(node, ast.FunctionDef):
        stored = (n.id for n in ast.walk(node) if isinstance(n, ast.Name) and is_stored(n))
        names = [*dict.fromkeys([*(each.arg for each in node.args.args), *stored, *names])]
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list", "pattern") or is_text(node):
            continue
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield from block_edits(node, field, own)
        places = enumerate(value) if isinstance(value, list) else [(field, value)]
        for place, child in ((p, c) for p, c in places if isinstance(c, ast.AST)):
            is_test = field in ("test", "ifs")
            holder, inside = value if isinstance(value, list) else node, is_in_test or is_test
            inside &= not isinstance(child, ast.stmt)
            changes = [
                *replacements(child, node, field, names),
                *forced_tests(child, node, is_test),
            ]
            for kind, new in changes if getattr(child, "lineno", 0) else ():
                new = ast.fix_missing_locations(ast.copy_location(altered(new), child))
                line = getattr(child, "lineno", 0)
                body = node.body[:1] if kind == "forced" and isinstance(node, ast.If) else []
                words, nearby = _words(kind, child, new), tuple(each.lineno for each in body)
                yield Edit(kind, line, words, holder, place, new, inside, nearby=nearby)
            yield from _below(child, names, inside, own)


def _words(kind: Kind, old: ast.AST, new: ast.AST) -> str:
    before, after = shown(old), shown(new)
    if kind == "copy":
        return f"with a copy of `{before}`"
    return "without this line" if after == "pass" else f"with `{after}` in place of `{before}`"


def pruning_lines(tree: ast.AST) -> set[int]:
    """The lines in loops, and in functions that do not call themselves. A test anywhere else is
    most likely the one for the end of the search."""
    return {
        getattr(inner, "lineno", 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.For | ast.While | ast.ListComp | ast.GeneratorExp)
        or (isinstance(node, ast.FunctionDef) and _is_helper(node))
        for inner in ast.walk(node)
    }


def _is_helper(function: ast.FunctionDef) -> bool:
    inner = {each.name for each in ast.walk(function) if isinstance(each, ast.FunctionDef)}
    return not calls_any(function, inner)
