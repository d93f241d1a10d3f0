"""A function from a notebook, with those that it uses, in a form that can be edited.

No cell is run again, since a cell may do anything, and a later one may have replaced what it
defined. The function is sent as it stands, and edited code takes the place of its own.
"""

import ast
import io
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..core.program_text import ProgramText
from ..run import notebook_cells
from ..run.pickling import functions_sent_with

CELLS_PATH = "<cells>"
_SYSTEM_MODULES = {"posix": "os", "nt": "os"}


class CellFunctions:
    def __init__(self, function: Callable[..., Any]) -> None:
        found = [(f, notebook_cells.cell_of(f.__code__)) for f in functions_sent_with(function)]
        self._used = [(each, cell.name) for each, cell in found if cell]
        imports = "\n".join(line for each, _ in self._used for line in _imports(each))
        self._text = ProgramText({cell.name: cell.lines for _, cell in found if cell}, imports)
        self.text = replace(self._text, calls=frozenset(self._calls())) if self._used else None

    def trees(self) -> list[ast.Module]:
        """Each statement that defines one of the functions, with the line numbers of `text`."""
        starts = {self._text.number(cell, f.__code__.co_firstlineno) for f, cell in self._used}
        trees = []
        for name, lines in self._text.parts.items():
            with warnings.catch_warnings(action="ignore"):
                cell = ast.parse("".join(lines))
            for statement in ast.increment_lineno(cell, self._text.number(name, 0) or 0).body:
                if any(getattr(node, "lineno", None) in starts for node in ast.walk(statement)):
                    trees.append(ast.Module([statement], []))
        return trees

    def _calls(self) -> Iterator[int]:
        names = {each.__name__ for each, _ in self._used}
        for node in (node for tree in self.trees() for node in ast.walk(tree)):
            match node:
                case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in names:
                    yield node.lineno
                case _:
                    pass


def _imports(function: FunctionType) -> Iterator[str]:
    """Where the globals that it uses come from. The cell that imported them is not known."""
    for name in {name for code in _codes_in(function.__code__) for name in code.co_names}:
        value = function.__globals__.get(name)
        if isinstance(value, ModuleType):
            yield f"import {name}" if name == value.__name__ else f"from {value.__name__} import *"
        elif isinstance(home := getattr(value, "__module__", None), str):
            yield f"from {_SYSTEM_MODULES.get(home, home)} import {name}"


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _codes_in(each)


def loads_edited(pickled: bytes, text: ProgramText, trees: Sequence[CodeType]) -> Any:
    """Unpickle a function, but take the code from the cells out of these compiled `trees`."""
    edited = [code for tree in trees for code in _codes_in(tree)]

    def unpacked(data: bytes, lines: list[str]) -> CodeType:
        code = notebook_cells.unpacked(data, lines)
        place = text.number(code.co_filename, code.co_firstlineno), code.co_qualname
        found = [each for each in edited if (each.co_firstlineno, each.co_qualname) == place]
        # A closure's variables are filled in by position, so they have to stay the same.
        return found[0] if [each.co_freevars for each in found] == [code.co_freevars] else code

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return unpacked if found is notebook_cells.unpacked else found

    return Unpickler(io.BytesIO(pickled)).load()
