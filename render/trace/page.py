"""One self-contained HTML page that steps through a search, with the board beside the tree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2

from ...core.picture import Picture
from ..svg import SHAPE_DEFAULTS, Shape, drawing
from .diagram import Figure, legend, round_figure
from .tree import OUTCOME_WORDS, SearchTree, TreeNode, WrongTurn

# Cards have their boards only if the whole of each round can then be seen at once.
MOST_WITH_BOARDS, WIDEST_WITH_BOARDS, TALLEST_WITH_BOARDS = 200, 1500, 900


def tree_html(tree: SearchTree, boards: bool = True) -> str:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment = jinja2.Environment(loader=loader, autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.get_template("page.html").render(
        tree=tree,
        rounds=_rounds(tree, boards and tree.size <= MOST_WITH_BOARDS),
        legend=legend(tree),
        shape_defaults=SHAPE_DEFAULTS,
        data=_data(tree),
    )


def _rounds(tree: SearchTree, boards: bool) -> list[Figure]:
    rounds = [round_figure(tree, root, boards) for root in tree.roots]
    fits = all(r.width <= WIDEST_WITH_BOARDS and r.height <= TALLEST_WITH_BOARDS for r in rounds)
    return _rounds(tree, boards=False) if boards and not fits else rounds


def _data(tree: SearchTree) -> dict[str, Any]:
    """Each shape is stored once, and each board as the shapes in which it differs from its
    parent's. So a page grows with what the search changes, not with the size of the board."""
    numbers: dict[Shape, int] = {}
    lines: dict[str, int] = {}
    boards: dict[TreeNode | None, frozenset[int]] = {None: frozenset()}
    turns, nodes = tree.wrong_turns(), []
    for node in tree.nodes:
        picture = tree.picture(node) or Picture()
        width, height, shapes = drawing(replace(picture, lines=()))
        boards[node] = frozenset(numbers.setdefault(shape, len(numbers)) for shape in shapes)
        nodes.append(
            {
                "number": node.event.number,
                "parent": node.parent and node.parent.index,
                "label": node.label,
                "outcome": node.event.outcome,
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
        "outcomes": OUTCOME_WORDS,
    }


def _hindsight(tree: SearchTree, node: TreeNode, turn: WrongTurn | None) -> str:
    if turn:
        return turn.words + (" to notice" if turn.noticed else "")
    if node.viable is None or (node.viable and node.event.outcome == "solution"):
        return ""
    return f"still leads to {tree.goal}" if node.viable else "already lost"
