"""A round trip from place 1 through all the places. Its solution lists them in order."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, IntVar

from ..model import Model
from .paths import add_path, path_model_without_end

_START = 0  # A place before the trip, whose one arc leads to place 1.


def round_trip(
    cp: CpModel, places: int, steps: Iterable[tuple[int, int]]
) -> tuple[Model, dict[tuple[int, int], IntVar]]:
    """The model, and the Boolean of each step. It is a path that ends at a copy of place 1."""
    end = places + 1
    arcs = [(a, end, end) if b == 1 else (a, b, b) for a, b in steps if a != b or places == 1]
    path = add_path(cp, [(_START, 1, 1), *arcs], _START, end, through=range(1, end))
    model = path_model_without_end(cp, path, end)
    arcs_used = zip(path.arcs, path.used, strict=True)
    return model, {(a, 1 if b == end else b): x for (a, b, _), x in arcs_used if a != _START}
