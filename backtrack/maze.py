"""Mazes, by flood fill. Two routes that end at the same cell can be finished alike."""

from array import array
from typing import NamedTuple

from ..core.problem import Partial
from ..core.solver import Events, Request
from ..problems.maze import Maze, Moves
from .strategies import flood_fill
from .strategies.tree import Tree


class Route(NamedTuple):
    """A linked list of moves, so that adding one takes constant time."""

    cell: int
    steps: int = 0
    move: str = ""
    before: "Route | None" = None


class Grid:
    """The maze as one string, with a wall all round so that no step needs a bounds check."""

    def __init__(self, maze: Maze) -> None:
        width = len(maze.rows[0]) + 1
        self.cells = "#" * width + "".join(row + "#" for row in maze.rows) + "#" * width
        self.moves = {"D": width, "L": -1, "R": 1, "U": -width}
        self.start, self.end = self.cells.index("S"), self.cells.index("E")
        self.stride = maze.stride

    def exits(self, cell: int) -> list[tuple[str, int]]:
        """A stride is 1 or 2, so its first and last cells are all that it crosses."""
        cells, stride = self.cells, self.stride
        return [
            (move, cell + stride * step)
            for move, step in self.moves.items()
            if cells[cell + step] != "#" and cells[cell + stride * step] != "#"
        ]

    def neighbours(self, cell: int) -> list[int]:
        return [beside for _, beside in self.exits(cell)]

    def longer(self, route: Route) -> list[Route]:
        return [Route(cell, route.steps + 1, move, route) for move, cell in self.exits(route.cell)]

    def follow(self, moves: Partial) -> Route | None:
        route = Route(self.start)
        for move in moves:
            route = next((longer for longer in self.longer(route) if longer.move == move), None)
            if route is None:
                break
        return route


def search(maze: Maze, request: Request) -> Events:
    grid = Grid(maze)
    places = flood_fill.Places(grid.end, grid.neighbours, array("I", [0]) * len(grid.cells))
    return flood_fill.search(_routes(grid), places, request)


def tree(maze: Maze) -> Tree[Route]:
    return _routes(Grid(maze))


def _routes(grid: Grid) -> Tree[Route]:
    return Tree(
        root=Route(grid.start),
        children=grid.longer,
        partial=_moves,
        is_solution=lambda route: route.cell == grid.end,
        cost=lambda route: route.steps,
        key=lambda route: route.cell,
        few_keys=True,
        start=grid.follow,
    )


def _moves(route: Route) -> Moves:
    backwards = []
    while route.before is not None:
        backwards.append(route.move)
        route = route.before
    return "".join(reversed(backwards))
