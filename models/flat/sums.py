"""The constraints that only limit a sum: linear ones, and clauses and counts over literals."""

from collections import Counter
from typing import Any, NamedTuple


class Sum(NamedTuple):
    coefficients: dict[int, int]  # By variable.
    allowed: list[int]  # The ends of the ranges that it may lie in.


def as_sum(constraint: Any) -> Sum | None:
    """What a protobuf constraint says where it is enforced. None for the other kinds."""
    kind, coefficients = constraint.WhichOneof("constraint"), Counter[int]()
    if kind == "linear":
        for each, times in zip(constraint.linear.vars, constraint.linear.coeffs, strict=True):
            coefficients[max(each, ~each)] += times if each >= 0 else -times
        return Sum(coefficients, constraint.linear.domain[:])
    if kind not in ("bool_or", "bool_and", "at_most_one", "exactly_one"):
        return None
    literals = getattr(constraint, kind).literals[:]
    for each in literals:
        coefficients[max(each, ~each)] += 1 if each >= 0 else -1
    size, negated = len(literals), sum(each < 0 for each in literals)
    ranges = {"bool_or": (1, size + 1), "bool_and": (size, size), "at_most_one": (0, 1)}
    return Sum(coefficients, [end - negated for end in ranges.get(kind, (1, 1))])
