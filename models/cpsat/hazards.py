"""The known ways in which CP-SAT 9.15 goes wrong, and how each is avoided.

`HAZARDS` lists the kinds of constraint, and `REFUSED_PARAMETERS` the parameters. Each hazard has a
model in `tests/models/test_hazards.py` that plain CP-SAT gets wrong. `bench/model_soak.py` looks
for more.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import mul
from typing import Any, NamedTuple

import numpy
from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from ...core.solver import ASKS, Ask
from ..flat.linear_arrays import LinearArrays
from ..flat.reader import bytes_of
from . import safe_forms
from .expressions import copy_of

LISTING: tuple[Ask, ...] = ("all", "count", "unique")
_PROOFS: tuple[Ask, ...] = ("first", "best", *LISTING)
_NO_PRESOLVE = {"cp_model_presolve": False}


class _Scan:
    """The tests that tell whether a constraint of one model is hazardous."""

    def __init__(self, cp: CpModel) -> None:
        self._data = bytes_of(cp)

    @cached_property
    def proto(self) -> CpModelProto:
        return CpModelProto.FromString(self._data)

    def places(self, kinds: Collection[str]) -> Iterable[int]:
        """Where to look for hazards of these kinds. Sums are many, so they are sifted at once."""
        if set(kinds) != {"linear"}:
            return range(len(self.proto.constraints))
        return numpy.flatnonzero(LinearArrays(self._data).reaches() >= 2**30).tolist()

    @cached_property
    def _sizes(self) -> list[int]:
        domains = [variable.domain[:] for variable in self.proto.variables]
        return [max(-domain[0], domain[-1], 1) for domain in domains]

    def has_huge_sum(self, constraint: Any) -> bool:
        terms = constraint.linear
        sizes = map(self._sizes.__getitem__, terms.vars[:])
        return sum(map(mul, map(abs, terms.coeffs[:]), sizes)) >= 2**31

    def is_enforced(self, constraint: Any) -> bool:
        return bool(constraint.enforcement_literal)

    def has_target_among_arguments(self, constraint: Any) -> bool:
        message = getattr(constraint, constraint.WhichOneof("constraint"))
        targets = set(message.target.vars)
        return any(not targets.isdisjoint(each.vars) for each in message.exprs)

    def shares_variables_in_expressions(self, constraint: Any) -> bool:
        element = constraint.element
        parts = [e for e in (element.linear_index, element.linear_target, *element.exprs) if e.vars]
        used = [variable for part in parts for variable in part.vars]
        return len(set(used)) < len(used) and any(e.offset or e.coeffs != [1] for e in parts)

    def has_optional_box_and_variable_size(self, constraint: Any) -> bool:
        sides = [side for box in self._boxes(constraint) for side in box]
        is_optional = any(side.enforcement_literal for side in sides)
        return is_optional and any(side.interval.size.vars for side in sides)

    def has_loosely_optional_box(self, constraint: Any) -> bool:
        """Whether a box is optional in one interval alone, or has a variable for its end."""
        return not self.has_optional_box_and_variable_size(constraint) and any(
            side.enforcement_literal != other.enforcement_literal
            or (side.enforcement_literal and side.interval.end.vars != side.interval.start.vars)
            for box in self._boxes(constraint)
            for side, other in (box, box[::-1])
        )

    def _boxes(self, constraint: Any) -> list[tuple[Any, Any]]:
        boxes, intervals = constraint.no_overlap_2d, self.proto.constraints
        pairs = zip(boxes.x_intervals, boxes.y_intervals, strict=True)
        return [(intervals[x], intervals[y]) for x, y in pairs]

    def has_presence_as_capacity(self, constraint: Any) -> bool:
        tasks = [self.proto.constraints[index] for index in constraint.cumulative.intervals]
        presences = {max(each, ~each) for task in tasks for each in task.enforcement_literal}
        return not presences.isdisjoint(constraint.cumulative.capacity.vars)

    def can_skip_every_node(self, constraint: Any) -> bool:
        arcs = list(zip(constraint.routes.tails, constraint.routes.heads, strict=True))
        skippable = {tail for tail, head in arcs if tail == head}
        return bool(skippable) and {tail for tail, _ in arcs} <= {0, *skippable}

    def has_variable_change(self, constraint: Any) -> bool:
        return any(change.vars for change in constraint.reservoir.level_changes)

    def has_negated_event(self, constraint: Any) -> bool:
        return any(literal < 0 for literal in constraint.reservoir.active_literals)


@dataclass(frozen=True, eq=False)
class Hazard:
    reason: str
    kinds: Collection[str]  # Of the constraints that it concerns.
    applies: Callable[[_Scan, Any], bool]
    parameters: Mapping[str, Any] = field(default_factory=dict)
    safe_form: Callable[[CpModel, Any], None] | None = None
    repeats: bool = False  # An enumeration must drop repeated solutions.


HAZARDS = {
    "huge sum": Hazard(
        "the presolve loses solutions when the terms of a sum can reach 2^31",
        ["linear"],
        _Scan.has_huge_sum,
        parameters={"presolve_inclusion_work_limit": 0},
    ),
    "target among the arguments": Hazard(
        "the presolve loses solutions when the result is also an argument",
        ["lin_max", "int_prod", "int_div", "int_mod"],
        _Scan.has_target_among_arguments,
        parameters=_NO_PRESOLVE,
    ),
    "element over shared variables": Hazard(
        "the presolve lets solutions break the constraint when its expressions share a variable",
        ["element"],
        _Scan.shares_variables_in_expressions,
        parameters=_NO_PRESOLVE,
    ),
    "optional box": Hazard(
        "solutions are lost unless a box is optional through one literal and has no end variable",
        ["no_overlap_2d"],
        _Scan.has_loosely_optional_box,
        safe_form=safe_forms.boxes_with_one_presence,
    ),
    "optional box and variable size": Hazard(
        "solutions are lost, because the intervals of an absent box are still narrowed",
        ["no_overlap_2d"],
        _Scan.has_optional_box_and_variable_size,
        safe_form=safe_forms.boxes_in_pairs,
    ),
    "presence as capacity": Hazard(
        "the presolve loses solutions when the capacity depends on whether a task is present",
        ["cumulative"],
        _Scan.has_presence_as_capacity,
        parameters=_NO_PRESOLVE,
    ),
    "unused depot": Hazard(
        "the presolve loses the solution in which every node is skipped",
        ["routes"],
        _Scan.can_skip_every_node,
        safe_form=safe_forms.routes_with_a_spare_node,
    ),
    "enforced division": Hazard(
        "solutions are lost or repeated, or the process aborts",
        ["int_div", "int_mod"],
        _Scan.is_enforced,
        safe_form=safe_forms.arithmetic_then_equality,
    ),
    "quotient among the arguments": Hazard(
        "solutions break the constraint, even without the presolve",
        ["int_div"],
        _Scan.has_target_among_arguments,
        safe_form=safe_forms.arithmetic_then_equality,
    ),
    "reservoir with a negated literal": Hazard(
        "CP-SAT takes a right solution for a wrong one, and aborts the process",
        ["reservoir"],
        _Scan.has_negated_event,
        safe_form=safe_forms.reservoir_without_negations,
    ),
    "reservoir with a variable change": Hazard(
        "solutions are lost when the level changes by the value of a variable",
        ["reservoir"],
        _Scan.has_variable_change,
        parameters=_NO_PRESOLVE,
        safe_form=safe_forms.reservoir_as_sums,
    ),
    "enforced expansion": Hazard(
        "CP-SAT's own helper variables are free while the constraint is off, so solutions repeat",
        ["automaton", "int_prod"],
        _Scan.is_enforced,
        repeats=True,
    ),
}


class Refusal(NamedTuple):
    """Any value but CP-SAT's default is refused, unless `only` names the one that is allowed."""

    names: str  # Separated by spaces. A `*` stands for any letters.
    asks: Collection[Ask]
    reason: str
    only: object = None


