"""`solve` and `solve_model`."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..catalogue.explainer import explain_model
from ..core.errors import InputError
from ..core.problem import Partial
from ..core.run import Run
from ..run.system import cores
from ..solve.explanation import SECONDS, where_two_differ
from ..solve.task import Solved, SolveTask
from .arguments import (
    Named,
    NamedSolver,
    cpsat_options,
    only_entry,
    partial_of,
    request_for,
    solver_of,
    subject_of,
    with_files_among,
)
from .keywords import checks_keywords

if TYPE_CHECKING:
    from constraint import Problem
    from ortools.sat.python.cp_model import CpModel

    from ..models.cpsat.model import Model


@checks_keywords
def solve(
    problem: Named,
    instance: Any = None,
    *,
    ask: str | None = None,
    solver: NamedSolver = "cpsat",
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: float | None = None,
    given: Partial = (),
    params: Mapping[str, Any] | None = None,
    log: bool = False,
    export: str | os.PathLike[str] | None = None,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    on_solution: Callable[[str], None] | None = None,
    explain: bool = False,
    **reader_options: Any,
) -> Run:
    """Solve one instance. Read `complete` on the result before you rely on its count or cost.

    The keywords are the options of `twofold solve`. Answers extend the partial solution `given`,
    which is the start of a solution's `values` or of its text.
    `on_solution` gets each solution as it is found, and the run then does not keep them.
    A script needs no instance, and also takes `vars`, `set` and `model`.
    Bad input raises `InputError`.
    """
    from ..solve.notebook_view import remember

    task = solve_task(
        problem,
        ask=ask,
        solver=solver,
        threads=threads,
        params={name: str(value) for name, value in (params or {}).items()},
        log=log,
        export=export,
        cluster=cluster,
        out=out,
        explain=explain,
        limit=limit,
        timeout=timeout,
        seed=seed,
        memory=memory,
    )
    entry = only_entry(task.subject, instance, reader_options)
    request = replace(task.request, given=partial_of(task.problem, entry.instance, given))
    take = (lambda text, _: on_solution(text)) if on_solution else None
    [solved] = replace(task, request=request, on_solution=take).results([entry])
    assert isinstance(solved, Solved)
    if solved.run.fault in ("input", "unsupported"):
        raise InputError(str(solved.run.error))
    remember(solved.run, task.problem, entry.instance)
    return solved.run


def solve_task(
    problem: Named,
    *,
    ask: str | None,
    solver: NamedSolver,
    threads: int | None,
    params: Mapping[str, str],
    log: bool,
    export: str | os.PathLike[str] | None,
    cluster: str | None,
    out: str | os.PathLike[str] | None,
    explain: bool = False,
    **limits: Any,
) -> SolveTask:
    """Check the options of a `solve`, from Python or from the command line."""
    subject = with_files_among(subject_of(problem), [solver])
    chosen = solver_of(subject, solver)
    params = {**chosen.options.get("params", {}), **params}
    path = export and os.fspath(export)
    options = cpsat_options(subject, chosen, params=params, log=log, export=path)
    is_script = subject.problem.command_lines  # Only its run can tell whether it has an objective.
    request = request_for(
        subject.problem,
        ask,
        "best" if is_script else "one",
        threads=cores() if threads is None else threads,
        options=options | ({"or_one": True} if is_script and not ask else {}),
        may_optimise=subject.may_optimise,
        **limits,
    )
    folder = None if out is None else Path(out)
    return SolveTask(subject, chosen, request, cluster, folder, explain_model if explain else None)


@checks_keywords
def solve_model(
    model: "CpModel | Model | Problem",
    variables: Any = None,
    *,
    ask: str | None = None,
    solver: str = "cpsat",
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    given: Partial = (),
    params: Mapping[str, Any] | None = None,
    log: bool = False,
    on_solution: Callable[[Any], None] | None = None,
    explain: bool = False,
) -> Run:
    """Answer any ask over the chosen `variables`, in this process. The model is left unchanged.

    `values` on the result holds each solution as a tuple, and `complete` says whether the ask was
    answered for certain. With an objective, the ask defaults to `best`, and all asks but `one`
    range over the optimal solutions. For a `constraint.Problem`, `variables` are some of its own,
    and by default all.
    """
    from ..catalogue.cp_model import from_model
    from ..run.recorder import run_here

    subject, built = from_model(model, variables)
    problem, chosen, cp = subject.problem, solver_of(subject, solver), built.cp
    params = {**chosen.options.get("params", {}), **(params or {})}
    optimises = cp.has_objective() or bool(built.objectives)
    if ask == "best" and not optimises:
        raise InputError("the model has no objective, so there is no best")
    request = request_for(
        problem,
        ask,
        "best" if optimises else "one",
        limit=limit,
        given=given,
        seed=seed,
        threads=cores() if threads is None else threads,
        timeout=timeout,
        options=cpsat_options(subject, chosen, params=params, log=log),
        may_optimise=True,
    )
    run = run_here(problem, chosen, cp.name, request, on_solution)
    if run.fault == "unsupported":
        raise InputError(str(run.error))
    if explain and run.complete and run.count == 0:
        proved = chosen.name == "cpsat" and not given
        run.reason = explain_model(lambda _: built, None, None, timeout or SECONDS, proved)
    elif explain:
        run.reason = where_two_differ(subject, cp.name, run)
    return run
