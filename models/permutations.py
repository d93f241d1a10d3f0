"""Permutations: which of the sorted items stands at each place."""

from collections import Counter

from ortools.sat.python.cp_model import CpModel

from ..core.problem import Partial
from ..problems.permutations import Permutations
from .cpsat.model import Model
from .cpsat.pieces.givens import at_positions


def model(listed: Permutations) -> Model:
    cp, items = CpModel(), sorted(listed.numbers)
    size = len(items)
    item_at = [cp.new_int_var(0, size - 1, f"item_at[{place}]") for place in range(size)]
    cp.add_all_different(item_at)
    if len(set(items)) < size:  # Equal items keep their order, so that no arrangement comes twice.
        place_of = [cp.new_int_var(0, size - 1, f"place_of[{item}]") for item in range(size)]
        cp.add_inverse(item_at, place_of)
        for item in range(1, size):
            if items[item - 1] == items[item]:
                cp.add(place_of[item - 1] < place_of[item])

    def given(cp: CpModel, prefix: Partial) -> None:
        if Counter(prefix) - Counter(items):
            cp.add(False)
        else:
            indices = [items.index(x) + prefix[:place].count(x) for place, x in enumerate(prefix)]
            at_positions(item_at)(cp, indices)

    return Model(
        cp, item_at, read=lambda at: tuple(items[i] for i in at), determined=True, given=given
    )
