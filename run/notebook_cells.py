"""Code from a notebook's cell, whose source is in no file and has to travel with it."""

import linecache
import marshal
import sys
from types import CodeType
from typing import NamedTuple


class NotebookCell(NamedTuple):
    name: str  # Such as "In [3]".
    lines: list[str]


def cell_of(code: CodeType) -> NotebookCell | None:
    """IPython keeps a cell's lines in `linecache`, and the text of every cell in `_ih`."""
    history = getattr(sys.modules.get("__main__"), "_ih", None)
    entry = linecache.cache.get(code.co_filename, ())
    if not isinstance(history, list) or len(entry) != 4:
        return None
    lines = entry[2]
    text = "".join(lines).strip()
    # A cell that was run again shows its latest number.
    numbers = (n for n in reversed(range(len(history))) if history[n].strip() == text)
    number = next(numbers, None)
    return None if number is None else NotebookCell(f"In [{number}]", lines)


def packed(code: CodeType, cell: NotebookCell) -> tuple[bytes, list[str]]:
    """The arguments for `unpacked`. The cell's name takes the place of a made-up path."""
    return marshal.dumps(_renamed(code, cell.name)), cell.lines


def unpacked(data: bytes, lines: list[str]) -> CodeType:
    code = marshal.loads(data)
    name = code.co_filename
    linecache.cache[name] = (sum(map(len, lines)), None, lines, name)  # For quoting a line.
    return code


def _renamed(code: CodeType, name: str) -> CodeType:
    inner = (_renamed(c, name) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=name, co_consts=tuple(inner))
