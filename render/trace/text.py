"""A search tree as indented text, and as JSON."""

from collections.abc import Iterator
from typing import Any

from ..terminal import painted, picture_text, printable
from .tree import SearchTree, TreeNode, WrongTurn

DEEPEST_INDENT = 16  # In a deeper tree, an only child goes straight under its parent.
_COLOURS = {"open": "", "dead": "31", "cut": "33", "solution": "1;32"}
_SIGNS = {"open": "", "dead": "✗ ", "cut": "… ", "solution": "✓ "}


def tree_text(tree: SearchTree, *, colour: bool, unicode: bool, boards: bool = True) -> str:
    lines = [printable(tree.title, unicode)]
    for root in tree.roots:
        lines += ["", *_round(tree, root, colour, unicode, boards)]
    return "\n".join([*lines, "", *(printable(line, unicode) for line in tree.summary())])


def _round(
    tree: SearchTree, root: TreeNode, colour: bool, unicode: bool, boards: bool
) -> Iterator[str]:
    fork, last, stem, onward = (
        ("├─ ", "└─ ", "│  ", "↓ ") if unicode else ("+- ", "`- ", "|  ", "v ")
    )
    is_deep = max(node.depth for node in root.subtree()) > DEEPEST_INDENT
    turns = tree.wrong_turns()
    indents: dict[TreeNode, str] = {}  # The prefix of every line below a node.
    for node in root.subtree():
        lead = indent = indents[node.parent] if node.parent else ""
        if node.parent and is_deep and len(node.parent.children) == 1:
            lead += onward
        elif node.parent:
            is_last = node is node.parent.children[-1]
            lead, indent = lead + (last if is_last else fork), indent + ("   " if is_last else stem)
        indents[node] = indent
        yield lead + _heading(node, turns.get(node), colour, unicode)
        margin = indent + (stem if node.children else "   ")
        for line in node.event.why:
            yield margin + painted(printable(line, unicode), _COLOURS["dead"] * colour)
        if boards and (picture := tree.picture(node)):
            for line in picture_text(picture, colour=colour, unicode=unicode).splitlines():
                yield margin + line


def _heading(node: TreeNode, turn: WrongTurn | None, colour: bool, unicode: bool) -> str:
    outcome = node.event.outcome
    parts = [
        (f"#{node.event.number}{':' * bool(node.label)}" if node.parent else "", "1"),
        (node.label, "" if node.parent else "1"),
        (_SIGNS[outcome] * unicode + node.outcome_words, _COLOURS[outcome]),
        ("(on track)" if node.viable and outcome != "solution" else "", "32"),
        (f"({turn.words})" if turn and not node.is_outdone else "", "1;35"),
    ]
    return " ".join(
        painted(printable(text, unicode), codes * colour) for text, codes in parts if text
    )


def tree_json(tree: SearchTree) -> dict[str, Any]:
    """A node's `parent` is an `id`, since every round's root has the `number` 0."""

    def record(node: TreeNode) -> dict[str, Any]:
        picture = tree.picture(node)
        return {
            "id": node.index,
            "number": node.event.number,
            "parent": node.parent and node.parent.index,
            "depth": node.depth,
            "label": node.label,
            "outcome": node.event.outcome,
            "why": list(node.event.why),
            "partial": _plain(node.partial),
            "board": picture and picture_text(picture, colour=False, unicode=False).splitlines(),
            "viable": node.viable,
        }

    return {
        "problem": tree.problem.name,
        "instance": tree.problem.write(tree.instance),
        "caption": tree.caption or None,
        "cut_off": tree.cut_off,
        "summary": tree.summary(),
        "nodes": [record(node) for node in tree.nodes],
        "wrong_turns": [
            {"id": turn.node.index, "spent": turn.spent, "noticed": turn.noticed}
            for turn in tree.wrong_turns().values()
        ],
    }


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)
