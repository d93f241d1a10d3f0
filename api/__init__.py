"""twofold from Python. The names listed here are public; see docs/python.md.

Each name is imported when it is first used, because OR-Tools takes a long time to load.
"""

import importlib
from typing import TYPE_CHECKING

_NAMES_BY_MODULE = {
    "..backtrack.strategies.bit_puzzle": ["BitPuzzle"],
    "..backtrack.strategies.tree": ["Tree"],
    "..catalogue.user_problem": ["define"],
    "..programs.call.abandon": ["abandon"],
    "..programs.call.visit": ["visit"],
    "..check.result": ["Checked"],
    "..compare.comparison": ["Comparison"],
    "..compare.results": ["Report", "Results"],
    "..core.answers": ["Answers", "Form", "Misfit", "Read"],
    "..core.input_habits": ["InputHabits", "Limit", "Method"],
    "..core.errors": ["InputError"],
    "..core.lazy": ["general_searches"],
    "..core.picture": ["Cell", "Picture"],
    "..core.problem": ["Broken", "Clue", "Family"],
    "..core.run": ["Run"],
    "..core.solver": ["Progress"],
    "..models.constraint.model": ["ConstraintModel"],
    "..models.cpsat.model": ["Growing", "Model"],
    "..models.cpsat.pieces.connectivity": ["add_connected", "cut_disconnected"],
    "..models.cpsat.pieces.givens": ["as_subset", "at_positions"],
    "..models.cpsat.pieces.lexicographic": ["add_lex_at_most"],
    "..models.cpsat.pieces.paths": ["add_flow", "add_path"],
    "..models.cpsat.pieces.shortest_path": ["shortest_path"],
    "..trace.result": ["Trace"],
    ".checks": ["assert_correct", "check"],
    ".comparisons": ["compare"],
    ".hunts": ["hunt"],
    ".reports": ["load_results", "report"],
    ".solutions": ["solve", "solve_model"],
    ".traces": ["trace"],
}
_MODULES = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}

if TYPE_CHECKING:  # The same names, for editors. A test keeps the two lists equal.
    from ..backtrack.strategies.bit_puzzle import BitPuzzle as BitPuzzle
    from ..backtrack.strategies.tree import Tree as Tree
    from ..catalogue.user_problem import define as define
    from ..check.result import Checked as Checked
    from ..compare.comparison import Comparison as Comparison
    from ..compare.results import Report as Report
    from ..compare.results import Results as Results
    from ..core.answers import Answers as Answers
    from ..core.answers import Form as Form
    from ..core.answers import Misfit as Misfit
    from ..core.answers import Read as Read
    from ..core.errors import InputError as InputError
    from ..core.input_habits import InputHabits as InputHabits
    from ..core.input_habits import Limit as Limit
    from ..core.input_habits import Method as Method
    from ..core.lazy import general_searches as general_searches
    from ..core.picture import Cell as Cell
    from ..core.picture import Picture as Picture
    from ..core.problem import Broken as Broken
    from ..core.problem import Clue as Clue
    from ..core.problem import Family as Family
    from ..core.run import Run as Run
    from ..core.solver import Progress as Progress
    from ..models.constraint.model import ConstraintModel as ConstraintModel
    from ..models.cpsat.model import Growing as Growing
    from ..models.cpsat.model import Model as Model
    from ..models.cpsat.pieces.connectivity import add_connected as add_connected
    from ..models.cpsat.pieces.connectivity import cut_disconnected as cut_disconnected
    from ..models.cpsat.pieces.givens import as_subset as as_subset
    from ..models.cpsat.pieces.givens import at_positions as at_positions
    from ..models.cpsat.pieces.lexicographic import add_lex_at_most as add_lex_at_most
    from ..models.cpsat.pieces.paths import add_flow as add_flow
    from ..models.cpsat.pieces.paths import add_path as add_path
    from ..models.cpsat.pieces.shortest_path import shortest_path as shortest_path
    from ..programs.call.abandon import abandon as abandon
    from ..programs.call.visit import visit as visit
    from ..trace.result import Trace as Trace
    from .checks import assert_correct as assert_correct
    from .checks import check as check
    from .comparisons import compare as compare
    from .hunts import hunt as hunt
    from .reports import load_results as load_results
    from .reports import report as report
    from .solutions import solve as solve
    from .solutions import solve_model as solve_model
    from .traces import trace as trace
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        importlib.import_module(".notebook", __name__)  # Results can then show themselves.
        return getattr(importlib.import_module(_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return list(__all__)
