"""The problem and the solvers of a script or a model file. Only their workers import OR-Tools."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from ...core.errors import InputError
from ...core.lazy import Lazy
from ...core.problem import Problem
from ...core.solver import Solver
from ...core.subject import Subject
from .. import forms
from .file_kinds import is_model_file
from .invocation import OPTIONS, Invocation, read_invocation

_SEARCHES = "twofold.catalogue.scripts.searches"


def from_script(path: str) -> Subject:
    problem = Problem[Invocation, Any](
        name=path,
        description="The model that this file holds, or hands to its solver.",
        read=partial(_read_for_model_file, path) if is_model_file(path) else read_invocation,
        options=OPTIONS,
        numbered=True,
        command_lines=True,
        write=attrgetter("command_line"),
        read_solution=forms.read_solution,
        write_solution=forms.write_solution,
        order=forms.order,
    )
    cpsat = _solver("cpsat", "by_cpsat", [path], "the file's model")
    constraint = _solver("constraint", "by_python_constraint", [path], "python-constraint itself")
    solvers = {"cpsat": cpsat, "constraint": constraint}
    return Subject(problem, solvers, {"cpsat": _loader("model_function", [path])})


def with_second_models(subject: Subject, names: Iterable[str]) -> Subject:
    """Add a solver for each of these names that is a script or a model file."""
    first, solvers, models = subject.problem.name, dict(subject.solvers), dict(subject.models)
    for name in filter(is_second_model, names):
        solvers[name] = _solver(name, "by_cpsat", [name, first], "a second model")
        models[name] = _loader("model_function", [name, first])
    return replace(subject, solvers=solvers, models=models)


def is_second_model(name: str) -> bool:
    return name.lower().endswith(".py") or is_model_file(name)


def inspector(subject: Subject) -> Solver:
    """A solver whose one solution is the ask and the solvers that suit the model."""
    return replace(subject.solvers["cpsat"], load=_loader("inspection", [subject.problem.name]))


def two_model_audit(subject: Subject, first: Solver, second: Solver) -> Solver:
    """A solver that compares what the models of these two allow."""
    main = subject.problem.name
    load = partial(_load, "audit", main, *((each.name, each.model) for each in (first, second)))
    fingerprint = _fingerprint([main, first.model, second.model])
    return Solver(
        f"{first.name} against {second.name}",
        load,
        options={"audit": "models"},
        fingerprint=fingerprint,
    )


def _read_for_model_file(path: str, text: str, **options: Any) -> Invocation:
    invocation = read_invocation(text, **options)
    if invocation != Invocation("", invocation.patterns):
        raise InputError("a model file takes no instance, --set or --model", source=path)
    return invocation


def _solver(name: str, function: str, paths: list[str], summary: str) -> Solver:
    load, fingerprint = _loader(function, paths), _fingerprint(paths)
    return Solver(name, load, summary, fingerprint=fingerprint, model=paths[0])


def _loader(function: str, paths: list[str]) -> Any:
    return partial(_load, function, *paths)


def _load(function: str, *arguments: Any) -> Any:
    return Lazy(f"{_SEARCHES}:{function}").load()(*arguments)


def _fingerprint(paths: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        try:
            digest.update(Path(path).read_bytes())
        except FileNotFoundError:
            raise InputError("no such file", source=path) from None
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", source=path) from None
    return digest.hexdigest()[:16]
