"""The form of a problem that names none: its own text, or its solutions as they are."""

from typing import Any

from ...core import tokens as values
from ...core.answers import Answers, Form, Misfit, Read
from ...core.errors import InputError
from ...core.problem import AnyProblem


def answers_of(problem: AnyProblem) -> Answers:
    return problem.answers or own_answers(problem, None)


def own_answers(problem: AnyProblem, example: Any) -> Answers:
    """`example` is any solution. How deeply it is nested tells one solution from a list of them."""

    def read(instance: Any, value: Any) -> Read:
        try:
            if not isinstance(value, str):
                if example is not None and values.is_list(value) != bool(_depth(example)):
                    raise Misfit
                value = problem.write_solution(instance, _like(example, value))
            solution = problem.read_solution(instance, value)
        except (InputError, ValueError, TypeError, LookupError, AttributeError, SyntaxError):
            raise Misfit from None
        return Read(solution, example is None or _depth(solution) == _depth(example))

    form = Form("the problem's own form", read, ("line",), is_number=values.is_number(example))
    return Answers(lambda _: [form], are_canonical=True)


def _like(example: Any, value: Any) -> Any:
    """Lists become tuples, or sets where the example has a set."""
    if not values.is_list(value):
        return value
    inner = next(iter(example), None) if isinstance(example, tuple | frozenset) else None
    is_set = (
        isinstance(value, values.Unordered) if example is None else isinstance(example, frozenset)
    )
    items = [_like(inner, item) for item in value]
    if isinstance(value, values.Unordered) and not is_set:
        items.sort()
    return frozenset(items) if is_set else tuple(items)


def _depth(solution: Any) -> int:
    if isinstance(solution, tuple | frozenset):
        return 1 + max(map(_depth, solution), default=0)
    return 0
