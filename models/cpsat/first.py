"""The lexicographically first solution, by proofs that do not depend on the order of the search.

Another solution comes before the one in hand exactly if, at some place, it has a lower key and the
same keys before. Find the earliest such place and the lowest key there: every key up to that place
is then final. If there is no such place, the one in hand is the first.
"""

from collections.abc import Sequence
from functools import partial

from ortools.sat.python.cp_model import CpModel, LinearExpr, LinearExprT

from .expressions import extremes
from .model import Model, Values
from .session import Steps
from .space import Candidate, Space


def first(space: Space, best: Candidate) -> Steps[Candidate]:
    """The first solution in `space`, given any one of them."""
    settled = 0
    while True:
        keys = _keys(space.model, best.values)[settled:]
        held = [best.solver.value(key) for key in keys]
        if all(value == extremes(key)[0] for key, value in zip(keys, held, strict=True)):
            return best
        earlier = yield from space.find(partial(_lower_early, keys, held))
        if earlier is None:
            return best
        place = next(i for i, key in enumerate(keys) if earlier.solver.value(key) != held[i])
        for key, value in zip(keys[:place], held, strict=False):
            space.cp.add(key == value)
        best, key = earlier, keys[place]
        if best.solver.value(key) > extremes(key)[0]:
            best = (yield from space.find(partial(_lowest, key, best.solver.value(key)))) or best
        space.cp.add(key == best.solver.value(key))
        settled += place + 1


def _keys(model: Model, values: Values) -> Sequence[LinearExprT]:
    if model.order is None:
        return model.variables
    return model.order(values) if callable(model.order) else model.order


def _lower_early(keys: Sequence[LinearExprT], held: Sequence[int], cp: CpModel) -> None:
    """Ask for a solution with a key below `held`, after as few equal keys as can be."""
    same = [cp.new_bool_var("") for _ in keys]  # The keys up to this one are all as held.
    for place, (key, value) in enumerate(zip(keys, held, strict=True)):
        before = same[place - 1 : place] if place else []
        cp.add(key == value).only_enforce_if(same[place])
        cp.add_bool_and(before).only_enforce_if(same[place])
        cp.add(key < value).only_enforce_if([*before, ~same[place]])
    cp.add(same[-1] == 0)
    cp.minimize(LinearExpr.sum(same))


def _lowest(key: LinearExprT, held: int, cp: CpModel) -> None:
    cp.add(key < held)
    cp.minimize(key)
