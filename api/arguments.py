"""Checks the arguments of a call, and turns them into a problem, solvers, entries or a request."""

import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from ..catalogue.built_in import built_in, problem_names
from ..catalogue.engines import ENGINES, with_engine
from ..core.check_options import CheckOptions
from ..core.commands import shell_word, shell_words, split_words
from ..core.errors import InputError, quoted, unknown
from ..core.problem import AnyProblem, Partial
from ..core.solver import ASKS, Ask, Request, Solver
from ..core.source import Entries, Entry, label_of, read_instances, scan_instances
from ..core.subject import Subject
from ..core.text import rows_as_text

Named = str | os.PathLike[str] | Subject
NamedSolver = str | Callable[..., Any]  # A name, or a function such as `check` takes.
MOST_THREADS = 1024
_NO_OPTIONS = CheckOptions()
_PYTHON_FILE = re.compile(r"(?i)\.py(:|$)")


def subject_of(problem: Named) -> Subject:
    if isinstance(problem, Subject):
        return problem
    if not isinstance(problem, str | os.PathLike):
        raise InputError(f"a problem is a name, a path or what `define` returns, not {problem!r}")
    name = os.fspath(problem)
    if name.lower().endswith((".py", ".pb", "txt")):
        from ..catalogue.scripts import file_kinds, subject
        from ..catalogue.user_problem import from_file

        if file_kinds.is_model_file(name) or file_kinds.is_script(name):
            return subject.from_script(name)
        if name.lower().endswith(".py"):
            return from_file(name)
    if os.path.isfile(f"{name}.py") and name not in problem_names():
        raise InputError(f"unknown problem {quoted(name)}; did you mean {name}.py?")
    return built_in(name)


def solvers_by_name(solvers: NamedSolver | Iterable[NamedSolver]) -> dict[str, NamedSolver]:
    """A function goes by `name()`, so that a user's `backtrack` is not taken for ours."""
    listed = [solvers] if callable(solvers) else solvers
    found: dict[str, NamedSolver] = {}
    for each in listed.split(",") if isinstance(listed, str) else listed:
        if isinstance(each, str):
            found[each.strip()] = each.strip()
        elif not callable(each):
            raise InputError(f"a solver is a name or a function, not {each!r:.60}")
        elif each not in found.values():
            name = f"{getattr(each, '__name__', type(each).__name__)}()"
            alike = sum(other.startswith(name) for other in found)
            found[f"{name} #{alike + 1}" if alike else name] = each
    return found


def with_files_among(subject: Subject, solvers: Iterable[NamedSolver]) -> Subject:
    """For a script, each script or model file among the solvers is a second model."""
    if not subject.problem.command_lines:
        return subject
    from ..catalogue.scripts.subject import with_second_models

    return with_second_models(subject, [each for each in solvers if isinstance(each, str)])


def solver_of(
    subject: Subject,
    name: NamedSolver,
    ask: Ask = "one",
    label: str = "",
    given: CheckOptions = _NO_OPTIONS,
) -> Solver:
    """A solver by name, with parameters as `cpsat:NAME=VALUE:...`, or a program.

    A program is a `FILE.py[:NAME]`, a command, or a function, which then goes by `label`. `given`
    says how to call and read it.
    """
    if not isinstance(name, str):
        from .programs import program_solver

        [usual] = solvers_by_name([name])
        if subject.problem.command_lines:
            raise InputError(f"{usual} cannot solve a script's model, which has no instances")
        return program_solver(subject, label or usual, name, given)
    if name in subject.solvers:
        return subject.solvers[name]
    is_ours = name.partition(":")[0] in (*subject.solvers, *ENGINES)
    words = None if is_ours or subject.problem.command_lines else _command_words(name)
    if words or _PYTHON_FILE.search(name):
        from .programs import program_solver

        return program_solver(subject, name, words or name, given)
    base, *settings = name.split(":")
    if base in ENGINES and base not in subject.solvers:  # A problem's own solver keeps its name.
        if not subject.models:
            cause = f"the solver {base} needs a function model(instance), and there is none"
            raise InputError(cause, source=subject.problem.name)
        cpsat = subject.solver(next(iter(subject.models)))
        return with_engine(cpsat, name, base, parameters(settings))
    if subject.models and base not in (*subject.solvers, "cpsat", "backtrack"):
        raise unknown(f"{subject.problem.name} solver", base, [*subject.solvers, *ENGINES])
    solver = subject.solver(base)
    if not settings:
        return solver
    from ..models.cpsat.parameters import check_parameters

    options = cpsat_options(subject, solver, params=parameters(settings))
    check_parameters(options["params"], ask)
    return replace(solver, name=name, options=options)


