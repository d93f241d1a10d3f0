"""A `constraint.Problem` as a `CpModel`. The library's constraints become CP-SAT's own where they
can, and every other constraint is a predicate, which predicates.py states."""

import operator
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor, isfinite, lcm, prod
from typing import Any

import constraint as library
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr, LinearExprT

from ..cpsat.origins import origins_of
from .codes import Codes, Numbering
from .predicates import Predicates
from .statements import Statement, place_of_variable, statements_of

_RELATIONS = {"Exact": operator.eq, "Min": operator.ge, "Max": operator.le}
_DIGITS = 10  # The library rounds a sum or a product of floats to this many decimal places.
_LARGEST_SUM = 2**60


class Translation:
    """The variables of the problem determine every helper that is added."""

    def __init__(self, problem: library.Problem, codes: Codes) -> None:
        self.cp, self._codes = CpModel(), codes
        self.variables: dict[Hashable, IntVar] = {
            name: self.cp.new_int_var_from_domain(Domain.from_values(list(values)), str(name))
            for name, values in codes.values.items()
        }
        origins = origins_of(self.cp)
        origins.labels = {x.index: codes.labels(name) or {} for name, x in self.variables.items()}
        places = {x.index: place_of_variable(problem, name) for name, x in self.variables.items()}
        origins.bounds = {index: place for index, place in places.items() if place}
        statements = list(statements_of(problem))
        self._predicates = Predicates(self.cp, self.variables, codes, statements)
        for statement in statements:
            first = len(self.cp.proto.constraints)
            self._state(statement)
            for index in range(first, len(self.cp.proto.constraints)):
                if statement.place:
                    origins.constraints[index] = statement.place
                else:
                    self.cp.proto.constraints[index].name = statement.what
        self.notes = self._predicates.notes

    def _state(self, statement: Statement) -> None:
        """A subclass may mean anything, so only the library's very classes are known."""
        given, scope = statement.constraint, statement.scope
        is_known = type(given).__module__.partition(".")[0] == "constraint"
        kind = type(given).__name__.removesuffix("Constraint") if is_known else ""
        if kind == "Function":
            self._predicates.state(statement, given._func)
        elif kind == "AllDifferent":
            self.cp.add_all_different(self._comparable(scope))
        elif kind == "AllEqual":
            for left, right in pairwise(self._comparable(scope)):
                self.cp.add(left == right)
        elif kind in ("InSet", "NotInSet"):
            for name in scope:
                self._keep(name, lambda value: (value in given._set) == (kind == "InSet"))
        elif kind in ("SomeInSet", "SomeNotInSet"):
            wanted = kind == "SomeInSet"
            hits = [self._image(name, lambda x: int((x in given._set) == wanted)) for name in scope]
            self._bound(LinearExpr.sum(hits), "Exact" if given._exact else "Min", given._n)
        elif kind.endswith(("Sum", "Prod")):
            self._arithmetic(statement, kind)
        else:
            self._own_class(statement)

    def _arithmetic(self, statement: Statement, kind: str) -> None:
        """`kind` is such as `MaxSum` or `VariableExactProd`."""
        given, is_sum = statement.constraint, kind.endswith("Sum")
        relation = kind.removeprefix("Variable").removesuffix("Sum").removesuffix("Prod")
        if kind.startswith("Variable"):
            names = list(given.sum_vars if is_sum else given.product_vars)
            targets, limit = [given.target_var], 0
        else:
            names, targets, limit = list(statement.scope), [], getattr(given, f"_{kind.lower()}")
        if unknown := [name for name in (*names, *targets) if name not in self.variables]:
            raise statement.error(f"is on {unknown[0]!r}, which is no variable of the problem")
        factors = list(getattr(given, "_multipliers", None) or [1] * len(names))
        terms = [*zip(names, factors, strict=False), *((target, -1) for target in targets)]
        if is_sum and self._linear(terms, relation, limit):
            if any(type(x) is float for name in names for x in self._codes.values[name].values()):
                cause = "is added up exactly; python-constraint rounds, and may lose solutions"
                self._predicates.notes.setdefault(statement.place, str(statement.error(cause)))
            return

        def holds(*values: Any) -> Any:
            items = values[: len(names)]
            total = sum(map(operator.mul, items, factors)) if is_sum else prod(items)
            total = round(total, _DIGITS) if type(total) is float else total
            return _RELATIONS[relation](total, values[-1] if targets else limit)

        self._predicates.state(statement._replace(scope=[*names, *targets]), holds)

    def _linear(self, terms: Sequence[tuple[Hashable, Any]], relation: str, limit: Any) -> bool:
        """State a sum exactly. Returns False if its numbers are no short decimals."""
        whole, values = self._codes.whole, self._codes.values
        try:
            exact = [(name, _decimal(factor)) for name, factor in terms]
            # A whole variable's ends show how large its term can be.
            products = [
                [factor, *(factor * end for end in (min(values[name]), max(values[name])))]
                if name in whole
                else [factor * _decimal(value) for value in values[name].values()]
                for name, factor in exact
            ]
            limit = _decimal(limit)
        except ValueError:
            return False
        scale = lcm(*(each.denominator for term in products for each in term))
        reach = sum(max(map(abs, term)) for term in products) + abs(limit)
        if 10**_DIGITS % scale or scale * reach > _LARGEST_SUM:
            return False
        scaled = [
            int(scale * factor) * self.variables[name]
            if name in whole
            else self._image(name, lambda x, by=scale * factor: int(by * _decimal(x)))
            for name, factor in exact
        ]
        self._bound(LinearExpr.sum(scaled), relation, limit * scale)
        return True

    def _bound(self, total: LinearExprT, relation: str, limit: Fraction) -> None:
        if relation == "Exact":
            self.cp.add(total == int(limit) if limit == int(limit) else False)
        else:
            self.cp.add(total >= ceil(limit) if relation == "Min" else total <= floor(limit))

    def _own_class(self, statement: Statement) -> None:
        """Ask the object as the library would: to prune the domains, then about each assignment."""
        given, scope = statement.constraint, statement.scope
        domains = {name: library.Domain(x.values()) for name, x in self._codes.values.items()}
        entries = [(given, scope)]
        by_variable = {name: entries * scope.count(name) for name in domains}
        given.preProcess(scope, domains, entries, by_variable)
        for name, left in domains.items():
            if len(left) < len(self._codes.values[name]):
                self._keep(name, left.__contains__)
        if entries:  # It takes itself out if the pruning has said it all.
            self._predicates.state(
                statement, lambda *x: given(scope, domains, dict(zip(scope, x, strict=True)))
            )

    def _keep(self, name: Hashable, is_kept: Callable[[Any], bool]) -> None:
        kept = [code for code, value in self._codes.values[name].items() if is_kept(value)]
        if name in self._codes.whole or not kept:
            self.cp.add_linear_expression_in_domain(self.variables[name], Domain.from_values(kept))
        else:  # An explanation would show a domain's codes, which the user does not know.
            self.cp.add_allowed_assignments([self.variables[name]], [[code] for code in kept])

    def _comparable(self, scope: Sequence[Hashable]) -> list[IntVar]:
        """Variables that are equal exactly when these have equal values."""
        if len({name in self._codes.whole for name in scope}) == 1:
            return [self.variables[name] for name in scope]
        numbering = Numbering()
        return [self._image(name, numbering.number) for name in scope]

    def _image(self, name: Hashable, function: Callable[[Any], int]) -> IntVar:
        """A helper whose value is `function` of this variable's."""
        rows = [(code, function(value)) for code, value in self._codes.values[name].items()]
        image = self.cp.new_int_var_from_domain(Domain.from_values([y for _, y in rows]), "")
        self.cp.add_allowed_assignments([self.variables[name], image], rows)
        return image


def _decimal(number: Any) -> Fraction:
    """The short decimal that a float stands for. Raises `ValueError` if there is none."""
    if isinstance(number, float):
        if not isfinite(number) or float(text := f"{number:.12g}") != number:
            raise ValueError
        return Fraction(text)
    if hasattr(number, "__index__"):
        return Fraction(operator.index(number))
    raise ValueError
