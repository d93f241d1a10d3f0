"""Plain functions made into the same `Problem` and `Solver`s that a built-in problem has."""

import functools
import hashlib
import inspect
import marshal
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from pathlib import Path
from typing import Any

from ..api.keywords import named_parameters, refuse_unknown
from ..core.blame import is_users
from ..core.errors import InputError
from ..core.problem import AnyProblem, Problem
from ..core.solver import Solver
from ..core.subject import Subject
from ..run import user_file as files
from .adapting import Adapter
from .searches import Function, generator_search, mistake_in, model_search, on_a_copy

# What each function is called with. A file has these names; `define` takes them as keywords.
FUNCTIONS = {
    "model": "instance",
    "search": "instance",
    "rules": "instance, solution",
    "cost": "instance, solution",
    "draw": "instance, solution",
    "read": "text",
    "write": "instance",
    "read_solution": "instance, text",
    "write_solution": "instance, solution",
    "random_instance": "random, size",
    "shrink": "instance",
    "split": "instance, partial",
}
CONSTANTS = ("EXAMPLES", "SIZES", "MAXIMISE", "MODELS", "SEARCHES")
Functions = Mapping[str, Function]
_loaded: dict[tuple[Path, str], tuple[files.UserFile, Subject]] = {}
_loading = threading.RLock()  # Loading a file rearranges `sys.modules` and `sys.path`.


def from_file(path: str) -> Subject:
    with _loading:
        return _from_file(path)


def _from_file(path: str) -> Subject:
    key = (Path.cwd(), path)  # The problem is named by the path as it was written.
    if key in _loaded and _loaded[key][0].is_current():
        return _loaded[key][1]
    file = files.load(path)
    names = vars(file.module)
    parts = {name.lower(): names[name] for name in (*FUNCTIONS, *CONSTANTS) if name in names}
    try:
        if isinstance(whole := names.get("PROBLEM"), Problem):  # As a built-in problem is written.
            solving = {key: parts.get(key) for key in ("model", "search", "models", "searches")}
            subject = _subject(replace(whole, name=path), *_solving_parts(**solving))
        else:
            description = inspect.cleandoc(names["__doc__"] or "")
            subject = define(name=path, description=description, classes=file.classes, **parts)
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
    **functions: Function,
) -> Subject:
    """A problem of your own, to hand to `solve`, `compare` and `check` in place of a name.

    `model(instance)` returns a `CpModel` and its decision variables, and `search(instance)` yields
    each solution as the tuple of their values. The other functions are optional: `rules`, `cost`,
    `draw`, `read`, `write`, `read_solution`, `write_solution`, `random_instance`, `shrink` and
    `split`. The text of an instance may call the dataclasses and named tuples in `classes`.
    """
    refuse_unknown(functions, dict.fromkeys([*named_parameters(define), *FUNCTIONS]))
    models, searches = _solving_parts(model, search, models, searches)
    _check_functions(functions, searches)
    if isinstance(examples, str | Mapping) or not isinstance(examples, Iterable):
        raise InputError("EXAMPLES must be a list of instances")
    sizes = list(sizes) if isinstance(sizes, Iterable) else []
    if not sizes or not all(isinstance(size, Integral) for size in sizes):
        raise InputError("SIZES must be whole numbers, such as range(1, 8)")
    adapter = Adapter(functions, classes)
    problem = adapter.problem(name, description, examples, list(map(int, sizes)), bool(maximise))
    # Other rules, costs or splits make other runs, whichever solver it is.
    shared = f"{maximise}" + "".join(_fingerprint(functions[role]) for role in sorted(functions))
    return replace(_subject(problem, models, searches, shared), own_instance=adapter.instance)


def _subject(
    problem: AnyProblem, models: Functions, searches: Functions, shared: str = ""
) -> Subject:
    solvers = {}
    for name, function in {**models, **searches}.items():
        if name in models:
            load = functools.partial(model_search, problem, function, bool(searches))
        else:
            load = functools.partial(generator_search, problem, function)
        summary = (inspect.getdoc(function) or "").partition("\n")[0]
        solvers[name] = Solver(name, load, summary, fingerprint=_fingerprint(function, shared))
    builders = {name: functools.partial(on_a_copy, each) for name, each in models.items()}
    return Subject(problem, solvers, builders, own_searches=searches)


def _fingerprint(function: Function, salt: str = "") -> str:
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


def _solving_parts(
    model: Function | None,
    search: Function | None,
    models: Functions | None,
    searches: Functions | None,
) -> tuple[Functions, Functions]:
    """The models and the searches, each under its solver's name."""
    for name, named in (("MODELS", models), ("SEARCHES", searches)):
        if not isinstance(named, Mapping | None):
            raise InputError(f'{name} must be a dict, such as {{"other": function}}')
    models = ({"cpsat": model} if model is not None else {}) | dict(models or {})
    searches = ({"backtrack": search} if search is not None else {}) | dict(searches or {})
    if not (models or searches):
        raise InputError("expected the functions model(instance) and search(instance)")
    if shared := models.keys() & searches.keys():
        raise InputError(f"{min(shared)!r} names both a model and a search")
    for role, functions in (("model", models), ("search", searches)):
        for function in functions.values():
            _check_signature(role, function)
    return models, searches


def _check_functions(functions: Functions, searches: Functions) -> None:
    for role, function in functions.items():
        _check_signature(role, function)
    if ("read_solution" in functions) != ("write_solution" in functions):
        raise InputError("`read_solution` and `write_solution` come together")
    if "write" in functions and "read" not in functions:
        raise mistake_in(functions["write"], "`write` needs read(text) to go with it")
    for search in searches.values():
        if "split" in functions and "given" not in inspect.signature(search).parameters:
            raise mistake_in(search, "with `split`, expected search(instance, given)")


def _check_signature(role: str, function: Any) -> None:
    expected = f"expected a function {role}({FUNCTIONS[role]})"
    if not callable(function):
        raise InputError(f"`{role}` is a {type(function).__name__}; {expected}")
    try:
        signature = inspect.signature(function)
    except ValueError:  # A built-in, such as `int` for a reader.
        return
    optional = signature.parameters.keys() & ({"given", "request"} if role == "search" else ())
    try:
        signature.bind(*FUNCTIONS[role].split(","), **dict.fromkeys(optional))
    except TypeError:
        raise mistake_in(function, expected) from None
