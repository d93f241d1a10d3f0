"""The search for large queens and Sudoku boards, by minimum remaining values (MRV).

A move (a queen on a square, a digit in a cell) takes four places (its row, its column...). No place
may be taken twice, and the first `required` places must be taken. The search makes every move that
is the last one left for a required place. When there is none it guesses: first it makes a move, and
later it strikes that move out. These two cases share no solution and leave none out.

It guesses at the place with the least ratio of open moves to dead ends met there (dom/wdeg). One
early wrong guess can still cost hours, so until the first solution it restarts from time to time
with new random choices. The rounds between restarts grow without limit, so the search ends.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .jit import inlined, kernel, subroutine

Numbers: TypeAlias = Any  # An int32 array. The type checker would take its items for arrays.

SETTLED = 1 << 30  # Added to the size of a place that needs no move, so it is never chosen.
STEPS_PER_SLICE = 10_000_000  # A step is a look at one move or place.
FIRST_ROUND = 20  # The number of dead ends before the first restart.
DEPTH, TRAIL, QUEUE, RANDOM, DEAD_ENDS, ROUND = range(6)  # Indices of `registers`.


class _State(NamedTuple):
    places: Numbers  # The four places of each move.
    starts: Numbers  # The moves that take a place are moves[starts[place] : starts[place + 1]].
    moves: Numbers
    open: NDArray[np.bool_]  # For each move: neither made nor struck out.
    size: Numbers  # For each place: its open moves.
    weight: NDArray[np.int64]  # For each required place: one more than the dead ends met there.
    taker: Numbers  # For each required place: the move that took it last.
    queue: Numbers  # Places that are down to one move or none.
    trail: Numbers  # What to undo: a move struck out, or the complement of a move made.
    guesses: Numbers  # Where each guess is on the trail.
    registers: NDArray[np.int64]


class MrvSearch:
    """Iterating gives (nodes, solutions) at each pause of the search. A node is a move made.

    With `each`, it pauses at each solution, and `takers` holds its move for each required place.
    """

    def __init__(self, places: Numbers, required: int, total: int, seed: int, each: bool) -> None:
        self.each = each
        self.takers = np.full(required, -1, np.int32)
        self._state = _State(
            places=places,
            starts=np.zeros(total + 1, np.int32),
            moves=np.empty(places.size, np.int32),
            open=np.ones(len(places), np.bool_),
            size=np.zeros(total, np.int32),
            weight=np.ones(required, np.int64),
            taker=self.takers,
            queue=np.empty(2 * required, np.int32),
            trail=np.empty(len(places) + required, np.int32),
            guesses=np.empty(required, np.int32),
            registers=np.array([0, 0, 0, seed % 2**63, 0, FIRST_ROUND], np.int64),
        )
        _index(self._state)

    def restart_towards(self, solution: NDArray[np.intp]) -> None:
        """Restart so that these moves are the first solution. None may have been found yet."""
        self._state.registers[DEAD_ENDS] = self._state.registers[ROUND]  # The round is over.
        self.takers[self._state.places[solution]] = solution[:, None]

    def __iter__(self) -> Iterator[tuple[int, int]]:
        while self._state.registers[DEPTH] >= 0:
            yield _advance(self._state, self.each, STEPS_PER_SLICE)


@kernel
def _index(s: _State) -> None:
    for move in range(len(s.places)):
        for i in range(4):
            s.size[s.places[move, i]] += 1
    end = 0
    for place in range(len(s.size)):
        end += s.size[place]
        s.starts[place] = s.starts[place + 1] = end
        if place >= len(s.taker):
            s.size[place] += SETTLED
        elif s.size[place] <= 1:
            s.queue[s.registers[QUEUE]] = place
            s.registers[QUEUE] += 1
    for move in range(len(s.places)):
        for i in range(4):
            place = s.places[move, i]
            s.starts[place] -= 1
            s.moves[s.starts[place]] = move


@kernel
def _advance(s: _State, each: bool, budget: int) -> tuple[int, int]:
    nodes = found = 0
    r = s.registers
    while r[DEPTH] >= 0 and budget > 0 and not (each and found):
        if 0 < r[ROUND] <= r[DEAD_ENDS]:
            r[DEAD_ENDS], r[ROUND] = 0, r[ROUND] + r[ROUND] // 4 + 1
            _restart(s)
        if r[QUEUE]:
            r[QUEUE] -= 1
            place = s.queue[r[QUEUE]]
        else:
            place = _choose_place(s)
            budget -= len(s.taker)
        if place < 0:
            found += 1
            r[ROUND] = 0
            _back_up(s)
        elif s.size[place] == 0:
            s.weight[place] += 1
            r[DEAD_ENDS] += 1
            _back_up(s)
        elif s.size[place] < SETTLED:
            if s.size[place] > 1:
                s.guesses[r[DEPTH]] = r[TRAIL]
                r[DEPTH] += 1
            budget -= 4 * _make(s, _pick(s, place))
            nodes += 1
    return nodes, found


@subroutine
def _random(s: _State, below: int) -> int:
    s.registers[RANDOM] = s.registers[RANDOM] * 6364136223846793005 + 1442695040888963407
    return (s.registers[RANDOM] >> 32 & 0x7FFFFFFF) * below >> 31


@subroutine
def _choose_place(s: _State) -> int:
    """The required place to branch on, or -1 if all are taken."""
    best, size, weight = -1, SETTLED, 1
    for place in range(len(s.taker)):
        if s.size[place] < SETTLED and s.size[place] * weight < size * s.weight[place]:
            best, size, weight = place, s.size[place], s.weight[place]
    return best


@subroutine
def _pick(s: _State, place: int) -> int:
    """The move that last took this place if it is open, or else a random open move."""
    if s.taker[place] >= 0 and s.open[s.taker[place]]:
        return s.taker[place]
    at, skip = s.starts[place], _random(s, s.size[place])
    while skip or not s.open[s.moves[at]]:
        skip -= s.open[s.moves[at]]
        at += 1
    return s.moves[at]


@subroutine
def _make(s: _State, move: int) -> int:
    """Take the move's places and strike out all moves that need them. Returns the steps taken."""
    s.trail[s.registers[TRAIL]] = ~move
    s.registers[TRAIL] += 1
    for i in range(4):
        if s.places[move, i] < len(s.taker):
            s.size[s.places[move, i]] += SETTLED
            s.taker[s.places[move, i]] = move
    steps = 0
    for i in range(4):
        start, end = s.starts[s.places[move, i]], s.starts[s.places[move, i] + 1]
        steps += end - start
        for at in range(start, end):
            if s.open[s.moves[at]]:
                _strike(s, s.moves[at])
    return steps


