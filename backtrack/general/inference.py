"""What a search infers after it gives a variable a value. At the root, that variable is None."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .csp import Csp, Rule
from .supports import supported_values


class WipeOut(NamedTuple):
    """The rule left the variable with no value."""

    variable: int
    rule: Rule


Inference = Callable[[Csp, int | None], WipeOut | None]


def no_inference(csp: Csp, latest: int | None) -> None:
    """Chronological backtracking looks only back, at the variables that have values."""


def forward_checking(csp: Csp, latest: int | None) -> WipeOut | None:
    """Where a rule has one open variable left, remove the values that would break it."""
    for rule in _touched(csp, latest):
        if len(rule.open) == 1:
            [variable] = rule.open
            csp.narrow(variable, list(csp.allowed(rule, variable, csp.domains[variable])))
            if not csp.domains[variable]:
                return _wiped_out(variable, rule)
    return None


def arc_consistency(csp: Csp, latest: int | None) -> WipeOut | None:
    """AC-3: remove the values that have no support in some rule, until every value has."""
    queue = deque(rule for rule in _touched(csp, latest) if rule.open)
    waiting = set(queue)
    while queue:
        waiting.remove(rule := queue.popleft())
        for variable, kept in supported_values(csp, rule):
            if len(kept) == len(csp.domains[variable]):
                continue
            csp.narrow(variable, kept)
            if not kept:
                return _wiped_out(variable, rule)
            affected = [other for other in csp.rules_on[variable] if other not in waiting]
            queue += affected
            waiting.update(affected)
    return None


def _touched(csp: Csp, latest: int | None) -> Iterable[Rule]:
    return csp.rules if latest is None else csp.rules_on[latest]


def _wiped_out(variable: int, rule: Rule) -> WipeOut:
    rule.weight += 1
    return WipeOut(variable, rule)


INFERENCES: dict[str, Inference] = {
    "bt": no_inference,
    "fc": forward_checking,
    "mac": arc_consistency,
}
