"""A user's own problem, from a problem file or from plain functions."""

import hashlib
import marshal
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.blame import is_users
from ..core.errors import InputError, refuse_unknown
from ..core.subject import Subject
from ..run import user_file
from .loader import CONSTANTS, FUNCTIONS, parts_in, subject_from
from .searches import Function, solver_functions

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
    # Other rules, costs or splits make other runs, whichever solver it is.
    shared = f"{maximise}" + "".join(_fingerprint(functions[role]) for role in sorted(functions))
    solvers = {
        key: replace(subject.solvers[key], fingerprint=_fingerprint(function, shared))
        for group in solver_functions(parts)
        for key, function in group.items()
    }
    return replace(subject, solvers=solvers)


def _fingerprint(function: Any, salt: str = "") -> str:
    """It takes in closures and globals, which decide what a function does as much as its code."""
    import cloudpickle

    code = getattr(function, "__code__", None)
    # Later versions of marshal write the same code differently as its reference counts change.
    digest = hashlib.sha256(salt.encode() + marshal.dumps(code, 2))
    if code and function.__module__ != "__main__" and is_users(code.co_filename):
        with suppress(OSError):  # A module's function is pickled by name, without its helpers.
            digest.update(Path(code.co_filename).read_bytes())
    try:
        digest.update(cloudpickle.dumps(function))
    except Exception:  # Reported, with advice, if it has to be sent to a worker.
        digest.update(repr(function).encode())
    return digest.hexdigest()[:16]
