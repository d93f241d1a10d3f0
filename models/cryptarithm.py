"""Cryptarithm: the sum column by column, with carries, as it is done on paper."""

from ortools.sat.python.cp_model import CpModel, IntVar

from ..problems.cryptarithm import Cryptarithm
from .cpsat.model import Model


def model(puzzle: Cryptarithm) -> Model:
    cp, every_word = CpModel(), (*puzzle.words, puzzle.result)
    digits = {letter: cp.new_int_var(0, 9, letter) for letter in puzzle.letters}
    cp.add_all_different(digits.values())
    for word in every_word:
        if len(word) > 1:
            cp.add(digits[word[0]] != 0)

    def digit(word: str, column: int) -> IntVar | int:
        return digits[word[-column]] if column <= len(word) else 0

    carry: IntVar | int = 0
    for column in range(1, max(map(len, every_word)) + 1):
        added = carry + sum(digit(word, column) for word in puzzle.words)
        carry = cp.new_int_var(0, len(puzzle.words), f"carry[{column}]")
        cp.add(added == digit(puzzle.result, column) + 10 * carry)
    cp.add(carry == 0)
    return Model(cp, list(digits.values()), determined=True)
