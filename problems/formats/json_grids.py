"""Grids kept as JSON or as Python lists, turned into the rows of text that the readers take."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from itertools import chain
from typing import Any

from ...core.errors import InputError, quoted
from ...core.notes import note
from ...core.text import FAILED_CELL, Line, rows_as_text

Separate = Callable[[Iterator[str]], Iterator[tuple[int, str]]]

_LONGEST_LITERAL = 1_000_000  # Characters. Python's own parser is slow, and needs much memory.
_ASSIGNMENT = re.compile(r"\s*\w+\s*=\s*(?=[\[{])")
_START = re.compile(r"""\s*(?:\w+\s*=\s*\[|\{|\[\s*(?:[\[{"']|$))""")
_PUZZLE_KEY = re.compile(r"puzzle|grid|board|cells|maze|tiles|clues|quiz|matrix", re.IGNORECASE)
_SOLUTION_KEY = re.compile(r"solution|solved|answer", re.IGNORECASE)


def also_json(separate: Separate) -> Separate:
    """Let a function that separates the instances of a file take JSON, or JSON Lines, too."""

    @wraps(separate)
    def separate_either(texts: Iterator[str]) -> Iterator[tuple[int, str]]:
        top: list[str] = []
        for text in texts:
            top.append(text)
            if text.strip() and not text.startswith("//"):
                break
        if not (top and _START.match(top[-1])):
            return separate(chain(top, texts))
        if _grids(parsed(top[-1])):
            numbered = enumerate(chain(top[-1:], texts), len(top))
            documents = ((number, text) for number, text in numbered if text.strip())
        else:
            whole = [*top, *texts]
            # A list with a row to a line is read as a plain grid, so that errors name their line.
            is_plain = re.match(r"\s*\[\s*\[.*\],\s*$", top[-1])
            document = "\n".join(whole[len(top) - 1 :])
            if is_plain or not _grids(parsed(document)):
                return separate(iter(whole))
            documents = iter([(len(top), document)])
        return (
            (number, instance.replace("\n", "/"))
            for number, document in documents
            for grid in _grids(parsed(document)) or [document]
            for _, instance in separate(iter(grid.split("\n")))
        )

    return separate_either


def without_json(text: str) -> str:
    """The rows of the only grid in a JSON text. Any other text is returned as it is."""
    document = re.sub(r"\A(?://.*\n)+", "", text)
    grids = _grids(parsed(document)) if _START.match(document[:200]) else []
    if len(grids) > 1:
        raise InputError(f"expected one grid, found {len(grids):,}")
    return grids[0] if grids else text


def rows_in(lines: Sequence[Line]) -> list[Line]:
    """The same lines, or if they are one list, a line for each of its rows."""
    whole = "\n".join(line.text for line in lines)
    rows = without_json(whole)
    return list(lines) if rows == whole else [lines[0]._replace(text=x) for x in rows.split("\n")]


def parsed(text: str) -> Any:
    """The value of a JSON text or a Python literal, or None."""
    if assignment := _ASSIGNMENT.match(text):
        text = text[assignment.end() :]
    for parse in (json.loads, ast.literal_eval)[: 1 + (len(text) < _LONGEST_LITERAL)]:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(text.strip().rstrip(";"))
    return None


def _grids(value: Any, depth: int = 0) -> list[str]:
    """The text of each grid in a value."""
    if depth > 5 or not value:
        return []
    if isinstance(value, dict):
        return _grids_in_record(value, depth)
    if not isinstance(value, list):
        return []
    if _are_cells(value):  # At the top, this may be only the first row of a plain grid.
        return [rows_as_text([value])] if depth else []
    if all(isinstance(row, str) for row in value) or all(map(_are_cells, value)):
        return [rows_as_text(value)]
    found = [_grids(item, depth + 1) for item in value]
    return list(chain(*found)) if all(found) else []


def _are_cells(row: Any) -> bool:
    return isinstance(row, list | tuple) and all(
        len(cell) < 3 or FAILED_CELL.fullmatch(cell)
        if isinstance(cell, str)
        else isinstance(cell, int | float | None)
        for cell in row
    )


def _grids_in_record(record: dict[Any, Any], depth: int) -> list[str]:
    """The grids in the one field that holds any. Solutions, names and ratings are skipped."""
    keys = [
        key
        for key, value in record.items()
        if not _SOLUTION_KEY.search(str(key))
        and (
            _grids(value, depth + 1)
            or (isinstance(value, str) and (_PUZZLE_KEY.fullmatch(str(key)) or key == "goal"))
        )
    ]
    if len(keys) > 1:
        first, second = (quoted(str(key)) for key in keys[:2])
        raise InputError(f"the JSON has both {first} and {second}; keep only the grid")
    if not keys:
        return []
    if skipped := [str(key) for key in record if key != keys[0]]:
        note(f"of the JSON, only {quoted(str(keys[0]))} is read, not {quoted(', '.join(skipped))}")
    value, width = record[keys[0]], record.get("width", record.get("cols", record.get("columns")))
    if _are_cells(value) and isinstance(width, int) and width > 0:
        value = _in_rows(value, width)
    return [value] if isinstance(value, str) else _grids(value, depth + 1)


def _in_rows(cells: Sequence[Any], width: int) -> list[Sequence[Any]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
