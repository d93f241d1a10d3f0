"""Every solution of a model, each exactly once.

CP-SAT's own enumeration lists the assignments of all variables. That is right only if the decision
variables determine the others; otherwise the same solution can come a million times. While such
repeats are few, they are dropped. When they are many, the known solutions are forbidden and the
model is solved again. Forbidding many would slow every solve, so a region of the search space with
many known solutions is cut in two on a decision variable, and each half forbids only its own.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from ortools.sat.python.cp_model import (
    BoundedLinearExpression,
    CpModel,
    IntVar,
    LinearExprT,
    LiteralT,
)

from ...core.solver import Event, Found, Progress
from ..cpsat.model import Values, Weight
from .session import Assignment, Steps, StopSolve
from .solution_space import SolutionSpace

MOST_REPEATS_IN_A_ROW = 30  # This many repeats in a row take about as long as starting again.
MOST_FORBIDDEN = 16  # The most solutions that one solve forbids.


@dataclass
class _Region:
    limits: tuple[BoundedLinearExpression, ...]
    known: set[Values]


class Enumeration:
    def __init__(self, space: SolutionSpace, weight: Weight | None = None) -> None:
        self._space, self._session, self._model = space, space.session, space.model
        self._weight = weight
        self.found_any = False
        self._counting = space.session.request.ask == "count"
        self._enumerating = not space.model.repeats  # False once the repeats cost too much.
        self._note: Event | None = None  # It is sent at the first repeat.
        space.cp.clear_hints()

    def run(self) -> Steps[None]:
        cp = self._space.cp
        if self._model.refine is None and self._session.lists_each_once(self._model, cp):
            is_plain = not (self._space.objectives or self._weight or self._session.request.limit)
            visit, before = self._report, self._session.counted
            yield from self._session.solve(
                cp, None if self._counting and is_plain else visit, listing=True
            )
            self.found_any |= self._session.counted > before
            return
        self._note = None if self._model.repeats else self._session.repeats_note(cp)
        regions = [_Region((), set())]
        while regions:
            region = regions.pop()
            if len(region.known) > MOST_FORBIDDEN:
                regions += self._halves(region)
                continue
            step = self._enumerate if self._enumerating else self._find_another
            if not (yield from step(region)):
                regions.append(region)

    def _report(self, found: Assignment) -> Event | None:
        """Count a new solution, or make it an event."""
        # Even a count sends one solution, from which the caller learns what they all cost.
        # Float costs may differ in their last digits, so with those it sends them all.
        tells_cost = self._space.objectives and (self._space.has_floats or not self.found_any)
        shown = not self._counting or (tells_cost and not self._weight)
        self.found_any = True
        if shown:
            return Found(self._model.read(self._space.values(found)), self._space.cost(found))
        self._session.counted += self._weight(self._space.values(found)) if self._weight else 1
        limit = self._session.request.limit
        # At the limit, an event passes on the count and pauses the search.
        return Progress() if limit is not None and self._session.counted >= limit else None

    def _find_another(self, region: _Region) -> Steps[bool]:
        """Solve once. Returns whether the region is exhausted."""
        candidate = yield from self._space.find(partial(self._narrow, region))
        if candidate is None:
            return True
        region.known.add(candidate.values)
        if (event := self._report(candidate.assignment)) is not None:
            yield from self._session.progress()
            yield event
        return False

    def _enumerate(self, region: _Region) -> Steps[bool]:
        """Enumerate until there are too many repeats. Returns whether the region is exhausted."""
        known_before, in_a_row, repeats = len(region.known), 0, 0

        def visit(found: Assignment) -> Event | None:
            nonlocal in_a_row, repeats
            values = self._space.values(found)
            if values not in region.known:
                if not self._space.accepts(values):
                    raise StopSolve  # Only a new solve can use what `refine` has added.
                in_a_row = 0
                region.known.add(values)
                return self._report(found)
            in_a_row, repeats = in_a_row + 1, repeats + 1
            if in_a_row > MOST_REPEATS_IN_A_ROW:
                raise StopSolve
            note, self._note = self._note, None
            return note

        draft = self._space.draft()
        self._narrow(region, draft)
        try:
            yield from self._session.solve(draft, visit, listing=True)
        except StopSolve:
            self._enumerating = repeats < MOST_REPEATS_IN_A_ROW * max(
                1, len(region.known) - known_before
            )
            return False
        return True

    def _narrow(self, region: _Region, cp: CpModel) -> None:
        for limit in region.limits:
            cp.add(limit)
        _forbid(cp, self._model.variables, region.known)

    def _halves(self, region: _Region) -> list[_Region]:
        """Cut on the variable and value that share out the known solutions most evenly."""
        cuts = []
        for place, column in enumerate(zip(*region.known, strict=True)):
            below = 0
            for value, times in sorted(Counter(column).items())[:-1]:
                below += times
                cuts.append((abs(2 * below - len(column)), place, value))
        _, place, value = min(cuts)
        variable = self._model.variables[place]
        low = {values for values in region.known if values[place] <= value}
        return [
            _Region((*region.limits, variable > value), region.known - low),
            _Region((*region.limits, variable <= value), low),
        ]


def _forbid(cp: CpModel, variables: Sequence[LinearExprT], known: Collection[Values]) -> None:
    """Exclude these assignments, with no new variable that `variables` do not determine."""
    differs: dict[tuple[int, int], LiteralT] = {}
    for values in known:
        for place, value in enumerate(values):
            if (place, value) not in differs:
                differs[place, value] = _differs(cp, variables[place], value)
        cp.add_bool_or([differs[pair] for pair in enumerate(values)])


def _differs(cp: CpModel, variable: LinearExprT, value: int) -> LiteralT:
    if isinstance(variable, int):
        return False
    if isinstance(variable, IntVar) and variable.is_boolean:
        return ~variable if value else variable
    literal = cp.new_bool_var("")
    cp.add(variable != value).only_enforce_if(literal)
    cp.add(variable == value).only_enforce_if(~literal)
    return literal
