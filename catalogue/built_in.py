"""Finds a built-in problem by its name: three files, in problems/, models/ and backtrack/."""

import functools
import importlib
import math
import re
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from ..core.errors import unknown
from ..core.lazy import Lazy
from ..core.subject import Subject
from .loader import parts_in, subject_from

_ROOT = Path(__file__).parents[1]
# These modules import the solvers' libraries, so each is loaded only by the solver that needs it.
_SOLVER_FUNCTIONS = {
    "model": Lazy("twofold.models.{}:model", "the CP-SAT model"),
    "search": Lazy("twofold.backtrack.{}:search", "the fast hand-written search"),
    "tree": Lazy("twofold.backtrack.{}:tree"),
    "bits": Lazy("twofold.backtrack.classics.{}_bits:bits"),
    "constraint_model": Lazy("twofold.models.constraint.{}:model"),
}


def problem_names() -> list[str]:
    """In the order of `twofold list` and the tour: by `POSITION`, and then by name."""
    return sorted(_files(), key=lambda name: getattr(_module(name), "POSITION", math.inf))


@functools.cache
def built_in(name: str) -> Subject:
    if name not in _files():
        for known in problem_names():
            if plain(name) in map(plain, (known, *getattr(_module(known), "OTHER_NAMES", ()))):
                return built_in(known)
        raise unknown("problem", name, problem_names())
    file, parts = _files()[name], parts_in([_module(name)])
    for role, (place, summary) in _SOLVER_FUNCTIONS.items():
        parts[role] = Lazy(place.format(file), summary)
    # A file that lists further solvers has to be imported to learn their names.
    for folder, listing in (("models", "MODELS"), ("backtrack", "SEARCHES")):
        if re.search(rf"\n{listing}\b", (_ROOT / folder / f"{file}.py").read_text("utf-8")):
            listed = getattr(_module(name, folder), listing)
            parts[listing.lower()] = {**parts.get(listing.lower(), {}), **listed}
    subject = subject_from(name, parts)
    return replace(subject, problem=replace(subject.problem, is_built_in=True))


def plain(name: str) -> str:
    """Only its letters and digits, so that `LeetCode 46` and `leetcode-46` are one name."""
    return re.sub(r"[\W_]", "", name.lower())


@functools.cache
def _files() -> dict[str, str]:
    stems = sorted(path.stem for path in (_ROOT / "problems").glob("[a-z]*.py"))
    return {stem.replace("_", "-"): stem for stem in stems}


def _module(name: str, folder: str = "problems") -> ModuleType:
    return importlib.import_module(f"twofold.{folder}.{_files()[name]}")
