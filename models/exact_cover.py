"""Exact cover: a Boolean for each option."""

from collections import defaultdict
from itertools import compress

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..problems.exact_cover import ExactCover
from .cpsat.model import Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.givens import as_subset


def model(cover: ExactCover) -> Model:
    cp, primary = CpModel(), set(cover.primary)
    chosen = {
        number: cp.new_bool_var(f"option[{number}]")
        for number, option in enumerate(cover.options, 1)
        if any(item in primary for item, _ in option)
    }
    users = defaultdict(lambda: defaultdict(list))  # By item, then by colour.
    for number, literal in chosen.items():
        for item, colour in cover.options[number - 1]:
            users[item][colour].append(literal)

    for item in cover.primary:  # In exactly one option.
        cp.add_exactly_one(users[item][None])
    for item in cover.secondary:  # In one option without a colour, or in any of one colour.
        claims = users[item].pop(None, [])
        for colour, literals in users[item].items():
            coloured = cp.new_bool_var(f"{item}:{colour}")
            cp.add_bool_or(literals).only_enforce_if(coloured)
            cp.add_bool_and([~literal for literal in literals]).only_enforce_if(~coloured)
            claims.append(coloured)
        cp.add_at_most_one(claims)

    # `first` compares item by item. An item that is already covered has no choice, so it ties.
    options_by_item = (users[item][None] for item in cover.primary)
    return Model(
        cp,
        chosen,
        read=lambda values: tuple(compress(chosen, values)),
        determined=True,
        given=as_subset(chosen),
        order=[LinearExpr.weighted_sum(each, range(len(each))) for each in options_by_item],
        parameters=CLAUSES_ONLY,
    )
