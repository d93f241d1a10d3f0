"""Queens: a variable for each row, whose value is the column."""

from functools import partial
from itertools import combinations

from ...problems.queens import Queens
from .model import ConstraintModel, Rule


def model(queens: Queens) -> ConstraintModel:
    numbers = range(1, queens.n + 1)
    domains = [[c for c in numbers if (r, c) not in queens.forbidden] for r in numbers]
    for row, column in queens.placed:
        domains[row - 1] = [c for c in domains[row - 1] if c == column]
    rules: list[Rule] = [
        (partial(_at_peace, lower - upper), (upper, lower))
        for upper, lower in combinations(range(queens.n), 2)
    ]
    if queens.up_to_symmetry:
        rules.append((_is_least_of_its_class, range(queens.n)))
    return ConstraintModel(domains, rules)


def _at_peace(rows_apart: int, a: int, b: int) -> bool:
    return a != b and abs(a - b) != rows_apart


def _is_least_of_its_class(*columns: int) -> bool:
    squares, beyond = list(enumerate(columns, 1)), len(columns) + 1
    image = squares
    for _ in range(4):
        image = [(c, beyond - r) for r, c in image]  # A quarter turn.
        if min(sorted(image), sorted((c, r) for r, c in image)) < squares:
            return False
    return True
