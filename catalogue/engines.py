"""The solvers that read any CP-SAT model. Each is that model's own solver, with another engine."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.errors import InputError, unknown
from ..core.lazy import Lazy
from ..core.solver import Events, Request, Solver, off_the_clock

if TYPE_CHECKING:
    from ..models.cpsat.model import ModelFunction


class EngineEntry(NamedTuple):
    make: Lazy  # A function from a request to an `Engine`, which serves one run.
    settings: Mapping[str, Sequence[str]]  # The values of each. The first is the default.


def _textbook(summary: str) -> EngineEntry:
    settings = {"order": ("input", "mrv", "degree", "wdeg"), "values": ("ascending", "lcv")}
    return EngineEntry(Lazy("twofold.catalogue.textbook_engine:engine", summary), settings)


ENGINES = {
    "classic": EngineEntry(
        Lazy("twofold.models.classic.engine:engine", "OR-Tools' classic constraint solver"), {}
    ),
    "bt": _textbook("chronological backtracking"),
    "fc": _textbook("forward checking"),
    "mac": _textbook("maintaining arc consistency"),
}


def with_engine(cpsat: Solver, name: str, engine: str, settings: Mapping[str, str]) -> Solver:
    """`cpsat` is the solver of the model. `name` is the whole name, such as `fc:order=mrv`."""
    make, allowed = ENGINES[engine]
    for setting, value in settings.items():
        if not allowed:
            raise InputError(f"{engine} takes no parameters")
        if setting not in allowed:
            raise unknown(f"{engine} parameter", setting, allowed)
        if value not in allowed[setting]:
            raise unknown(setting, value, allowed[setting])
    defaults = {setting: values[0] for setting, values in allowed.items()}
    options = {"engine": engine, **defaults, **settings}
    return replace(cpsat, name=name, summary=make.summary, options=options)


def solve_with_engine(
    model: "ModelFunction", instance: Any, request: Request, verify: bool = False
) -> Events:
    """Answer `request` with the engine that its options name, or else with CP-SAT."""
    from ..models.asks import runner

    if "engine" not in request.options:
        return runner.search(model, instance, request, verify)
    with off_the_clock():  # It imports the engine.
        from ..models.asks.engine_session import EngineSession

        engine = ENGINES[request.options["engine"]].make.load()(request)
    model = with_lines(model, request)
    return runner.answer(model, instance, EngineSession(engine, request, verify))


def with_lines(model: "ModelFunction", request: Request) -> "ModelFunction":
    """A trace names the lines that made the model, so for one they are recorded."""
    from ..models.cpsat.origins import recording

    return recording()(model) if request.trace else model
