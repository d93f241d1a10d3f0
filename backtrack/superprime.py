"""Superprimes, digit by digit. Every prefix has to be prime, so the tree soon dies out."""

from ..core.solver import Events, Request
from .strategies import dfs
from .strategies.tree import Tree

# These bases make the primality test exact below 3,215,031,751. The tree ends at nine digits.
BASES = (2, 3, 5, 7)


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
    """The Miller-Rabin test. The model and the rules use trial division."""
    if number < 10:
        return number in BASES
    halvings = ((number - 1) & -(number - 1)).bit_length() - 1
    odd = (number - 1) >> halvings
    return all(
        pow(base, odd, number) == 1
        or any(pow(base, odd << shift, number) == number - 1 for shift in range(halvings))
        for base in BASES
    )
