"""The source of a Python program, which is one file or several cells of a notebook."""

import ast
import linecache
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from .user_errors import short_path

_STRIDE = 10**7  # More lines than a file may have.


@dataclass(frozen=True)
class ProgramText:
    """Each line of each part has a number of its own. Those of the first part count from 1."""

    parts: Mapping[str, Sequence[str]]  # The lines of each, by the name that a report shows.
    imports: str = ""  # Those that it relies on, where they lie outside its parts.
    # For several parts: the numbers of the lines on which its functions call one another.
    calls: frozenset[int] = field(default_factory=frozenset)

    @classmethod
    def of_file(cls, path: str) -> Self:
        linecache.checkcache(path)
        return cls({short_path(os.path.abspath(path)): linecache.getlines(path)})

    @property
    def text(self) -> str:
        return "\n".join([self.imports, *map("".join, self.parts.values())])

    @property
    def tree(self) -> ast.Module:
        """With the lines' own numbers. A part that is no Python 3 is left out."""
        body: list[ast.stmt] = []
        for place, lines in enumerate(self.parts.values()):
            with suppress(SyntaxError):
                body += ast.increment_lineno(ast.parse("".join(lines)), place * _STRIDE).body
        return ast.Module(body, [])

    def number(self, file: str, line: int) -> int | None:
        """None for a line of some other file."""
        names = [os.path.basename(name) for name in self.parts]
        name = os.path.basename(file)
        return names.index(name) * _STRIDE + line if name in names else None

    def number_of_call(self, line: int) -> int | None:
        """For a call whose line is known, but not its part. None if that cannot be told."""
        found = [each for each in self.calls if self.line_of(each) == line]
        return line if len(self.parts) == 1 else found[0] if len(found) == 1 else None

    def line_of(self, number: int) -> int:
        return number % _STRIDE

    def place(self, number: int) -> tuple[str, int, str]:
        """The part's name, the line in it, and the code there."""
        part, line = divmod(number, _STRIDE)
        name, lines = [*self.parts.items()][part]
        return name, line, "".join(lines[line - 1 : line]).strip()
