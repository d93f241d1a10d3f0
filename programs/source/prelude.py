"""The imports that LeetCode makes before a submission begins, which such a file leaves out."""

import ast
import builtins
import importlib

from .outline import Outline, mentions

# It star-imports these in turn, so a later one hides an earlier one's names.
_MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools"
    " operator io sys json typing"
)


def prelude(outline: Outline) -> list[ast.stmt]:
    """None for a file with a demo of its own, which is run where these would be missing."""
    missing = mentions(outline.tree) - outline.bound - vars(builtins).keys()
    if not missing or (outline.has_demo and "Solution" not in outline.definitions):
        return []
    lines = {}
    for module in _MODULES.split():
        names = vars(importlib.import_module(module))
        offered = names.get("__all__") or [name for name in names if not name.startswith("_")]
        if module == "typing":  # Its `Counter` and `OrderedDict` are only for annotations.
            offered = set(offered) - {"Counter", "OrderedDict", "ChainMap"}
        lines |= {name: f"from {module} import {name}" for name in missing & set(offered)}
    lines |= {name: f"import {name}" for name in missing & set(_MODULES.split())}
    return ast.parse("\n".join(lines.values())).body
