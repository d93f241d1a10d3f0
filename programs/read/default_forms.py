"""The forms of a problem that names none: its solutions as they are, or its own text for them."""

from dataclasses import replace
from functools import partial
from typing import Any

from ...core.answers import Answers, Form, Misfit, Read
from ...core.errors import InputError
from ...core.problem import AnyProblem
from ...core.tokens import Unordered, is_list, is_number, items_of, number

# What a user's `read_solution` or `write_solution` raises on a value of another shape.
_WRONG_SHAPE = (InputError, ValueError, TypeError, LookupError, AttributeError, SyntaxError)


def answers_of(problem: AnyProblem) -> Answers:
    return problem.answers or own_answers(problem, None)


def own_answers(problem: AnyProblem, example: Any) -> Answers:
    """`example` is any solution that is not empty, or None.

    How deeply it is nested tells one solution from a list of them, and from one of its own rows.
    """
    depth = _depth(example)

    def from_text(instance: Any, text: str) -> Any:
        try:
            solution = problem.read_solution(instance, text)
        except _WRONG_SHAPE:
            return None
        is_alike = type(solution) is type(example) and _depth(solution) == depth
        return solution if is_alike or example is None else None

    def read(shift: int, instance: Any, value: Any) -> Read:
        if isinstance(value, str) and not shift and (solution := from_text(instance, value)):
            return Read(solution)
        shaped = _like(example, value, shift)
        try:
            # The problem's own text puts a solution in its usual order.
            solution = from_text(instance, problem.write_solution(instance, shaped))
        except _WRONG_SHAPE:
            raise Misfit from None
        if isinstance(value, str) and any(map(str.isalpha, value)):
            # Words that neither the instance nor the example holds may be only a remark.
            known = f"{problem.write(instance)} {example}"
            if not all(
                word in known for word in (shaped if depth == 1 else value) if isinstance(word, str)
            ):
                return Read(solution or shaped, neat=False)
        return Read(solution or shaped, neat=example is not None or _depth(shaped) > 0)

    def without_spaces(instance: Any, value: Any) -> Read:
        rows = items_of(value) if depth > 1 else [value]
        if not all(isinstance(row, str) and row.isalnum() for row in rows):
            raise Misfit
        return read(0, instance, list(map(list, rows)) if depth > 1 else list(value))

    usual = Form("the problem's own form", partial(read, 0), is_number=is_number(example))
    forms = [replace(usual, layouts=("line",)) if example is not None and not depth else usual]
    if depth or example is None:
        forms += [
            Form(
                "numbers from 1",
                partial(read, -1),
                only_if="it counts from 1, and the problem from 0",
                alters=True,
            ),
            Form(
                "numbers from 0",
                partial(read, 1),
                only_if="it counts from 0, and the problem from 1",
                alters=True,
            ),
        ]
    if depth:
        forms.append(
            Form("items without spaces", without_spaces, only_if="each character is an item")
        )
    return Answers(lambda _: forms, are_canonical=True)


def _like(example: Any, value: Any, shift: int) -> Any:
    """The value with the types that the example has, and `shift` added to its whole numbers."""
    if isinstance(example, tuple | frozenset) or (example is None and is_list(value)):
        return _items_like(example, value, shift)
    if isinstance(example, str):
        if is_list(value) and all(isinstance(item, str) for item in value):
            return "".join(value)
        if isinstance(value, str | int) and (" " in example or " " not in str(value)):
            return str(value)
    elif isinstance(value, str):
        return _from_word(example, value, shift)
    elif isinstance(value, int | float) or value is None:
        return value + shift if type(value) is int else value
    raise Misfit


def _from_word(example: Any, word: str, shift: int) -> Any:
    if word in ("True", "False"):
        return word == "True"
    try:
        return float(word) if isinstance(example, float) else number(word) + shift
    except (Misfit, ValueError):
        if example is None:
            return word
        raise Misfit from None


def _items_like(example: Any, value: Any, shift: int) -> Any:
    inner = max(example or [None], key=_depth)
    is_pairs = isinstance(inner, tuple) and all(
        _depth(each) == 1 == len(each) - 1 for each in example
    )
    items = list(value.items()) if is_pairs and isinstance(value, dict) else items_of(value)
    if is_pairs and isinstance(value, str) and not any(map(is_list, items)):
        items = [items[start : start + 2] for start in range(0, len(items), 2)]
    elif _depth(inner) and isinstance(value, str) and not all(map(is_list, items)):
        raise Misfit
    # A tuple such as (name, 3) has a type for each place.
    is_record = isinstance(example, tuple) and len(set(map(type, example))) > 1
    examples = example if is_record and len(example) == len(items) else [inner] * len(items)
    items = [_like(each, item, shift) for each, item in zip(examples, items, strict=True)]
    if isinstance(example, frozenset) or (example is None and isinstance(value, Unordered)):
        # A set would hide that an item was given twice.
        return frozenset(items) if len(set(items)) == len(items) else tuple(items)
    return tuple(sorted(items, key=_key) if isinstance(value, Unordered) else items)


def _key(item: Any) -> tuple[bool, Any]:
    return is_number(item), item if is_number(item) else repr(item)


def _depth(solution: Any) -> int:
    if isinstance(solution, tuple | frozenset):
        return 1 + max(map(_depth, solution), default=0)
    return 0
