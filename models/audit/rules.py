"""Whether a model allows just what the rules allow, where there is no search to compare it with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from math import prod
from random import Random
from time import monotonic
from typing import Any

from ortools.sat.python.cp_model import IntVar

from ...core.costs import Cost, beats
from ...core.solver import Audit, Difference
from ...core.text import counted
from ..cpsat.expressions import extremes
from ..cpsat.model import Model, Values
from ..cpsat.origins import origins_of
from ..explain.constraint_text import ConstraintText
from ..explain.lines import parts_by_line
from ..explain.submodels import without
from ..explain.text import why_forbidden
from ..flat.reader import proto_of
from .negation import add_opposite
from .queries import Queries

MOST_TRIED = 500_000  # Assignments in one brute force, and neighbours.
MOST_LISTED = 2000  # Solutions, where there is no brute force.
DRAWS = 20  # From the model, and from the model without each line.


@dataclass(frozen=True)
class Rules:
    """The problem's side, for one instance."""

    broken: Callable[[Any], str | None]
    canonical: Callable[[Any], Any] | None = None  # If a solution can be written in several ways.
    cost: Callable[[Any], Cost] | None = None
    maximise: bool = False
    ties_matter: bool = True  # False where any one optimal solution will do.


def compare_with_rules(model: Model, rules: Rules, solver: str, seconds: float, seed: int) -> Audit:
    """Build the model while origins are recorded."""
    auditor = _Auditor(model, rules, solver, seconds, Random(seed))
    with suppress(TimeoutError):
        auditor.run()
    return auditor.result()


