"""Knight cover: some knight has to attack each square, so branch on which one does.

Each node takes the unattacked square with the fewest possible attackers. Its k-th child places the
k-th of them and forbids the earlier ones, so that no set of knights is reached twice. A smallest
cover needs each of its knights, so every smallest cover is reached.

A knight attacks only squares of the other colour. So the two colours are separate problems, which
`search` solves one after the other by IDA*.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product
from math import prod
from typing import NamedTuple

from ..core.picture import Square
from ..core.problem import Partial
from ..core.solver import Bound, Events, Found, Improved, Node, Progress, Request
from ..problems.knight_cover import KnightCover, Knights
from .strategies import dfs, ida_star
from .strategies.tally import DEAD_ROOT, Steps
from .strategies.tree import Tree

JUMPS = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]


class Cover(NamedTuple):
    knights: tuple[int, ...]  # Square numbers, in the order of placing.
    unattacked: int  # This and `allowed` are sets with a bit for each square.
    allowed: int


class Board:
    def __init__(self, size: KnightCover) -> None:
        self.squares = list(product(range(1, size.rows + 1), range(1, size.cols + 1)))
        self.numbers = {square: number for number, square in enumerate(self.squares)}
        # The squares that a knight on each square attacks, which also attack that square.
        self.jumps = [
            self.set_of([(row + down, col + across) for down, across in JUMPS])
            for row, col in self.squares
        ]

    def set_of(self, squares: list[Square]) -> int:
        return sum(1 << self.numbers[square] for square in squares if square in self.numbers)

    def tree(self, targets: list[Square]) -> Tree[Cover]:
        """The ways to attack all of `targets`."""
        root = Cover((), self.set_of(targets), self.set_of(self.squares))

        def start(given: Partial) -> Cover | None:
            if any(square not in self.numbers for square in given):
                return None
            cover = root
            for square in sorted(set(given)):
                cover = self.place(cover, self.numbers[square])
            return cover

        return Tree(
            root=root if all(self.attackers(root)) else None,
            children=self.children,
            partial=lambda cover: tuple(self.squares[at] for at in sorted(cover.knights)),
            is_solution=lambda cover: not cover.unattacked,
            cost=lambda cover: len(cover.knights),
            estimate=self.still_needed,
            ordered=False,
            start=start,
            label=lambda cover: ",".join(
                str(line) for at in cover.knights[-1:] for line in self.squares[at]
            ),
        )

    def place(self, cover: Cover, at: int) -> Cover:
        unattacked = cover.unattacked & ~self.jumps[at]
        return Cover((*cover.knights, at), unattacked, cover.allowed & ~(1 << at))

    def attackers(self, cover: Cover) -> list[int]:
        """For each unattacked square, where it can still be attacked from."""
        return [self.jumps[at] & cover.allowed for at in _members(cover.unattacked)]

    def children(self, cover: Cover) -> Iterator[Cover]:
        fewest = min(self.attackers(cover), key=int.bit_count, default=0)
        gain = {at: (self.jumps[at] & cover.unattacked).bit_count() for at in _members(fewest)}
        for at in sorted(gain, key=lambda at: -gain[at]):
            child = self.place(cover, at)
            yield child
            cover = cover._replace(allowed=child.allowed)

    def still_needed(self, cover: Cover) -> int:
        """Squares that share no attacker need a knight each, and no knight attacks over eight."""
        apart = taken = 0
        for attackers in sorted(self.attackers(cover), key=int.bit_count):
            if not attackers & taken:
                apart, taken = apart + 1, taken | attackers
        return max(apart, -(-cover.unattacked.bit_count() // len(JUMPS)))


def tree(size: KnightCover) -> Tree[Cover]:
    board = Board(size)
    return board.tree(board.squares)


def search(size: KnightCover, request: Request) -> Events:
    if request.ask == "one":
        return (yield from dfs.search(tree, size, request))
    # Depth-first search meets the greedy cover first. It is reported as the best so far.
    for event in dfs.search(tree, size, replace(request, ask="one", trace=False)):
        if isinstance(event, Found):
            yield Improved(event.solution)
            break
        yield Progress()
    else:
        if request.trace:
            yield DEAD_ROOT
        return True
    halves = yield from _covers_by_colour(Board(size), request)
    for both in product(*halves):
        yield Found(tuple(sorted(chain(*both))))
        if request.ask == "count" and request.limit is None:
            yield Progress(counted=prod(map(len, halves)) - 1)
            break
    return True


def _covers_by_colour(board: Board, request: Request) -> Steps[list[list[Knights]]]:
    """For each colour, as many of its smallest covers as the ask can use.

    Two covers of one size are ordered by the least square that only one of them holds. So the
    first cover of the board is the union of the first cover of each colour.
    """
    targets = [[square for square in board.squares if sum(square) % 2 == odd] for odd in (0, 1)]
    trees = [board.tree(squares) for squares in targets]
    at_least = [half.estimate(half.root) if half.root else 0 for half in trees]
    halves: list[list[Knights]] = []
    nodes = 0
    for colour, half in enumerate(trees):
        given = [square for square in request.given if square not in targets[colour]]
        ask = "first" if request.ask == "first" else "all"
        covers, before = [], nodes
        for event in ida_star.search(lambda it: it, half, replace(request, ask=ask, given=given)):
            if isinstance(event, Found):
                covers.append(event.solution)
                if len(covers) == request.wanted:
                    break
            elif isinstance(event, Bound):
                at_least[colour] = event.cost
                yield Bound(sum(at_least))
            elif isinstance(event, Node):
                yield _renumbered(event, before, f"{('dark', 'light')[colour]} squares")
            else:
                nodes += event.nodes if isinstance(event, Progress) else 0
                yield event
        halves.append(covers)
    return halves


def _renumbered(node: Node, before: int, part: str) -> Node:
    """Renumber a node of one colour's search to fit into the whole trace."""
    outcome = "open" if node.outcome == "solution" else node.outcome  # It covers one colour.
    label = f"{node.label}: {part} covered" if node.outcome == "solution" else node.label
    if node.parent is None:
        return node._replace(outcome=outcome, label=f"{part}, {node.label}")
    parent = node.parent and node.parent + before
    return node._replace(number=node.number + before, parent=parent, outcome=outcome, label=label)


def _members(squares: int) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest
