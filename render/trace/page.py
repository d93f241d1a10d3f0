"""One self-contained HTML page that steps through a search, with the board beside the tree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2

from ...core.picture import Cell, Picture
from ..svg import CELL, SHAPE_DEFAULTS, Shape, drawing
from .diagram import Placed, extent, legend, placed_cards
from .tree import SearchTree, TreeNode, WrongTurn

# Cards have their boards only if the whole of each round can then be seen at once.
MOST_WITH_BOARDS, WIDEST_WITH_BOARDS, TALLEST_WITH_BOARDS = 200, 1500, 900
MOST_MARKS = 40  # Of the cells that changed at one node.
Grid = tuple[tuple[Cell, ...], ...]


def tree_html(tree: SearchTree, boards: bool = True) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        tree=tree,
        legend=legend(tree),
        shape_defaults=SHAPE_DEFAULTS,
        data=_data(tree, _rounds(tree, boards and tree.size <= MOST_WITH_BOARDS)),
    )


def _rounds(tree: SearchTree, boards: bool) -> list[dict[TreeNode, Placed]]:
    rounds = [placed_cards(tree, root, "boards" if boards else "labels") for root in tree.roots]
    sizes = [extent(each.values()) for each in rounds]
    fits = all(
        width <= WIDEST_WITH_BOARDS and height <= TALLEST_WITH_BOARDS for width, height in sizes
    )
    return _rounds(tree, boards=False) if boards and not fits else rounds


def _data(tree: SearchTree, rounds: list[dict[TreeNode, Placed]]) -> dict[str, Any]:
    """Each shape is stored once, and each board as the shapes in which it differs from its
    parent's. So a page grows with what the search changes, not with the size of the board."""
    numbers: dict[Shape, int] = {}
    lines: dict[str, int] = {}
    boards: dict[TreeNode | None, frozenset[int]] = {None: frozenset()}
    turns, nodes = tree.wrong_turns(), []
    cards = {node: (at, card) for at, each in enumerate(rounds) for node, card in each.items()}
    cells: dict[TreeNode, Grid] = {}
    for node in tree.nodes:
        picture = tree.picture(node) or Picture()
        round_number, (x, y, card, edge) = cards[node]
        if node.children:
            cells[node] = picture.cells
        width, height, shapes = drawing(replace(picture, lines=()))
        boards[node] = frozenset(numbers.setdefault(shape, len(numbers)) for shape in shapes)
        nodes.append(
            {
                "number": node.event.number,
                "parent": node.parent and node.parent.index,
                "label": node.label,
                "outcome": node.event.outcome,
                "words": node.outcome_words,
                "round": round_number,
                "box": [x, y, card.width, card.height],
                "card": card.markup,
                "edge": edge,
                "marks": _changed_cells(cells[node.parent], picture.cells) if node.parent else [],
                "viable": node.viable,
                "hindsight": _hindsight(tree, node, turns.get(node)),
                "size": [width, height],
                "lines": [
                    lines.setdefault(line, len(lines)) for line in (*node.event.why, *picture.lines)
                ],
                "changed": sorted(boards[node] ^ boards[node.parent]),
            }
        )
    return {
        "nodes": nodes,
        "shapes": list(numbers),
        "lines": list(lines),
        "rounds": [extent(each.values()) for each in rounds],
        "cell": CELL,
        "opensAt": tree.opens_at.index if tree.opens_at else 0,
    }


def _changed_cells(before: Grid, now: Grid) -> list[tuple[int, int]]:
    """Where a guess forces many others, the guess itself: its note ends with a question mark."""
    changed = [
        (r, c)
        for r, (old, new) in enumerate(zip(before, now, strict=False))
        if old != new
        for c, (was, cell) in enumerate(zip(old, new, strict=False))
        if was != cell
    ]
    return [(r, c) for r, c in changed if now[r][c].note.endswith("?")] or changed[:MOST_MARKS]


def _hindsight(tree: SearchTree, node: TreeNode, turn: WrongTurn | None) -> str:
    if node.event.outcome == "solution":
        return ""
    if turn:
        return turn.words + (" to notice" if turn.noticed else "")
    if node.viable is None:
        return ""
    return f"still leads to {tree.goal}" if node.viable else "already lost"
