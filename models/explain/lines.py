"""Divides a model into parts: one for each line of the source that adds constraints or bounds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from ortools.sat.python.cp_model import CpModel

from ...core.flat_model import INFINITE
from ...core.names import indexed, listed
from ..cpsat.origins import Place, origins_of
from .constraint_text import ConstraintText
from .submodels import Part, without

_WIDEST = 10**12


def parts_by_line(cp: CpModel, text: ConstraintText) -> list[Part]:
    """Where lines are not known, constraints go by label, or else by their kind and variables."""
    origins, proto = origins_of(cp), text.proto
    constraints: dict[Place | str, list[int]] = defaultdict(list)
    for index, constraint in enumerate(proto.constraints):
        if text.kind(index):
            key = origins.constraints.get(index) or constraint.name or _shape(index, text)
            constraints[key].append(index)
    bounded: dict[Place | str, list[int]] = defaultdict(list)
    for index, place in () if origins.labels else origins.bounds.items():
        bounded[place].append(index)
    is_unrecorded = not (origins.constraints or origins.labels)
    for index, variable in enumerate(proto.variables if is_unrecorded else ()):
        is_choice = text.constant(index) is None and variable.domain[:] != [0, 1]
        if is_choice and index not in origins.bounds:
            bounded[f"the bounds of {indexed(text.name(index)).pattern}"].append(index)
    largest, parts = _largest_number(text), []
    for key in dict.fromkeys(chain(constraints, bounded)):
        bounds = widened(cp, bounded[key], text, largest) if key in bounded else {}
        place, label = (None, key) if isinstance(key, str) else (key, "")
        if constraints.get(key) or bounds:
            parts.append(Part(constraints.get(key, ()), bounds, place, label))
    return parts


def _shape(index: int, text: ConstraintText) -> str:
    patterns = dict.fromkeys(indexed(name).pattern for name in text.names(index))
    return f"{text.kind(index)} constraints on {listed(sorted(patterns)) or 'no variable'}"


def _largest_number(text: ConstraintText) -> int:
    proto = text.proto
    numbers = chain(
        (end for variable in proto.variables for end in variable.domain),
        (end for each in proto.constraints for end in each.linear.domain),
        (each.interval.size.offset for each in proto.constraints),
        (value for each in proto.constraints for value in each.table.values),
    )
    return max((abs(number) for number in numbers if abs(number) < INFINITE), default=0)


def widened(
    cp: CpModel, variables: Sequence[int], text: ConstraintText, largest: int | None = None
) -> dict[int, tuple[int, int]]:
    """The widest ranges that leave the model valid. A literal keeps its own."""
    largest = _largest_number(text) if largest is None else largest
    domains = {index: text.proto.variables[index].domain[:] for index in variables}
    size = len(text.proto.variables) + len(text.proto.constraints)
    for reach in (min(_WIDEST, (largest + 1) * (size + 100)), 2 * largest + 2):
        for bounds in _ways_to_widen(domains, max(reach, largest)):
            if bounds and not without(cp, [Part(bounds=bounds)]).validate():
                return bounds
    return {}


def _ways_to_widen(
    domains: dict[int, list[int]], reach: int
) -> Iterator[dict[int, tuple[int, int]]]:
    """A divisor or a size must keep its sign."""
    others = {index: ends for index, ends in domains.items() if ends[0] < 0 or ends[-1] > 1}
    for chosen in (domains, others):
        yield dict.fromkeys(chosen, (-reach, reach))
        yield {
            index: (-reach if ends[0] < 0 else min(ends[0], 1), reach if ends[-1] >= 0 else -1)
            for index, ends in chosen.items()
        }
