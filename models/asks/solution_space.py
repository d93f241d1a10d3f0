"""The solutions of one model that have not been ruled out, and how to find one or the best."""

from collections.abc import Callable
from math import ceil, floor
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from ...core.costs import Costs
from ...core.errors import InputError
from ...core.problem import Partial
from ...core.solver import Found, Improved, Note, Tolerance
from ..cpsat.expressions import copy_of, extremes
from ..cpsat.model import Model, Values
from ..cpsat.origins import origins_of
from ..cpsat.pieces.givens import at_positions
from .objective import Objective, take_objective
from .session import Assignment, Session, Steps, Visit, invalid


class Candidate(NamedTuple):
    values: Values
    assignment: Assignment  # It gives the value of any other expression.


class SolutionSpace:
    """A private copy of a model, without its objective, to which constraints are only added."""

    def __init__(self, model: Model, session: Session) -> None:
        self.model, self.session = model, session
        self.cp = copy_of(model.cp)
        if self.cp.has_objective() and (reason := self.cp.validate()):
            raise invalid(reason, self.cp)  # The solves may never see the objective.
        self.objectives = list(filter(None, [take_objective(self.cp)]))
        for expression in model.objectives:
            self.cp.minimize(expression)
            if reason := self.cp.validate():
                raise invalid(reason, self.cp)
            self.objectives += filter(None, [take_objective(self.cp)])
        # The least that each objective can cost, given that those before it are at their best.
        self._floors = [floor(each.cost(extremes(each.expression)[0])) for each in self.objectives]
        origins = origins_of(self.cp)
        for literal in list(self.cp.proto.assumptions):
            if place := origins.assumptions.get(literal):
                origins.constraints[len(self.cp.proto.constraints)] = place
            self.cp.proto.constraints.add().bool_and.literals.append(literal)
        self.cp.clear_assumptions()
        self._rejected: dict[Values, int] = {}  # Each with the number of the solve that found it.
        self._solves = 0
        indices = [each.index for each in model.variables if isinstance(each, IntVar)]
        self._indices = indices if len(indices) == len(model.variables) else None

    def extend(self, given: Partial) -> None:
        """Keep only the solutions that extend `given`."""
        if self.model.given is None and self.model.read is not tuple:
            raise InputError("a Model with its own `read` needs `given` to take a partial solution")
        (self.model.given or at_positions(self.model.variables))(self.cp, given)

    def draft(self) -> CpModel:
        """A copy for one solve, so that `refine` does not change a model while it is solved."""
        self._solves += 1
        return copy_of(self.cp)

    def values(self, assignment: Assignment) -> Values:
        if self._indices is None:  # This is the slowest way, and the only one for expressions.
            return tuple(map(assignment.value, self.model.variables))
        return self.session.values(assignment, self._indices)

    def accepts(self, values: Values) -> bool:
        """Whether a candidate is a solution. If not, later drafts exclude it."""
        if self.model.refine is None:
            return True
        if values in self._rejected:
            if self._rejected[values] < self._solves:
                raise InputError("`refine` rejected a candidate with constraints that it obeys")
            return False
        before = len(self.cp.proto.constraints)
        self.model.refine(self.cp, values)
        if len(self.cp.proto.constraints) == before:
            return True
        self._rejected[values] = self._solves
        return False

    @property
    def has_floats(self) -> bool:
        return any(objective.floats for objective in self.objectives)

    def cost(self, assignment: Assignment) -> Any:
        return self._as_one_cost([each.cost_at(assignment.value) for each in self.objectives])

    def _as_one_cost(self, items: list[Any]) -> Any:
        return Costs(items) if self.model.objectives else next(iter(items), None)

    def report_bound(self) -> None:
        self.session.raise_bound(self._as_one_cost(self._floors))

    def answer(self, candidate: Candidate) -> Found:
        return Found(self.model.read(candidate.values), self.cost(candidate.assignment))

    def find(
        self,
        narrow: Callable[[CpModel], object] | None = None,
        visit: Visit | None = None,
        on_bound: Callable[[float], None] | None = None,
        in_order: bool = False,
    ) -> Steps[Candidate | None]:
        """A solution that also obeys what `narrow` adds, and is optimal if it adds an objective."""
        while True:
            draft = self.draft() if narrow or self.model.refine else self.cp
            if narrow:
                narrow(draft)
            found = yield from self.session.solve(
                draft, visit, in_order=in_order, on_bound=on_bound
            )
            if found is None:
                return None
            if self.accepts(values := self.values(found)):
                return Candidate(values, found)

    def keep_optima(self) -> Steps[Candidate | None]:
        """Find an optimal solution, and keep only those that cost the same."""
        best = yield from self._minimise(0, None)
        for place in range(1, len(self.objectives)) if best else ():
            if not (best := (yield from self._minimise(place, best))):
                raise RuntimeError("the solver lost a solution that it had found")
        return best

    def _minimise(self, place: int, known: Candidate | None) -> Steps[Candidate | None]:
        """The same for one objective. `known` is optimal in those before it."""
        objective = self.objectives[place]
        score: LinearExprT = objective.expression
        high = extremes(score)[1]
        least = known.assignment.value(score) if known else high + 1

        def raise_bound(at_least: int) -> None:
            self._floors[place] = max(self._floors[place], floor(objective.cost(at_least)))
            self.report_bound()

        def on_bound(bound: float) -> None:
            if abs(bound) < 2**52:  # Beyond that a float is not exact.
                raise_bound(min(ceil(bound - 1e-6), high))

        def narrow(draft: CpModel) -> None:
            if known:
                draft.add(score <= least)
            draft.minimize(score)

        def visit(found: Assignment) -> Improved | None:
            nonlocal least
            if found.value(score) >= least or not self.accepts(values := self.values(found)):
                return None
            least = found.value(score)
            return Improved(self.model.read(values), self.cost(found))

        best = yield from self.find(narrow, visit, on_bound)
        if best is not None:
            raise_bound(best.assignment.value(score))
            yield from self.session.progress()
            best = yield from self._keep_ties(objective, best)
        return best

    def _keep_ties(self, objective: Objective, best: Candidate) -> Steps[Candidate]:
        """`best` has the least score. Where scores are rounded, finer ones are minimised next."""
        tolerance, stage = objective.tolerance(best.assignment.value), objective
        while stage := stage.keep_near(self.cp, best.assignment.value, tolerance):
            score = stage.expression
            finer = yield from self.find(lambda draft, score=score: draft.minimize(score))
            if finer is None:
                raise RuntimeError("the solver lost a solution that it had found")
            best, tolerance = finer, objective.tolerance(finer.assignment.value)
        if objective.remainder:
            tolerance = float(f"{2 * tolerance:.2g}")  # The scores that are kept reach this far.
            yield Note(
                "the objective cannot be scaled to whole numbers, so it is solved to a tolerance: "
                f"costs within {tolerance:g} of the best may count as optimal"
            )
        if objective.floats:
            yield Tolerance(tolerance)
        return best
