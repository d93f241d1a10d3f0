"""A search tree as a diagram in SVG: a card for each node, and a tree for each round."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from textwrap import wrap
from typing import Literal, NamedTuple

from ...core.text import counted
from ..svg import INK, Drawing, document, drawing, safe
from ..terminal import text_width
from .layout import left_edges
from .tree import OUTCOME_WORDS, SearchTree, TreeNode, WrongTurn

_PAD, _ROW = 6, 17  # A card's padding, and the height of a line of its text.
_LEVEL_GAP = 30  # The gap between two levels of cards.
_LETTER = 7.6  # A generous width for a letter at 13 pixels.
_LONGEST_LABEL = 28
_LARGEST_BOARD = 220
_PAGE_WIDTH, SLIDE_WIDTH = 1400, 1920

# The colours of a card's fill, outline and text.
_STYLES = {
    "open": ("#ffffff", "#94a3b8", INK),
    "dead": ("#fef2f2", "#ef4444", "#b91c1c"),
    "cut": ("#fffbeb", "#d97706", "#92400e"),
    "solution": ("#dcfce7", "#16a34a", "#166534"),
}
_SIGNS = {"dead": "✗", "cut": "…", "solution": "✓"}
_ON_TRACK, _WRONG = "#16a34a", "#9333ea"
_EDGES = {
    "plain": 'stroke="#94a3b8" stroke-width="1.5"',
    "track": f'stroke="{_ON_TRACK}" stroke-width="4"',
    "wrong": f'stroke="{_WRONG}" stroke-width="3" stroke-dasharray="6 4"',
}
# What a card shows: all, all but its board, or only its choice.
Detail = Literal["boards", "labels", "choices"]


class Figure(NamedTuple):
    """Markup whose top left corner is at the origin."""

    width: int
    height: int
    markup: str


class Placed(NamedTuple):
    x: int
    y: int
    card: Figure
    edge: str  # The kind of the edge from its parent.


def tree_svg(tree: SearchTree, boards: bool = True) -> str:
    heading = [_line(tree.title, 20, bold=True), *(_line(line, 14) for line in tree.summary())]
    details: list[Detail] = ["boards", "labels", "choices"] if boards else ["labels", "choices"]
    left = details.copy()
    while True:
        detail = left.pop(0)
        rounds = [round_figure(tree, root, detail) for root in tree.roots]
        if not left or max(figure.width for figure in rounds) <= SLIDE_WIDTH:
            break
    if detail != details[0]:
        left_out = "boards" if detail == "labels" else "boards and the nodes' numbers"
        heading.append(_line(f"To fit a slide, the {left_out} are left out.", 14))
    width = max(_PAGE_WIDTH, *(figure.width for figure in rounds))
    parts = [
        _in_rows([*heading, _in_rows(legend(tree), _PAGE_WIDTH, gap=8)], 0, gap=6),
        _in_rows(rounds, width, gap=2 * _LEVEL_GAP),
    ]
    return document(*_in_rows(parts, 0, gap=20), margin=20, widest=SLIDE_WIDTH)


def _in_rows(figures: Iterable[Figure], width: int, gap: int) -> Figure:
    """Place figures side by side, and start a new row when `width` is used up."""
    markup, x, y, right, bottom = [], 0, 0, 0, 0
    for figure in figures:
        if x and x + figure.width > width:
            x, y = 0, bottom + gap
        markup.append(f'<g transform="translate({x} {y})">{figure.markup}</g>')
        right, bottom = max(right, x + figure.width), max(bottom, y + figure.height)
        x += figure.width + gap
    return Figure(right, bottom, "".join(markup))


def round_figure(tree: SearchTree, root: TreeNode, detail: Detail) -> Figure:
    """Each node is a group, `data-node`, that holds its card and the edge from its parent."""
    placed, groups = placed_cards(tree, root, detail), []
    for node, (x, y, card, edge_kind) in placed.items():
        edge = ""
        if node.parent:
            from_x, from_y, parent, _ = placed[node.parent]
            start = from_x + parent.width // 2 - x, from_y + parent.height - y
            edge = _edge(start, card.width // 2, _EDGES[edge_kind])
        groups.append(
            f'<g data-node="{node.index}" transform="translate({x} {y})">{edge}{card.markup}</g>'
        )
    return Figure(*extent(placed.values()), "".join(groups))


def placed_cards(tree: SearchTree, root: TreeNode, detail: Detail) -> dict[TreeNode, Placed]:
    turns = tree.wrong_turns()
    cards = {node: _card(tree, node, turns.get(node), detail) for node in root.subtree()}
    return {
        node: Placed(
            x, y, cards[node], "wrong" if node in turns else "track" if node.viable else "plain"
        )
        for node, (x, y) in _places(root, cards).items()
    }


def extent(cards: Collection[Placed]) -> tuple[int, int]:
    return max(x + card.width for x, _, card, _ in cards), max(
        y + card.height for _, y, card, _ in cards
    )


def legend(tree: SearchTree) -> list[Figure]:
    outcomes = {node.event.outcome for node in tree.nodes}
    entries = [
        (f'<rect y="3" width="26" height="15" rx="4" fill="{fill}" stroke="{line}"/>', words)
        for outcome, (fill, line, _) in _STYLES.items()
        if outcome in outcomes and (words := OUTCOME_WORDS[outcome])
    ]
    if tree.has_hindsight:
        entries.append((f'<path d="M0 11h26" {_EDGES["track"]}/>', f"still leads to {tree.goal}"))
        entries.append((f'<path d="M0 11h26" {_EDGES["wrong"]}/>', "wrong turn, and what it cost"))
    text = '<text x="32" y="15" font-size="12" text-anchor="start">{}</text>'
    return [Figure(40 + round(len(x) * 6.4), 22, sample + text.format(x)) for sample, x in entries]


def _places(root: TreeNode, cards: dict[TreeNode, Figure]) -> dict[TreeNode, tuple[int, int]]:
    """Each card's top left corner. The tops of the cards at one depth are level."""
    tallest: dict[int, int] = {}
    for node, card in cards.items():
        tallest[node.depth] = max(card.height, tallest.get(node.depth, 0))
    tops = [0, *accumulate(height + _LEVEL_GAP for height in tallest.values())]
    lefts = left_edges(root, {node: card.width for node, card in cards.items()})
    return {node: (left, tops[node.depth]) for node, left in lefts.items()}


