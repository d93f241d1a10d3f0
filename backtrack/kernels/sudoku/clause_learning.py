"""One solution of a very hard Sudoku, by conflict-driven clause learning (CDCL).

Moves and places are as in `mrv`, and every place is required. A literal says that a move is made
(2 * move) or struck out (2 * move + 1). A clause says that at least one of its literals is true.
At first there is a clause for each place: some move takes it. At a dead end the search traces the
causes back until just one of them dates from the last guess, and keeps the clause that they cannot
all hold. That clause follows from the rules, so it loses no solution.

It branches on the move that was most active in recent dead ends, and first tries the value that
the move had in the round's best attempt. After each round it forgets the less useful half of its
learnt clauses. The rounds grow, so the search ends.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit import inlined, kernel, subroutine
from ..mrv import Numbers
from ..vectors import popcount

DEAD_ENDS_PER_SLICE = 1000
SLICES_PER_ROUND = 4  # In the first rounds.
ACTIVITY_DECAY = 0.99
PAUSED, SOLVED, IMPOSSIBLE = range(3)
DEPTH, TRAIL, PROPAGATED, CLAUSES, BEST = range(5)  # Indices of `registers`.
LEVEL, REASON, PHASE, MARK = range(4)  # What `about` holds for each move.
NEXT, BLOCKER = range(2)  # The fields of a watch. A clause with a true blocker is skipped.


class _State(NamedTuple):
    places: Numbers  # The four places of each move.
    true: NDArray[np.bool_]  # Whether each literal is true.
    about: Numbers  # A reason is a clause, or the complement of the move made that struck this out.
    activity: NDArray[np.float64]  # A score for each move. The last entry is the increment.
    trail: Numbers  # The true literals, in order.
    guesses: Numbers  # Where each guess is on the trail.
    registers: NDArray[np.int64]
    rivals: Numbers  # A row for each place: its moves, and then -1.
    literals: Numbers  # Clause c is literals[starts[c] : starts[c + 1]].
    starts: Numbers
    glue: Numbers  # For each clause: how many guesses it ties together. Fewer is more useful.
    # A clause is visited only when one of its first two literals turns false. Its two watches, 2c
    # and 2c + 1, are in linked lists that begin at those literals.
    first_watch: Numbers
    watches: Numbers


def find(places: Numbers, total: int, seed: int) -> Iterator[tuple[int, NDArray[np.intp] | None]]:
    """Yield (guesses, None) at each pause. The last pair has a solution's moves, if any."""
    moves = len(places)  # An extra move, always struck out, pads a clause to two literals.
    order = np.argsort(places.ravel(), kind="stable") // 4
    takers = np.split(order, np.cumsum(np.bincount(places.ravel(), minlength=total))[:-1])
    rivals = np.full((total, max(map(len, takers)) + 1), -1, np.int32)
    for place, those in enumerate(takers):
        rivals[place, : len(those)] = those
    rules = [np.append(2 * those, [2 * moves] * (2 - min(2, len(those)))) for those in takers]
    true, about = np.zeros(2 * moves + 2, np.bool_), np.zeros((moves + 1, 4), np.int32)
    trail, guesses = np.full((2, moves + 1), 2 * moves + 1, np.int32)
    true[-1], about[:, PHASE] = True, 1
    activity = np.append(np.random.default_rng(seed % 2**64).random(moves + 1) / 1000, 1)
    lasting = places, true, about, activity, trail, guesses, np.array([0, 1, 0, 0, 0]), rivals

    learnt: list[tuple[int, Numbers]] = []
    for round_ in count():
        slices = SLICES_PER_ROUND + round_ // 8
        clauses = [(0, rule) for rule in rules] + learnt
        s = _State(*lasting, *_tables(clauses, slices * DEAD_ENDS_PER_SLICE, moves))
        _watch_all(s, len(clauses))
        for _ in range(slices):
            outcome, nodes = _advance(s, DEAD_ENDS_PER_SLICE)
            yield nodes, np.flatnonzero(true[::2]) if outcome == SOLVED else None
            if outcome != PAUSED:
                return
        newest_first = np.arange(s.registers[CLAUSES] - 1, total - 1, -1)
        kept = newest_first[
            np.argsort(s.glue[newest_first], kind="stable")[: len(newest_first) // 2]
        ]
        learnt = [(s.glue[c], s.literals[s.starts[c] : s.starts[c + 1]]) for c in kept]


def _tables(clauses: list[tuple[int, Numbers]], room: int, moves: int) -> tuple[Numbers, ...]:
    """The last five fields of a state, with space for `room` more clauses."""
    glues, rows = zip(*clauses, strict=True)
    ends = np.cumsum([len(row) for row in rows])
    literals = np.empty(ends[-1] + room * (moves + 1), np.int32)
    starts, glue = np.zeros((2, len(rows) + room + 1), np.int32)
    literals[: ends[-1]] = np.concatenate(rows)
    starts[1 : len(rows) + 1], glue[: len(rows)] = ends, glues
    first_watch = np.full(2 * moves + 2, -1, np.int32)
    return literals, starts, glue, first_watch, np.empty((2 * len(starts), 2), np.int32)


@kernel
def _watch_all(s: _State, clauses: int) -> None:
    s.registers[PROPAGATED] = s.registers[CLAUSES] = s.registers[BEST] = 0
    for _ in range(clauses):
        _watch_next_clause(s)


@subroutine
def _watch_next_clause(s: _State) -> None:
    clause = s.registers[CLAUSES]
    s.registers[CLAUSES] += 1
    for i in range(2):
        literal, watch = s.literals[s.starts[clause] + i], 2 * clause + i
        s.watches[watch, BLOCKER] = s.literals[s.starts[clause] + 1 - i]
        s.watches[watch, NEXT], s.first_watch[literal] = s.first_watch[literal], watch


@kernel
def _advance(s: _State, dead_ends: int) -> tuple[int, int]:
    """Search for this many dead ends, then undo every guess. Returns (outcome, guesses)."""
    r, nodes = s.registers, 0
    while dead_ends:
        literal, reason = _propagate(s)
        if literal >= 0:
            if r[DEPTH] == 0:
                return IMPOSSIBLE, nodes
            _remember_if_best(s)
            _learn(s, literal, reason)
            dead_ends -= 1
            continue
        best, most = -1, -1.0
        for move in range(len(s.places)):
            if s.activity[move] > most and not (s.true[2 * move] or s.true[2 * move + 1]):
                best, most = move, s.activity[move]
        if best < 0:
            return SOLVED, nodes
        s.guesses[r[DEPTH]] = r[TRAIL]
        r[DEPTH] += 1
        _assign(s, 2 * best + s.about[best, PHASE], best)
        nodes += 1
    _back_to(s, 0)
    return PAUSED, nodes


@inlined
def _assign(s: _State, literal: int, reason: int) -> None:
    s.true[literal] = True
    s.about[literal >> 1, LEVEL], s.about[literal >> 1, REASON] = s.registers[DEPTH], reason
    s.trail[s.registers[TRAIL]] = literal
    s.registers[TRAIL] += 1


@subroutine
def _back_to(s: _State, depth: int) -> None:
    r = s.registers
    if depth < r[DEPTH]:
        for at in range(s.guesses[depth], r[TRAIL]):
            s.true[s.trail[at]] = False
        r[DEPTH], r[TRAIL], r[PROPAGATED] = depth, s.guesses[depth], s.guesses[depth]


@subroutine
def _remember_if_best(s: _State) -> None:
    sound = s.guesses[s.registers[DEPTH] - 1]
    if sound > s.registers[BEST]:
        s.registers[BEST] = sound
        for at in range(sound):
            s.about[s.trail[at] >> 1, PHASE] = s.trail[at] & 1


@subroutine
def _propagate(s: _State) -> tuple[int, int]:
    """Propagate. At a dead end, returns a false literal and why it must be true."""
    while s.registers[PROPAGATED] < s.registers[TRAIL]:
        literal = s.trail[s.registers[PROPAGATED]]
        s.registers[PROPAGATED] += 1
        move = literal >> 1
        for i in range(0 if literal & 1 else 4):
            for at in range(s.rivals.shape[1]):
                rival = s.rivals[s.places[move, i], at]
                if rival < 0:
                    break
                if rival != move and not s.true[2 * rival + 1]:
                    if s.true[2 * rival]:
                        return 2 * rival + 1, ~move
                    _assign(s, 2 * rival + 1, ~move)
        broken = _visit_watches(s, literal ^ 1)
        if broken >= 0:
            return s.literals[s.starts[broken]], broken
    return -1, 0


@subroutine
def _visit_watches(s: _State, false: int) -> int:
    """Move each watch on this literal to one that is not false, if any. Returns a broken clause."""
    watch, broken = s.first_watch[false], -1
    s.first_watch[false] = -1
    while watch >= 0:
        home, following = false, s.watches[watch, NEXT]
        if broken < 0 and not s.true[s.watches[watch, BLOCKER]]:
            start, end = s.starts[watch >> 1], s.starts[(watch >> 1) + 1]
            other = s.watches[watch, BLOCKER] = s.literals[start] ^ s.literals[start + 1] ^ false
            if not s.true[other]:
                at = start + 2
                while at < end and s.true[s.literals[at] ^ 1]:
                    at += 1
                if at < end:
                    home, s.literals[at] = s.literals[at], false
                elif s.true[other ^ 1]:
                    broken = watch >> 1
                else:
                    _assign(s, other, watch >> 1)
                s.literals[start], s.literals[start + 1] = other, home
        s.watches[watch, NEXT], s.first_watch[home] = s.first_watch[home], watch
        watch = following
    return broken


@subroutine
def _learn(s: _State, literal: int, reason: int) -> None:
    """Add the clause that this dead end teaches, and go back to where it forces a literal."""
    r = s.registers
    start = s.starts[r[CLAUSES]]
    end, recent = _add_cause(s, literal, start + 1, 0)
    at = r[TRAIL]
    while True:
        if reason < 0:
            end, recent = _add_cause(s, 2 * ~reason + 1, end, recent)
        else:
            for i in range(s.starts[reason] + 1, s.starts[reason + 1]):
                end, recent = _add_cause(s, s.literals[i], end, recent)
        at -= 1
        while not s.about[s.trail[at] >> 1, MARK]:
            at -= 1
        s.about[s.trail[at] >> 1, MARK], reason = 0, s.about[s.trail[at] >> 1, REASON]
        recent -= 1
        if not recent:
            break
    s.literals[start] = s.trail[at] ^ 1
    if end == start + 1:
        s.literals[end] = 2 * len(s.places)
        end += 1
    s.starts[r[CLAUSES] + 1] = end
    _back_to(s, _finish_clause(s, r[CLAUSES]))
    _assign(s, s.literals[start], r[CLAUSES])
    _watch_next_clause(s)
    s.activity[-1] /= ACTIVITY_DECAY
    if s.activity[-1] > 1e100:
        for move in range(len(s.activity)):
            s.activity[move] /= 1e100


@subroutine
def _add_cause(s: _State, false: int, end: int, recent: int) -> tuple[int, int]:
    """Count a cause that dates from the last guess. Put an older one into the new clause."""
    move = false >> 1
    level, reason = s.about[move, LEVEL], s.about[move, REASON]
    s.activity[move] += s.activity[-1] * (not s.about[move, MARK])
    if 0 < level < s.registers[DEPTH] and reason < 0:  # Blame the move that struck it out.
        move, false = ~reason, 2 * ~reason + 1
        s.activity[move] += s.activity[-1] * (not s.about[move, MARK])
    if level > 0 and not s.about[move, MARK]:
        s.about[move, MARK] = 1
        if level == s.registers[DEPTH]:
            recent += 1
        else:
            s.literals[end] = false
            end += 1
    return end, recent


@subroutine
def _finish_clause(s: _State, clause: int) -> int:
    """Unmark and rate a new clause, and put its latest older literal second. Returns that level."""
    second, levels, latest = s.starts[clause] + 1, 0, 0
    for at in range(second, s.starts[clause + 1]):
        s.about[s.literals[at] >> 1, MARK] = 0
        level = s.about[s.literals[at] >> 1, LEVEL]
        levels |= 1 << level % 64
        if level > latest:
            latest, s.literals[second], s.literals[at] = level, s.literals[at], s.literals[second]
    s.glue[clause] = popcount(levels)
    return latest
