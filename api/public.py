"""The public names and where each lives. `twofold.api` reads this file and never runs it."""

from ..catalogue.user_problem import define
from ..check.abandon import abandon
from ..check.result import Checked
from ..compare.comparison import Comparison
from ..compare.results import Report, Results
from ..core.errors import InputError
from ..core.picture import Cell, Picture
from ..core.problem import Broken
from ..core.run import Run
from ..core.solver import Progress
from ..models.cpsat.model import Growing, Model
from ..models.cpsat.pieces.connectivity import add_connected, cut_disconnected
from ..models.cpsat.pieces.givens import as_subset, at_positions
from ..models.cpsat.pieces.ordering import add_lex_at_most
from ..models.cpsat.pieces.paths import add_flow, add_path
from ..models.cpsat.pieces.shortest import shortest_path
from ..trace.result import Trace
from .checking import assert_correct, check
from .comparisons import compare
from .hunting import hunt
from .reports import load_results, report
from .solutions import solve, solve_model
from .traces import trace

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
