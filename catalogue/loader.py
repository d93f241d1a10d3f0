"""The names that define a problem, and the one loader that makes a `Subject` of them.

A built-in problem's files, a user's file and the keywords of `define` all come here as *parts*:
a dict from those names, in lower case, to what they stand for.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from numbers import Integral
from types import ModuleType
from typing import Any

from ..core.answers import Answers
from ..core.errors import InputError
from ..core.lazy import General, Lazy
from ..core.problem import AnyProblem, Family, Problem
from ..core.subject import Subject
from . import forms
from .searches import mistake_in
from .sizes import InferredSize
from .solvers import Parts, solver_functions, with_solvers

# Each function with its parameters. A file that uses one of these names for anything else is wrong.
_MAIN_FUNCTIONS = {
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
_MAIN_CONSTANTS = ("examples", "sizes", "maximise", "models", "searches")
# A file is free to use the other names for something else, so they count only where they fit.
_FURTHER_FUNCTIONS = {
    "instance_size": "instance",
    "solution_order": "instance, solution",
    "separate_instances": "lines",
    "why_no_solution": "instance",
    "list_clues": "instance",
    "without_clues": "instance, clues",
    "tree": "instance",
    "bits": "instance",
    "constraint_model": "instance",
}
_FLAG = ("True or False", lambda value: isinstance(value, int))
_TEXT = ("a string", lambda value: isinstance(value, str))
_NAMES = ("a list of names", lambda value: isinstance(value, list | tuple) and _are_all(str, value))
_FURTHER_CONSTANTS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "families": (
        "a dict from names to Family records",
        lambda value: isinstance(value, dict) and _are_all(Family, value.values()),
    ),
    "heuristics": (
        'a dict from names to functions of an instance, such as {"greedy": greedy}',
        lambda value: isinstance(value, dict) and all(map(_is_heuristic, value.items())),
    ),
    "answers": ("an Answers record", lambda value: isinstance(value, Answers)),
    "partial": (
        '"positions", "prefix" or "subset"',
        lambda value: isinstance(value, str) and value in ("positions", "prefix", "subset"),
    ),
    "reader_options": _NAMES,
    "cost_name": _TEXT,
    "kind": _TEXT,
    "other_names": _NAMES,
    "limits": _TEXT,
    "numbered": _FLAG,
    "unordered": _FLAG,
    "call_directly": _FLAG,
}
FUNCTIONS = _MAIN_FUNCTIONS | _FURTHER_FUNCTIONS
CONSTANTS = (*_MAIN_CONSTANTS, *_FURTHER_CONSTANTS)
# The fields of `Problem` that a part of another name fills.
_PART_FOR = {
    "size": "instance_size",
    "order": "solution_order",
    "separate": "separate_instances",
    "remark": "why_no_solution",
    "clues": "list_clues",
    "without": "without_clues",
    "options": "reader_options",
}


def parts_in(modules: Sequence[ModuleType]) -> dict[str, Any]:
    """What the first module defines. The others, which it imports, only add their classes."""
    names = vars(modules[0])
    written = (*FUNCTIONS, *map(str.upper, CONSTANTS))
    found = {name.lower(): names[name] for name in written if name in names}
    if isinstance(names.get("PROBLEM"), Problem):
        solving = (
            "model",
            "search",
            "models",
            "searches",
            "heuristics",
            "tree",
            "bits",
            "constraint_model",
        )
        found = {name: found[name] for name in solving if name in found}
        found["problem"] = names["PROBLEM"]
    further = _FURTHER_FUNCTIONS.keys() | _FURTHER_CONSTANTS.keys()
    parts = {n: value for n, value in found.items() if not (n in further and _mistake(n, value))}
    classes = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__
        if is_dataclass(each) or issubclass(each, tuple)
    ]
    return parts | {"description": inspect.cleandoc(names["__doc__"] or ""), "classes": classes}


def subject_from(name: str, parts: Parts) -> Subject:
    parts = {role: value for role, value in parts.items() if value is not None}
    _check(parts)
    if "problem" in parts:
        return with_solvers(replace(parts["problem"], name=name), parts)
    if parts.get("call_directly"):
        return with_solvers(_problem(name, parts), parts)
    from .adapter import Adapter

    adapter = Adapter(parts)
    subject = with_solvers(_problem(name, adapter.adapted_parts()), parts)
    return replace(subject, own_instance=adapter.forms.hold)


def _problem(name: str, parts: Parts) -> AnyProblem:
    """Fill in what the parts leave out."""
    write = parts["write"]
    examples = tuple(e if isinstance(e, str) else write(e) for e in parts.get("examples", ()))
    families = parts.get("families", {})
    if "random_instance" in parts:
        random = Family(
            "instances from random_instance",
            lambda instance: {"instance": deepcopy(forms.value_of(instance))},
            [int(size) for size in parts.get("sizes", range(1, 13))],
            parts["random_instance"],
            required=examples,
        )
        families = {"random": random, **families}
    filled = {
        "read_solution": forms.read_solution,
        "write_solution": forms.write_solution,
        "instance_size": InferredSize(next(iter(families.values()), None)),
        **parts,
        "name": name,
        "examples": examples,
        "families": families,
        "maximise": bool(parts.get("maximise")),
    }
    roles = {field.name: _PART_FOR.get(field.name, field.name) for field in fields(Problem)}
    problem = Problem(**{field: filled[role] for field, role in roles.items() if role in filled})
    return forms.ignoring_order(problem) if problem.unordered else problem


def _check(parts: dict[str, Any]) -> None:
    for name in ("examples", "sizes"):  # Each is read more than once, and may be a generator.
        if isinstance(parts.get(name), Iterable) and not isinstance(parts[name], str | Mapping):
            parts[name] = list(parts[name])
    models, searches = solver_functions(parts)
    named = [*(("model", m) for m in models.values()), *(("search", s) for s in searches.values())]
    for role, value in (*named, *parts.items()):
        if not isinstance(value, Lazy | General) and (mistake := _mistake(role, value)):
            raise mistake
    if not isinstance(parts.get("examples", []), list):
        raise InputError("EXAMPLES must be a list of instances")
    sizes = parts.get("sizes", [1])
    if not (isinstance(sizes, list) and sizes and _are_all(Integral, sizes)):
        raise InputError("SIZES must be whole numbers, such as range(1, 8)")
    if ("read_solution" in parts) != ("write_solution" in parts):
        raise InputError("`read_solution` and `write_solution` come together")
    if "write" in parts and "read" not in parts:
        raise mistake_in(parts["write"], "`write` needs read(text) to go with it")
    if parts.get("call_directly") and "write" not in parts:
        raise InputError("CALL_DIRECTLY needs read(text) and write(instance)")
    if parts.get("unordered") and parts.get("partial", "subset") != "subset":
        raise InputError('with UNORDERED, a partial solution is a "subset", so remove PARTIAL')
    for search in filter(callable, searches.values() if "split" in parts else ()):
        if not inspect.signature(search).parameters.keys() & {"given", "request"}:
            raise mistake_in(search, "with `split`, expected search(instance, given)")


def _mistake(role: str, value: Any) -> InputError | None:
    """What is wrong with `value` as the part named `role`, if anything."""
    if role in _FURTHER_CONSTANTS:
        expected, fits = _FURTHER_CONSTANTS[role]
        return None if fits(value) else InputError(f"`{role}` must be {expected}")
    if role not in FUNCTIONS:
        return None
    expected = f"expected a function {role}({FUNCTIONS[role]})"
    if not callable(value):
        return InputError(f"`{role}` is a {type(value).__name__}; {expected}")
    try:
        signature = inspect.signature(value)
    except ValueError:  # One of Python's own, such as `int` for a reader, may have none.
        return None
    optional = signature.parameters.keys() & ({"given", "request"} if role == "search" else ())
    try:
        signature.bind(*FUNCTIONS[role].split(","), **dict.fromkeys(optional))
    except TypeError:
        return mistake_in(value, expected)
    return None


def _is_heuristic(entry: tuple[Any, Any]) -> bool:
    name, function = entry
    return isinstance(name, str) and (isinstance(function, Lazy) or not _mistake("model", function))


def _are_all(kind: type, values: Iterable[Any]) -> bool:
    return all(isinstance(value, kind) for value in values)
