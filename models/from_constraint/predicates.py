"""States a constraint that is known only as a Python function of its variables' values."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product
from math import perm, prod
from typing import Any

from constraint import AllDifferentConstraint
from ortools.sat.python.cp_model import CpModel, IntVar

from ...core.names import listed
from . import symbolic
from .codes import Codes
from .statements import Statement

SMALL_TABLE = 100_000  # Up to this many combinations, a table is the first choice.
MOST_COMBINATIONS = 5_000_000
MOST_ROWS = 500_000
# A function may rely on other constraints to keep away the values that it cannot handle.
_OUT_OF_RANGE = (ArithmeticError, LookupError, ValueError)

Row = tuple[int, ...]


class Predicates:
    def __init__(
        self,
        cp: CpModel,
        variables: Mapping[Hashable, IntVar],
        codes: Codes,
        statements: Iterable[Statement],
    ) -> None:
        self._cp, self._variables, self._codes = cp, variables, codes
        self._all_different = [
            set(each.scope)
            for each in statements
            if type(each.constraint) is AllDifferentConstraint
        ]
        self.notes: dict[Any, str] = {}  # One for each line.

    def state(self, statement: Statement, function: Callable[..., Any]) -> None:
        names = list(dict.fromkeys(statement.scope))
        variables = [self._variables[name] for name in names]
        holds = _on_distinct(function, statement.scope, names)
        domains = [self._codes.values[name] for name in names]
        combinations, is_whole = prod(map(len, domains)), self._codes.whole.issuperset(names)
        if combinations > SMALL_TABLE and is_whole and symbolic.state(self._cp, holds, variables):
            return
        if combinations <= MOST_COMBINATIONS:
            allowed = self._allowed(statement, holds, names, product(*domains))
            if 2 * len(allowed) > combinations:
                kept = set(allowed)
                rows = [row for row in product(*domains) if row not in kept]
                self._cp.add_forbidden_assignments(variables, _few(rows, statement))
                return
        else:
            rows = self._different_rows(statement, names, combinations)
            allowed = self._allowed(statement, holds, names, rows)
        if allowed:
            self._cp.add_allowed_assignments(variables, _few(allowed, statement))
        else:
            self._cp.add(False)

    def _different_rows(
        self, statement: Statement, names: list[Hashable], combinations: int
    ) -> Iterator[Row]:
        """Where the variables must all differ, as in a letter sum, far fewer rows are possible."""
        domains = [self._codes.values[name] for name in names]
        codes = sorted(set().union(*domains))
        share_codes = len({name in self._codes.whole for name in names}) == 1
        differ = share_codes and any(scope.issuperset(names) for scope in self._all_different)
        if not differ or perm(len(codes), len(names)) > MOST_COMBINATIONS:
            raise _refusal(
                statement,
                f"it is no plain arithmetic, and its variables ({listed(list(map(str, names)))}) "
                f"have {combinations:.3g} combinations, where a table takes {MOST_COMBINATIONS:,}",
            )
        rows = permutations(codes, len(names))
        for place, domain in enumerate(domains):
            if len(domain) < len(codes):
                rows = filter(lambda row, place=place, domain=domain: row[place] in domain, rows)
        return rows

    def _allowed(
        self,
        statement: Statement,
        holds: Callable[..., Any],
        names: list[Hashable],
        rows: Iterable[Row],
    ) -> list[Row]:
        domains = [self._codes.values[name] for name in names]
        are_values = all(type(x) is int and x == code for d in domains for code, x in d.items())
        allowed, failure, has_answered = [], None, False
        for row in rows:
            values = row if are_values else [d[code] for d, code in zip(domains, row, strict=True)]
            try:
                if holds(*values):
                    allowed.append(row)
                has_answered = True
            except _OUT_OF_RANGE as error:
                failure = failure or _raises(error, names, values)
            except Exception as error:
                raise statement.error(_raises(error, names, values)) from None
        if failure and not has_answered:
            raise statement.error(failure)
        if failure:
            note = statement.error(f"{failure}; such values count as no solution")
            self.notes.setdefault(statement.place, str(note))
        return allowed


def _on_distinct(
    function: Callable[..., Any], scope: Sequence[Hashable], names: list[Hashable]
) -> Callable[..., Any]:
    """The same function, with one argument for a variable that it is given twice."""
    if len(names) == len(scope):
        return function
    places = list(map(names.index, scope))
    return lambda *values: function(*(values[place] for place in places))


def _raises(error: Exception, names: Sequence[Hashable], values: Sequence[Any]) -> str:
    given = listed([f"{name} = {value!r}" for name, value in zip(names, values, strict=True)])
    return f"raises {type(error).__name__} ({error}) for {given}"


def _few(rows: list[Row], statement: Statement) -> list[Row]:
    if len(rows) > MOST_ROWS:
        raise _refusal(
            statement, f"its table has {len(rows):,} rows, and the limit is {MOST_ROWS:,}"
        )
    return rows


def _refusal(statement: Statement, why: str) -> Exception:
    advice = "split it into constraints on fewer variables, or use --solver constraint"
    return statement.error(f"cannot be translated: {why}; {advice}")
