"""twofold from Python. Each public name loads on first use, since the libraries are slow to."""

import ast
import functools
import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .public import *  # noqa: F403


@functools.cache
def _homes() -> dict[str, str]:
    statements = ast.parse(Path(__file__).with_name("public.py").read_bytes()).body
    imports = (each for each in statements if isinstance(each, ast.ImportFrom))
    return {
        name.name: "." * each.level + str(each.module) for each in imports for name in each.names
    }


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name not in _homes():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_homes()[name], __name__), name)


def __dir__() -> list[str]:
    return sorted(_homes())
