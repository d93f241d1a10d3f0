"""Which values have a support in a constraint: values for its other variables that satisfy it.

Trying every combination takes exponential time. So a sum is first tested by its least and greatest
totals, and combinations are tried only once few are left. Until then a value without support may
stay, which costs nodes and never a solution.
"""

from collections.abc import Iterator
from itertools import product
from math import prod

from ...core.flat_model import Linear
from .csp import Csp, Rule

MOST_COMBINATIONS = 1000  # Of the other variables' values.


def supported_values(csp: Csp, rule: Rule) -> Iterator[tuple[int, list[int]]]:
    """Open variables, each with the values that it may keep. The caller narrows as they come."""
    linear, variables = rule.constraint.linear, sorted(rule.open)
    if linear:
        yield from _within_bounds(csp, linear, variables)
        if linear.is_inequality:  # Then the bounds have said all there is to say.
            return
    undecided = [v for v in variables if len(csp.domains[v]) > 1]
    if 2 ** (len(undecided) - 1) > MOST_COMBINATIONS:
        return
    for variable in variables:  # The others have only this value left.
        csp.values[variable] = csp.domains[variable][0]
    for variable in undecided or variables[-1:]:
        yield variable, _with_support(csp, rule, variable, [v for v in undecided if v != variable])


def _with_support(csp: Csp, rule: Rule, variable: int, others: list[int]) -> list[int]:
    domains = [csp.domains[other] for other in others]
    if prod(map(len, domains)) > MOST_COMBINATIONS:
        return csp.domains[variable]
    holds, assignment, kept = rule.constraint.holds, csp.values, []
    for value in csp.domains[variable]:
        assignment[variable] = value
        for combination in product(*domains):
            for other, others_value in zip(others, combination, strict=True):
                assignment[other] = others_value
            if holds(assignment):
                kept.append(value)
                break
    return kept


def _within_bounds(
    csp: Csp, linear: Linear, variables: list[int]
) -> Iterator[tuple[int, list[int]]]:
    domains, unsettled = csp.domains, []
    for variable, value in linear.conditions:
        if value not in domains[variable]:
            return  # The sum is not enforced.
        if len(domains[variable]) > 1:
            unsettled.append((variable, value))
    ends = {
        variable: sorted((times * domains[variable][0], times * domains[variable][-1]))
        for variable, times in linear.coefficients.items()
    }
    least, most = (sum(pair[side] for pair in ends.values()) for side in (0, 1))
    if not linear.allowed.meets(least, most):
        if not unsettled:
            yield variables[-1], []
        elif len(unsettled) == 1:  # The one condition that is still open has to fail.
            yield unsettled[0][0], [1 - unsettled[0][1]]
        return
    for variable in () if unsettled else variables:
        if times := linear.coefficients.get(variable):
            low, high = least - ends[variable][0], most - ends[variable][1]
            meets, domain = linear.allowed.meets, domains[variable]
            yield variable, [x for x in domain if meets(low + times * x, high + times * x)]