REFUSED_PARAMETERS = (
    Refusal(
        "num_workers num_search_workers",
        LISTING,
        "several workers lose solutions and do not say so",
        only=1,
    ),
    Refusal(
        "keep_all_feasible_solutions_in_presolve",
        LISTING,
        "the presolve would drop solutions",
        only=True,
    ),
    Refusal(
        "interleave_search subsolvers extra_subsolvers num_full_subsolvers shared_tree_num_workers "
        "use_shared_tree_search variables_shaving_level",
        LISTING,
        "only one plain search lists every solution once",
    ),
    Refusal(
        "*_gap_limit", _PROOFS, "CP-SAT would call a solution optimal that is only near the optimum"
    ),
    Refusal(
        "stop_after_first_solution", _PROOFS, "the first solution found does not answer this ask"
    ),
    Refusal("use_lns_only use_ls_only", _PROOFS, "local search proves nothing"),
    Refusal("enumerate_all_solutions", ASKS, "the ask decides that; use the ask all or count"),
    Refusal(
        "fix_variables_to_their_hinted_value", ASKS, "it hides every solution but the hinted one"
    ),
    Refusal(
        "use_optional_variables fill_tightened_domains_in_response", ASKS, "it can lose solutions"
    ),
    Refusal("use_exact_lp_reason", ASKS, "rounding errors could then cut off solutions"),
    Refusal(
        "instantiate_all_variables", ASKS, "solutions could come back with variables left open"
    ),
    Refusal(
        "disable_constraint_expansion",
        ASKS,
        "constraints that need expanding would not be enforced",
    ),
    Refusal("debug_max_num_presolve_operations", ASKS, "it leaves the presolve half done"),
    Refusal(
        "max_presolve_iterations",
        ASKS,
        "a presolve that is cut short can lose solutions; use cp_model_presolve=false",
    ),
    Refusal(
        "stop_after_presolve stop_after_root_propagation", ASKS, "the search would never start"
    ),
    Refusal("use_probing_search", ASKS, "it may never end on a model without an objective"),
    Refusal("catch_sigint_signal", ASKS, "Ctrl-C would abort the process", only=False),
    Refusal("debug_crash_* use_pb_resolution", ASKS, "it can abort the process"),
    Refusal("encode_cumulative_as_reservoir", ASKS, "solutions could break a cumulative"),
    Refusal(
        "check_?rat_proof output_?rat_proof",
        ASKS,
        "CP-SAT can hang when asked for a proof of anything but plain clauses",
    ),
    Refusal(
        "mip_max_bound mip_var_scaling mip_scale_large_domain only_solve_ip",
        ASKS,
        "it is meant for rescaling real-valued models",
    ),
    Refusal("subsolver_params", ASKS, "it could carry any other parameter past this check"),
)


