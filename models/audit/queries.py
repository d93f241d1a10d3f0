"""Questions about all that a model allows, optimal or not, under one time limit."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from random import Random
from time import monotonic
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ...core.costs import Cost, as_cost
from ...core.flat_model import Objective
from ...core.solver import Ask, Found, Improved, Request
from ..asks import runner
from ..cpsat.expressions import copy_of, extremes, in_copy, terms
from ..cpsat.model import Model
from ..flat.reader import objective_of

_PUSHED = 6  # How many decision variables a random objective pushes up or down.
_WORK_FOR_A_DRAW = 0.5  # In CP-SAT's deterministic seconds.


class Queries:
    """A question that is not answered in time raises `TimeoutError`."""

    def __init__(self, model: Model, seconds: float) -> None:
        self.model, self.deadline = model, monotonic() + seconds
        self.objective: Objective | None = objective_of(model.cp)
        free = copy_of(model.cp)
        if free.proto.has_objective() and list(free.proto.objective.domain):
            written = free.proto.objective  # Its domain is a constraint, which stays.
            linear = free.proto.constraints.add().linear
            for field in ("vars", "coeffs", "domain"):
                getattr(linear, field).extend(list(getattr(written, field)))
        free.clear_objective()
        free.clear_hints()
        self.free = replace(
            model, cp=free, optima=None, symmetry=None, objectives=()
        )  # It has no objective.

    def solutions(
        self, limit: int, given: Sequence[Any] = (), share: float = 1
    ) -> tuple[list[Any], bool]:
        """Up to `limit` solutions, found in a `share` of the time, and whether those are all."""
        found, is_all = self._ask(self.free, "all", limit, given, share)
        return [each.solution for each in found], is_all

    def allows(self, solution: Any) -> bool:
        return bool(self._certain(self.free, "one", solution))

    def value(self, solution: Any) -> Cost | None:
        """The objective on a solution of the model, at its best where helpers have a choice."""
        if self.objective is None:
            return None
        if self._positions is not None:
            values: Any = {index: solution[at] for index, at in self._positions.items()}
            return as_cost(self.objective.value(values))
        [best] = self._certain(self.model, "best", solution)
        assert best.objective is not None
        return as_cost(-best.objective if self.objective.maximise else best.objective)

    @property
    def has_plain_objective(self) -> bool:
        """Whether `value` needs only the decision variables, and so works on any assignment."""
        return self._positions is not None

    def optimal(self) -> list[Any]:
        """One optimal solution, or none if there is no solution."""
        return [each.solution for each in self._certain(self.model, "best", ())]

    def drawn(self, random: Random, cp: CpModel | None = None) -> list[Any]:
        """Some solutions that differ from call to call. `cp` is a changed copy of `free.cp`."""
        cp, choices = copy_of(cp or self.free.cp), self._choices
        for variable in choices:
            cp.add_hint(variable, random.randint(*extremes(variable)))
        pushed = random.sample(choices, min(len(choices), random.randrange(_PUSHED + 1)))
        if pushed:
            cp.minimize(LinearExpr.weighted_sum(pushed, [random.choice((-1, 1)) for _ in pushed]))
        parameters = {"max_deterministic_time": _WORK_FOR_A_DRAW, "cp_model_presolve": False}
        variables = [in_copy(cp, each) for each in self.model.variables]  # Bounds may be new.
        model = replace(
            self.free, cp=cp, variables=variables, parameters=parameters, parameters_for={}
        )
        found, _ = self._ask(model, "best" if pushed else "one", 1, seed=random.getrandbits(30))
        return list(dict.fromkeys(each.solution for each in found))

    @cached_property
    def _choices(self) -> list[IntVar]:
        used = (variable for each in self.model.variables for variable, _ in terms(each)[0])
        return list({variable.index: variable for variable in used}.values())

    @cached_property
    def _positions(self) -> dict[int, int] | None:
        """Where a solution has each variable of the objective. None if it lacks one."""
        variables = enumerate(self.model.variables if self.model.read is tuple else ())
        places: dict[int, int] = {
            each.index: at for at, each in variables if isinstance(each, IntVar)
        }
        indices = [index for index, _ in self.objective.terms] if self.objective else []
        return {index: places[index] for index in indices} if places.keys() >= {*indices} else None

    def _certain(self, model: Model, ask: Ask, given: Sequence[Any]) -> list[Found]:
        found, finished = self._ask(model, ask, 1, given)
        answers = [each for each in found if isinstance(each, Found)]
        if not (answers or finished):
            raise TimeoutError
        return answers

    def _ask(
        self,
        model: Model,
        ask: Ask,
        limit: int,
        given: Sequence[Any] = (),
        share: float = 1,
        seed: int = 0,
    ) -> tuple[list[Found | Improved], bool]:
        """The solutions that the run gave, and whether it got to its end."""
        now, found, answers = monotonic(), [], 0
        if now > self.deadline:
            raise TimeoutError
        deadline = now + share * (self.deadline - now)
        request = Request(ask, given=tuple(given), seed=seed)
        with closing(runner.search(lambda _: model, None, request)) as events:
            try:
                while answers < limit and monotonic() < deadline:
                    if isinstance(event := next(events), Found | Improved):
                        found.append(event)
                        answers += isinstance(event, Found)
            except StopIteration as end:
                return found, end.value
        return found, False
