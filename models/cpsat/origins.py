"""Records the line of the user's code that made each variable and constraint of a `CpModel`."""

import functools
import linecache
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ortools.sat.python.cp_model import CpModel

from ...core.reason import SourceLine
from ...core.user_errors import is_users, short_path

Place = tuple[str, int]  # A file and a line.


@dataclass
class Origins:
    """Places by index. What was made with no recording, or by no user's code, has none."""

    constraints: dict[int, Place] = field(default_factory=dict)
    bounds: dict[int, Place] = field(default_factory=dict)  # Of the variables that are no Booleans.
    assumptions: dict[int, Place] = field(default_factory=dict)  # By literal.
    # For a model that was translated: by variable, the user's value for each of its numbers. The
    # constraints of such a model say nothing about values outside its domains.
    labels: Mapping[int, Mapping[int, Any]] = field(default_factory=dict)

    def copy(self) -> "Origins":
        places = dict(self.constraints), dict(self.bounds), dict(self.assumptions)
        return Origins(*places, self.labels)


def origins_of(cp: CpModel) -> Origins:
    return cp.__dict__.get("_origins") or cp.__dict__.setdefault("_origins", Origins())


def carry_origins(cp: CpModel, copy: CpModel) -> None:
    if "_origins" in vars(cp):
        vars(copy)["_origins"] = origins_of(cp).copy()


def source_line(place: Place) -> SourceLine:
    file, line = place
    return SourceLine(short_path(file), line, linecache.getline(file, line).strip(), (), ())


def users_place() -> Place | None:
    """The line of the user's code that is running, in the innermost call that is no wrapper."""
    frame = sys._getframe(2)  # Its caller is one of ours.
    while frame and not _is_users(frame.f_code.co_filename):
        frame = frame.f_back
    while frame and frame.f_code.co_argcount and _is_wrapper(frame):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None


class _State(threading.local):
    is_on = False


_state = _State()
_BUILT_IN_MODELS = os.path.dirname(os.path.dirname(__file__))


@functools.cache
def _is_users(file: str) -> bool:
    """The models of the built-in problems count too, but not the pieces that they call."""
    return is_users(file) or os.path.dirname(file) == _BUILT_IN_MODELS


def _is_wrapper(frame: FrameType) -> bool:
    """A function of one line, such as `def need(rule): model.add(rule)`, says nothing itself."""
    code, caller = frame.f_code, frame.f_back
    if code.co_name[0] == "<" or not (caller and _is_users(caller.f_code.co_filename)):
        return False
    last = code.co_firstlineno + 1
    return frame.f_lineno <= last and all((line or 0) <= last for *_, line in code.co_lines())


@contextmanager
def recording() -> Iterator[None]:
    """Record for the models that this thread makes."""
    _wrap_methods()
    was_on, _state.is_on = _state.is_on, True
    try:
        yield
    finally:
        _state.is_on = was_on


def _wrap_methods() -> None:
    """The wrappers stay, and do nothing outside `recording`. A profile function would need no
    wrappers, but it halves the speed of all the user's code."""
    if hasattr(CpModel.add, "__wrapped__"):
        return
    for name, method in list(vars(CpModel).items()):
        if note := _note_for(name):
            setattr(CpModel, name, _wrapped(method, note))


Note = Callable[[CpModel, Any, Place], None]  # It gets what the method returned.


def _note_for(method: str) -> Note | None:
    """The other methods that make something do so by calling these."""
    if method in ("new_int_var", "new_int_var_from_domain"):
        return lambda cp, variable, place: origins_of(cp).bounds.__setitem__(variable.index, place)
    if method == "new_int_var_series":
        return lambda cp, made, place: origins_of(cp).bounds.update((v.index, place) for v in made)
    if method == "add_assumption":
        return _note_assumption
    if method == "clone":
        return lambda cp, copy, _: carry_origins(cp, copy)
    if method in ("add_hint", "add_decision_strategy", "add_assumptions", "add_map_domain"):
        return None
    is_interval = method.startswith("new_") and method.endswith("interval_var")
    return _note_constraint if is_interval or method.startswith("add") else None


def _note_constraint(cp: CpModel, constraint: Any, place: Place) -> None:
    origins_of(cp).constraints[constraint.index] = place


def _note_assumption(cp: CpModel, _: None, place: Place) -> None:
    assumed = cp.proto.assumptions
    origins_of(cp).assumptions[assumed[len(assumed) - 1]] = place


def _wrapped(method: Callable[..., Any], note: Note) -> Callable[..., Any]:
    @functools.wraps(method)
    def call(self: CpModel, *arguments: Any, **keywords: Any) -> Any:
        result = method(self, *arguments, **keywords)
        if _state.is_on and (place := users_place()):
            note(self, result, place)
        return result

    return call
