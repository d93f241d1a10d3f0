"""CP-SAT's parameters: reading them from text, and refusing those that would falsify an answer."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from google.protobuf import text_format
from ortools.sat import sat_parameters_pb2
from ortools.sat.python.cp_model_helper import SatParameters

from ...core.errors import InputError, quoted, unknown
from ...core.solver import Ask

_FIELDS = sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name
_DEFAULTS = sat_parameters_pb2.SatParameters()
LISTING: tuple[Ask, ...] = ("all", "count", "unique")

# For a model of clauses and the like, on which the linear relaxation and the preparations before
# and between searches cost more than they save.
CLAUSES_ONLY: Mapping[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
# For a model whose linear relaxation is exact or nearly so, such as a flow: solve it whole.
LINEAR_PROGRAM: Mapping[str, Any] = {
    **CLAUSES_ONLY,
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "cut_level": 0,
    "root_lp_iterations": 100_000,
}

# Each is refused with any value but CP-SAT's default.
_NEVER = {
    "enumerate_all_solutions": "the ask decides that; use the ask all or count",
    "fix_variables_to_their_hinted_value": "it hides every solution but the hinted one",
    "instantiate_all_variables": "solutions could come back with variables left open",
    "stop_after_presolve": "the search would never start",
    "stop_after_root_propagation": "the search would never start",
    "use_exact_lp_reason": "rounding errors could then cut off solutions",
    "use_optional_variables": "it can lose solutions",
    "disable_constraint_expansion": "constraints that need expanding would not be enforced",
    "debug_max_num_presolve_operations": "it leaves the presolve half done",
    "fill_tightened_domains_in_response": "it loses solutions in an enumeration",
    "use_probing_search": "it may never end on a model without an objective",
    "subsolver_params": "it could carry any other parameter past this check",
    **dict.fromkeys(
        ("mip_max_bound", "mip_var_scaling", "mip_scale_large_domain", "only_solve_ip"),
        "it is meant for rescaling real-valued models",
    ),
    **dict.fromkeys(
        (name for name in _FIELDS if name.startswith("debug_crash_")), "it can abort the process"
    ),
    **dict.fromkeys(
        ("check_drat_proof", "output_drat_proof", "check_lrat_proof", "output_lrat_proof"),
        "CP-SAT can hang when asked for a proof of anything but plain clauses",
    ),
}
_NOT_FOR_PROOFS = {  # Allowed for the ask `one` alone.
    "absolute_gap_limit": "CP-SAT would call a solution optimal that is only near the optimum",
    "relative_gap_limit": "CP-SAT would call a solution optimal that is only near the optimum",
    "stop_after_first_solution": "the first solution found does not answer this ask",
    "use_lns_only": "local search proves nothing",
    "use_ls_only": "local search proves nothing",
}
_NOT_FOR_LISTS: Mapping[str, str] = dict.fromkeys(
    (
        "interleave_search",
        "subsolvers",
        "extra_subsolvers",
        "num_full_subsolvers",
        "shared_tree_num_workers",
        "use_shared_tree_search",
        "variables_shaving_level",
    ),
    "only one plain search lists every solution once",
)


def check_parameters(params: Mapping[str, Any], ask: Ask) -> None:
    """Raise `InputError` for an unknown name, a bad value, or a setting unsafe for `ask`."""
    read_parameters(params, ask)


def read_parameters(params: Mapping[str, Any], ask: Ask) -> SatParameters:
    """The checked parameters. Values are Python's, or text as in CP-SAT's own text format."""
    parameters = SatParameters()
    for name, value in params.items():
        parameters.merge_text_format(_checked(name, _as_text(value), ask))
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
        raise InputError(f"the parameter {name} is refused: {_NEVER[name]}")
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
    if name == "catch_sigint_signal":
        return "Ctrl-C would abort the process" if value else None
    if ask in LISTING and name in ("num_workers", "num_search_workers"):
        return None if value == 1 else "several workers lose solutions and do not say so"
    if ask in LISTING and name == "keep_all_feasible_solutions_in_presolve":
        return None if value else "the presolve would drop solutions"
    if value == getattr(_DEFAULTS, name) or (name.endswith("_gap_limit") and value == 0):
        return None
    return (
        _NEVER.get(name)
        or (_NOT_FOR_PROOFS.get(name) if ask != "one" else None)
        or (_NOT_FOR_LISTS.get(name) if ask in LISTING else None)
    )
