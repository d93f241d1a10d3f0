"""Word search: start at each cell with the first letter, and step on to an unused neighbour."""

from collections import Counter
from collections.abc import Iterator

from ..core.solver import Events, Request
from ..problems.word_search import Path, WordSearch
from .strategies import dfs
from .strategies.tree import Tree


def search(puzzle: WordSearch, request: Request) -> Events:
    return dfs.search(tree, puzzle, request)


def tree(puzzle: WordSearch) -> Tree[Path]:
    word = puzzle.word
    grid = {(r + 1, c + 1): row[c] for r, row in enumerate(puzzle.rows) for c in range(len(row))}

    def children(path: Path) -> Iterator[Path]:
        ahead = [
            (r + a, c + b) for r, c in path[-1:] for a, b in ((-1, 0), (0, -1), (0, 1), (1, 0))
        ]
        for cell in ahead or grid:
            if grid.get(cell) == word[len(path) : len(path) + 1] and cell not in path:
                yield *path, cell

    return Tree(
        root=() if Counter(word) <= Counter(grid.values()) else None,
        children=children,
        partial=tuple,
        is_solution=lambda path: len(path) == len(word),
        label=lambda path: "{},{}".format(*path[-1]) if path else "",
    )
