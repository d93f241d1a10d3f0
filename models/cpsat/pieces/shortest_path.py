"""A whole model for the paths with the fewest steps."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from ortools.sat.python.cp_model import CpModel, LinearExpr

from ..model import Model
from ..parameters import CLAUSES_ONLY, LINEAR_PROGRAM
from .paths import Path, add_flow


def shortest_path(
    arcs: Iterable[tuple[Hashable, Hashable, Any]],
    start: Hashable,
    end: Hashable,
    spell: Callable[[tuple[Any, ...]], Any] = tuple,
    walked: int = 0,
) -> Model:
    """The cheapest unit of flow along `arcs`, which are (tail, head, label).

    A solution is `spell(labels)`, and its cost is its number of steps plus `walked`.
    """
    cp = CpModel()
    path = add_flow(cp, arcs, start, end)
    cp.minimize(walked + LinearExpr.sum(path.used))
    return Model(
        cp,
        path.used,
        read=lambda values: spell(path.read(values)),
        determined=True,
        order=path.order,
        optima=lambda cp, cost: _add_levels(cp, path, int(cost) - walked),
        parameters=LINEAR_PROGRAM,
    )


def _add_levels(cp: CpModel, path: Path, steps: int) -> dict[str, Any]:
    """Add Bellman's equation, so that enumeration meets no dead ends and needs no relaxation.

    The start has level 0 and any other node one more than its lowest predecessor, up to a cap.
    That has one solution, the distances, and the shortest paths are those that rise at each step.
    """
    sources = defaultdict(list)
    for arc in path.arcs:
        sources[arc.head].append(arc.tail)
        sources.setdefault(arc.tail, [])
    cap = steps + 1
    level = {node: cp.new_int_var(0, 0 if node == path.start else cap, "") for node in sources}
    for node, tails in sources.items():
        if node != path.start:
            cp.add_min_equality(level[node], [cap, *(level[tail] + 1 for tail in tails)])
    for arc, used in zip(path.arcs, path.used, strict=True):
        cp.add(level[arc.head] > level[arc.tail]).only_enforce_if(used)
    return {**CLAUSES_ONLY, "new_linear_propagation": False}
