"""Forced moves and binary branching, with three ways to get back to an earlier state.

All three walk the same tree. At a node every forced move is made. If bits are still open, one is
guessed to be 1, and once everything below that has been seen it is made 0. The two branches share
no solution and leave none out.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...core.solver import Events, Request
from .bit_puzzle import OPEN, BitPuzzle, Move
from .tally import NodeView, Steps, Tally

BitPuzzleBuilder = Callable[[Any], BitPuzzle]  # A problem's `bits` function.


def copy(describe: BitPuzzleBuilder, instance: Any, request: Request) -> Events:
    """Invariant: each node on the path has a state of its own, which its children leave alone."""
    bits = describe(instance)
    tally = Tally(request, bits.view)

    def explore(parent: bytearray, moves: list[Move] | None, depth: int) -> Steps[None]:
        state = parent.copy()
        outcome = bits.play(state, moves)
        yield from tally.node((state, moves), depth, outcome, held=depth + 1)
        if outcome == "solution":
            yield from tally.found(bits.partial(state))
        elif outcome == "open":
            bit = bits.guess(state, request)
            yield explore(state, [(bit, 1)], depth + 1)
            yield explore(state, [(bit, 0)], depth + 1)

    return tally.run(explore(bits.blank(), bits.opening(request.given), 0))


def trail(describe: BitPuzzleBuilder, instance: Any, request: Request) -> Events:
    """Invariant: the trail lists the decided bits, oldest first. A call leaves the one state and
    the trail as it found them."""
    bits = describe(instance)
    tally = Tally(request, bits.view)
    state = bits.blank()
    decided: list[int] = []

    def explore(moves: list[Move] | None, depth: int) -> Steps[None]:
        mark = len(decided)
        outcome = bits.play(state, moves, decided.append)
        yield from tally.node((state, moves), depth, outcome, held=1)
        if outcome == "solution":
            yield from tally.found(bits.partial(state))
        elif outcome == "open":
            bit = bits.guess(state, request)
            yield explore([(bit, 1)], depth + 1)
            yield explore([(bit, 0)], depth + 1)
        while len(decided) > mark:
            state[decided.pop()] = OPEN

    return tally.run(explore(bits.opening(request.given), 0))


# Why a bit has its value. The search treats REVERSED like FORCED. The two differ only so that
# the depth in the tree can be reported.
FORCED, GUESSED, REVERSED = range(3)


def heights(describe: BitPuzzleBuilder, instance: Any, request: Request) -> Events:
    """No stack and no trail: each decided bit holds the height at which it was decided.

    Invariant: each height from 1 up has exactly one guessed bit, and every other bit follows from
    the guesses up to its own height, for the solutions not yet seen. So when a height is finished,
    the opposite of its guess is forced at the height below. Height 0 has no guess to take back.
    """
    bits = describe(instance)
    state, height_of, cause = bits.blank(), [0] * bits.size, bytearray(bits.size)
    tally = Tally(request, lambda shown: _with_heights(bits, shown, height_of, cause))

    def steps() -> Steps[None]:
        height = depth = 0
        moves = bits.opening(request.given)

        def stamp(bit: int) -> None:
            height_of[bit] = height

        while True:
            outcome = bits.play(state, moves, stamp)
            yield from tally.node((state, moves), depth, outcome, held=1)
            if outcome == "solution":
                yield from tally.found(bits.partial(state))
            if outcome == "open":
                guess = bits.guess(state, request)
                height, cause[guess], moves = height + 1, GUESSED, [(guess, 1)]
            elif height == 0:
                return
            else:
                guess, levels = _clear(height, state, height_of, cause)
                height, cause[guess], moves = height - 1, REVERSED, [(guess, 0)]
                depth -= levels
            depth += 1

    return tally.run(steps())


def _clear(
    height: int, state: bytearray, height_of: list[int], cause: bytearray
) -> tuple[int, int]:
    """Open every bit of this height. Return its guess, and how many tree levels it spanned."""
    guess = levels = 0
    for bit in range(len(state)):
        if height_of[bit] == height:
            if cause[bit] == GUESSED:
                guess = bit
            levels += cause[bit] != FORCED
            state[bit], height_of[bit], cause[bit] = OPEN, 0, FORCED
    return guess, levels


def _with_heights(
    bits: BitPuzzle,
    shown: tuple[bytearray, list[Move] | None],
    height_of: list[int],
    cause: bytearray,
) -> NodeView:
    """Each cell with its height, `?` on a guess, and under the board the path that led here."""
    state = shown[0]
    branches = sorted((height_of[bit], why, bit) for bit, why in enumerate(cause) if why != FORCED)
    lines = tuple(
        f"height {height}: {bits.name((bit, state[bit]))}"
        + (" (a guess)" if why == GUESSED else " (the opposite was tried)")
        for height, why, bit in branches
    )
    picture = bits.picture(state, lambda bit: f"{height_of[bit]}{'?' * (cause[bit] == GUESSED)}")
    return bits.view(shown)._replace(picture=replace(picture, lines=lines))
