"""Parentheses: the places of the n opening ones. The one with k before it stands by place 2k."""

from itertools import pairwise

from ortools.sat.python.cp_model import CpModel

from ..core.problem import Partial
from .cpsat.model import Model, Values
from .cpsat.pieces.givens import at_positions


def model(pairs: int) -> Model:
    cp = CpModel()
    opens = [cp.new_int_var(k, 2 * k, f"open[{k}]") for k in range(pairs)]
    for earlier, later in pairwise(opens):
        cp.add(earlier < later)

    def read(places: Values) -> str:
        opening = set(places)
        return "".join("(" if place in opening else ")" for place in range(2 * pairs))

    def given(cp: CpModel, prefix: Partial) -> None:
        known = [place for place, sign in enumerate(prefix) if sign == "("]
        cp.add(len(prefix) <= 2 * pairs and set(prefix) <= set("()"))
        at_positions(opens)(cp, known)
        for following in opens[len(known) :][:1]:
            cp.add(following >= len(prefix))

    return Model(cp, opens, read=read, determined=True, given=given)
