"""A tidy tree layout, after Reingold and Tilford.

Each subtree is laid out on its own. Sibling subtrees are then pushed as close together as their
contours allow, and their parent is centred above them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .tree import TreeNode

SIBLING_GAP, COUSIN_GAP = 10, 20


@dataclass
class _Contour:
    """The left and right edges of one or more subtrees at each level, the deepest level first."""

    lefts: list[float]
    rights: list[float]
    shift: float = 0  # This is added to every edge, so that a subtree moves in constant time.


def left_edges(root: TreeNode, widths: Mapping[TreeNode, int]) -> dict[TreeNode, int]:
    """The x coordinate of each node's left edge. The leftmost one is 0."""
    nodes = list(root.subtree())
    contours: dict[TreeNode, _Contour] = {}  # Each is measured from the centre of its node.
    offsets: dict[TreeNode, float] = {}  # From the centre of a node's parent to its own centre.
    for node in reversed(nodes):  # Children come before their parents.
        contour, positions = _side_by_side([contours.pop(child) for child in node.children])
        middle = (positions[0] + positions[-1]) / 2
        offsets |= {child: x - middle for child, x in zip(node.children, positions, strict=False)}
        contour.shift -= middle
        contour.lefts.append(-widths[node] / 2 - contour.shift)
        contour.rights.append(widths[node] / 2 - contour.shift)
        contours[node] = contour

    centres = {root: -min(contours[root].lefts) - contours[root].shift}
    for node in nodes:
        centres |= {child: centres[node] + offsets[child] for child in node.children}
    return {node: round(centre - widths[node] / 2) for node, centre in centres.items()}


def _side_by_side(subtrees: list[_Contour]) -> tuple[_Contour, list[float]]:
    """The contour of all the subtrees together, and the position of each. The first is at 0."""
    placed, positions = subtrees[0] if subtrees else _Contour([], []), [0.0]
    for subtree in subtrees[1:]:
        levels = range(-1, -1 - min(len(placed.lefts), len(subtree.lefts)), -1)  # Top down.
        overlap = max(
            placed.rights[level]
            - subtree.lefts[level]
            + (SIBLING_GAP if level == -1 else COUSIN_GAP)
            for level in levels
        )
        positions.append(overlap + placed.shift - subtree.shift)
        subtree.shift += positions[-1]
        # The deeper contour is kept, so only the levels that both have need to be written.
        if len(placed.lefts) >= len(subtree.lefts):
            for level in levels:
                placed.rights[level] = subtree.rights[level] + subtree.shift - placed.shift
        else:
            for level in levels:
                subtree.lefts[level] = placed.lefts[level] + placed.shift - subtree.shift
            placed = subtree
    return placed, positions
