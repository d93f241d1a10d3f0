"""Which variable comes next, and in which order its values are tried. Ties go to the earliest."""

from collections.abc import Callable

from .csp import Csp, Rule

VariableOrder = Callable[[Csp, list[int]], int]
ValueOrder = Callable[[Csp, int, list[int]], list[int]]


def first_in_input(csp: Csp, variables: list[int]) -> int:
    return variables[0]


def minimum_remaining_values(csp: Csp, variables: list[int]) -> int:
    return min(variables, key=lambda variable: len(csp.legal_values(variable)))


def highest_degree(csp: Csp, variables: list[int]) -> int:
    """The variable in the most constraints with other open variables."""
    return max(variables, key=lambda variable: len(_shared_rules(csp, variable)))


def weighted_degree(csp: Csp, variables: list[int]) -> int:
    """dom/wdeg: the fewest values for the weight of those constraints."""

    def ratio(variable: int) -> float:
        weight = sum(rule.weight for rule in _shared_rules(csp, variable))
        return len(csp.legal_values(variable)) / max(weight, 1)

    return min(variables, key=ratio)


def _shared_rules(csp: Csp, variable: int) -> list[Rule]:
    return [rule for rule in csp.rules_on[variable] if len(rule.open) > 1]


def ascending(csp: Csp, variable: int, values: list[int]) -> list[int]:
    return values


def least_constraining(csp: Csp, variable: int, values: list[int]) -> list[int]:
    """First the value that leaves its neighbours the most values."""
    pairs = [rule for rule in csp.rules_on[variable] if len(rule.open) == 2]
    neighbours = {other for rule in pairs for other in rule.open if other != variable}

    def values_left(value: int) -> int:
        mark = csp.assign(variable, value)
        left = sum(len(csp.tested_values(neighbour)) for neighbour in neighbours)
        csp.unassign(variable, mark)
        return left

    return sorted(values, key=values_left, reverse=True)


VARIABLE_ORDERS: dict[str, VariableOrder] = {
    "input": first_in_input,
    "mrv": minimum_remaining_values,
    "degree": highest_degree,
    "wdeg": weighted_degree,
}
VALUE_ORDERS: dict[str, ValueOrder] = {"ascending": ascending, "lcv": least_constraining}
