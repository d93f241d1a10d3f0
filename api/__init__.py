"""twofold from Python. The names in `__all__` are the public interface; each loads on first use."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..compare.check.abandon import abandon
    from ..compare.check.result import Checked
    from ..compare.comparison import Comparison
    from ..compare.runs import Run
    from ..models.cpsat.model import Growing, Model
    from ..models.cpsat.pieces.connectivity import add_connected, cut_disconnected
    from ..models.cpsat.pieces.givens import as_subset, at_positions
    from ..models.cpsat.pieces.ordering import add_lex_at_most
    from ..models.cpsat.pieces.paths import add_flow, add_path
    from ..problems.core.errors import InputError
    from ..problems.core.picture import Cell, Picture
    from ..problems.core.problem import Broken
    from ..problems.core.solving import Progress
    from .bare_model import solve_model
    from .checking import assert_correct, check
    from .comparing import Results, compare
    from .hunting import hunt
    from .own.defining import define
    from .reporting import Report, load_results, report
    from .solving import solve
    from .tracing import Trace, trace

_HOMES = {
    "abandon": "..compare.check.abandon",
    "Checked": "..compare.check.result",
    "assert_correct": ".checking",
    "check": ".checking",
    "Growing": "..models.cpsat.model",
    "Model": "..models.cpsat.model",
    "add_connected": "..models.cpsat.pieces.connectivity",
    "cut_disconnected": "..models.cpsat.pieces.connectivity",
    "as_subset": "..models.cpsat.pieces.givens",
    "at_positions": "..models.cpsat.pieces.givens",
    "add_lex_at_most": "..models.cpsat.pieces.ordering",
    "add_flow": "..models.cpsat.pieces.paths",
    "add_path": "..models.cpsat.pieces.paths",
    "Cell": "..problems.core.picture",
    "Picture": "..problems.core.picture",
    "Broken": "..problems.core.problem",
    "Progress": "..problems.core.solving",
    "solve_model": ".bare_model",
    "hunt": ".hunting",
    "define": ".own.defining",
    "Comparison": "..compare.comparison",
    "InputError": "..problems.core.errors",
    "Results": ".comparing",
    "Run": "..compare.runs",
    "Trace": ".tracing",
    "compare": ".comparing",
    "Report": ".reporting",
    "load_results": ".reporting",
    "report": ".reporting",
    "solve": ".solving",
    "trace": ".tracing",
}
__all__ = [
    "Broken",
    "Cell",
    "Checked",
    "Comparison",
    "Growing",
    "InputError",
    "Model",
    "Picture",
    "Progress",
    "Report",
    "Results",
    "Run",
    "Trace",
    "abandon",
    "add_connected",
    "add_flow",
    "add_lex_at_most",
    "add_path",
    "as_subset",
    "assert_correct",
    "at_positions",
    "check",
    "compare",
    "cut_disconnected",
    "define",
    "hunt",
    "load_results",
    "report",
    "solve",
    "solve_model",
    "trace",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
