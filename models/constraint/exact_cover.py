"""Exact cover: a variable for each primary item, whose value is the option that covers it."""

from itertools import combinations

from ...problems.exact_cover import ExactCover
from .model import ConstraintModel


def model(cover: ExactCover) -> ConstraintModel:
    options = {number: dict(option) for number, option in enumerate(cover.options, 1)}
    domains = [[n for n, option in options.items() if item in option] for item in cover.primary]
    a_variable_of = {number: item for item, domain in enumerate(domains) for number in domain}

    def go_together(a: int, b: int) -> bool:
        """Two different options share only items to which they give one colour."""
        one, other = options[a], options[b]
        return a == b or all(
            one[item] is not None and one[item] == other[item] for item in one if item in other
        )

    return ConstraintModel(
        domains,
        [(go_together, pair) for pair in combinations(range(len(domains)), 2)],
        read=lambda numbers: tuple(sorted(set(numbers))),
        given=lambda numbers: [(a_variable_of.get(number), number) for number in numbers],
    )
