"""Tells a script or a model file from a problem file, without running it."""

import ast
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from ...programs.source.outline import Definition, Function, bound_by, called_name, is_main_guard

MODEL_FILE_ENDINGS = (".pb", ".pb.txt", ".pbtxt")
_FUNCTIONS = {"model", "search"}
_CONSTANTS = {"MODELS", "SEARCHES", "PROBLEM"}
_SOLVES = {"solve", "Solve", "SearchForAllSolutions", "getSolution", "getSolutions"}
_MODEL_CLASSES = ("CpModel", "Problem")
_LIBRARIES = {"constraint", "ortools", *sys.stdlib_module_names}
_MOST_STAR_IMPORTS = 5  # One inside another.


def is_model_file(path: str) -> bool:
    return path.lower().endswith(MODEL_FILE_ENDINGS)


def is_script(path: str) -> bool:
    """False for a file that cannot be read, so that the loader of problem files says why."""
    tree = _parsed(Path(path)) if path.lower().endswith(".py") else None
    return tree is not None and not _defines_a_problem(tree, Path(path).parent, _MOST_STAR_IMPORTS)


def _parsed(path: Path) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _defines_a_problem(tree: ast.Module, folder: Path, depth: int) -> bool:
    solves = any(isinstance(n, ast.Attribute) and n.attr in _SOLVES for n in ast.walk(tree))
    for node in _top_level(tree):
        if isinstance(node, ast.ImportFrom) and node.module and node.names[0].name == "*":
            neighbour = depth and _parsed(
                folder.joinpath(*node.module.split(".")).with_suffix(".py")
            )
            if neighbour and _defines_a_problem(neighbour, folder, depth - 1):
                return True
            is_library = node.module.partition(".")[0] in _LIBRARIES
            if not (neighbour or is_library or solves or _builds_a_model(tree)):
                return True  # Only an installed package can have given it a model or a search.
        elif _binds_a_part(node, tree, solves):
            return True
    return False


def _builds_a_model(tree: ast.Module) -> bool:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return any(called_name(call) in _MODEL_CLASSES for call in calls)


def _binds_a_part(node: ast.AST, tree: ast.Module, solves: bool) -> bool:
    """A script may well have a `model`, a `search` or a `PROBLEM` of another kind."""
    if not isinstance(node, Definition | ast.Assign | ast.AnnAssign | ast.ImportFrom):
        return False
    names = bound_by(node) & (_FUNCTIONS | _CONSTANTS)
    if isinstance(node, Function):
        return bool(names) and (not solves or bool(node.args.args or node.args.vararg))
    if isinstance(node, ast.ImportFrom) and node.module in sys.stdlib_module_names:
        return False
    if solves and isinstance(getattr(node, "value", None), ast.Constant | ast.List | ast.Tuple):
        return False
    return bool(names & _CONSTANTS) or any(not _is_used_as_object(name, tree) for name in names)


def _is_used_as_object(name: str, tree: ast.Module) -> bool:
    """Whether the global holds a model, and so no function: it has methods, or it is solved."""

    def is_it(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == name

    for node in _where_global(name, tree):
        match node:
            case ast.Call(ast.Attribute(owner, method), arguments):
                if is_it(owner) or (method in _SOLVES and any(map(is_it, arguments))):
                    return True
            case ast.Assign(targets, ast.Call(ast.Name(made) | ast.Attribute(_, made))):
                if made in _MODEL_CLASSES and any(map(is_it, targets)):
                    return True
            case _:
                pass
    return False


def _where_global(name: str, node: ast.AST) -> Iterator[ast.AST]:
    """Every node, except those in a function that has a variable of this name."""
    for child in ast.iter_child_nodes(node):
        is_hidden = isinstance(child, Function) and (
            name in [each.arg for each in ast.walk(child.args) if isinstance(each, ast.arg)]
            or any(name in bound_by(statement) for statement in child.body)
        )
        if not is_hidden:
            yield child
            yield from _where_global(name, child)


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    """The statements that run when the file is imported, which leaves out the `__main__` block."""
    children = node.orelse if is_main_guard(node) else ast.iter_child_nodes(node)  # pyright: ignore
    for child in children:
        yield child
        if not isinstance(child, Definition | ast.expr):
            yield from _top_level(child)
