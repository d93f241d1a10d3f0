"""twofold from Python. The names in `__all__` are the public interface; each loads on first use."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..compare.comparison import Comparison
    from ..compare.runs import Run
    from ..problems.core.errors import InputError
    from .comparing import Results, compare
    from .solving import solve

_HOMES = {
    "Comparison": "..compare.comparison",
    "InputError": "..problems.core.errors",
    "Results": ".comparing",
    "Run": "..compare.runs",
    "compare": ".comparing",
    "solve": ".solving",
}
__all__ = ["Comparison", "InputError", "Results", "Run", "compare", "solve"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
