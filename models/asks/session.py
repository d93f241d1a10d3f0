"""What the asks need from a solver of models: one solve after another, with shared counters."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from itertools import chain
from typing import Any, Protocol, TypeVar

from ortools.sat.python.cp_model import CpModel, LinearExprT

from ...core.errors import InputError
from ...core.solver import Bound, Event, Progress, Request
from ..cpsat.model import Model, Values
from ..cpsat.origins import origins_of, source_line


class Assignment(Protocol):
    """A value for every variable of the model."""

    def value(self, expression: LinearExprT, /) -> int: ...


Result = TypeVar("Result")
Steps = Generator[Event, None, Result]
Visit = Callable[[Any], Event | None]  # Sees each `Assignment`, and may return an event to send.


class Unfinished(Exception):
    """One of the solver's own limits ended a solve, which therefore proves nothing."""


class StopSolve(Exception):
    """Raised by a `Visit` to end the solve. It comes out of `Session.solve`."""


class Session(ABC):
    """The solves of one run. With `verify`, each solution is checked against the model."""

    # CP-SAT learns from conflicts, so it gains from constraints that only slow a plain search.
    learns = False

    def __init__(self, request: Request, verify: bool = False) -> None:
        self.request, self.verify = request, verify
        self.counted = 0  # The answers that were counted and not sent.
        # No lock is needed: the solver's thread writes the counters, the caller's the `_sent` ones.
        self._branches = self._branches_sent = self._counted_sent = 0
        self._bound: Any = None
        self._bound_sent: Any = None

    @abstractmethod
    def begin(self, model: Model) -> None:
        """The solves that follow are of this model, or of copies of it with more constraints."""

    @abstractmethod
    def tune(self, preferred: Mapping[str, Any]) -> None:
        """Use a model's CP-SAT parameters, except where the request has its own."""

    @abstractmethod
    def solve(
        self,
        cp: CpModel,
        visit: Visit | None = None,
        *,
        listing: bool = False,
        in_order: bool = False,
        on_bound: Callable[[float], None] | None = None,
    ) -> Steps[Assignment | None]:
        """A solution, optimal if there is an objective. None if there is no solution.

        A `listing` visits every solution instead, or with no `visit` adds them to `counted`.
        `in_order` asks a solver that does not learn for the least values of the decision variables.
        """

    @abstractmethod
    def values(self, assignment: Any, indices: Sequence[int]) -> Values:
        """The values of the variables with these indices, more quickly than one at a time."""

    @abstractmethod
    def lists_each_once(self, model: Model, cp: CpModel) -> bool:
        """Whether a listing of `cp` is sure to repeat no values of the decision variables."""

    def repeats_note(self, cp: CpModel) -> Event | None:
        """What to tell the user when a listing does repeat them."""
        return None

    def raise_bound(self, cost: Any) -> None:
        if self._bound is None or cost > self._bound:
            self._bound = cost

    def progress(self) -> Steps[None]:
        """The work done since the last call, and the bound if it has risen."""
        branches, counted, bound = self._branches, self.counted, self._bound
        progress = Progress(branches - self._branches_sent, counted - self._counted_sent)
        self._branches_sent, self._counted_sent = branches, counted
        if bound is not None and bound != self._bound_sent:
            self._bound_sent = bound
            yield Bound(bound)
        yield progress


def invalid(reason: str, cp: CpModel) -> InputError:
    """CP-SAT's reason quotes the variable or constraint, which gives away its line."""
    reason, origins = " ".join(reason.split()), origins_of(cp)
    variable = re.match(r"var #(\d+)", reason)
    places = [origins.bounds.get(int(variable[1]))] if variable else []
    quoted = (
        place
        for index, place in origins.constraints.items()
        if " ".join(str(cp.proto.constraints[index]).split()) in reason
    )
    if place := next(chain(filter(None, places), quoted), None):
        line, cause = source_line(place), re.split(r":? \w+(?: \{|: [\d\"-])", reason)[0]
        return InputError(f"CP-SAT rejects {line.code} ({cause[:300]})", line.line, line.file)
    return InputError(f"CP-SAT rejects the model: {reason[:300]}")


def result_of(steps: Steps[Result]) -> Result:
    """Run to the end, and drop the events."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
