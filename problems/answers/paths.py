"""Forms for solutions that are a route: as moves, as the states on the way, or drawn."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise, permutations
from typing import Any

from ...core import tokens
from ...core.answers import Form, Misfit, Read, Sample, Shape
from ...core.picture import Square
from .boards import ON_A_BOARD, digits_of, is_digit_cell, whole_board

Ends = Callable[[Any], tuple[Any, Any]]  # The first and the last state of an instance's route.

_MOVES = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
_PLAIN = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}
_PLAIN |= dict(zip("UDLR↑↓←^V<>", "UDLRUDLUDLR", strict=True))
_COMPASS = {"NORTH": "U", "SOUTH": "D", "WEST": "L", "EAST": "R"}
_COMPASS |= {word[0]: move for word, move in _COMPASS.items()}
# Words that may stand among the moves, as in "start, move up, go left".
_FILLERS = {"MOVE", "MOVES", "MOVED", "GO", "SLIDE", "THE", "BLANK", "TILE", "TO", "PATH", "FOUND"}
_FILLERS |= {"START", "INITIAL", "GOAL", "END", "NONE", "SHORTEST", "SOLUTION", ""}
_OPPOSITE = str.maketrans("UDLR", "DURL")
_ARROWS = frozenset("^v<>↑↓←→")
_USUAL_WALLS = frozenset("#█■X01")
_FEW_MARKS = 25
_STEP_NUMBERS = frozenset(map(str, range(1, 1000)))

# The ways to list the states of a route: what the form's name adds, when the form fits if it is
# not a default, and how the list is made whole.
_LISTINGS: list[tuple[str, str, Callable[[list[Any], Any, Any], list[Any]]]] = [
    ("", "", lambda states, first, last: states),
    (" backwards", "it lists the route from its end", lambda states, first, last: states[::-1]),
    (" after the start", "", lambda states, first, last: [first, *states]),
    (" before the end", "it leaves out the end", lambda states, first, last: [*states, last]),
    (
        " between the ends",
        "it leaves out both ends",
        lambda states, first, last: [first, *states, last],
    ),
]


def _routes(
    name: str,
    states_of: Callable[[Any, Any], list[Any]],
    ends: Ends,
    solution_of: Callable[[list[Any], Any], Read],
    listings: Sequence[Any] = _LISTINGS,
) -> list[Form]:
    """A form for each way to list states. `{}` in the name stands for the way."""

    def read(made_whole: Any, instance: Any, value: Any) -> Read:
        first, last = ends(instance)
        listed = states_of(instance, value)
        states = made_whole(listed, first, last)
        if not states:
            raise Misfit
        found = solution_of(states, first)
        added, is_text = set(made_whole([], first, last)), isinstance(value, str)
        if added and (found.flaw or added.intersection(listed[:1] + listed[-1:])):
            return found._replace(neat=False, in_range=False)
        if states[0] != first or states[-1] != last:
            return found._replace(neat=False, in_range=states[0] == first)
        if added and is_text and len(listed) < 2:  # Any one word would fit.
            return found._replace(neat=False)
        # A line with only the two ends may be a heading.
        return found._replace(echo=True) if is_text and len(states) == 2 and not added else found

    return [
        Form(
            name.format(way),
            partial(read, made_whole),
            lists_states=not way,
            only_if=only_if,
            alters="leaves out" in only_if,
        )
        for way, only_if, made_whole in listings
    ]


def terms(ends: Ends) -> list[Form]:
    def states_of(_: Any, value: Any) -> list[int]:
        items = tokens.items_of(value)
        while len(items) > 1 and items[-1] in (None, 0, "0"):  # The unused end of an array.
            items.pop()
        return tokens.numbers(items)

    return _routes("terms{}", states_of, ends, lambda states, _: Read(tuple(states)), _LISTINGS[:2])


def words(ends: Ends) -> list[Form]:
    def states_of(instance: Any, value: Any) -> list[str]:
        is_text = isinstance(value, str)
        items = tokens.items_of(value.replace("->", " ").replace("-", " ") if is_text else value)
        length = len(ends(instance)[0])
        if not all(type(word) is str and word.isalpha() and len(word) == length for word in items):
            raise Misfit
        return [word.lower() for word in items]

    return _routes("words{}", states_of, ends, lambda states, _: Read(tuple(states)))


def _spelled(names: Mapping[str, str], value: Any) -> Read:
    if isinstance(value, str):
        value = value.replace("→", " R ") if not any(map(str.isalpha, value)) else value
    items = tokens.items_of(value)
    if not all(item is None or isinstance(item, str) for item in items):
        raise Misfit
    spelled = " ".join(filter(None, items)).upper().replace("→", "R").split()
    spelled = [word for word in spelled if word not in _FILLERS]
    if isinstance(value, str) and len(spelled) == 1 and spelled[0] not in names:
        spelled = list(spelled[0])
    try:
        route = "".join([names[word] for word in spelled])
    except KeyError:
        raise Misfit from None
    if items and not route and isinstance(value, str):
        raise Misfit
    # The ends of a tiny maze, when it is echoed, also spell south and east.
    return Read(route, neat=bool(route) and sorted(spelled) not in (["E"], ["S"], ["E", "S"]))


def _offsets(_: Any, value: Any) -> Read:
    letters = [_MOVES.get(step) for step in tokens.pairs(value)]
    if None in letters:
        raise Misfit
    return Read("".join(filter(None, letters)), neat=len(letters) > 1)


def moves() -> list[Form]:
    return [
        Form("moves", lambda _, value: _spelled(_PLAIN, value)),
        Form("compass moves", lambda _, value: _spelled(_COMPASS, value)),
        Form("offsets such as (0, 1)", _offsets),
    ]


def _walked(route: list[Square], start: Square) -> Read:
    if route[0] != start:
        where = "it starts at {},{}, not at {},{}".format(*route[0], *start)
        return Read("", neat=False, in_range=False, flaw=where)
    letters = []
    for (row, col), (to_row, to_col) in pairwise(route):
        move = _MOVES.get((to_row - row, to_col - col))
        if move is None:
            return Read("".join(letters), flaw=f"it jumps from {row},{col} to {to_row},{to_col}")
        letters.append(move)
    return Read("".join(letters))


def cells(ends: Ends) -> list[Form]:
    """Where the first and last cells lie shows how cells are counted, and which ends are listed."""

    def by_row(base: int, _: Any, value: Any) -> list[Square]:
        return [(row + 1 - base, col + 1 - base) for row, col in tokens.pairs(value)]

    def by_column(base: int, _: Any, value: Any) -> list[Square]:
        return [(y + 1 - base, x + 1 - base) for x, y in tokens.pairs(value)]

    def forms(name: str, states_of: Any) -> list[Form]:
        bases = [
            _routes(f"{name}{{}}, from {base}", partial(states_of, base), ends, _walked)
            for base in (0, 1)
        ]
        found = [form for both in zip(*bases, strict=True) for form in both]
        return [replace(form, name=form.name.replace("cells,", "cells")) for form in found]

    x_first = "its cells give the column first"
    return [
        *forms("cells", by_row),
        *(replace(form, only_if=x_first) for form in forms("x,y cells", by_column)[:6]),
    ]


def visiting_order(shape: Shape, start: Callable[[Any], Square]) -> Form:
    """A board that numbers its squares in the order of the walk."""

    def read(instance: Any, value: Any) -> Read:
        order, found = digits_of(instance, value, shape)
        if found.flaw:
            return found
        if len(order) > 1 and not any(order):
            return Read("", echo=True, flaw="the board is empty")
        if sorted(order) != list(range(min(order), min(order) + len(order))):
            return Read("", neat=False, flaw="the board does not number each square once")
        places = sorted(range(len(order)), key=order.__getitem__)
        return _walked([_square(place, shape(instance)[1]) for place in places], start(instance))

    return Form("numbered boards", read, ON_A_BOARD, shape, is_digit_cell)


def drawn(
    rows: Callable[[Any], Sequence[str]], ends: Ends, wall: str, samples: Sequence[Sample]
) -> list[Form]:
    """The route marked on the maze, or alone on a board. Each symbol is tried as the mark."""

    def shape(instance: Any) -> tuple[int, int]:
        return len(rows(instance)), len(rows(instance)[0])

    def where(board: Sequence[Sequence[str]], is_wanted: Callable[[str], bool]) -> set[Square]:
        return {
            (r, c)
            for r, row in enumerate(board, 1)
            for c, text in enumerate(row, 1)
            if is_wanted(text)
        }

    def open_cells(instance: Any) -> set[Square]:
        return where(rows(instance), wall.__ne__) - set(ends(instance))

    def read(marks: frozenset[str], instance: Any, value: Any) -> Read:
        board, found = whole_board(instance, value, shape)
        if not all(text in seen for row in board for text in row):
            raise Misfit
        if found.flaw:
            return found
        start, end = ends(instance)
        if start == end:
            return Read("", echo=True)
        marked = where(board, marks.__contains__) - {start, end}
        echo = not marked or marked == open_cells(instance)
        walks = partial(_walks_through, marked, start, end)
        if walk := next(walks(), None):
            return Read(walk, echo=echo, twins=walks)
        flaw = "the marked cells are not one path from the start to the end"
        return Read("", neat=False, flaw=flaw, echo=echo)

    seen = {text for _, board in samples for row in board for text in row}
    if not any(wall in "".join(rows(maze)) for maze, _ in samples):
        seen |= _USUAL_WALLS
    counts = Counter(board[r - 1][c - 1] for maze, board in samples for r, c in open_cells(maze))
    marks = {text: frozenset([text]) for text, _ in counts.most_common(4)[::-1] or [("*", 0)]}
    if len(_ARROWS & seen) > 1:
        marks = {"arrows": _ARROWS, **marks}
        seen |= _ARROWS
    if seen >= set("01234"):
        marks = {"numbers": _STEP_NUMBERS, **marks}
        seen |= _STEP_NUMBERS
    return [
        Form(
            f"paths drawn with {name.strip() or 'spaces'}",
            partial(read, symbols),
            ON_A_BOARD,
            shape,
            seen.__contains__,
            may_be_trail=True,
        )
        for name, symbols in marks.items()
    ]


def _walks_through(marked: set[Square], start: Square, end: Square) -> Iterator[str]:
    """Walks that visit just the marked cells. There may be several, where a path touches itself.

    A search for one path tries the directions in some fixed order, so trying every order finds its
    walk. A search for all paths may have taken any, so where cells are few, the others follow.
    """
    for steps in permutations(_MOVES):
        route, left = [start], set(marked)
        while ahead := [to for to in (_beside(route[-1], step) for step in steps) if to in left]:
            left.remove(ahead[0])
            route.append(ahead[0])
        if not left and any(_beside(route[-1], step) == end for step in steps):
            yield _walked([*route, end], start).items
    if len(marked) <= _FEW_MARKS:
        yield from (_walked(each, start).items for each in _routes_through(marked, [start], end))


def _routes_through(left: set[Square], route: list[Square], end: Square) -> Iterator[list[Square]]:
    for ahead in (_beside(route[-1], step) for step in _MOVES):
        if ahead in left:
            yield from _routes_through(left - {ahead}, [*route, ahead], end)
        elif ahead == end and not left:
            yield [*route, end]


def _beside(square: Square, step: tuple[int, int]) -> Square:
    return square[0] + step[0], square[1] + step[1]


def slides(shape: Shape, tiles: Callable[[Any], tuple[int, ...]]) -> list[Form]:
    """Forms for the blank's moves in a sliding puzzle."""

    def route_of(instance: Any, states: list[tuple[int, ...]]) -> Read:
        for step, (before, after) in enumerate(pairwise(states), 1):
            if 0 not in after or after != _slid(before, after.index(0)):
                return Read("", flaw=f"step {step} is not one slide from the board before")
        route = [_square(state.index(0), shape(instance)[1]) for state in states]
        return _walked(route, route[0])

    def state_of(instance: Any, value: Any) -> tuple[int, ...]:
        """A board, which may be kept in a tuple with its move or its number."""
        is_record = type(value) is tuple and len(set(map(type, value))) > 1
        parts = [part for part in value if tokens.is_list(part)] if is_record else []
        state = digits_of(instance, parts[0] if parts else value, shape)[0]
        # Some programs number the blank as the last tile.
        return state if 0 in state else tuple(tile % len(state) for tile in state)

    def boards(step: int, instance: Any, value: Any) -> Read:
        items = tokens.items_of(value)
        if not items:
            raise Misfit
        start = tiles(instance)
        states = [state for state, _ in groupby(state_of(instance, each) for each in items)][::step]
        # The start and the goal may be shown before the route, or be all that is shown.
        shown = {start, states[-1]}
        first = next((at for at, state in enumerate(states) if state not in shown), None)
        if first is None:
            return route_of(instance, [start, *(shown - {start})])._replace(echo=True)
        return route_of(instance, [start, *states[first:]])

    def moved(instance: Any, value: Any) -> Read:
        states = [tiles(instance)]
        found = tokens.numbers(value)
        for tile in found:
            if not tile or tile not in states[0]:
                return Read("", False, False, flaw=f"there is no tile {tile}")
            states.append(_slid(states[-1], states[-1].index(tile)))
        read = route_of(instance, states)
        is_row = isinstance(value, str) and len(found) == shape(instance)[1]
        return read._replace(neat=bool(found) and not read.flaw and not is_row)

    def of_the_tile(_: Any, value: Any) -> Read:
        read = _spelled(_PLAIN, value)
        return read._replace(items=read.items.translate(_OPPOSITE))

    layouts = ("boards", "line", "column", "scattered")
    forwards = Form(
        "successive boards", partial(boards, 1), layouts, shape, is_digit_cell, lists_states=True
    )
    return [
        forwards,
        Form("the tiles moved", moved),
        Form("moves of the tile", of_the_tile, only_if="its moves are the tile's, not the blank's"),
        replace(
            forwards,
            name="successive boards backwards",
            read=partial(boards, -1),
            only_if="it lists the boards from the goal",
        ),
    ]


def _slid(state: tuple[int, ...], place: int) -> tuple[int, ...]:
    """With the blank and the tile at `place` exchanged."""
    tile = state[place] if place < len(state) else 0
    return tuple([tile if each == 0 else 0 if each == tile else each for each in state])


def _square(place: int, width: int) -> Square:
    return place // width + 1, place % width + 1
