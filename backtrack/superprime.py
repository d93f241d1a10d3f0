"""Superprimes, digit by digit. Every prefix has to be prime, so the tree soon dies out."""

from math import isqrt

from ..core.solver import Events, Request
from .strategies import dfs
from .strategies.tree import Tree


def search(length: int, request: Request) -> Events:
    return dfs.search(tree, length, request)


def tree(length: int) -> Tree[int]:
    """A state is the number that the digits so far spell, and 0 before the first."""
    return Tree(
        root=0,
        children=lambda number: filter(_is_prime, range(10 * number, 10 * number + 10)),
        partial=_digits,
        is_solution=lambda number: len(_digits(number)) == length,
    )


def _digits(number: int) -> tuple[int, ...]:
    return tuple(map(int, str(number))) if number else ()


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, isqrt(number) + 1))
