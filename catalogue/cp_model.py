"""A problem and its solver, for someone who has only a `CpModel`."""

from functools import partial
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ..core.errors import InputError
from ..core.problem import AnyProblem, Problem
from ..core.solver import Solver
from ..models.cpsat.model import Model
from . import forms
from .engines import solve_with_engine
from .models import maximises


def problem_and_solver(
    given: CpModel | Model, variables: Any
) -> tuple[AnyProblem, Solver, CpModel]:
    """The problem has no rules, and its one instance is the model's name."""
    if not isinstance(given, Model) and (not isinstance(given, CpModel) or variables is None):
        raise InputError("solve_model takes a CpModel and its decision variables, or a Model")
    model = given if isinstance(given, Model) else Model(given, variables)
    problem = Problem[str, Any](
        name="model",
        read=str,
        write=str,
        read_solution=forms.read_solution,
        write_solution=forms.write_solution,
        maximise=maximises(model.cp),
    )
    return (
        problem,
        Solver("cpsat", lambda: partial(solve_with_engine, lambda _: model, verify=True)),
        model.cp,
    )
