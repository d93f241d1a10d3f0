"""Backtracking search for a constraint satisfaction problem, as the textbooks give it.

The inference and the two orders are arguments. With no inference this is chronological
backtracking, and the two others in inference.py make it forward checking and MAC.

Invariant: the variables that have values break no constraint among themselves, and inference has
removed only values that are in no solution below this node. So every solution is reached, once.
"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ...core.flat_model import Goal
from ..strategies.tally import Outcome, Steps, Tally
from .csp import Csp
from .inference import Inference, WipeOut
from .orders import ValueOrder, VariableOrder


class Choice(NamedTuple):
    """A node, as a trace needs it."""

    csp: Csp
    variable: int | None  # None at the root.
    wipe_out: WipeOut | None


def search(
    csp: Csp,
    goal: Goal,
    infer: Inference,
    choose_variable: VariableOrder,
    order_values: ValueOrder,
    tally: Tally,
) -> Steps[bool]:
    """With an objective it is branch and bound: each solution is cheaper than the last."""
    best = inf

    def backtrack(latest: int | None, depth: int) -> Steps[bool]:
        """Search below the node that gave `latest` its value. Returns whether it found any."""
        nonlocal best
        wipe_out = infer(csp, latest)
        outcome = outcome_of(wipe_out)
        yield from tally.node(Choice(csp, latest, wipe_out), depth, outcome)
        if outcome == "solution":
            best = csp.least_cost() if csp.objective else inf
            yield from report_solution(csp.values, goal, tally)
        if outcome != "open":
            return outcome == "solution"

        decisions = [variable for variable in csp.decisions if variable in csp.open]
        variable = choose_variable(csp, decisions or [v for v in csp.helpers if v in csp.open])
        found = False
        for value in order_values(csp, variable, csp.legal_values(variable)):
            mark = csp.assign(variable, value)
            found |= yield backtrack(variable, depth + 1)
            csp.unassign(variable, mark)
            if found and not decisions and not csp.objective:
                break  # Other values for the helpers would only repeat this solution.
        return found

    def outcome_of(wipe_out: WipeOut | None) -> Outcome:
        if wipe_out:
            return "dead"
        if csp.objective and csp.least_cost() >= best:
            return "cut"
        return "open" if csp.open else "solution"

    if not all(rule.open or rule.constraint.holds(csp.values) for rule in csp.rules):
        return False  # A constraint on constants alone is broken.
    return (yield backtrack(None, 0))


def report_solution(values: Sequence[int], goal: Goal, tally: Tally) -> Steps[None]:
    if goal.counting:
        tally.counted += 1
    else:
        yield from tally.found(list(values))
