"""A session for an engine: any solver of models, other than CP-SAT, that is a plain generator."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from ...core.errors import CannotAnswer, InputError
from ...core.flat_model import Goal
from ...core.problem import Partial
from ...core.solver import Event, Node, Progress, Request
from ...core.user_errors import short_path
from ..cpsat.expressions import terms
from ..cpsat.model import Model, Values
from ..cpsat.origins import Place, origins_of
from ..explain.constraint_text import ConstraintText
from ..flat.checker import Checker
from ..flat.reader import flatten, proto_of
from .session import Assignment, Session, Steps, Visit, invalid

# It yields events, and the solutions that `Goal` describes: each a new list of all the values.
Engine = Callable[[CpModel, Goal], Generator[list[int] | Event, None, None]]
Sum = tuple[list[tuple[int, int]], int]  # Pairs of a variable and its coefficient, and a constant.


class Refusal:
    """Makes the error for a part of a model that an engine cannot take."""

    def __init__(self, engine: str, cp: CpModel) -> None:
        self._engine, self._cp = engine, cp

    def of_variable(self, index: int, why: object) -> InputError:
        name = self._cp.proto.variables[index].name or f"#{index}"
        return self.of(f"the variable {name}", why, origins_of(self._cp).bounds.get(index))

    def of_constraint(self, index: int, why: object) -> InputError:
        text = ConstraintText(proto_of(self._cp)).text(index)
        return self.of(f"the constraint {text}", why, origins_of(self._cp).constraints.get(index))

    def of(self, what: str, why: object, place: Place | None = None) -> InputError:
        source, line = (short_path(place[0]), place[1]) if place else (None, None)
        cause = f"{self._engine} cannot take {what}: {why}; try the solver cpsat"
        return CannotAnswer(cause, line, source)


class EngineSession(Session):
    def __init__(self, engine: Engine, request: Request, verify: bool = False) -> None:
        super().__init__(request, verify)
        self._engine = engine
        self._model: Model
        self._decisions: list[int] = []
        self._sums = _Sums()

    def begin(self, model: Model) -> None:
        if reason := model.cp.validate():
            raise invalid(reason, model.cp)
        self._model = model
        vars(self).pop("_checker", None)
        used = [index for each in model.variables for index, _ in self._sums.of(each)[0]]
        if model.determined:  # The others cannot multiply a count, so any order of search will do.
            variables = enumerate(model.cp.proto.variables)
            used += (index for index, each in variables if len(set(each.domain)) > 1)
        self._decisions = list(dict.fromkeys(used))

    def tune(self, preferred: Mapping[str, Any]) -> None:
        """CP-SAT's parameters mean nothing to an engine."""

    def solve(
        self,
        cp: CpModel,
        visit: Visit | None = None,
        *,
        listing: bool = False,
        in_order: bool = False,
        on_bound: Callable[[float], None] | None = None,
    ) -> Steps[Assignment | None]:
        counting, last = listing and visit is None, None
        goes_on = listing or cp.has_objective()
        with closing(self._engine(cp, Goal(self._decisions, counting, in_order))) as found:
            for item in found:
                if isinstance(item, Progress):
                    self.counted += item.counted
                    yield item._replace(counted=0)
                    yield from self.progress()
                elif isinstance(item, Node):
                    yield item._replace(partial=self._partial(item.partial))
                elif not isinstance(item, list):
                    yield item
                elif counting:
                    self.counted += 1
                else:
                    last = self._checked(item)
                    if visit and (event := visit(last)) is not None:
                        yield from self.progress()
                        yield event
                    if not goes_on:
                        break
        yield from self.progress()
        return last

    def values(self, assignment: Any, indices: Sequence[int]) -> Values:
        return tuple(map(assignment.values.__getitem__, indices))

    def lists_each_once(self, model: Model, cp: CpModel) -> bool:
        """Different values of its variables may give an expression the same value."""
        return model.determined or all(isinstance(each, IntVar | int) for each in model.variables)

    def _partial(self, given: Partial) -> Partial:
        """The values of all variables, as a partial solution. It is empty where that is unknown."""
        model = self._model
        labels = origins_of(model.cp).labels
        if not given or (not labels and (model.read is not tuple or model.given)):
            return ()
        places = [each.index if isinstance(each, IntVar) else None for each in model.variables]
        return tuple(
            None if at is None else labels.get(at, {}).get(given[at], given[at]) for at in places
        )

    def _checked(self, values: list[int]) -> "_Solution":
        if self.verify and (broken := self._checker.broken(values)):
            raise RuntimeError(f"the solver gave a solution that breaks {broken}")
        return _Solution(values, self._sums)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(flatten(self._model.cp))


class _Sums:
    """Reads each expression once, since that is slow."""

    def __init__(self) -> None:
        self._read: dict[int, tuple[LinearExprT, Sum]] = {}  # Holding it keeps its id in use.

    def of(self, expression: LinearExprT) -> Sum:
        if id(expression) not in self._read:
            pairs, constant = terms(expression)
            indexed = [(variable.index, times) for variable, times in pairs]
            self._read[id(expression)] = expression, (indexed, constant)
        return self._read[id(expression)][1]


class _Solution:
    def __init__(self, values: list[int], sums: _Sums) -> None:
        self.values, self._sums = values, sums

    def value(self, expression: LinearExprT, /) -> int:
        pairs, constant = self._sums.of(expression)
        return constant + sum(times * self.values[index] for index, times in pairs)
