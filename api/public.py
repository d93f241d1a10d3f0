"""The public names and where each lives. `twofold.api` reads this file and never runs it."""

from ..compare.check.abandon import abandon
from ..compare.check.result import Checked
from ..compare.comparison import Comparison
from ..compare.runs import Run
from ..models.cpsat.model import Growing, Model
from ..models.cpsat.pieces.connectivity import add_connected, cut_disconnected
from ..models.cpsat.pieces.givens import as_subset, at_positions
from ..models.cpsat.pieces.ordering import add_lex_at_most
from ..models.cpsat.pieces.paths import add_flow, add_path
from ..models.cpsat.pieces.shortest import shortest_path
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
    "shortest_path",
    "solve",
    "solve_model",
    "trace",
]
