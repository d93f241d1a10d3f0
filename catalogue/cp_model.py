"""A problem and its solvers, for someone who has only a `CpModel` or a `constraint.Problem`."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

import constraint
from ortools.sat.python.cp_model import CpModel

from ..core.errors import InputError
from ..core.problem import Problem
from ..core.solver import Events, Names, Note, Request, Solver
from ..core.subject import Subject
from ..models.cpsat.model import Model, as_model
from . import forms
from .engines import solve_with_engine
from .models import maximises
from .named_model import named_model, names_of


def from_model(given: Any, variables: Any) -> tuple[Subject, Model]:
    """The problem has no rules, and its one instance is the model's name."""
    notes: Sequence[str] = ()
    if isinstance(given, constraint.Problem):
        named = named_model(given, keep_objects=True)
        named = named if variables is None else named.with_decisions(_places(given, variables))
        model, names, notes = named.model, named.names, named.notes
    elif isinstance(given, Model) or (isinstance(given, CpModel) and variables is not None):
        model = as_model(given if isinstance(given, Model) else Model(given, variables))
        names = names_of(model.variables) if model.read is tuple else None
    else:
        raise InputError(
            "solve_model takes a CpModel and its decision variables, a Model, "
            "or a constraint.Problem"
        )

    def search(instance: str, request: Request) -> Events:
        yield from [] if names is None else [Names(names)]
        yield from map(Note, notes)
        return (yield from solve_with_engine(lambda _: model, instance, request, verify=True))

    problem = Problem[str, Any](
        name="model",
        read=str,
        write=str,
        read_solution=forms.read_solution,
        write_solution=forms.write_solution,
        maximise=maximises(model.cp),
    )
    models: dict[str, Callable[[], Any]] = {"cpsat": lambda: lambda _: model}
    return Subject(problem, {"cpsat": Solver("cpsat", lambda: search)}, models), model


def _places(problem: constraint.Problem, variables: Iterable[Hashable]) -> list[int]:
    places = {name: place for place, name in enumerate(problem._variables)}
    chosen = list(dict.fromkeys(variables))
    if unknown := [name for name in chosen if name not in places]:
        raise InputError(f"{unknown[0]!r} is no variable of the problem")
    return [places[name] for name in chosen]
