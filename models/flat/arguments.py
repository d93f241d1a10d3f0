"""The arguments of a constraint, each as a function of the variables' values."""

from collections.abc import Callable, Sequence
from operator import itemgetter, mul
from typing import Any

from ...core.flat_model import Values

Number = Callable[[Values], int]
Numbers = Callable[[Values], Sequence[int]]
Span = tuple[int, int]  # The start and the end of an interval.


class Arguments:
    """Reads the arguments of one constraint, and collects the variables that they use."""

    def __init__(self, constraints: Sequence[Any]) -> None:
        self._constraints = constraints  # An interval is named by its index among these.
        self.scope: list[int] = []

    def variables(self, references: Sequence[int]) -> Numbers:
        """In the proto, the reference `~i` stands for minus variable `i`."""
        return self._references(references[:], negated_from=0)

    def literals(self, references: Sequence[int]) -> Numbers:
        """Each gives 0 or 1. The reference `~i` stands for "not variable `i`"."""
        return self._references(references[:], negated_from=1)

    def sum(self, message: Any, constant: int = 0) -> Number:
        items, coefficients = self.variables(message.vars), message.coeffs[:]
        if len(coefficients) == 1 and (only := message.vars[0]) >= 0:  # This is quicker.
            [times] = coefficients
            return lambda values: times * values[only] + constant
        return lambda values: sum(map(mul, coefficients, items(values)), constant)

    def expression(self, message: Any) -> Number:
        return self.sum(message, message.offset)

    def expressions(self, messages: Sequence[Any]) -> Numbers:
        plain = [each.vars[0] for each in messages if not each.offset and each.coeffs[:] == [1]]
        if len(plain) == len(messages):  # The usual case, which is much quicker to evaluate.
            return self.variables(plain)
        items = [self.expression(each) for each in messages]
        return lambda values: [item(values) for item in items]

    def intervals(self, indices: Sequence[int]) -> Callable[[Values], list[Span | None]]:
        """An interval that is absent gives None."""
        spans = [self._interval(self._constraints[index]) for index in indices]
        return lambda values: [span(values) for span in spans]

    def _interval(self, constraint: Any) -> Callable[[Values], Span | None]:
        present = self.literals(constraint.enforcement_literal)
        start, end = map(self.expression, (constraint.interval.start, constraint.interval.end))
        return lambda values: (start(values), end(values)) if all(present(values)) else None

    def _references(self, references: Sequence[int], negated_from: int) -> Numbers:
        if len(references) > 1 and min(references) >= 0:
            self.scope += references
            return itemgetter(*references)
        self.scope += [max(each, ~each) for each in references]
        return lambda values: [
            values[each] if each >= 0 else negated_from - values[~each] for each in references
        ]