def _edge(start: tuple[int, int], end_x: int, style: str) -> str:
    """An edge goes down to the foot of the parent's row before it bends, so it crosses no card."""
    x, y = start
    bend = -_LEVEL_GAP // 2
    path = f"M{x} {y}V{-_LEVEL_GAP}C{x} {bend + 4} {end_x} {bend - 4} {end_x} 0"
    return f'<path d="{path}" fill="none" {style}/>'


def _card(tree: SearchTree, node: TreeNode, turn: WrongTurn | None, detail: Detail) -> Figure:
    fill, outline, ink = _STYLES[node.event.outcome]
    picture = tree.picture(node) if detail == "boards" else None
    # Under a small board, its lines of text would be too small to read.
    board = picture and _shrunk(drawing(replace(picture, lines=()) if picture.cells else picture))
    is_brief = detail == "choices" and node.label
    rows = (
        [_text(node.label[-_LONGEST_LABEL:], ink)] if is_brief else [*_rows(node, turn, ink, board)]
    )
    width = max(row.width for row in rows) + 2 * _PAD
    height, markup = _PAD // 2, []
    for row in rows:
        markup.append(row.place(width // 2, height))
        height += row.height
    height += _PAD // 2
    frame = f'<rect width="{width}" height="{height}" rx="6" fill="{fill}" stroke="{outline}"/>'
    return Figure(width, height, frame + "".join(markup))


class _Row(NamedTuple):
    width: int
    height: int
    place: Callable[[int, int], str]  # Its markup, given the middle of its top edge.


def _rows(node: TreeNode, turn: WrongTurn | None, ink: str, board: _Row | None) -> Iterator[_Row]:
    outcome, label = node.event.outcome, node.label
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    sign = f" {_SIGNS[outcome]}" if outcome in _SIGNS else ""
    yield _text(f"#{node.event.number}{sign}" if node.parent else label + sign, ink, bold=True)
    if board:
        yield board
    if node.parent and label:
        yield _text(label, ink)
    for line in node.event.why if board else ():
        yield from (
            _text(part, ink, size=10) for part in wrap(line, _LONGEST_LABEL + 6, max_lines=4)
        )
    if node.is_outdone:
        yield _text("not the best", ink)
    elif turn:
        yield _text(counted(turn.spent, "node") + "+" * (not turn.noticed), _WRONG, bold=True)


def _shrunk(board: Drawing) -> _Row:
    scale = min(0.55, _LARGEST_BOARD / max(board.width, board.height, 1))
    width = round(board.width * scale)

    def place(x: int, y: int) -> str:
        moved = f"translate({x - width // 2} {y + 2}) scale({scale:.3f})"
        return f'<g transform="{moved}">{board.markup}</g>'

    return _Row(width, round(board.height * scale) + 5, place)


def _text(text: str, colour: str, bold: bool = False, size: int = 13) -> _Row:
    style = f'font-size="{size}"' + f' fill="{colour}"' * (colour != INK)
    style += ' font-weight="bold"' * bold
    width, height = round(text_width(text) * (_LETTER + bold) * size / 13), _ROW * size // 13
    return _Row(
        width, height, lambda x, y: f'<text x="{x}" y="{y + size}" {style}>{safe(text)}</text>'
    )


def _line(text: str, size: int, bold: bool = False) -> Figure:
    style = f'font-size="{size}" text-anchor="start"' + ' font-weight="bold"' * bold
    width = round(text_width(text) * size * (0.66 if bold else 0.58))
    return Figure(width, size + 2, f'<text y="{size - 2}" {style}>{safe(text)}</text>')
