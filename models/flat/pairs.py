"""The constraints that hold exactly when they hold for every pair of their items."""

from collections.abc import Iterator
from itertools import combinations

from ortools.sat.cp_model_pb2 import ConstraintProto

_ITEMS = {  # The fields that list the items of each kind.
    "all_diff": ["exprs"],
    "at_most_one": ["literals"],
    "exactly_one": ["literals"],
    "no_overlap": ["intervals"],
    "no_overlap_2d": ["x_intervals", "y_intervals"],
}


def items_of(constraint: ConstraintProto) -> int:
    """How many items it has to pair up. 0 for any other kind."""
    kind = constraint.WhichOneof("constraint")
    return len(getattr(getattr(constraint, kind), _ITEMS[kind][0])) if kind in _ITEMS else 0


def as_pairs(whole: ConstraintProto) -> Iterator[ConstraintProto]:
    """Constraints that together say the same. "Exactly one" is "at most one", and itself."""
    kind: str = whole.WhichOneof("constraint") or ""
    if kind not in _ITEMS or kind == "exactly_one":
        yield whole
    for pair in combinations(range(items_of(whole)), 2):
        part = ConstraintProto(name=whole.name, enforcement_literal=whole.enforcement_literal)
        message = getattr(part, "at_most_one" if kind == "exactly_one" else kind)
        for field in _ITEMS[kind]:
            items = getattr(getattr(whole, kind), field)
            getattr(message, field).extend([items[place] for place in pair])
        yield part
