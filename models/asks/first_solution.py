"""The lexicographically first solution, by proofs that do not depend on the order of the search.

The keys of a solution are the values that are compared, in order. Another solution comes before the
current one exactly if it has a lower key at some place, and the same keys before that place. Find
the earliest such place and the lowest key there: every key up to that place is then final. If there
is no such place, the current solution is the first.
"""

from collections.abc import Sequence
from functools import partial

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from ..cpsat.expressions import extremes
from ..cpsat.model import Model, Values
from .session import Steps
from .solution_space import Candidate, SolutionSpace


def is_first_by_search(space: SolutionSpace) -> bool:
    """Whether the solver can simply try the values of the decision variables in their order."""
    plain = all(isinstance(each, IntVar | int) for each in space.model.variables)
    return plain and space.model.order is None and not space.session.learns


def first_solution(space: SolutionSpace, best: Candidate) -> Steps[Candidate]:
    """The first solution in `space`, given any one of them."""
    if not space.session.learns:
        return (yield from _key_by_key(space, best))
    settled = 0
    while True:
        keys = _keys(space.model, best.values)[settled:]
        current = [best.assignment.value(key) for key in keys]
        if all(value == extremes(key)[0] for key, value in zip(keys, current, strict=True)):
            return best
        earlier = yield from space.find(partial(_lower_early, keys, current))
        if earlier is None:
            return best
        place = next(i for i, key in enumerate(keys) if earlier.assignment.value(key) != current[i])
        for key, value in zip(keys[:place], current, strict=False):
            space.cp.add(key == value)
        best, key = earlier, keys[place]
        if best.assignment.value(key) > extremes(key)[0]:
            best = (
                yield from space.find(partial(_lowest, key, best.assignment.value(key)))
            ) or best
        space.cp.add(key == best.assignment.value(key))
        settled += place + 1


def _key_by_key(space: SolutionSpace, best: Candidate) -> Steps[Candidate]:
    """Minimise one key after another. That takes more solves, but needs no new variables."""
    place = 0
    while place < len(keys := _keys(space.model, best.values)):
        key = keys[place]
        if (current := best.assignment.value(key)) > extremes(key)[0]:
            best = (yield from space.find(partial(_lowest, key, current))) or best
        space.cp.add(key == best.assignment.value(key))
        place += 1
    return best


def _keys(model: Model, values: Values) -> Sequence[LinearExprT]:
    if model.order is None:
        return model.variables
    return model.order(values) if callable(model.order) else model.order


def _lower_early(keys: Sequence[LinearExprT], current: Sequence[int], cp: CpModel) -> None:
    """Ask for a solution with a key below `current`, after as few equal keys as can be."""
    same = [cp.new_bool_var("") for _ in keys]  # The keys up to this one are all unchanged.
    for place, (key, value) in enumerate(zip(keys, current, strict=True)):
        before = same[place - 1 : place] if place else []
        cp.add(key == value).only_enforce_if(same[place])
        cp.add_bool_and(before).only_enforce_if(same[place])
        cp.add(key < value).only_enforce_if([*before, ~same[place]])
    cp.add(same[-1] == 0)
    cp.minimize(LinearExpr.sum(same))


def _lowest(key: LinearExprT, current: int, cp: CpModel) -> None:
    cp.add(key < current)
    cp.minimize(key)
