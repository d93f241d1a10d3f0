"""Reads and checks CP-SAT's parameters, and has two sets of them that several models use."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from google.protobuf import text_format
from ortools.sat import sat_parameters_pb2
from ortools.sat.python.cp_model import CpModel, CpSolver
from ortools.sat.python.cp_model_helper import SatParameters

from ...core.errors import InputError, quoted, unknown
from ...core.solver import Ask
from .hazards import REFUSED_PARAMETERS

_FIELDS = sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name
_DEFAULTS = sat_parameters_pb2.SatParameters()

# For a model that is mostly clauses, where the linear relaxation, the presolve and probing cost
# more than they save.
CLAUSES_ONLY: Mapping[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
# For a model whose linear relaxation is exact or nearly so, such as a flow.
LINEAR_PROGRAM: Mapping[str, Any] = {
    **CLAUSES_ONLY,
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "cut_level": 0,
    "root_lp_iterations": 100_000,
}


# A script's settings for these are used. They steer the search, and change no answer.
_TUNING = (
    "search_branching",
    "linearization_level",
    "cp_model_probing_level",
    "symmetry_level",
    "optimize_with_core",
)
_LIMITS = ("max_time_in_seconds", "max_deterministic_time", "max_number_of_conflicts")


def tuning_of(parameters: SatParameters) -> tuple[dict[str, Any], list[str]]:
    """From a script's parameters: those that are used, and the limits, which are not."""
    given = text_format.Parse(str(parameters), sat_parameters_pb2.SatParameters())
    names = [field.name for field, _ in given.ListFields()]
    tuning = {name: getattr(parameters, name) for name in names if name in _TUNING}
    return tuning, [name for name in names if name in _LIMITS]


def check_parameters(params: Mapping[str, Any], ask: Ask) -> None:
    """Raise `InputError` for an unknown name, a bad value, or a setting unsafe for `ask`."""
    read_parameters(params, ask)


def read_parameters(params: Mapping[str, Any], ask: Ask) -> SatParameters:
    """The checked parameters. Values are Python's, or text as in CP-SAT's own text format."""
    text = "".join(_checked(name, _as_text(value), ask) for name, value in params.items())
    if text and (objection := _objection(text)):
        raise InputError(f"CP-SAT refuses the parameters: {' '.join(objection.split())}")
    parameters = SatParameters()
    parameters.merge_text_format(text)
    return parameters


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_as_text, value))
    return str(getattr(value, "name", value)).strip()


@lru_cache(maxsize=1024)
def _checked(name: str, text: str, ask: Ask) -> str:
    if name not in _FIELDS:
        error = unknown("CP-SAT parameter", name, _FIELDS)
        raise InputError(error.cause.partition("; choose from")[0])  # There are hundreds.
    parsed = _parsed(name, text)
    if reason := _refusal(name, getattr(parsed, name), ask):
        raise InputError(f"the parameter {name}={text} is refused for the ask {ask}: {reason}")
    return text_format.MessageToString(parsed)


def _parsed(name: str, text: str) -> Any:
    field = _FIELDS[name]
    items = [item.strip() for item in text.strip("[]").split(",")] if field.is_repeated else [text]
    if field.type == field.TYPE_MESSAGE:
        raise InputError(f"the parameter {name} is refused: {_refusal(name, text, 'one')}")
    if field.type == field.TYPE_STRING:
        items = ['"' + item.strip("\"'") + '"' for item in items]
    else:
        items = [item.upper() if field.enum_type else item.lower() for item in items]
    parsed = sat_parameters_pb2.SatParameters()
    try:
        text_format.Parse(" ".join(f"{name}: {item}" for item in items), parsed)
    except (text_format.ParseError, ValueError):
        parsed.Clear()
    if [found.name for found, _ in parsed.ListFields()] != [name]:
        choices = (
            f"; choose from {', '.join(field.enum_type.values_by_name)}" if field.enum_type else ""
        )
        raise InputError(f"{quoted(text)} is not a value for the parameter {name}{choices}")
    return parsed


def _refusal(name: str, value: Any, ask: Ask) -> str | None:
    for names, asks, reason, only in REFUSED_PARAMETERS:
        if ask in asks and any(fnmatchcase(name, pattern) for pattern in names.split()):
            allowed = getattr(_DEFAULTS, name) if only is None else only
            if value != allowed and not (name.endswith("_gap_limit") and value == 0):
                return reason
    return None


@lru_cache(maxsize=1024)
def _objection(text: str) -> str | None:
    """Why CP-SAT refuses these parameters. It reads them before the model, which stops it here."""
    cp, solver = CpModel(), CpSolver()
    cp.new_int_var(1, 0, "")
    solver.parameters.merge_text_format(text)
    solver.parameters.log_search_progress = solver.parameters.catch_sigint_signal = False
    solver.solve(cp)
    return None if solver.solution_info() == cp.validate() else solver.solution_info()
