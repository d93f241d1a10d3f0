"""How programs take a graph, with or without a number of colours."""

import re
from collections.abc import Sequence
from typing import Any

from ...core.input_habits import Hints, InputForm, InputHabits, Limit, Sign, each_of
from ..answers.graphs import COLOUR_NAMES

GRAPH = r"\w*(graph|matrix|adj\w*|map|neighbou?rs)\w*|g|mat|a|arr"
_SIZE = r"n|v|size|(n|num|no|total|count|numberof)?(of)?(vert\w+|nodes?|cit\w+)(count)?"
_START = r"(start|source|src|origin|home)\w*|s"

_LISTS = (
    "neighbours",
    "dict(enumerate(neighbours))",
    "[[v + 1 for v in each] for each in neighbours]",
    "{u: set(each) for u, each in enumerate(neighbours)}",
    "{u + 1: [v + 1 for v in each] for u, each in enumerate(neighbours)}",
    "{chr(65 + u): [chr(65 + v) for v in each] for u, each in enumerate(neighbours)}",
)
_ALL_JOINED = "all(neighbours)"
_EDGES = ("edges", "[list(each) for each in edges]", "[(u + 1, v + 1) for u, v in edges]")


def _at_hand(graph: list[list[int]], k: int = 0, **_: Any) -> dict[str, Any]:
    neighbours = [[v for v, is_edge in enumerate(row) if is_edge] for row in graph]
    edges = [(u, v) for u, each in enumerate(neighbours) for v in each if u <= v]
    return {"n": len(graph), "neighbours": neighbours, "edges": edges, "palette": COLOUR_NAMES[:k]}


def _forms(_: Hints) -> Sequence[Sequence[InputForm]]:
    return [
        [{"graph": each} for each in (*_LISTS, *_EDGES[::2])],
        [{"neighbours": each} for each in (*_LISTS[1:], "edges")],
        each_of("edges", *_EDGES[1:], "edges + [each[::-1] for each in edges]"),
        each_of("palette", '["", *{}]'),
    ]


def indexes_a_table(hints: Hints) -> bool:
    """As in `graph[u][v]`."""
    return bool(re.search(r"\w\[(\w|\[[\w -]+\])+\]\[", hints.code))


def _sees_only_edges(hints: Hints) -> Sign:
    is_told = hints.handed & {"n", "neighbours"} or "{graph}" in hints.call
    return "shown" if "edges" in hints.handed and not is_told else None


def places() -> dict[str, str]:
    """The roles of what goes with any graph: its size, its start, and a list of its vertices."""
    listed = r"(\w*(names|labels)|cities|nodes|vertices|places)"
    letters = "[chr(65 + v) for v in range(n)]"
    return {"n": _SIZE, "0": _START, letters: listed, "[*range(n)]": listed}


def graph_habits(has_colours: bool) -> InputHabits:
    roles = {"graph": GRAPH, "edges": r"edges?(list)?|e", "neighbours": GRAPH}
    orders = ["graph, n", "n, graph", "n, edges"]
    heads = ["{n}", "{n} {len(edges)}", "{n}\\n{len(edges)}"]
    inputs = [
        f"{heads[0]}\\n{{graph}}",
        *(f"{h}\\n{{{e}}}" for h in heads[1:] for e in _EDGES[::2]),
    ]
    if has_colours:
        roles["k"] = r"k|m|\w*colou?rs?(count|num|number)?"
        roles["palette"] = r"\w*colou?rs|palette|domains?"
        orders = ["graph, k, n", "n, edges, k", "n, graph, k", "k, graph"]
        inputs = [f"{each}\\n{{k}}" for each in inputs] + ["{n}\\n{k}\\n{graph}"]
    return InputHabits(
        _at_hand,
        roles=roles | places(),
        signatures=orders,
        forms=_forms,
        inputs=lambda _: inputs,
        limits=[
            Limit("graphs in which each vertex has an edge", _sees_only_edges, only=_ALL_JOINED)
        ],
        builders={r"(add|insert)_?edge": "edges"},
        families=lambda _: (),
        takes_usual_form=indexes_a_table,
        solver_words="colou?ring|colou?rable|chromatic|ham",
    )
