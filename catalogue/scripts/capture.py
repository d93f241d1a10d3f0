"""Runs a script until it asks a solver to solve, and takes the model that it hands over."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

from constraint import Problem
from ortools.sat.python.cp_model import CpModel, CpSolver

from ...core.errors import InputError, Unanswered
from ...core.patching import replaced
from ...core.text import counted
from ...models.cpsat import origins
from ...models.cpsat.expressions import copy_of
from ...models.cpsat.parameters import tuning_of
from ...models.from_constraint import statements
from .as_main import Ended, EndOfScript, run_as_main
from .invocation import Invocation
from .old_methods import with_old_methods

_PROBLEM_SOLVES = [name for name in vars(Problem) if name.startswith("getSolution")]


@dataclass(frozen=True)
class Captured:
    model: CpModel | Problem
    parameters: dict[str, Any] = field(default_factory=dict)  # Those that only tune the search.
    notes: tuple[str, ...] = ()


def capture(path: str, invocation: Invocation, seconds: float, quiet: bool) -> Captured:
    watcher, ending = _Watcher(invocation.solve_number), InputError("the script ends", source=path)
    try:
        with watcher.watching():
            run_as_main(path, invocation, seconds, quiet)
    except Ended as ended:
        [ending] = ended.args
    except (InputError, Unanswered):
        if watcher.captured is None:  # Otherwise it only caught our `EndOfScript`, and went on.
            raise
    if watcher.captured:
        return watcher.captured
    built = [model for model in watcher.models if not _is_empty(model)] or watcher.models
    if watcher.solves or invocation.solve_number > 1:
        cause = f"after {counted(watcher.solves, 'solve')}, so there is no --model {watcher.wanted}"
    elif len(built) == 1:
        return Captured(built[0])
    elif built:
        cause = f"with {len(built)} models built and none solved; solve the one that you mean"
    else:
        cause = (
            "with no CpModel or constraint.Problem built; "
            "a problem file would have the function model(instance) or search(instance)"
        )
    raise InputError(f"{ending.cause} {cause}", ending.line, ending.source or path)


def _is_empty(model: CpModel | Problem) -> bool:
    return not (len(model.proto.variables) if isinstance(model, CpModel) else model._variables)


class _Watcher:
    def __init__(self, wanted: int) -> None:
        self.wanted, self.solves = wanted, 0
        self.models: list[CpModel | Problem] = []  # Those made before the first solve.
        self.captured: Captured | None = None
        self._is_solving = False  # One of a solver's methods may call another.

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as stack:

            def wrap(owner: type, name: str, wrapper: Callable[..., Any]) -> None:
                method = getattr(owner, name)
                stack.enter_context(replaced(owner, name, lambda *a, **k: wrapper(method, *a, **k)))

            stack.enter_context(origins.recording())
            stack.enter_context(statements.recording())
            stack.enter_context(with_old_methods())
            wrap(CpModel, "__init__", self._made)
            wrap(Problem, "__init__", self._made)
            wrap(CpSolver, "solve", self._solve)
            for name in _PROBLEM_SOLVES:
                wrap(Problem, name, self._solve)
            yield

    def _made(self, method: Any, made: CpModel | Problem, /, *arguments: Any, **named: Any) -> None:
        method(made, *arguments, **named)
        if not self.solves:
            self.models.append(made)

    def _solve(self, method: Any, owner: CpSolver | Problem, /, *given: Any, **named: Any) -> Any:
        if self._is_solving:
            return method(owner, *given, **named)
        self.solves += 1
        if self.solves == self.wanted:
            self.captured = _captured(owner, *given, **named)
        if self.captured:
            raise EndOfScript
        self._is_solving = True
        try:
            return method(owner, *given, **named)
        finally:
            self._is_solving = False


def _captured(owner: CpSolver | Problem, model: Any = None, *_: Any, **__: Any) -> Captured:
    """A copy, since a `finally` in the script may still change the model."""
    if isinstance(owner, Problem):
        return Captured(owner)
    if not isinstance(model, CpModel):
        raise TypeError(f"solve takes a CpModel, not {type(model).__name__}")
    tuning, limits = tuning_of(owner.parameters)
    note = f"the script's {', '.join(limits)} is not used; --timeout sets a limit"
    return Captured(copy_of(model), tuning, (note,) if limits else ())
