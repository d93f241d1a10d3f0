"""Methods that older scripts call, and that OR-Tools has since dropped or broken."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ortools.sat.python.cp_model import Constraint, CpSolver, IntervalVar, IntVar, LinearExpr

from ...core.patching import replaced


def _solve_with(solver: CpSolver, model: Any, callback: Any) -> Any:
    return solver.solve(model, callback)


def _search_for_all(solver: CpSolver, model: Any, callback: Any) -> Any:
    solver.parameters.enumerate_all_solutions = True
    return solver.solve(model, callback)


_DROPPED = [
    (CpSolver, "SolveWithSolutionCallback", _solve_with),
    (CpSolver, "SearchForAllSolutions", _search_for_all),
    (LinearExpr, "ScalProd", staticmethod(LinearExpr.weighted_sum)),
]


@contextmanager
def with_old_methods() -> Iterator[None]:
    with ExitStack() as stack:
        # In OR-Tools 9.15 `Proto()` frees a part of the model, which corrupts it. `proto` is safe.
        for owner in (IntVar, IntervalVar, Constraint):
            stack.enter_context(replaced(owner, "Proto", lambda self: self.proto))
        for owner, name, method in _DROPPED:
            if not hasattr(owner, name):
                setattr(owner, name, method)
                stack.callback(delattr, owner, name)
        yield
