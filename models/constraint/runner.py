"""The runner for python-constraint, which by itself only lists solutions, in no set order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from time import monotonic
from typing import Any

from constraint import Constraint, Problem

from ...core.solver import (
    HEARTBEAT,
    Bound,
    Built,
    Event,
    Events,
    Found,
    Improved,
    Progress,
    Request,
)
from ..coroutine import Closed, Send, generate
from .model import ConstraintModel

Domains = Sequence[Sequence[Any]]
Values = tuple[Any, ...]


def search(model: Callable[[Any], ConstraintModel], instance: object, request: Request) -> Events:
    """Answer `request` with what `model(instance)` builds."""
    built = model(instance)
    domains = [list(dict.fromkeys(domain)) for domain in built.domains]
    for variable, value in built.given(request.given):
        if variable is None or variable >= len(domains):
            return True
        domains[variable] = [kept for kept in domains[variable] if kept == value]
    yield Built()
    yield from generate(lambda send: _Run(built, send).answer(domains, request))
    return True


class _Run(Constraint):
    """One run. It is also a constraint on all variables, which is the only way to count nodes."""

    def __init__(self, model: ConstraintModel, send: Send) -> None:
        self._model, self._sender = model, send
        self._best_cost: Any = None  # So far. A solution must beat it, until it is proved optimal.
        self._is_optimal = False
        self._nodes = self._counted = 0
        self._due = monotonic() + HEARTBEAT

    def __call__(  # pyright: ignore[reportIncompatibleMethodOverride]
        self,
        variables: Any,
        domains: Any,
        assignments: Mapping[int, Any],
        forwardcheck: Any = False,
    ) -> bool:
        self._nodes += 1
        if monotonic() >= self._due:
            self._report()
        if self._model.cost is None or self._best_cost is None:
            return True
        cost = self._model.cost(assignments)
        return cost <= self._best_cost if self._is_optimal else cost < self._best_cost

    def preProcess(self, *_: Any, **__: Any) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        """The library would apply a constraint on one variable once and drop it."""

    def answer(self, domains: Domains, request: Request) -> None:
        if self._model.cost and request.ask != "one":
            best = self._optimise(domains, self._model.cost)
            if best is None or request.ask == "best":
                self._report(best)
                return
        if request.ask == "first":
            self._report(self._first(domains))
            return
        for values in self._solutions(domains):
            if request.ask == "count" and request.limit is None:
                self._counted += 1
            else:
                self._report(values)
        self._report()

    def _send(self, event: Event) -> None:
        if not self._sender([event]):
            raise Closed

    def _report(self, answer: Values | None = None) -> None:
        self._send(Progress(self._nodes, self._counted))
        self._nodes = self._counted = 0
        if answer is not None:
            self._send(Found(self._model.read(answer)))
        self._due = monotonic() + HEARTBEAT

    def _solutions(self, domains: Domains) -> Iterator[Values]:
        # The library raises on an empty domain, finds nothing without variables, and takes an
        # empty list of variables for all of them.
        rules = [(rule, list(scope)) for rule, scope in self._model.rules if scope]
        if not all(domains) or not all(rule() for rule, scope in self._model.rules if not scope):
            return
        if not domains:
            yield ()
            return
        problem = Problem()
        for variable, domain in enumerate(domains):
            problem.addVariable(variable, list(domain))
        for rule, scope in [(self, list(range(len(domains)))), *rules]:
            problem.addConstraint(rule, scope)
        for solution in problem.getSolutionIter():
            yield tuple(solution[variable] for variable in range(len(domains)))

    def _optimise(
        self, domains: Domains, cost: Callable[[Mapping[int, Any]], int]
    ) -> Values | None:
        """Branch and bound. Afterwards only optimal solutions are allowed."""
        self._send(Bound(cost({})))
        best = None
        for best in self._solutions(domains):
            self._send(Improved(self._model.read(best)))
            self._best_cost = cost(dict(enumerate(best)))
        if best is not None:
            self._is_optimal = True
            self._send(Bound(self._best_cost))
        return best

    def _first(self, domains: Domains) -> Values | None:
        """Give each variable in turn the earliest value that leaves a solution."""
        best = next(self._solutions(domains), None)
        if best is None:
            return None
        narrowed = list(domains)
        for variable, domain in enumerate(domains):
            for value in domain:
                narrowed[variable] = [value]
                found = best if best[variable] == value else next(self._solutions(narrowed), None)
                if found is not None:
                    best = found
                    break
        return best
