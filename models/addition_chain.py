"""Addition chains: a variable for each term, with one more term in each round."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..core.problem import Partial
from .cpsat.expressions import whole
from .cpsat.model import Growing, Model

_PARAMETERS = {"linearization_level": 0, "cp_model_probing_level": 0, "symmetry_level": 0}


def model(target: int) -> Growing:
    return Growing(partial(_rounds, target), loose=partial(_by_doubling, target))


def _first_terms(target: int, given: Partial) -> list[int] | None:
    """The given terms, or None if no chain for `target` starts so."""
    terms = [whole(term) or 0 for term in given] or [1]
    follows = all(
        terms[k] > terms[k - 1] and any(terms[k] - term in terms[:k] for term in terms[:k])
        for k in range(1, len(terms))
    )
    return terms if terms[0] == 1 and follows and terms[-1] <= target else None


def _rounds(target: int, given: Partial) -> Iterator[Model]:
    start = _first_terms(target, given)
    if start is None:
        return
    for more in range(target - start[-1] + 1):  # Adding 1 each time reaches the target.
        if start[-1] << more >= target:  # A term is at most twice the one before.
            yield _chain(target, start, more)


def _chain(target: int, start: list[int], more: int) -> Model:
    cp = CpModel()
    terms: list[LinearExpr | int] = list(start)
    uses = {}
    for added in range(1, more + 1):
        k, least = len(terms), -(-target >> (more - added))
        term = cp.new_int_var(least, min(target, start[-1] << added), f"term[{k}]")
        cp.add(term > terms[-1])
        cp.add(term <= 2 * terms[-1])
        sums = {pair: cp.new_bool_var("") for pair in combinations_with_replacement(range(k), 2)}
        for (i, j), is_sum in sums.items():
            cp.add(term == terms[i] + terms[j]).only_enforce_if(is_sum)
            cp.add(term != terms[i] + terms[j]).only_enforce_if(~is_sum)
            for used in {i, j} & uses.keys():
                uses[used].append(is_sum)
        cp.add_bool_or(sums.values())  # It is the sum of two earlier terms.
        terms.append(term)
        if added < more:
            uses[k] = []
    for literals in uses.values():  # A new term that nothing needs would leave a shorter chain.
        cp.add_bool_or(literals)
    cp.minimize(len(terms) - 1)
    return Model(cp, terms, determined=True, parameters=_PARAMETERS)


def _by_doubling(target: int, given: Partial) -> Model | None:
    """The chains that double again and again, each time adding 1 or not."""
    if given:
        return None
    cp, doublings = CpModel(), target.bit_length() - 1
    extras = [cp.new_bool_var("") for _ in range(doublings)]
    terms: list[LinearExpr | int] = [1]
    for extra in extras:
        terms += [2 * terms[-1], 2 * terms[-1] + extra]
    cp.add(terms[-1] == target)
    cp.minimize(doublings + LinearExpr.sum(extras))
    return Model(cp, terms, read=lambda values: tuple(dict.fromkeys(values)))
