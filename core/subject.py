"""A problem together with its solvers, which is all that a command needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .errors import InputError, unknown
from .problem import AnyProblem
from .solver import Solver


@dataclass(frozen=True)
class Subject:
    problem: AnyProblem
    solvers: Mapping[str, Solver]
    models: Mapping[str, Callable[[], Any]]  # For each CP-SAT solver, loads its model function.
    own_instance: Callable[[Any], Any] | None = None  # A user's problem takes any Python value.
    # The searches that a user wrote, by solver name. A built-in problem has none.
    own_searches: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<problem {self.problem.name}: {', '.join(self.solvers)}>"

    @property
    def exact_solvers(self) -> dict[str, Solver]:
        """All but the heuristics."""
        return {name: each for name, each in self.solvers.items() if not each.is_heuristic}

    @property
    def heuristics(self) -> list[str]:
        return [name for name, each in self.solvers.items() if each.is_heuristic]

    @property
    def may_optimise(self) -> bool:
        """Whether a model may have an objective where the problem has no cost."""
        return self.own_instance is not None or self.problem.command_lines

    def solver(self, name: str) -> Solver:
        if name not in self.solvers and name in ("cpsat", "backtrack"):
            missing = "model" if name == "cpsat" else "search"
            cause = f"the solver {name} needs a function {missing}(instance), and there is none"
            raise InputError(cause, source=self.problem.name)
        if name not in self.solvers:
            raise unknown(f"{self.problem.name} solver", name, self.solvers)
        return self.solvers[name]
