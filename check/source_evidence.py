"""Suspect lines that the source shows, once the kind of failure is known."""

import ast
import re
from collections.abc import Iterator

from ..core.suspects import Suspect

_CONTAINERS = ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp | ast.Call | ast.BinOp
_CHANGE = r"\b{0}(\.(append|add|extend|insert|update|setdefault)\(|(\[.*\])+ \S*= | \S+= )"


def lasting_state(tree: ast.Module) -> Iterator[Suspect]:
    """For a program that is only wrong after an earlier call: what outlives a call and changes."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for function in functions:
        arguments = function.args
        for argument, default in zip(arguments.args[::-1], arguments.defaults[::-1], strict=False):
            if isinstance(default, _CONTAINERS):
                why = f"the default of {argument.arg} is made once, and every call shares it"
                yield Suspect(default.lineno, why)
    code = "\n".join(map(ast.unparse, functions))
    for owner in (tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))):
        for line, name in _assigned(owner):
            if re.search(_CHANGE.format(name), code):
                yield Suspect(line, f"{name} is set once, and keeps what earlier calls put in it")


def _assigned(owner: ast.Module | ast.ClassDef) -> Iterator[tuple[int, str]]:
    for node in owner.body:
        match node:
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield node.lineno, name
            case _:
                pass


def abandoning_tests(tree: ast.Module) -> Iterator[Suspect]:
    """For a program that gave up a branch with a solution: the tests that call `abandon`."""
    for test in (node for node in ast.walk(tree) if isinstance(node, ast.If)):
        if any(re.match(r"[\w.]*abandon\(", ast.unparse(each)) for each in test.body):
            yield Suspect(test.lineno, "this test gives branches up, and a solution was in one")


def base_cases(tree: ast.Module) -> Iterator[Suspect]:
    """For a recursion that does not end: the tests that should have ended it, the last first."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        steps = [each for each in function.body if not isinstance(each, ast.FunctionDef)]
        if any(re.search(rf"\b{function.name}\(", ast.unparse(each)) for each in steps):
            ends = [
                x for x in steps if isinstance(x, ast.If) and isinstance(x.body[-1], ast.Return)
            ]
            for test in ends[::-1]:
                yield Suspect(test.lineno, "the recursion goes on past this test, and never ends")
            if not ends:
                yield Suspect(
                    steps[0].lineno, f"nothing here ends the recursion of {function.name}"
                )
