import random
from itertools import pairwise

import pytest

from twofold.render.trace.layout import SIBLING_GAP, left_edges
from twofold.render.trace.tree import TreeNode


def tree_of(parents):
    """Node 0 is the root, and node k + 1 is a child of node parents[k]."""
    nodes = [TreeNode(0, None, None, 0)]
    for parent in map(nodes.__getitem__, parents):
        nodes.append(TreeNode(len(nodes), None, parent, parent.depth + 1))
        parent.children.append(nodes[-1])
    return nodes


def test_a_leaf_is_tucked_in_above_the_children_of_its_sibling():
    nodes = tree_of([0, 0, 1, 1, 1])
    lefts = left_edges(nodes[0], dict.fromkeys(nodes, 20))
    assert [lefts[node] for node in nodes] == [45, 30, 60, 0, 30, 60]


@pytest.mark.parametrize("reach", [2, 5, 300])
def test_levels_keep_their_order_and_gaps_and_parents_are_centred(reach):
    luck = random.Random(reach)
    nodes = tree_of([luck.randint(max(0, last - reach), last) for last in range(300)])
    widths = {node: luck.randint(5, 150) for node in nodes}
    lefts = left_edges(nodes[0], widths)
    assert min(lefts.values()) == 0
    for a, b in pairwise(sorted(nodes[0].subtree(), key=lambda node: node.depth)):
        assert a.depth < b.depth or lefts[b] - lefts[a] - widths[a] >= SIBLING_GAP - 1
    centres = {node: lefts[node] + widths[node] / 2 for node in nodes}
    for node in (node for node in nodes if node.children):
        middle = (centres[node.children[0]] + centres[node.children[-1]]) / 2
        assert centres[node] == pytest.approx(middle, abs=1)


def test_a_path_of_fifty_thousand_nodes_is_a_straight_line():
    nodes = tree_of(range(50_000))
    assert set(left_edges(nodes[0], dict.fromkeys(nodes, 20)).values()) == {0}
