"""A constraint satisfaction problem in the middle of a search: what is given, and what is left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...core.flat_model import Constraint, FlatModel


@dataclass(eq=False, slots=True)
class Rule:
    """A constraint, with what the search knows about it."""

    constraint: Constraint
    open: set[int]  # Its variables that have no value yet.
    weight: int = 1  # It rises each time that the constraint wipes out a domain.


class Csp:
    """A helper with only one value is a constant: it has that value from the start."""

    def __init__(self, model: FlatModel, decisions: Sequence[int], looks_ahead: bool) -> None:
        self.objective = model.objective
        self._looks_ahead = looks_ahead  # Inference keeps inconsistent values out of the domains.
        # Each domain is a rising list, which is replaced and never changed.
        self.domains = [list(variable.domain) for variable in model.variables]
        self.values = [domain[0] for domain in self.domains]  # Only the given ones mean anything.
        chosen = set(decisions)
        self.decisions = list(decisions)
        self.helpers = [v for v, d in enumerate(self.domains) if len(d) > 1 and v not in chosen]
        self.open = {*self.decisions, *self.helpers}
        self.rules = [Rule(each, self.open.intersection(each.scope)) for each in model.constraints]
        self.rules_on: list[list[Rule]] = [[] for _ in self.domains]
        for rule in self.rules:
            for variable in rule.open:
                self.rules_on[variable].append(rule)
        self._trail: list[tuple[int, list[int]]] = []  # The domains that were replaced.

    def assign(self, variable: int, value: int) -> int:
        """Returns a mark for `unassign`."""
        mark = len(self._trail)
        self.values[variable] = value
        self.narrow(variable, [value])
        self.open.remove(variable)
        for rule in self.rules_on[variable]:
            rule.open.remove(variable)
        return mark

    def unassign(self, variable: int, mark: int) -> None:
        """Undo the assignment, and all that was inferred from it."""
        self.open.add(variable)
        for rule in self.rules_on[variable]:
            rule.open.add(variable)
        while len(self._trail) > mark:
            narrowed, domain = self._trail.pop()
            self.domains[narrowed] = domain

    def narrow(self, variable: int, domain: list[int]) -> None:
        self._trail.append((variable, self.domains[variable]))
        self.domains[variable] = domain

    def allowed(self, rule: Rule, variable: int, values: Sequence[int]) -> Iterator[int]:
        """Those of the values that obey a rule in which only this variable is open."""
        holds, assignment = rule.constraint.holds, self.values
        for value in values:
            assignment[variable] = value
            if holds(assignment):
                yield value

    def legal_values(self, variable: int) -> list[int]:
        """Its values that break no constraint among it and the variables already given."""
        return self.domains[variable] if self._looks_ahead else self.tested_values(variable)

    def tested_values(self, variable: int) -> list[int]:
        """The same, with no trust in inference."""
        values = self.domains[variable]
        for rule in self.rules_on[variable]:
            if len(rule.open) == 1 and values:
                values = list(self.allowed(rule, variable, values))
                rule.weight += not values
        return values

    def least_cost(self) -> float:
        """No solution below this node costs less. At a solution it is the cost."""
        assert self.objective is not None
        terms, domains = self.objective.terms, self.domains
        ends = (times * domains[variable][0 if times > 0 else -1] for variable, times in terms)
        return sum(ends, self.objective.constant)
