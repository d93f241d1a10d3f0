"""Forms for solutions that are a string of moves: as letters, as cells, or as boards."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from ...core import tokens as values
from ...core.answers import Form, Misfit, Read, both_bases
from ...core.picture import Square
from .boards import Shape, digit_cells, is_digit_cell, whole_board

_MOVES = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
_PLAIN = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R", "↑": "U", "↓": "D", "←": "L"}
_PLAIN |= {move: move for move in "UDLR"}
_COMPASS = {"NORTH": "U", "SOUTH": "D", "WEST": "L", "EAST": "R"}
_COMPASS |= {word[0]: move for word, move in _COMPASS.items()}
_OPPOSITE = str.maketrans("UDLR", "DURL")


def _spelled(names: Mapping[str, str], value: Any) -> Read:
    items = values.tokens(value)
    if not all(isinstance(item, str) for item in items):
        raise Misfit
    words = [item.strip().upper() for item in items]
    if isinstance(value, str) and len(words) == 1 and words[0] not in names:
        words = list(words[0])
    if not all(word in names for word in words):
        raise Misfit
    # A lone move is more likely one item of a list than a whole path.
    return Read("".join(names[word] for word in words), len(words) > isinstance(value, str))


def moves() -> list[Form]:
    return [
        Form("moves", lambda _, value: _spelled(_PLAIN, value)),
        Form("compass moves", lambda _, value: _spelled(_COMPASS, value)),
    ]


def _walked(route: list[Square]) -> Read:
    letters = []
    for (row, col), (to_row, to_col) in pairwise(route):
        move = _MOVES.get((to_row - row, to_col - col))
        if move is None:
            return Read("", flaw=f"it jumps from {row},{col} to {to_row},{to_col}")
        letters.append(move)
    return Read("".join(letters))


def _from_start(route: list[Square], start: Square) -> Read:
    if route[0] == start:
        return _walked(route)
    where = "it starts at {},{}, not at {},{}".format(*route[0], *start)
    return Read("", neat=False, in_range=False, flaw=where)


def cells(start: Callable[[Any], Square]) -> list[Form]:
    """Where the first cell lies shows how cells are counted, and whether the start is listed."""

    def route_of(value: Any, base: int) -> list[Square]:
        route = [(row + 1 - base, col + 1 - base) for row, col in values.pairs(value)]
        if not route:
            raise Misfit
        return route

    def whole(instance: Any, value: Any, base: int) -> Read:
        return _from_start(route_of(value, base), start(instance))

    def after_start(instance: Any, value: Any, base: int) -> Read:
        route = [start(instance), *route_of(value, base)]
        adjoins = not _walked(route[:2]).flaw
        return _walked(route)._replace(neat=adjoins, in_range=adjoins)

    def as_x_y(instance: Any, value: Any, base: int) -> Read:
        return _from_start([(y, x) for x, y in route_of(value, base)], start(instance))

    return [
        *both_bases("cells", whole),
        *both_bases("cells after the start,", after_start),
        *both_bases("x,y cells", as_x_y, only_if="its cells give the column first"),
    ]


def visiting_order(shape: Shape, start: Callable[[Any], Square]) -> Form:
    """A board that numbers its squares in the order of the walk."""

    def read(instance: Any, value: Any) -> Read:
        board, found = whole_board(instance, value, shape)
        order = digit_cells(board)
        if found.flaw:
            return found
        if len(order) > 1 and not any(order):
            return Read("", echo=True, flaw="the board is empty")
        if sorted(order) != list(range(min(order), min(order) + len(order))):
            return Read("", neat=False, flaw="the board does not number each square once")
        places = sorted(range(len(order)), key=order.__getitem__)
        return _from_start([_square(place, len(board[0])) for place in places], start(instance))

    return Form("numbered boards", read, ("board", "line"), is_digit_cell)


def slides(shape: Shape, tiles: Callable[[Any], tuple[int, ...]]) -> list[Form]:
    """Forms for the blank's moves in a sliding puzzle."""

    def route_of(instance: Any, states: list[tuple[int, ...]]) -> Read:
        for step, (before, after) in enumerate(pairwise(states), 1):
            if 0 not in after or after != _slid(before, after.index(0)):
                return Read("", flaw=f"step {step} is not one slide from the board before")
        return _walked([_square(state.index(0), shape(instance)[1]) for state in states])

    def boards(instance: Any, value: Any) -> Read:
        if not values.is_list(value) or not value:
            raise Misfit
        states = [digit_cells(whole_board(instance, each, shape, True)[0]) for each in value]
        while states and states[0] == tiles(instance):  # Listed or not, and perhaps echoed too.
            del states[0]
        read = route_of(instance, [tiles(instance), *states])
        return read._replace(echo=not states)

    def moved(instance: Any, value: Any) -> Read:
        states = [tiles(instance)]
        found = values.numbers(value)
        for tile in found:
            if not tile or tile not in states[0]:
                return Read("", False, False, flaw=f"there is no tile {tile}")
            states.append(_slid(states[-1], states[-1].index(tile)))
        read = route_of(instance, states)
        return read._replace(neat=bool(found) and not read.flaw)

    def tiles_way(_: Any, value: Any) -> Read:
        read = _spelled(_PLAIN, value)
        return read._replace(items=read.items.translate(_OPPOSITE))

    return [
        Form("successive boards", boards, ("boards", "line", "column"), is_digit_cell),
        Form("the tiles moved", moved),
        Form("moves of the tile", tiles_way, only_if="its moves are the tile's, not the blank's"),
    ]


def _slid(state: tuple[int, ...], place: int) -> tuple[int, ...]:
    """With the blank and the tile at `place` exchanged."""
    tile = state[place] if place < len(state) else 0
    return tuple(tile if each == 0 else 0 if each == tile else each for each in state)


def _square(place: int, width: int) -> Square:
    return place // width + 1, place % width + 1
