"""Cryptarithms, as one equation: each letter's digit times its weight adds up to 0.

A letter's weight is the sum of the place values at which it stands, those in the result negated.
The heaviest letters come first, and the search turns back where the others cannot make up the gap.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ..core.problem import Partial
from ..core.solver import Events, Request
from ..problems.cryptarithm import Cryptarithm
from .strategies import dfs
from .strategies.tree import Tree


class State(NamedTuple):
    digits: tuple[int | None, ...]  # For each letter.
    latest: int | None = None  # The place of the letter that got its digit last.


def search(puzzle: Cryptarithm, request: Request) -> Events:
    return dfs.search(tree, puzzle, request)


def tree(puzzle: Cryptarithm) -> Tree[State]:
    letters, weights = puzzle.letters, [0] * len(puzzle.letters)
    signed = [*((word, 1) for word in puzzle.words), (puzzle.result, -1)]
    for word, sign in signed:
        for power, letter in enumerate(reversed(word)):
            weights[letters.index(letter)] += sign * 10**power
    leading = {letters.index(word[0]) for word, _ in signed if word[1:]}
    order = sorted(range(len(letters)), key=lambda place: -abs(weights[place]))

    def with_digit(state: State, place: int, digit: int) -> State | None:
        if digit in state.digits or (digit == 0 and place in leading):
            return None
        digits = (*state.digits[:place], digit, *state.digits[place + 1 :])
        pairs = list(zip(weights, digits, strict=True))
        least = sum(min(0, 9 * weight) if x is None else weight * x for weight, x in pairs)
        spread = sum(9 * abs(weight) for weight, x in pairs if x is None)
        return State(digits, place) if least <= 0 <= least + spread else None

    def children(state: State) -> Iterator[State]:
        places = [place for place in order if state.digits[place] is None][:1]
        return filter(None, (with_digit(state, at, digit) for at in places for digit in range(10)))

    def start(given: Partial) -> State | None:
        state: State | None = empty
        for place, digit in enumerate(given):
            if state and digit is not None:
                fits = place < len(letters) and digit in range(10)
                state = with_digit(state, place, digit) if fits else None
        return state

    empty = State((None,) * len(letters)) if len(letters) <= 10 else None
    return Tree(
        root=empty,
        children=children,
        partial=lambda state: state.digits,
        is_solution=lambda state: None not in state.digits,
        ordered=False,
        start=start,
        label=lambda s: "" if s.latest is None else f"{letters[s.latest]} = {s.digits[s.latest]}",
    )
