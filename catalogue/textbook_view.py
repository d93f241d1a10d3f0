"""How a node of a textbook search appears in a trace: its value, the domains, and any wipe-out."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from ..backtrack.general.csp import Csp
from ..backtrack.general.inference import WipeOut
from ..backtrack.general.search import Choice
from ..backtrack.strategies.tally import NodeView
from ..core.picture import Picture
from ..models.cpsat.origins import origins_of, source_line
from ..models.explain.constraint_text import ConstraintText

MOST_VARIABLES = 12  # The most domains that one node shows.
MOST_PIECES = 10  # Of one domain: values, or ranges of them.


class TextbookView:
    def __init__(self, cp: CpModel, proto: CpModelProto) -> None:
        self._text, self._places = ConstraintText(proto), origins_of(cp).constraints
        self._labels = origins_of(cp).labels

    def __call__(self, choice: Choice) -> NodeView:
        """The partial solution has a place for every variable of the model."""
        csp, variable, wipe_out = choice
        given = [None if each in csp.open else value for each, value in enumerate(csp.values)]
        label = ""
        if variable is not None:
            label = f"{self._text.name(variable)} = {self._values(csp, variable)}"
        lines = tuple(self._domains(csp, variable, wipe_out))
        picture = Picture(lines=lines or ("every variable has a value",))
        return NodeView(given, label, picture, tuple(self._why(wipe_out)) if wipe_out else ())

    def _domains(self, csp: Csp, latest: int | None, wipe_out: WipeOut | None) -> Iterator[str]:
        """Where there are many, those that this node may have narrowed come first."""
        left = [each for each in (*csp.decisions, *csp.helpers) if each in csp.open]
        near = {v for rule in ([] if latest is None else csp.rules_on[latest]) for v in rule.open}
        wiped = wipe_out and wipe_out.variable
        shown = set(sorted(left, key=lambda v: (v != wiped, v not in near))[:MOST_VARIABLES])
        for each in filter(shown.__contains__, left):
            yield f"{self._text.name(each)}: {self._values(csp, each)}"
        if len(left) > len(shown):
            yield f"and {len(left) - len(shown):,} more variables"

    def _values(self, csp: Csp, variable: int) -> str:
        labels, domain = self._labels.get(variable), csp.domains[variable]
        pieces = [str(labels[code]) for code in domain] if labels else _runs(domain)
        if len(pieces) > MOST_PIECES:
            pieces[MOST_PIECES - 1 : -1] = ["..."]
        return " ".join(pieces) or "none"

    def _why(self, wipe_out: WipeOut) -> Iterator[str]:
        yield f"no value is left for {self._text.name(wipe_out.variable)}"
        constraint = wipe_out.rule.constraint
        if constraint.position is None:
            yield f"by {constraint.name}"
            return
        yield f"by {self._text.text(constraint.position, constraint.scope)}"
        if place := self._places.get(constraint.position):
            yield source_line(place).heading


def _runs(domain: Sequence[int]) -> list[str]:
    """Such as `1 3 4 7..20`."""
    pieces = []
    for _, run in groupby(enumerate(domain), key=lambda item: item[1] - item[0]):
        values = [value for _, value in run]
        pieces += [f"{values[0]}..{values[-1]}"] if len(values) > 4 else map(str, values)
    return pieces
