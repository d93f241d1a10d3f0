"""From the words of a call to the things they name: a problem, solvers, instances, a request."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..problems.core.errors import InputError, quoted, unknown
from ..problems.core.problem import AnyProblem, Partial
from ..problems.core.solving import ASKS, Ask, Request, Solver
from ..problems.core.source import Entry, read_instances
from .catalogue import Subject, built_in

Named = str | os.PathLike[str] | Subject
MOST_THREADS = 1024


def subject_of(problem: Named) -> Subject:
    return problem if isinstance(problem, Subject) else built_in(os.fspath(problem))


def solver_of(subject: Subject, name: str) -> Solver:
    """A solver by name, `cpsat:NAME=VALUE:...` with parameters, or a program as `FILE.py[:NAME]`."""
    if name.endswith(".py") or ".py:" in name:
        from .checking import program_solver

        return program_solver(subject, name)
    base, *settings = name.split(":")
    solver = subject.solver(base)
    if not settings:
        return solver
    return replace(solver, name=name, options=cpsat_options(solver, params=parameters(settings)))


def parameters(settings: Iterable[str]) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in settings]
    for name, equals, _ in pairs:
        if not equals:
            raise InputError(f"a parameter is written NAME=VALUE, not {quoted(name)}")
    return {name.strip(): value.strip() for name, _, value in pairs}


def cpsat_options(solver: Solver, **options: Any) -> dict[str, Any]:
    chosen = {name: value for name, value in options.items() if value}
    if chosen and not solver.name.startswith("cpsat"):
        raise InputError(f"parameters, logs and exports are for CP-SAT, not for {solver.name}")
    return chosen


def entries_of(
    subject: Subject, instances: Iterable[Any], options: Mapping[str, Any]
) -> Iterator[Entry | InputError]:
    """Text, paths and numbers are read as on the command line, and rows as the lines of a text."""
    given = {name: _option(value) for name, value in options.items() if value not in (None, False)}
    for instance in instances:
        yield from read_instances(subject.problem, [_text(subject.problem, instance)], given)


def _option(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _text(problem: AnyProblem, instance: Any) -> str:
    if hasattr(instance, "tolist"):
        instance = instance.tolist()
    if isinstance(instance, str | os.PathLike):
        return os.fspath(instance)
    if isinstance(instance, int):
        return str(instance) if abs(instance) < 10**100 else "9" * 100
    if isinstance(instance, list | tuple):
        return "\n".join(
            " ".join(map(str, row)) if isinstance(row, list | tuple) else str(row)
            for row in instance
        )
    raise InputError(f"a {problem.name} instance is text, a path, a number or rows: {instance!r}")


def request_for(
    problem: AnyProblem,
    ask: str | None,
    default_ask: Ask,
    *,
    limit: int | None = None,
    given: Partial = (),
    seed: int = 0,
    threads: int = 1,
    timeout: float | None = None,
    memory: float | None = None,
) -> Request:
    """`memory` is in megabytes. With a cost, the default ask is `best`."""
    ask = ask or ("best" if problem.cost else default_ask)
    if ask not in ASKS:
        raise unknown("ask", ask, ASKS)
    if ask == "best" and problem.cost is None:
        raise InputError(f"{problem.name} has no cost, so there is no best; ask for one or first")
    if limit is not None and ask not in ("all", "count"):
        raise InputError(f"--limit applies to --ask all and --ask count, not to {ask}")
    for name, value in (("limit", limit), ("timeout", timeout), ("memory", memory)):
        if value is not None and not 0 < value < math.inf:
            raise InputError(f"--{name} must be a number above 0")
    if not 1 <= threads <= MOST_THREADS:
        raise InputError(f"--threads must be from 1 to {MOST_THREADS}")
    if not 0 <= seed < 2**30:
        raise InputError(f"--seed must be from 0 to {2**30 - 1}")
    in_bytes = None if memory is None else int(memory * 2**20)
    return Request(ask, limit, given, seed, threads, timeout, in_bytes)
