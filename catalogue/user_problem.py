"""A user's own problem, from a problem file or from plain functions."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import InputError, refuse_unknown
from ..core.solver import Solver
from ..core.subject import Subject
from ..core.user_errors import is_users
from ..run import user_file
from ..run.pickling import digest_of
from .loader import CONSTANTS, FUNCTIONS, parts_in, subject_from
from .searches import Function
from .solvers import Parts, solver_functions

_loaded: dict[tuple[Path, str], tuple[user_file.UserFile, Subject]] = {}
_loading = threading.RLock()  # Loading a file rearranges `sys.modules` and `sys.path`.


def from_file(path: str) -> Subject:
    with _loading:
        return _from_file(path)


def _from_file(path: str) -> Subject:
    key = (Path.cwd(), path)  # The problem is named by the path as it was written.
    if key in _loaded and _loaded[key][0].is_current():
        return _loaded[key][1]
    file = user_file.load(path)
    try:
        subject = subject_from(path, parts_in(file.modules))
    except InputError as error:
        raise error if error.source else InputError(error.cause, source=path) from None
    solvers = {n: replace(s, fingerprint=file.fingerprint) for n, s in subject.solvers.items()}
    subject = replace(subject, problem=replace(subject.problem, origin=file), solvers=solvers)
    _loaded[key] = file, subject
    return subject


def define(
    model: Function | None = None,
    search: Function | None = None,
    *,
    name: str = "problem",
    description: str = "",
    examples: Iterable[Any] = (),
    sizes: Sequence[int] = range(1, 13),
    maximise: bool = False,
    models: Mapping[str, Function] | None = None,
    searches: Mapping[str, Function] | None = None,
    classes: Iterable[type] = (),
    **functions: Any,
) -> Subject:
    """A problem of your own, to hand to `solve`, `compare` and `check` in place of a name.

    `model(instance)` returns a `CpModel` and its decision variables, and `search(instance)` yields
    each solution as the tuple of their values. Every other name of a problem file is an
    optional keyword, in lower case: `rules`, `cost`, `random_instance`, `unordered` and so on. The
    text of an instance may call the dataclasses and named tuples in `classes`.
    """
    refuse_unknown(functions, ["name", "description", "classes", *FUNCTIONS, *CONSTANTS])
    parts = {"model": model, "search": search, "models": models, "searches": searches}
    parts |= {"description": description, "examples": examples, "sizes": sizes, "classes": classes}
    subject = subject_from(name, parts | functions | {"maximise": maximise})
    shared = {"maximise": maximise, **dict(sorted(functions.items()))}
    shared.pop("heuristics", None)
    entries = {key: each for group in solver_functions(parts) for key, each in group.items()}
    entries |= functions.get("heuristics") or {}
    return replace(subject, solvers=_CurrentSolvers(subject.solvers, entries, shared))


class _CurrentSolvers(Mapping[str, Solver]):
    """Works out a solver's fingerprint whenever it is asked for, since the globals that its
    function uses may have changed. The `shared` parts, such as the rules, affect every solver."""

    def __init__(self, solvers: Mapping[str, Solver], functions: Parts, shared: Parts) -> None:
        self._solvers, self._functions, self._shared = solvers, functions, shared

    def __getitem__(self, name: str) -> Solver:
        parts = [self._functions[name], *self._shared.values()]
        fingerprint = digest_of([*self._shared, *map(digest_of, parts), *map(_source, parts)])
        return replace(self._solvers[name], fingerprint=fingerprint)

    def __contains__(self, name: object) -> bool:
        return name in self._solvers

    def __iter__(self) -> Iterator[str]:
        return iter(self._solvers)

    def __len__(self) -> int:
        return len(self._solvers)


def _source(function: Any) -> bytes:
    """The file of a function in a module, since such a function is sent by its name alone."""
    code = getattr(function, "__code__", None)
    if code and function.__module__ != "__main__" and is_users(code.co_filename):
        with suppress(OSError):
            return Path(code.co_filename).read_bytes()
    return b""
