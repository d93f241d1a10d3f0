"""Tells whether a program uses a problem's own search, which is then no reference for it."""

import contextlib
import inspect
import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ..core.source import read_text
from ..core.subject import Subject
from ..programs.python_file import split_target


def uses_search(subject: Subject, target: Any, search: Callable[..., Any]) -> bool:
    """Whether the program is the search, or holds or imports it."""
    if callable(target):
        return _refers_to(target, search, set())
    code = getattr(inspect.unwrap(search), "__code__", None)
    homes = [subject.problem.name, *([code.co_filename] if code else [])]
    words = [target] if isinstance(target, str | os.PathLike) else target
    paths = [split_target(os.fspath(word))[0] for word in words]
    return any(
        is_same_file(path, home) or _imports(path, home)
        for path in paths
        if path.endswith(".py")
        for home in filter(os.path.isfile, homes)
    )


def _refers_to(value: Any, search: Callable[..., Any], seen: set[int]) -> bool:
    if value is search or (inspect.ismodule(value) and value is inspect.getmodule(search)):
        return True
    if id(value) in seen:
        return False
    seen.add(id(value))
    if isinstance(value, partial):
        inner = [value.func, *value.args]
    elif inspect.isfunction(value):
        inner = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        with contextlib.suppress(ValueError):  # A cell that is not yet filled.
            inner += [cell.cell_contents for cell in value.__closure__ or ()]
    else:
        inner = []
    return any(_refers_to(each, search, seen) for each in inner)


def _names_in(code: Any) -> set[str]:
    return set(code.co_names).union(*map(_names_in, filter(inspect.iscode, code.co_consts)))


def _imports(path: str, home: str) -> bool:
    module = re.escape(os.path.basename(home).removesuffix(".py"))
    return bool(re.search(rf"(?m)^\s*(from|import)\b.*\b{module}\b", read_text(path)))


def is_same_file(path: str, other: str) -> bool:
    return os.path.isfile(path) and os.path.isfile(other) and os.path.samefile(path, other)
