"""A model's constraints in words that their author knows: with the names of the variables."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ...core.flat_model import INFINITE
from ...core.names import listed
from ..flat.reader import scope_at

_FUNCTIONS = {  # CP-SAT's word for a kind, and the name of the method that adds it.
    "all_diff": "all_different",
    "lin_max": "max_equality",
    "int_prod": "multiplication_equality",
    "int_div": "division_equality",
    "int_mod": "modulo_equality",
    "routes": "multiple_circuit",
}


class ConstraintText:
    def __init__(self, proto: Any) -> None:
        self.proto = proto

    def name(self, variable: int) -> str:
        return self.proto.variables[variable].name or f"#{variable}"

    def constant(self, variable: int) -> int | None:
        """The value of a variable that OR-Tools made to stand for a number."""
        made = self.proto.variables[variable]
        return made.domain[0] if not made.name and made.domain[0] == made.domain[-1] else None

    def variables(self, index: int) -> list[int]:
        return [each for each in scope_at(index, self.proto) if self.constant(each) is None]

    def names(self, index: int) -> list[str]:
        return list(map(self.name, self.variables(index)))

    def kind(self, index: int) -> str:
        return self.proto.constraints[index].WhichOneof("constraint") or ""

    def text(self, index: int, among: Collection[int] | None = None) -> str:
        """Short enough for one line. A label comes first. `among` picks the variables to name."""
        constraint, kind = self.proto.constraints[index], self.kind(index)
        if kind == "linear":
            terms = self._terms(constraint.linear)
            shown = terms if len(terms) <= 6 else [*terms[:4], "...", terms[-1]]
            text = _within(_added(shown), constraint.linear.domain)
        elif kind == "all_diff" and len(pair := self._arguments(index, among)) == 2:
            text = " != ".join(pair)
        elif kind in ("bool_or", "bool_and") and len(literals := self._arguments(index)) < 2:
            text = f"{literals[0]} is true" if literals else str(kind == "bool_and")
        else:
            text = f"{_FUNCTIONS.get(kind, kind)}({listed(self._arguments(index, among))})"
        if constraint.enforcement_literal:
            text += f" if {listed(self._literals(constraint.enforcement_literal))}"
        return f"{constraint.name}: {text}" if constraint.name else text

    def domain_text(self, variable: int) -> str:
        return _within(self.name(variable), self.proto.variables[variable].domain)

    def key(self, index: int) -> tuple[Any, ...]:
        """Sums and clauses of two models that have the same key are the same."""
        constraint = self.proto.constraints[index]
        is_linear = self.kind(index) == "linear"
        parts = self._terms(constraint.linear) if is_linear else self._arguments(index)
        conditions = frozenset(self._literals(constraint.enforcement_literal))
        return self.kind(index), frozenset(parts), tuple(constraint.linear.domain), conditions

    def _arguments(self, index: int, among: Collection[int] | None = None) -> list[str]:
        constraint = self.proto.constraints[index]
        message = getattr(constraint, self.kind(index) or "linear")
        if self.kind(index) == "all_diff":
            items = [x for x in message.exprs if among is None or set(x.vars) <= set(among)]
            return list(map(self._expression, items))
        if hasattr(message, "literals") and not hasattr(message, "tails"):
            literals = message.literals
            return self._literals(x for x in literals if among is None or max(x, ~x) in among)
        return [self.name(x) for x in self.variables(index) if among is None or x in among]

    def _expression(self, message: Any) -> str:
        parts = [*self._terms(message), *([str(message.offset)] if message.offset else [])]
        return _added(parts)

    def _terms(self, linear: Any) -> list[str]:
        factors = ({1: "", -1: "-"}.get(times, f"{times} * ") for times in linear.coeffs)
        return [f"{f}{self._value(max(v, ~v))}" for f, v in zip(factors, linear.vars, strict=True)]

    def _literals(self, literals: Iterable[int]) -> list[str]:
        return [
            self._value(each) if each >= 0 else f"not {self._value(~each)}" for each in literals
        ]

    def _value(self, variable: int) -> str:
        constant = self.constant(variable)
        return self.name(variable) if constant is None else str(constant)


def _added(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _within(what: str, domain: Sequence[int]) -> str:
    ranges = list(zip(domain[::2], domain[1::2], strict=True))
    match ranges:
        case [(low, high)] if low == high:
            return f"{what} == {low}"
        case [(low, high)] if low < -INFINITE:
            return f"{what} <= {high}"
        case [(low, high)] if high > INFINITE:
            return f"{what} >= {low}"
        case [(low, high)]:
            return f"{low} <= {what} <= {high}"
        case [(low, below), (above, high)] if above == below + 2 and min(-low, high) > INFINITE:
            return f"{what} != {below + 1}"
        case _:
            return f"{what} in {{{listed([f'{a}..{b}' if a < b else str(a) for a, b in ranges])}}}"
