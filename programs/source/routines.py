"""The functions and methods of a file, as places where its search might be started."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .outline import Function, Outline, mentions, words_in


class Routine(NamedTuple):
    function: Function
    owner: ast.ClassDef | None = None

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.function.name}" if self.owner else self.function.name

    @property
    def root(self) -> str:
        """The global name through which it is reached."""
        return (self.owner or self.function).name

    @property
    def called_as(self) -> str:
        return self.root if self.function.name == "__init__" else self.function.name

    @property
    def parameters(self) -> list[str]:
        names = [each.arg for each in (*self.function.args.posonlyargs, *self.function.args.args)]
        static = any("staticmethod" in mentions(each) for each in self.function.decorator_list)
        return names[1:] if self.owner and not static else names

    @property
    def required(self) -> list[str]:
        return self.parameters[: len(self.parameters) - len(self.function.args.defaults)]

    @property
    def constructor(self) -> "Routine | None":
        methods = routines_in(self.owner) if self.owner else ()
        return next((each for each in methods if each.function.name == "__init__"), None)

    def takes(self, count: int) -> bool:
        """Whether it can be called with so many arguments, on an object that needs none."""
        if self.constructor and self.constructor.required:
            return False
        spare = self.function.args.vararg is not None
        return len(self.required) <= count and (spare or count <= len(self.parameters))

    def plain_call(self, arguments: list[str]) -> str:
        """The call that hands it the problem's arguments: by name if it has their names."""
        own = self.parameters[: len(arguments)]
        handed = own if set(own) == set(arguments) else arguments
        return f"{self.name.replace('.', '().')}({', '.join(handed)})"

    def returns_value(self) -> bool:
        """Whether it returns or yields more than a truth value."""
        waiting: list[ast.AST] = list(self.function.body)
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Yield | ast.YieldFrom):
                return True
            if isinstance(node, ast.Return) and node.value is not None:
                if not isinstance(getattr(node.value, "value", ...), bool | None):
                    return True
            elif not isinstance(node, Function):
                waiting += ast.iter_child_nodes(node)
        return False

    def is_stub(self) -> bool:
        """It calls nothing, stores nothing and loops over nothing, so it can find no answer."""
        work = ast.Call | ast.Assign | ast.AugAssign | ast.For | ast.While | ast.comprehension
        return not any(isinstance(n, work) for each in self.function.body for n in ast.walk(each))


def routines_in(node: ast.AST) -> Iterator[Routine]:
    if isinstance(node, Function):
        yield Routine(node)
    elif isinstance(node, ast.ClassDef):
        yield from (Routine(each, node) for each in node.body if isinstance(each, Function))


def all_routines(outline: Outline) -> list[Routine]:
    return [each for node in outline.definitions.values() for each in routines_in(node)]


def routine_named(outline: Outline, name: str) -> Routine | None:
    """By `Class.method`, or by the function's or the method's own name."""
    named = [each for each in all_routines(outline) if name in (each.name, each.function.name)]
    return min(named, key=lambda each: each.name != name, default=None)


def run_by(outline: Outline, routine: Routine) -> list[Routine]:
    """The routine, and all those that it may come to call. A method is known by its name alone."""
    routines, found = all_routines(outline), [routine]
    for caller in found:
        words = words_in(caller.function)
        found += [each for each in routines if each not in found and each.called_as in words]
    return found


def routines_run_by(outline: Outline, code: ast.AST) -> list[Routine]:
    """All those that some code, such as a `--call`, may come to call."""
    called = [each for each in all_routines(outline) if each.called_as in words_in(code)]
    return list(dict.fromkeys(each for routine in called for each in run_by(outline, routine)))
