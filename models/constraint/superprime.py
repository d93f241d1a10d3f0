"""Superprimes: a variable for each digit, and a constraint for each prefix."""

from itertools import count, takewhile

from .model import ConstraintModel


def model(length: int) -> ConstraintModel:
    domains = [range(0 if place else 1, 10) for place in range(length)]
    return ConstraintModel(
        domains, [(_spell_a_prime, range(size)) for size in range(1, length + 1)]
    )


def _spell_a_prime(*digits: int) -> bool:
    number = int("".join(map(str, digits)))
    return number > 1 and all(number % d for d in takewhile(lambda d: d * d <= number, count(2)))
