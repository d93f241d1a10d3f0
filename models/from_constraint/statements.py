"""The constraints of a `constraint.Problem`, each with its variables and the line that added it."""

import ast
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from constraint import FunctionConstraint, Problem

from ...core.errors import InputError, quoted
from ...core.patching import replaced
from ...core.user_errors import short_path
from ..cpsat.origins import Place, users_place


class Statement(NamedTuple):
    constraint: Any  # A `constraint.Constraint`.
    scope: Sequence[Hashable]
    place: Place | None
    what: str  # For messages, such as "the function sum_is_right".

    def error(self, cause: str) -> InputError:
        source, line = (short_path(self.place[0]), self.place[1]) if self.place else (None, None)
        return InputError(f"{self.what} {cause}", line, source)


@contextmanager
def recording() -> Iterator[None]:
    """Record the line of each variable and constraint that is added to any `Problem`."""
    add, add_variable = Problem.addConstraint, Problem.addVariable

    def add_variable_and_record(problem: Problem, variable: Hashable, domain: Any) -> None:
        add_variable(problem, variable, domain)
        vars(problem).setdefault("_variable_places", {})[variable] = users_place()

    def add_and_record(problem: Problem, *arguments: Any, **keywords: Any) -> None:
        before = len(problem._constraints), len(problem._str_constraints)
        add(problem, *arguments, **keywords)
        after = len(problem._constraints), len(problem._str_constraints)
        for is_text in (False, True):
            for index in range(before[is_text], after[is_text]):
                vars(problem).setdefault("_places", {})[is_text, index] = users_place()

    with (
        replaced(Problem, "addConstraint", add_and_record),
        replaced(Problem, "addVariable", add_variable_and_record),
    ):
        yield


def place_of_variable(problem: Problem, variable: Hashable) -> Place | None:
    return vars(problem).get("_variable_places", {}).get(variable)


def statements_of(problem: Problem) -> Iterator[Statement]:
    places, variables = vars(problem).get("_places", {}), problem._variables
    for index, (constraint, scope) in enumerate(problem._constraints):
        # The library takes no variables to mean all of them.
        made = Statement(
            constraint, list(scope or variables), places.get((False, index)), _what(constraint)
        )
        if unknown := [each for each in made.scope if each not in variables]:
            raise made.error(f"is on {unknown[0]!r}, which is no variable of the problem")
        yield made
    for index, text in enumerate(problem._str_constraints):
        yield _from_text(Statement(text, [], places.get((True, index)), quoted(text)), problem)


def _what(constraint: Any) -> str:
    if not isinstance(constraint, FunctionConstraint):
        return type(constraint).__name__
    name = getattr(constraint._func, "__name__", "<lambda>")
    return "the lambda" if name == "<lambda>" else f"the function {name}"


def _from_text(statement: Statement, problem: Problem) -> Statement:
    """It is read as Python here, since the library's own reading can lose solutions."""
    text = statement.constraint.strip()
    try:
        nodes = ast.walk(ast.parse(text, mode="eval"))
    except SyntaxError as error:
        raise statement.error(f"is no Python expression: {error.msg}") from None
    used = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))
    scope = [name for name in used if name in problem._variables]
    if not scope:
        raise statement.error("names no variable of the problem")
    function = eval(f"lambda {', '.join(scope)}: ({text}\n)", {})
    return statement._replace(constraint=FunctionConstraint(function), scope=scope)
