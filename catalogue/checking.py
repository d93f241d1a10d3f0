"""A problem file's own searches as programs to check, and kept out of their own reference."""

import contextlib
import inspect
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ..core.errors import InputError
from ..core.solver import Ask, Found, Request, Solver
from ..core.source import read_text
from ..core.subject import Subject
from ..programs.call.loading import split_target
from ..programs.call.program import Program
from ..programs.call.python import function_program
from .user_problem import from_file

_SOLVER_OF = {"search": "backtrack", None: "backtrack"}  # Any other goes by its key in SEARCHES.


def search_targets(subject: Subject) -> list[str]:
    """What `check` takes when no program is named."""
    if subject.problem.origin is None:
        raise InputError("name the program: FILE.py, or -- COMMAND for any other language")
    names = ["search" if name == "backtrack" else name for name in subject.own_searches]
    if not names:
        cause = "it defines no search(instance) to check; name another program after it"
        raise InputError(cause, source=subject.problem.name)
    return [f"{subject.problem.name}:{name}" for name in names]


def search_named(subject: Subject, target: Any) -> str | None:
    """The solver that `target` is, if it names one of the problem file's searches."""
    if subject.problem.origin is None or not isinstance(target, str | os.PathLike):
        return None
    path, name = split_target(os.fspath(target))
    solver = _SOLVER_OF.get(name, name)
    is_own = _same_file(path, subject.problem.name) and solver in subject.own_searches
    return solver if is_own else None


def search_program(subject: Subject, solver: str, ask: Ask) -> Program:
    """It runs as it does for `solve`: `Progress` is dropped and, with a cost, the best are kept."""
    path = subject.problem.name
    program = function_program(_Search(os.getcwd(), path, solver, ask), call="function(text)")
    program.name = f"{path}:{'search' if solver == 'backtrack' else solver}"
    program.has_command = True
    if ask == "best":
        program.notes = ["whether it yields every optimal solution is checked by --ask all"]
    return program


class _Search:
    def __init__(self, folder: str, path: str, solver: str, ask: Ask) -> None:
        self.folder, self.path, self.solver = folder, path, solver
        self.ask: Ask = "all" if ask in ("count", "unique") else ask

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The file is loaded on arrival in the program's process, which is off its clock."""
        vars(self).update(state)
        with contextlib.chdir(self.folder):
            subject = from_file(self.path)
        self.problem, self.search = subject.problem, subject.solvers[self.solver].load()

    def __call__(self, text: str) -> Iterator[str]:
        instance = self.problem.read(text)
        for event in self.search(instance, Request(self.ask)):
            if isinstance(event, Found):
                yield self.problem.write_solution(instance, event.solution)
                if self.ask == "one":
                    return


def references(subject: Subject, target: Any) -> list[Solver]:
    """The solvers that share no search with the program, which would only agree with itself."""
    checked, searches = search_named(subject, target), subject.own_searches
    same = {checked} if checked else set()
    for name, function in searches.items():
        if function is searches.get(checked or "") or (
            not checked and _uses(subject, target, function)
        ):
            same.add(name)
    if not (others := [each for name, each in subject.solvers.items() if name not in same]):
        cause = "a search cannot be checked against itself; define model(instance) too"
        raise InputError(cause, source=subject.problem.name)
    return others


def _uses(subject: Subject, target: Any, search: Callable[..., Any]) -> bool:
    """Whether the program is the search, or holds or imports it."""
    if callable(target):
        return _refers_to(target, search, set())
    code = getattr(inspect.unwrap(search), "__code__", None)
    homes = [subject.problem.name, *([code.co_filename] if code else [])]
    words = [target] if isinstance(target, str | os.PathLike) else target
    paths = [split_target(os.fspath(word))[0] for word in words]
    return any(
        _same_file(path, home) or _imports(path, home)
        for path in paths
        if path.endswith(".py")
        for home in filter(os.path.isfile, homes)
    )


def _refers_to(value: Any, search: Callable[..., Any], seen: set[int]) -> bool:
    if value is search or (inspect.ismodule(value) and value is inspect.getmodule(search)):
        return True
    if id(value) in seen:
        return False
    seen.add(id(value))
    if isinstance(value, partial):
        inner = [value.func, *value.args]
    elif inspect.isfunction(value):
        inner = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        with contextlib.suppress(ValueError):  # A cell that is not yet filled.
            inner += [cell.cell_contents for cell in value.__closure__ or ()]
    else:
        inner = []
    return any(_refers_to(each, search, seen) for each in inner)


def _names_in(code: Any) -> set[str]:
    return set(code.co_names).union(*map(_names_in, filter(inspect.iscode, code.co_consts)))


def _imports(path: str, home: str) -> bool:
    module = re.escape(os.path.basename(home).removesuffix(".py"))
    return bool(re.search(rf"(?m)^\s*(from|import)\b.*\b{module}\b", read_text(path)))


def _same_file(path: str, other: str) -> bool:
    return os.path.isfile(path) and os.path.isfile(other) and os.path.samefile(path, other)
