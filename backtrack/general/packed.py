"""Forward checking for constraints on two variables, with every domain in one integer.

It makes the same nodes as search.py, which is its reference. Each variable has a field: a bit for
each of its values, and a spare bit above them. For each value there is a mask of all the values
that it allows, so one `&` is a whole forward check. Adding a full set of value bits then carries
into the spare bit of exactly the fields that are not empty.
"""

from functools import cache
from itertools import accumulate

from ...core.flat_model import Goal
from ..strategies.tally import Steps, Tally
from .csp import Csp
from .inference import forward_checking
from .search import report_solution

MOST_VALUES = 4000  # With more, every step would be slow, since it copies them all.
NODES_AT_ONCE = 500  # Between two looks at the clock.


def suits(csp: Csp) -> bool:
    is_binary = all(1 <= len(rule.open) <= 2 for rule in csp.rules)
    is_small = sum(len(csp.domains[variable]) for variable in csp.open) <= MOST_VALUES
    return is_binary and is_small and bool(csp.decisions) and not (csp.helpers or csp.objective)


def search(csp: Csp, goal: Goal, by_mrv: bool, tally: Tally) -> Steps[None]:
    if forward_checking(csp, None):
        return
    layout = _Layout(csp)
    full, spare, allowed_by = layout.full, layout.spare, cache(layout.allowed_by)
    # Each entry is a node that has values left to try for its next variable.
    stack, nodes, deepest = [(full, *_next_variable(full, layout.fields, by_mrv))], 0, 0
    while stack:
        domains, untried, rest = stack.pop()
        bit = untried & -untried
        if untried != bit:
            stack.append((domains, untried ^ bit, rest))
        domains &= allowed_by(bit)
        nodes += 1
        deepest = max(deepest, len(layout.fields) - len(rest))
        is_alive = (domains + full) & spare == spare
        if is_alive and rest:
            stack.append((domains, *_next_variable(domains, rest, by_mrv)))
        if (is_alive and not rest) or nodes == NODES_AT_ONCE or not stack:
            tally.add(nodes, deepest)
            nodes = 0
            if is_alive and not rest:
                yield from report_solution(
                    () if goal.counting else layout.read(domains), goal, tally
                )
            yield from tally.heartbeat()


def _next_variable(domains: int, fields: list[int], by_mrv: bool) -> tuple[int, list[int]]:
    """The values of the variable to take next, and the fields of the others."""
    place = 0
    if by_mrv:
        sizes = [(domains & field).bit_count() for field in fields]
        place = sizes.index(min(sizes))
    rest = fields.copy()
    return domains & rest.pop(place), rest


class _Layout:
    """Which bit stands for which value of which variable."""

    def __init__(self, csp: Csp) -> None:
        self._csp = csp
        sizes = [len(csp.domains[variable]) for variable in csp.decisions]
        starts = [0, *accumulate(size + 1 for size in sizes)]
        self._bits = {
            variable: {value: 1 << at for at, value in enumerate(csp.domains[variable], start)}
            for variable, start in zip(csp.decisions, starts, strict=False)
        }
        self._meanings = {b: (v, x) for v, bits in self._bits.items() for x, b in bits.items()}
        self.fields = [sum(bits.values()) for bits in self._bits.values()]
        self.full = sum(self.fields)
        self.spare = sum(1 << start - 1 for start in starts[1:])

    def allowed_by(self, bit: int) -> int:
        csp, (variable, value) = self._csp, self._meanings[bit]
        csp.values[variable] = value
        left = {variable: [value]}
        for rule in csp.rules_on[variable]:
            for other in rule.open - {variable}:
                left[other] = list(csp.allowed(rule, other, left.get(other, csp.domains[other])))
        mask = self.full
        for other, values in left.items():
            bits = self._bits[other]
            mask -= sum(bits.values()) - sum(map(bits.__getitem__, values))
        return mask

    def read(self, domains: int) -> list[int]:
        values = list(self._csp.values)
        for field in self.fields:
            variable, values[variable] = self._meanings[domains & field]
        return values
