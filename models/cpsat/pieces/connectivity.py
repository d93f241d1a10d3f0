"""Constraints that keep a chosen set of nodes connected."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar

Node = TypeVar("Node", bound=Hashable)


def add_connected(
    cp: CpModel,
    chosen: Mapping[Node, IntVar],
    neighbours: Callable[[Node], Iterable[Node]],
    root: Node | None = None,
) -> None:
    """The nodes whose Booleans are true are connected, or there are none.

    `root`, if given, is one of them. Every other chosen node has a chosen neighbour of smaller
    depth, so a walk to ever smaller depths ends at the root. The depths are not determined.
    """
    depth = {node: cp.new_int_var(0, len(chosen) - 1, "") for node in chosen}
    if root is None:  # The first chosen node is the root, so the search need not choose it.
        is_root, none_yet = {}, cp.new_constant(1)
        for node, literal in chosen.items():
            is_root[node] = cp.new_bool_var("")
            none_before, none_yet = none_yet, cp.new_bool_var("")
            cp.add(is_root[node] + none_yet == none_before)
            cp.add_implication(is_root[node], literal)
            cp.add_implication(none_yet, ~literal)
    else:
        is_root = {root: True}
        cp.add(chosen[root] == 1)
    for node, literal in chosen.items():
        parents = {other: cp.new_bool_var("") for other in neighbours(node) if other in chosen}
        cp.add_exactly_one([~literal, is_root.get(node, False), *parents.values()])
        for other, is_parent in parents.items():
            cp.add_implication(is_parent, chosen[other])
            cp.add(depth[other] < depth[node]).only_enforce_if(is_parent)


def components(
    nodes: Collection[Node], neighbours: Callable[[Node], Iterable[Node]]
) -> list[list[Node]]:
    """The connected pieces of `nodes`."""
    left, pieces = set(nodes), []
    for seed in nodes:
        if seed in left:
            left.remove(seed)
            pieces.append(piece := [seed])
            for node in piece:
                reached = [other for other in dict.fromkeys(neighbours(node)) if other in left]
                left.difference_update(reached)
                piece.extend(reached)
    return pieces


def cut_disconnected(
    cp: CpModel,
    chosen: Mapping[Node, IntVar],
    neighbours: Callable[[Node], Iterable[Node]],
    picked: Collection[Node],
) -> None:
    """For `Model.refine`: if a candidate's `picked` nodes are not connected, forbid those gaps.

    A node of one piece and a node of another can both be chosen only if some node beside the first
    piece is. This adds no variables, so a model that was determined stays so.
    """
    pieces = components(picked, neighbours)
    if len(pieces) < 2:
        return
    for piece, other in zip(pieces, [*pieces[1:], pieces[0]], strict=True):
        inside = set(piece)
        around = dict.fromkeys(beside for node in piece for beside in neighbours(node))
        border = [chosen[node] for node in around if node in chosen and node not in inside]
        for node in piece:
            cp.add_bool_or([~chosen[node], ~chosen[other[0]], *border])