class SafeModel(NamedTuple):
    cp: CpModel  # Its first variables are those of the model as written.
    parameters: Mapping[str, Any]


def made_safe(cp: CpModel) -> SafeModel:
    """What to solve in place of `cp`, which is left unchanged."""
    found = list(_hazards_in(cp, HAZARDS.values()))
    parameters = {name: value for *_, each in found for name, value in each.parameters.items()}
    replaced = {
        place: (each.safe_form, message) for place, message, each in found if each.safe_form
    }
    if replaced:
        cp = copy_of(cp)
        for place, (safe_form, message) in replaced.items():
            removed = cp.proto.constraints[place]
            removed.copy_from(type(removed)())
            safe_form(cp, message)
    return SafeModel(cp, parameters)


def repeats_solutions(cp: CpModel) -> bool:
    return any(_hazards_in(cp, [hazard for hazard in HAZARDS.values() if hazard.repeats]))


def _hazards_in(cp: CpModel, hazards: Iterable[Hazard]) -> Iterator[tuple[int, Any, Hazard]]:
    """Each hazard, with the index and the message of its constraint."""
    # Reading a model can take as long as solving it, but CP-SAT's summary of it is quick.
    named = {name.lower() for name in re.findall(r"#k(Linear|\w+)", cp.model_stats())}
    by_kind: dict[str, list[Hazard]] = {}
    for hazard in hazards:
        for kind in hazard.kinds:
            if kind.replace("_", "") in named:
                by_kind.setdefault(kind, []).append(hazard)
    if by_kind and not cp.validate():  # The solve will say what is wrong with an invalid model.
        scan = _Scan(cp)
        for place in scan.places(by_kind):
            message = scan.proto.constraints[place]
            for hazard in by_kind.get(message.WhichOneof("constraint") or "", ()):
                if hazard.applies(scan, message):
                    yield place, message, hazard
