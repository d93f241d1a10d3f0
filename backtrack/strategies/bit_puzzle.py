"""A puzzle as a row of bits with forced moves: all that the binary searches need to know of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ...core.picture import Picture
from ...core.problem import Partial
from ...core.solver import Request
from .tally import NodeView, Outcome

OPEN = 2  # A bit that is not yet 0 or 1.
Move = tuple[int, int]  # A bit and its value.


@dataclass(frozen=True, kw_only=True)
class BitPuzzle:
    """A state is a bytearray of 0, 1 and OPEN. Two solutions are ordered by the first bit in which
    they differ, 1 before 0. Every function here depends on the state alone."""

    size: int
    opening: Callable[[Partial], list[Move] | None]  # The clues and `given`; None if impossible.
    # Some moves that every solution from here makes, or None at a contradiction. A full state
    # with no contradiction is a solution.
    forced: Callable[[bytearray], list[Move] | None]
    choose: Callable[[bytearray], int]  # An open bit that is worth a guess.
    partial: Callable[[bytearray], Partial]  # With None for what is open.
    name: Callable[[Move], str]
    picture: Callable[[bytearray, Callable[[int], str]], Picture]  # With a note for each bit.

    def play(
        self,
        state: bytearray,
        moves: Iterable[Move] | None,
        decided: Callable[[int], object] = lambda _: None,
    ) -> Outcome:
        """Make `moves` and all that they force, and call `decided` for each bit that is set."""
        while moves is not None:
            for bit, value in moves:
                if state[bit] == OPEN:
                    state[bit] = value
                    decided(bit)
                elif state[bit] != value:
                    return "dead"
            moves = self.forced(state)
            if moves == []:
                return "open" if OPEN in state else "solution"
        return "dead"

    def blank(self) -> bytearray:
        return bytearray([OPEN]) * self.size

    def guess(self, state: bytearray, request: Request) -> int:
        """The bit to branch on. Taking the bits in order finds the first solution first."""
        return state.index(OPEN) if request.ask == "first" else self.choose(state)

    def view(self, shown: tuple[bytearray, list[Move] | None]) -> NodeView:
        """How a trace shows a state, given with the moves that led to it."""
        state, moves = shown
        return NodeView(self.partial(state), self.name(moves[0]) if moves else "")