class _Auditor:
    """It works on the values of the decision variables, and reads them only for the rules."""

    def __init__(
        self, model: Model, rules: Rules, solver: str, seconds: float, random: Random
    ) -> None:
        self.model, self.rules, self.solver, self.random = model, rules, solver, random
        self.queries = Queries(replace(model, read=tuple, given=None), seconds)
        # Otherwise other values may spell the same solution, and only a whole listing can tell.
        self.is_plain = model.read is tuple and rules.canonical is None
        self.allowed: dict[Any, Values] = {}  # The model's solutions that are known.
        self.has_all = self.is_complete = False
        self.optimum: Cost | None = None
        self.tried, self.harmless, self.how = 0, 0, ""
        self.first_harmless: Values = ()
        self.found: dict[str, Difference] = {}

    def run(self) -> None:
        past_bounds = self._ranges(2, MOST_TRIED // 10) or self._ranges(1, MOST_TRIED)
        limit = MOST_TRIED if past_bounds else MOST_LISTED
        listed, self.has_all = self.queries.solutions(limit, share=1 / 2)
        self._take_solutions(listed)
        for _ in range(0 if self.has_all else DRAWS):
            self._take_solutions(self.queries.drawn(self.random))
        if not (self.is_plain or self.has_all):
            return
        if self.queries.objective or self.queries.model.objectives:
            self.optimum = next(map(self._cost, self.queries.optimal()), None)
        if past_bounds:
            self.how = "in part of a brute force"
            self._try(product(*self._ranges(0, MOST_TRIED) or ()))  # A witness here is plainer.
            self.tried = self.harmless = 0
            self._try(product(*past_bounds))
            self.is_complete = self.has_all
            return
        self.how = "near those solutions, or allowed without one line of the model"
        self._try(islice(self._neighbours(), MOST_TRIED // 2))
        self._try(self._without_each_line())
        if self.has_all and (within_bounds := self._ranges(0, MOST_TRIED)):
            self._try(product(*within_bounds))
            self.how = "all those within the variables' bounds, and some past them"

    def result(self) -> Audit:
        lost = f"; it forbids {counted(self.harmless, 'valid one')}, none better than its optimum"
        if self.is_complete:
            summary = (
                f"the model and the rules were both put to all {self.tried:,} assignments, "
                "up to a little past each variable's bounds"
            )
        else:
            whose = "all" if self.has_all else "only"
            known = counted(len(self.allowed), "solution")
            summary = f"the rules were tried on {whose} {known} of the model"
            if self.tried:
                summary += f", and on {counted(self.tried, 'other assignment')} ({self.how})"
        if self.harmless:
            why = why_forbidden(lambda _: self.queries.model, None, self.first_harmless, 10)
            summary += f"{lost}, such as {self._read(self.first_harmless)}"
            summary += f" by {'; '.join(why[1:])}" if why else ""
        return Audit(summary, self.is_complete, list(self.found.values()))

    def _read(self, values: Values) -> Any:
        solution = self.model.read(values)
        return self.rules.canonical(solution) if self.rules.canonical else solution

    def _take_solutions(self, solutions: Iterable[Values]) -> None:
        for values in solutions:
            self.allowed[solution := self._read(values)] = values
            if "invalid" not in self.found and (rule := self.rules.broken(solution)):
                text = f"the model allows a solution that breaks a rule: {rule}"
                self.found["invalid"] = Difference("invalid", self.solver, text, solution)

    def _try(self, assignments: Iterable[Values]) -> None:
        """Look for one that obeys the rules, and that the model forbids."""
        for values in () if "missed" in self.found else assignments:
            if monotonic() > self.queries.deadline:
                raise TimeoutError
            self.tried += 1
            try:
                solution = self._read(values)
                if solution in self.allowed or self.rules.broken(solution):
                    continue
                matters = self._matters(values)
            except Exception:  # Rules need not expect values that make no sense.
                continue
            if not self.has_all and self.queries.allows(values):
                self.allowed[solution] = values
            elif matters:
                self.found["missed"] = self._missed(solution, values)
                return
            else:
                self.harmless += 1
                self.first_harmless = self.first_harmless or values

    def _cost(self, values: Values) -> Cost | None:
        if self.rules.cost:
            return self.rules.cost(self._read(values))
        return self.queries.value(values) if self.queries.has_plain_objective else None

    def _matters(self, values: Values) -> bool:
        """A model with an objective may well leave out what is not optimal, as a horizon does."""
        if self.optimum is None or (cost := self._cost(values)) is None:
            return True
        objective = None if self.rules.cost else self.queries.objective
        maximise = objective.maximise if objective else self.rules.maximise
        if self.rules.ties_matter:
            return not beats(self.optimum, cost, maximise)
        return beats(cost, self.optimum, maximise)

    def _missed(self, solution: Any, values: Values) -> Difference:
        why = why_forbidden(lambda _: self.queries.model, None, values, 10)
        if any(line.startswith("the domain of") for line in why[:2]):
            why.append("either these bounds are too tight, or the rules should test them too")
        text = "the model forbids an assignment that obeys the rules"
        return Difference("missed", self.solver, text, solution, why, self.solver)

    def _ranges(self, past: int, most: int) -> list[Sequence[int]] | None:
        """Each decision variable's values, and `past` more on each side. None if too many."""
        ranges = [self._values_of(each, past, most) for each in self.model.variables]
        return ranges if all(ranges) and prod(map(len, ranges)) <= most else None

    def _values_of(self, variable: Any, past: int, most: int) -> Sequence[int]:
        """Empty if there are more than `most`. A Boolean has no bounds to get wrong."""
        low, high = extremes(variable)
        if not self._has_bounds(variable):
            past = 0
        ends = (
            variable.domain.flattened_intervals() if isinstance(variable, IntVar) else [low, high]
        )
        spans = [range(a - past, b + past + 1) for a, b in zip(ends[::2], ends[1::2], strict=True)]
        return sorted(set().union(*spans)) if sum(s.stop - s.start for s in spans) <= most else []

    def _has_bounds(self, variable: Any) -> bool:
        low, high = extremes(variable)
        is_made_with_bounds = isinstance(variable, IntVar) and (
            variable.index in origins_of(self.model.cp).bounds
        )
        return is_made_with_bounds or not (isinstance(variable, int) or 0 <= low <= high <= 1)

    def _neighbours(self) -> Iterator[Values]:
        """A solution with one value changed, or with two swapped."""
        few = [self._values_of(each, 1, 50) for each in self.model.variables]
        ends = [extremes(each) for each in self.model.variables]
        known = list(self.allowed.values())
        for values in self.random.sample(known, min(len(known), 200)):
            for at, (value, (low, high)) in enumerate(zip(values, ends, strict=True)):
                for other in few[at] or (low - 1, low, value - 1, value + 1, high, high + 1):
                    if other != value:
                        yield (*values[:at], other, *values[at + 1 :])
            for a, b in islice(combinations(range(len(values)), 2), 5000):
                if values[a] != values[b] and ends[a] == ends[b]:
                    swapped = list(values)
                    swapped[a], swapped[b] = values[b], values[a]
                    yield tuple(swapped)

    def _without_each_line(self) -> Iterator[Values]:
        """The lines take turns. Every other draw is made to break a constraint of its line."""
        cp = self.queries.free.cp
        text = ConstraintText(proto_of(cp))
        parts = parts_by_line(cp, text)
        for turn, part in product(range(DRAWS), parts):
            relaxed = without(cp, [replace(part, bounds=self._a_little_wider(part.bounds, text))])
            if part.constraints and turn % 2 == 0:
                constraint = text.proto.constraints[self.random.choice(part.constraints)]
                variable = relaxed.get_int_var_from_proto_index
                add_opposite(relaxed, constraint, variable, barely=turn % 4 == 0)
            if not relaxed.validate():
                yield from self.queries.drawn(self.random, relaxed)

    def _a_little_wider(self, widest: Any, text: ConstraintText) -> dict[int, tuple[int, int]]:
        domains = {index: text.proto.variables[index].domain for index in widest}
        return {
            index: (max(low, domains[index][0] - 2), min(high, domains[index][-1] + 2))
            for index, (low, high) in widest.items()
        }