def _command_words(name: str) -> list[str] | None:
    """The words of a command such as `./mine` or `java Mine`. None if `name` is no command."""
    if (suffix := _PYTHON_FILE.search(name)) and os.path.exists(name[: suffix.start() + 3]):
        return None
    if os.path.isfile(name):
        return [os.path.join(".", name) if name == os.path.basename(name) else name]
    try:
        words = split_words(name)
    except ValueError:
        return None
    is_path = len(words) == 1 and bool(os.path.dirname(name)) and not suffix
    return words if is_path or len(words) > 1 else None


def parameters(settings: Iterable[str]) -> dict[str, str]:
    pairs = [setting.partition("=") for setting in settings]
    for name, equals, _ in pairs:
        if not equals:
            raise InputError(f"a parameter is written NAME=VALUE, not {quoted(name)}")
    return {name.strip(): value.strip() for name, _, value in pairs}


def cpsat_options(subject: Subject, solver: Solver, **options: Any) -> dict[str, Any]:
    """The options that are set. They are an error for a solver that is not CP-SAT."""
    chosen = {name: value for name, value in options.items() if value}
    if chosen and subject.models.keys().isdisjoint([solver.name, solver.name.partition(":")[0]]):
        raise InputError(f"parameters, logs and exports are for CP-SAT, not for {solver.name}")
    return chosen


def entries_of(
    subject: Subject, instances: Iterable[Any], options: Mapping[str, Any]
) -> Iterator[Entry | InputError]:
    """Text, paths and numbers are read as on the command line, and rows as the lines of a text."""
    given = _reader_options(subject, options)
    for instance in instances:
        if subject.problem.command_lines:
            yield from read_instances(subject.problem, [_command_line(instance)], given)
        elif subject.own_instance and not isinstance(instance, str | os.PathLike):
            held = subject.own_instance(instance)
            yield Entry(held, label_of(subject.problem.write(held)))
        else:
            yield from read_instances(subject.problem, [_text(subject.problem, instance)], given)


def scanned_entries(
    subject: Subject, arguments: Iterable[str], options: Mapping[str, Any]
) -> Entries:
    """A command line's entries. The small instances of a file are left for workers to read."""
    return scan_instances(subject.problem, arguments, _reader_options(subject, options))


def default_instance(subject: Subject) -> str:
    if not subject.problem.command_lines:
        raise InputError(f"{subject.problem.name} needs an INSTANCE: its text, or a file")
    return ""


def _reader_options(subject: Subject, options: Mapping[str, Any]) -> dict[str, Any]:
    """A problem's reader takes its options as text, and a script's takes lists too."""
    given = {k: v for k, v in options.items() if v is not None and v is not False}
    return given if subject.problem.command_lines else {k: _option(v) for k, v in given.items()}


def _command_line(instance: Any) -> str:
    if isinstance(instance, list | tuple):
        return shell_words(map(str, instance))
    return shell_word(str(instance)) if isinstance(instance, os.PathLike) else str(instance)


def only_entry(subject: Subject, instance: Any, options: Mapping[str, Any]) -> Entry:
    if instance is None and not subject.own_instance:
        instance = default_instance(subject)
    first, *others = islice(entries_of(subject, [instance], options), 2)
    if isinstance(first, InputError):
        raise first
    if others:
        raise InputError("one instance is needed here, and this holds several")
    return first


def _option(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _text(problem: AnyProblem, instance: Any) -> str:
    if hasattr(instance, "tolist"):
        instance = instance.tolist()
    if isinstance(instance, str | os.PathLike):
        return os.fspath(instance)
    if isinstance(instance, int):  # `str` refuses a huge number, and any reader refuses this one.
        return str(instance) if abs(instance) < 10**100 else "9" * 100
    if isinstance(instance, list | tuple):
        return rows_as_text(instance)
    raise InputError(f"a {problem.name} instance is text, a path, a number or rows: {instance!r}")


def partial_of(problem: AnyProblem, instance: Any, given: Partial) -> Partial:
    """Check `given`. In the wrong form it would match nothing, which reads as no solution."""
    if isinstance(given, str):
        return problem.read_solution(instance, given) if given else ()
    items = tuple(tuple(item) if isinstance(item, list) else item for item in given)
    if problem.partial != "positions" and None in items:
        raise InputError(f"for {problem.name}, `given` is a {problem.partial} with no open places")
    return items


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
    options: Mapping[str, Any] | None = None,
    may_optimise: bool = False,
) -> Request:
    """`memory` is in megabytes. `may_optimise` allows `best` where only a model knows the cost."""
    ask = ask or ("best" if problem.cost else default_ask)
    if ask not in ASKS:
        raise unknown("ask", ask, ASKS)
    if ask == "best" and problem.cost is None and not may_optimise:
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
    return Request(ask, limit, given, seed, threads, timeout, in_bytes, options=options or {})