@inlined
def _strike(s: _State, move: int) -> None:
    s.open[move] = False
    s.trail[s.registers[TRAIL]] = move
    s.registers[TRAIL] += 1
    for i in range(4):
        place = s.places[move, i]
        s.size[place] -= 1
        if s.size[place] <= 1:
            s.queue[s.registers[QUEUE]] = place
            s.registers[QUEUE] += 1


@subroutine
def _back_up(s: _State) -> None:
    """Undo the last guess and strike it out."""
    s.registers[DEPTH] -= 1
    if s.registers[DEPTH] >= 0:
        mark = s.guesses[s.registers[DEPTH]]
        _undo(s, mark)
        _strike(s, ~s.trail[mark])


@subroutine
def _restart(s: _State) -> None:
    if s.registers[DEPTH] > 0:
        s.registers[DEPTH] = 0
        _undo(s, s.guesses[0])


@subroutine
def _undo(s: _State, mark: int) -> None:
    for at in range(mark, s.registers[TRAIL]):
        move = s.trail[at]
        if move >= 0:
            s.open[move] = True
            for i in range(4):
                s.size[s.places[move, i]] += 1
        else:
            for i in range(4):
                if s.places[~move, i] < len(s.taker):
                    s.size[s.places[~move, i]] -= SETTLED
    s.registers[TRAIL], s.registers[QUEUE] = mark, 0
