"""Plain functions made into the same `Problem` and `Solver`s that a built-in problem has."""

import functools
import hashlib
import inspect
import marshal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

from ...problems.core.blame import as_input_error
from ...problems.core.errors import InputError
from ...problems.core.picture import Cell, Picture
from ...problems.core.problem import AnyProblem, Family, Problem
from ...problems.core.solving import Solver
from ..catalogue import Subject
from . import files, forms
from .forms import Held, InstanceForms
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
_loaded: dict[Path, tuple[files.UserFile, Subject]] = {}


def from_file(path: str) -> Subject:
    key = Path(path).absolute()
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
            subject = define(name=path, description=description, **parts)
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
    **functions: Function,
) -> Subject:
    """A problem of your own, to hand to `solve`, `compare` and `check` in place of a name.

    `model(instance)` returns a `CpModel` and its decision variables, and `search(instance)` yields
    each solution as the tuple of their values. The other functions are optional: `rules`, `cost`,
    `draw`, `read`, `write`, `read_solution`, `write_solution`, `random_instance`, `shrink` and
    `split`.
    """
    models, searches = _solving_parts(model, search, models, searches)
    _check_functions(functions, searches)
    own = _Own({name: _guarded(function) for name, function in functions.items()})
    problem = own.problem(name, description, examples, list(sizes), bool(maximise))
    return replace(_subject(problem, models, searches), own_instance=own.instance)


def _subject(problem: AnyProblem, models: Functions, searches: Functions) -> Subject:
    solvers = {
        name: _solver(name, each, functools.partial(model_search, problem, each, bool(searches)))
        for name, each in models.items()
    } | {
        name: _solver(name, each, functools.partial(generator_search, problem, each))
        for name, each in searches.items()
    }
    builders = {name: functools.partial(on_a_copy, each) for name, each in models.items()}
    return Subject(problem, solvers, builders)


def _solver(name: str, function: Function, load: Callable[[], Any]) -> Solver:
    summary = (inspect.getdoc(function) or "").partition("\n")[0]
    return Solver(name, load, summary, fingerprint=_fingerprint(function))


def _fingerprint(function: Function) -> str:
    """It takes in closures and globals, which decide what a function does as much as its code."""
    import cloudpickle

    digest = hashlib.sha256(marshal.dumps(getattr(function, "__code__", None)))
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
        if role not in FUNCTIONS:
            raise TypeError(f"define() got an unexpected keyword argument {role!r}")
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


def _guarded(function: Function) -> Function:
    """Keeps its prints out of the results, and makes its exception one line with file and line."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):
                result = function(*arguments)
                return list(result) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            raise as_input_error(error) or InputError(f"{type(error).__name__}: {error}") from None

    return call


class _Own:
    """The user's functions, each with the strictness of its counterpart in `Problem`."""

    def __init__(self, functions: Mapping[str, Function]) -> None:
        self.functions = functions
        self.forms = InstanceForms(functions.get("read"), functions.get("write"))

    def problem(
        self, name: str, description: str, examples: Iterable[Any], sizes: list[int], maximise: bool
    ) -> AnyProblem:
        held = [self.forms.read(e) if isinstance(e, str) else self.forms.hold(e) for e in examples]
        self.examples = {example.text: example for example in held}

        def part(name: str, otherwise: Any = None) -> Any:
            return getattr(self, name) if name in self.functions else otherwise

        families = {}
        if "random_instance" in self.functions:
            summary = "instances from random_instance"
            families["random"] = Family(
                summary, self.arguments, sizes, self.random, (*self.examples,)
            )
        return Problem(
            name=name,
            description=description,
            examples=(*self.examples,),
            read=self.read,
            numbered=all(isinstance(example.value, int) for example in held),
            write=lambda instance: instance.text,
            read_solution=part("read_solution", forms.read_solution),
            write_solution=part("write_solution", forms.write_solution),
            rules=part("rules"),
            cost=part("cost"),
            maximise=maximise,
            order=forms.order,
            split=part("split"),
            draw=part("draw"),
            size=lambda instance: instance.size,
            families=families,
            shrink=part("shrink"),
        )

    def read(self, text: str) -> Held:
        return self.examples.get(text) or self.forms.read(text)

    def instance(self, value: Any) -> Held:
        return self.forms.hold(value)

    def arguments(self, instance: Held) -> dict[str, Any]:
        return {"instance": on_a_copy(lambda value: value)(instance)}

    def random(self, random: Random, size: int) -> Held:
        return self.forms.hold(self.functions["random_instance"](random, size), size)

    def shrink(self, instance: Held) -> list[Held]:
        simpler = on_a_copy(self.functions["shrink"])(instance)
        return [self.forms.hold(value, instance.size) for value in simpler or ()]

    def split(self, instance: Held, partial: Any) -> Any:
        return self.functions["split"](instance.value, tuple(partial))

    def read_solution(self, instance: Held, text: str) -> Any:
        return self.functions["read_solution"](instance.value, text)

    def write_solution(self, instance: Held, solution: Any) -> str:
        return str(self.functions["write_solution"](instance.value, solution))

    def rules(self, instance: Held, solution: Any) -> str | None:
        said = self.functions["rules"](instance.value, solution)
        if said is None or isinstance(said, str):
            return said or None
        if isinstance(said, list | tuple) and all(isinstance(rule, str) for rule in said):
            return said[0] if said else None
        if type(said).__name__ == "bool":  # numpy's too.
            return None if said else "`rules` returns False"
        expected = "`rules` must return the broken rule as text, or None"
        raise mistake_in(self.functions["rules"], f"{expected}, not {type(said).__name__}")

    def cost(self, instance: Held, solution: Any) -> float:
        cost = self.functions["cost"](instance.value, solution)
        if not isinstance(cost, Real) or cost != cost:
            raise mistake_in(self.functions["cost"], f"`cost` must return a number, not {cost!r}")
        # The order in which floats were added up must not tell two equal costs apart.
        return int(cost) if cost % 1 == 0 else float(f"{float(cost):.12g}")  # pyright: ignore

    def draw(self, instance: Held, solution: Any) -> Picture:
        try:
            drawn = self.functions["draw"](instance.value, solution)
        except InputError:
            if solution == () or ("rules" in self.functions and self.rules(instance, solution)):
                return Picture()  # It need only manage what obeys the rules.
            raise
        if isinstance(drawn, Picture):
            return drawn
        if isinstance(drawn, str):
            return Picture(lines=tuple(drawn.splitlines()))
        try:
            rows = [[c if isinstance(c, Cell) else Cell(str(c)) for c in row] for row in drawn]
        except TypeError:
            expected = "`draw` must return text, rows of cells or a Picture"
            raise mistake_in(self.functions["draw"], expected) from None
        width = max(map(len, rows), default=0)
        return Picture(tuple((*row, *[Cell()] * (width - len(row))) for row in rows))
