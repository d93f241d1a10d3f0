"""Slide the tiles into order in as few moves as possible.

Boards go from 2×2 up to 4×4. Instance: a row to a line, or a square board on one line, with 0 for
the blank. The goal is ascending with the blank last, or with it first when the text ends with the
line `goal blank-first`, which `--goal blank-first` adds. Solution: the blank's moves, U, D, L and
R, or `-` for none. A position of the wrong parity has no solution.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from random import Random

from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture, Square
from ..core.problem import Broken, Family, Partial
from .answers import paths
from .formats import fifteen as forms
from .formats import solutions
from .input_habits.fifteen import INPUT_HABITS

_STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


@dataclass(frozen=True)
class Fifteen:
    rows: int
    cols: int
    tiles: tuple[int, ...]  # Row by row, 0 for the blank.
    blank_first: bool = False  # Where the goal has the blank.


Moves = str  # The blank's, of U, D, L and R; "" for none. Partial: prefix.


def read(text: str, goal: str | None = None) -> Fifteen:
    return Fifteen(*forms.read_board(text, goal))


def _grid(board: Fifteen) -> list[list[int]]:
    starts = range(0, len(board.tiles), board.cols)
    return [list(board.tiles[start : start + board.cols]) for start in starts]


def write(board: Fifteen) -> str:
    rows = [" ".join(map(str, row)) for row in _grid(board)]
    return "\n".join([*rows, "goal blank-first"] if board.blank_first else rows)


def _goal(board: Fifteen) -> tuple[int, ...]:
    ascending = range(1, len(board.tiles))
    return (0, *ascending) if board.blank_first else (*ascending, 0)


def _square(board: Fifteen, place: int) -> Square:
    return place // board.cols + 1, place % board.cols + 1


def _swapped(board: Fifteen, one: int, other: int) -> Fifteen:
    tiles = list(board.tiles)
    tiles[one], tiles[other] = tiles[other], tiles[one]
    return Fifteen(board.rows, board.cols, tuple(tiles), board.blank_first)


def _moved(board: Fifteen, move: str) -> Fifteen | None:
    """The board after one move of the blank, or None if that is not possible."""
    if move not in _STEPS:
        return None
    blank = board.tiles.index(0)
    row, col = blank // board.cols + _STEPS[move][0], blank % board.cols + _STEPS[move][1]
    if not (0 <= row < board.rows and 0 <= col < board.cols):
        return None
    return _swapped(board, blank, row * board.cols + col)


def rules(board: Fifteen, moves: Moves) -> Broken | None:
    for number, move in enumerate(moves, 1):
        after = _moved(board, move)
        if after is None:
            cause = "takes the blank off the board" if move in _STEPS else "is not U, D, L or R"
            return Broken(f"move {number} {cause}", [_square(board, board.tiles.index(0))])
        board = after
    astray = [p for p, tile in enumerate(_goal(board)) if board.tiles[p] not in (0, tile)]
    if astray:
        cause = f"the moves do not reach the goal: tile {board.tiles[astray[0]]} is out of place"
        return Broken(cause, [_square(board, place) for place in astray])
    return None


def _distances(board: Fifteen) -> dict[int, int]:
    """How many rows and columns each tile, and the blank, is from its place in the goal."""
    homes = {tile: _square(board, place) for place, tile in enumerate(_goal(board))}
    squares = {tile: _square(board, place) for place, tile in enumerate(board.tiles)}
    return {t: abs(r - homes[t][0]) + abs(c - homes[t][1]) for t, (r, c) in squares.items()}


def instance_size(board: Fifteen) -> int:
    return sum(distance for tile, distance in _distances(board).items() if tile)


def _is_solvable(board: Fifteen) -> bool:
    """A move is one swap and one step of the blank, so the parity of their sum never changes."""
    homes = [_goal(board).index(tile) for tile in board.tiles]
    swaps = sum(one > other for one, other in combinations(homes, 2))
    return (swaps + _distances(board)[0]) % 2 == 0


def cost(_: Fifteen, moves: Moves) -> int:
    return len(moves)


def why_no_solution(board: Fifteen) -> str | None:
    if _is_solvable(board):
        return None
    cause = "the position has the wrong parity for this goal"
    if _is_solvable(replace(board, blank_first=not board.blank_first)):
        other = "blank-last" if board.blank_first else "blank-first"
        return f"{cause}; it can reach the other one, which --goal {other} asks for"
    return cause


def draw(board: Fifteen, partial: Partial) -> Picture:
    """The position after the moves; for a solution, the start, since every goal looks the same."""
    after, route = board, [_square(board, board.tiles.index(0))]
    for move in partial:
        if (moved := _moved(after, move)) is None:
            break
        after = moved
        route.append(_square(board, after.tiles.index(0)))
    solved = after.tiles == _goal(board) and len(route) > len(partial)
    grid = _grid(board if solved else after)
    cells = tuple(tuple(Cell(str(t)) if t else Cell(kind="shaded") for t in row) for row in grid)
    return Picture(cells, routes=(tuple(route),) if len(route) > 1 else ())


def _neighbours(board: Fifteen) -> list[Fifteen]:
    return [after for move in _STEPS if (after := _moved(board, move))]


def shrink(board: Fifteen) -> Iterator[Fifteen]:
    """The positions a few moves away whose tiles are nearer home, nearest first."""
    near = {board: None}
    for _ in range(5):
        near |= dict.fromkeys(after for known in near for after in _neighbours(known))
    size = instance_size(board)
    return iter(sorted((each for each in near if instance_size(each) < size), key=instance_size))


def _scrambled(rng: Random, size: int, goal: Fifteen) -> Fifteen:
    """Of some short walks from the goal, the end that is nearest to the size asked for."""
    places, ends = range(len(goal.tiles)), []
    apart = _apart(goal.rows, goal.cols)
    for _ in range(20):
        homes, before, blank = list(places), None, goal.tiles.index(0)
        for _ in range(size + 2 * rng.randint(0, min(4, size // 2))):
            to = rng.choice([each for each in places if apart[blank][each] == 1 and each != before])
            homes[blank], homes[to], before, blank = homes[to], homes[blank], blank, to
        distance = sum(apart[place][homes[place]] for place in places if place != blank)
        ends.append((abs(distance - size), homes))
        if distance == size:
            break
    return replace(goal, tiles=tuple(goal.tiles[home] for home in min(ends)[1]))


@cache
def _apart(rows: int, cols: int) -> list[list[int]]:
    """How many rows and columns lie between each two places."""
    squares = list(product(range(rows), range(cols)))
    return [[abs(r - y) + abs(c - x) for y, x in squares] for r, c in squares]


def _family(
    summary: str,
    shapes: Sequence[tuple[int, int]],
    required: Sequence[str],
    chosen: Sequence[str],
    *,
    unsolvable: bool = False,
    blank_first: bool = False,
) -> Family[Fifteen, Moves]:
    """The boards are written for the usual goal, and turned round if the blank comes first."""

    def turned(board: Fifteen) -> Fifteen:
        if not blank_first:
            return board
        tiles = (tile and len(board.tiles) - tile for tile in reversed(board.tiles))
        return Fifteen(board.rows, board.cols, tuple(tiles), True)

    def random(rng: Random, size: int) -> Fifteen:
        rows, cols = rng.choice(shapes)
        board = _scrambled(rng, size, Fifteen(rows, cols, (*range(1, rows * cols), 0)))
        if unsolvable and rng.random() < 0.5:
            board = _swapped(board, *rng.sample([p for p, t in enumerate(board.tiles) if t], 2))
        return turned(board)

    def holds(board: Fifteen) -> bool:
        fits = (board.rows, board.cols) in shapes and board.blank_first == blank_first
        return fits and (unsolvable or _is_solvable(board))

    def texts(boards: Sequence[str]) -> list[str]:
        return [write(turned(read(text))) if blank_first else text for text in _boards(*boards)]

    return Family(
        summary,
        lambda board: {"grid": _grid(board)},
        range(15),
        random,
        required=texts(required),
        chosen=texts(chosen),
        holds=holds,
    )


def _boards(*texts: str) -> list[str]:
    """Canonical texts from rows of hexadecimal digits."""
    return [
        "\n".join(" ".join(str(int(tile, 16)) for tile in row) for row in text.split("/"))
        for text in texts
    ]


_NEAR_2 = ("12/30", "12/03", "10/32", "02/13", "03/21")
_NEAR_3 = ("123/456/780", "123/456/708", "123/450/786", "123/405/786", "123/745/086", "023/156/478")
_NEAR_4 = (
    "1234/5678/9abc/def0",
    "1234/5678/9abc/de0f",
    "1234/5678/9ab0/defc",  # The blank's row decides the parity when the width is even.
    "1234/5670/9ab8/defc",
    "1230/5674/9ab8/defc",
)
_AWAY_3 = ("123/560/478", "123/506/478", "123/485/760")  # Each move is needed somewhere.
_AWAY_4 = ("1234/5678/9bc0/daef", "1234/5678/9b0c/daef", "1234/5678/9afb/dec0")
_RECTANGLES = ("123/450", "120/453", "012/453", "12/30/54", "02/14/35", "1230/5674", "12/34/50/76")
_WRAPPING = ("123/457/086", "123/450/678")  # A blank that wraps round an edge has a short cut.
# From a sweep of the 8-puzzle by depth, with several orders of moves and ways to break ties.
_OVERESTIMATED = (
    # A heuristic that counts the blank leads to a longer answer.
    *("012/483/765", "023/168/475", "412/083/765", "203/168/475"),
    # With a closed list, it does so on a few boards in 5,000, whichever way ties are broken.
    *("713/246/580", "813/256/407", "743/126/580", "713/208/564"),
    # So does one that counts each linear conflict from both of its tiles.
    *("123/764/850", "136/485/720", "431/520/786", "253/746/108", "083/425/176", "713/485/026"),
    # Or one that is weighted.
    *("152/803/476", "123/580/467", "135/408/762", "412/506/738"),
    # Or one that adds two moves for every reversed pair, when three tiles of a line are reversed.
    *("780/654/123", "381/654/027"),
)
_CHOSEN_3 = (*_WRAPPING, *_OVERESTIMATED)
# An A* that prefers shallow nodes gets away with counting the blank until the board is 4×4.
_BLANK_COUNTED = ("5123/67b4/9f08/daec", "5124/9637/ab0f/dec8")
_WRONG_PARITY = ("213/456/780", "123/450/876", "1234/5678/9abc/dfe0", "1234/5678/9ab0/dfec")


def _rectangle(instance: Fifteen) -> tuple[int, int]:
    return instance.rows, instance.cols


ANSWERS = Answers(
    lambda _: [*paths.moves(), *paths.slides(_rectangle, lambda puzzle: puzzle.tiles)],
    _rectangle,
    input_habits=INPUT_HABITS,
)

read_solution = solutions.read_moves
write_solution = solutions.write_moves
separate_instances = forms.separate

POSITION = 13
KIND = "boards and puzzles"
OTHER_NAMES = ("15-puzzle", "8-puzzle", "sliding puzzle", "LeetCode 773")
CALL_DIRECTLY = True
LIMITS = "4 tiles a side"
EXAMPLES = _boards("412/503", "152/803/476", "5124/9638/d07b/eafc")
READER_OPTIONS = ("goal",)
COST_NAME = "moves"
PARTIAL = "prefix"
FAMILIES = {
    "near-goal": _family(
        "solvable 3×3 and 4×4 boards near the goal",
        [(3, 3), (4, 4)],
        (*_NEAR_3, *_NEAR_4, *_AWAY_3),
        (*_BLANK_COUNTED, *_CHOSEN_3),
    ),
    "3x3": _family("solvable 3×3 boards", [(3, 3)], (*_NEAR_3, *_AWAY_3), _CHOSEN_3),
    "unsolvable": _family(
        "square boards, half of them of the wrong parity",
        [(2, 2), (3, 3), (4, 4)],
        (*_NEAR_2, "21/30", "10/23", *_NEAR_3, *_NEAR_4),
        _WRONG_PARITY,
        unsolvable=True,
    ),
    "rectangles": _family(
        "solvable boards of every shape, near the goal",
        [(rows, cols) for rows in (2, 3, 4) for cols in (2, 3, 4)],
        (*_NEAR_2, *_RECTANGLES, "1234/5670/9ab8", "123/456/780/ab9"),
        (*_NEAR_4, *_BLANK_COUNTED, *_CHOSEN_3),
    ),
    "4x4": _family(
        "solvable 4×4 boards near the goal", [(4, 4)], (*_NEAR_4, *_AWAY_4), _BLANK_COUNTED
    ),
    "2x3": _family(
        "2×3 boards, half of them of the wrong parity",
        [(2, 3)],
        ("123/450", "123/540", "123/405", "120/453", "012/453", "412/503"),
        ("324/150",),
        unsolvable=True,
    ),
    "3x3-blank-first": _family(
        "solvable 3×3 boards, with the blank first in the goal",
        [(3, 3)],
        (*_NEAR_3, *_AWAY_3),
        _CHOSEN_3,
        blank_first=True,
    ),
}
SEARCHES = general_searches("iddfs", "bfs")
