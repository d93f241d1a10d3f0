"""The lexicographic order of sequences of expressions, for breaking symmetry."""

from collections.abc import Sequence

from ortools.sat.python.cp_model import CpModel, LinearExprT, LiteralT


def add_lex_at_most(cp: CpModel, left: Sequence[LinearExprT], right: Sequence[LinearExprT]) -> None:
    """`left` equals `right` or comes before it. They determine every variable that this adds."""
    tied: LiteralT = cp.new_constant(1)  # All the pairs so far are equal.
    for a, b in zip(left, right, strict=True):
        still_tied = cp.new_bool_var("")
        cp.add_implication(still_tied, tied)
        cp.add(a == b).only_enforce_if(still_tied)
        cp.add(a < b).only_enforce_if([tied, ~still_tied])
        tied = still_tied
