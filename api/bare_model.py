"""The CP-SAT runner for someone who just has a `CpModel`."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ..catalogue import forms
from ..catalogue.searches import maximises
from ..core.errors import InputError
from ..core.problem import Partial, Problem
from ..core.run import Run
from ..core.solver import Solver
from ..models.cpsat import runner
from ..models.cpsat.model import Model
from ..run.recorder import run_here
from ..run.system import cores
from .arguments import request_for
from .keywords import checks_keywords


@checks_keywords
def solve_model(
    model: CpModel | Model,
    variables: Any = None,
    *,
    ask: str | None = None,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    given: Partial = (),
    params: Mapping[str, Any] | None = None,
    log: bool = False,
    on_solution: Callable[[Any], None] | None = None,
) -> Run:
    """Answer any ask over the chosen `variables`, in this process. The model is left unchanged.

    `values` on the result holds each solution as a tuple, and `complete` says whether the ask was
    answered for certain. With an objective, the ask defaults to `best`, and all asks but `one`
    range over the optimal solutions.
    """
    if not isinstance(model, Model):
        if not isinstance(model, CpModel) or variables is None:
            raise InputError("solve_model takes a CpModel and its decision variables, or a Model")
        model = Model(model, variables)
    optimises = model.cp.has_objective()
    if ask == "best" and not optimises:
        raise InputError("the model has no objective, so there is no best")
    problem = Problem[str, Any](
        name="model",
        read=str,
        write=str,
        read_solution=forms.read_solution,
        write_solution=forms.write_solution,
        maximise=maximises(model.cp),
    )
    request = request_for(
        problem,
        ask,
        "best" if optimises else "one",
        limit=limit,
        given=given,
        seed=seed,
        threads=cores() if threads is None else threads,
        timeout=timeout,
        options={"params": params or {}, "log": log},
        may_optimise=True,
    )
    solver = Solver("cpsat", lambda: partial(runner.search, lambda _: model))
    return run_here(problem, solver, model.cp.name, request, on_solution)
