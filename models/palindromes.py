"""Palindromes: a path from the start of the word to its end, with an arc for each palindrome."""

from collections.abc import Iterator

from ortools.sat.python.cp_model import CpModel

from .cpsat.model import Model
from .cpsat.pieces.paths import add_flow, path_model


def model(word: str) -> Model:
    cp = CpModel()
    path = add_flow(
        cp, _palindromes(word), 0, len(word)
    )  # Arcs lead forward, so none forms a loop.
    return path_model(cp, path)


def _palindromes(word: str) -> Iterator[tuple[int, int, str]]:
    """Each grows outward from its middle, which is a letter or the gap between two."""
    for middle in range(2 * len(word) - 1):
        left, right = middle // 2, (middle + 1) // 2
        while left >= 0 and right < len(word) and word[left] == word[right]:
            yield left, right + 1, word[left : right + 1]
            left, right = left - 1, right + 1
