"""A problem and its solvers, for someone who has only a `CpModel` or a `constraint.Problem`."""

from collections.abc import Callable
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ..core.errors import InputError
from ..core.problem import Problem
from ..core.solver import Events, Names, Request, Solver
from ..core.subject import Subject
from ..models.cpsat.model import Model, as_model
from . import forms
from .engines import solve_with_engine
from .models import maximises
from .named_model import names_of


def from_model(given: Any, variables: Any) -> tuple[Subject, Model]:
    """The problem has no rules, and its one instance is the model's name."""
    if not isinstance(given, Model) and (not isinstance(given, CpModel) or variables is None):
        raise InputError(
            "solve_model takes a CpModel and its decision variables, a Model, "
            "or a constraint.Problem"
        )
    model = as_model(given if isinstance(given, Model) else Model(given, variables))
    names = names_of(model.variables) if model.read is tuple else None

    def search(instance: str, request: Request) -> Events:
        yield from [] if names is None else [Names(names)]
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
