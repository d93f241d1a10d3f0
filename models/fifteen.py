"""The sliding puzzle: where each tile is after each move, with two more moves in each round."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, count, pairwise, product

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from ..core.picture import Square
from ..core.problem import Partial
from ..problems.fifteen import Fifteen
from .cpsat.model import Growing, Model
from .cpsat.parameters import CLAUSES_ONLY
from .cpsat.pieces.grids import STEPS, distance, step

BLANK = 0
MOVES = sorted(STEPS)
Places = Sequence[Square]  # The square of each tile, the blank's first.
Frame = list[dict[Square, IntVar]]  # For each tile, whether it is on each square that it may be on.


def model(puzzle: Fifteen) -> Growing:
    return Growing(partial(_rounds, puzzle))


def _rounds(puzzle: Fifteen, given: Partial) -> Iterator[Model]:
    squares = list(product(range(puzzle.rows), range(puzzle.cols)))
    home = squares if puzzle.blank_first else [squares[-1], *squares[:-1]]
    places = [squares[puzzle.tiles.index(tile)] for tile in range(len(squares))]
    for move in given:
        if move not in STEPS or (square := step(places[BLANK], move)) not in places:
            return
        places[places.index(square)], places[BLANK] = places[BLANK], square
    # A move is one exchange and one step of the blank, so the two parities must match. Where they
    # do there is a solution (Johnson and Story, 1879), which ends the rounds.
    pairs = combinations(zip(places, home, strict=True), 2)
    exchanges = sum((a < b) != (a_home < b_home) for (a, a_home), (b, b_home) in pairs)
    if (exchanges - distance(places[BLANK], home[BLANK])) % 2:
        return
    # A move takes one tile one step nearer to its home or one further away.
    for length in count(sum(map(distance, places[1:], home[1:])), 2):
        yield _plan(places, home, length, "".join(given))


def _plan(start: Places, home: Places, length: int, played: str) -> Model:
    cp = CpModel()
    spare = length - sum(map(distance, start[1:], home[1:]))
    frames = [_frame(cp, start, home, time, length - time, spare) for time in range(length + 1)]
    moves = [{move: cp.new_bool_var("") for move in MOVES} for _ in range(length)]
    detours = [
        _add_move(cp, move, *pair, home) for move, pair in zip(moves, pairwise(frames), strict=True)
    ]
    cp.add(2 * LinearExpr.sum(detours) == spare)  # Each step away from home has to be walked back.
    for move, following in pairwise(moves):  # A shortest plan never takes a move back.
        for there, back in ("DU", "UD", "LR", "RL"):
            cp.add_implication(move[there], ~following[back])
    cp.minimize(len(played) + length)
    return Model(
        cp,
        [LinearExpr.weighted_sum(list(move.values()), range(len(MOVES))) for move in moves],
        read=lambda values: played + "".join(MOVES[value] for value in values),
        determined=True,
        parameters=CLAUSES_ONLY,
    )


def _frame(cp: CpModel, start: Places, home: Places, gone: int, left: int, spare: int) -> Frame:
    """The board at one time. No tile is further from its start or its home than the moves allow."""

    def may_hold(square: Square, tile: int) -> bool:
        out, back = distance(start[tile], square), distance(square, home[tile])
        if tile == BLANK:
            return out <= gone and back <= left and out % 2 == gone % 2
        return (
            out <= gone and back <= left and out + back <= distance(start[tile], home[tile]) + spare
        )

    frame = [
        {square: cp.new_bool_var("") for square in home if may_hold(square, tile)}
        for tile in range(len(home))
    ]
    for on in frame:
        cp.add_exactly_one(on.values())
    for square in home:
        cp.add_exactly_one([on[square] for on in frame if square in on])
    return frame


def _add_move(
    cp: CpModel, move: dict[str, IntVar], before: Frame, after: Frame, home: Places
) -> IntVar:
    """Join two frames by one move. Returns whether it takes a tile further from home."""
    cp.add_exactly_one(move.values())
    for (square, blank), (name, made) in product(before[BLANK].items(), move.items()):
        cp.add_bool_or([~blank, ~made, after[BLANK].get(step(square, name), False)])
    detour = cp.new_bool_var("")
    for tile in range(1, len(home)):
        for square, on in before[tile].items():
            # A tile stays put unless the blank comes to its square, and then takes the blank's.
            displaced = after[BLANK].get(square)
            cp.add_bool_or(
                [~on, after[tile].get(square, False), False if displaced is None else displaced]
            )
            for vacated, blank in before[BLANK].items():
                if displaced is not None and distance(square, vacated) == 1:
                    away = distance(vacated, home[tile]) > distance(square, home[tile])
                    cp.add_bool_or([~on, ~displaced, ~blank, detour if away else ~detour])
        for square, on in after[tile].items():
            cp.add_bool_or([~on, before[tile].get(square, False), before[BLANK].get(square, False)])
    return detour
