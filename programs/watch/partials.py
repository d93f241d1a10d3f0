"""Finds the variable that holds a search's partial solution, and how it is written.

Each variable is tried in each form. The right one can be read at every node, grows from parent
to child, and now and then is a whole solution.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ...core.answers import Form, Read
from ...core.cells import boards_within
from ...core.problem import AnyProblem, Partial
from ...core.tokens import Unordered
from ..read.default_forms import answers_of
from .calls import Call
from .states import State

_MOST_SAMPLED = 150  # Calls.
_NEARLY_ALL = 0.9
AS_IT_IS = Form("as it is", lambda _, value: Read(_as_tuples(value)))
Getter = Callable[[State], Any]


@dataclass(frozen=True)
class Partials:
    variable: str
    of_calls: list[Partial | None]  # None where the variable cannot be read.


def partials_of(
    problem: AnyProblem, instance: Any, calls: Sequence[Call], own: Form | None
) -> Partials | None:
    """`own` is the form of the program's answers. None if no variable fits."""
    sample, ranked = _sample(calls), []
    for name, get in _getters(list(sample.values())):
        values = {at: get(call.state) for at, call in sample.items() if name in call.state}
        for form in _forms(problem, instance, list(values.values()), own):
            read = {at: _read(problem, instance, form, value) for at, value in values.items()}
            if rank := _rank(problem, instance, sample, read, form is own):
                ranked.append((rank, name, get, form))
    if not ranked:
        return None
    _, name, get, form = max(ranked, key=lambda each: each[0])
    return Partials(
        name,
        [
            _read(problem, instance, form, get(call.state)) if name in call.state else None
            for call in calls
        ],
    )


def is_solution(problem: AnyProblem, instance: Any, partial: Partial) -> bool:
    with suppress(Exception):  # Rules need not expect a partial solution.
        return (
            bool(problem.rules) and None not in [*partial] and not problem.rules(instance, partial)
        )
    return False


def grows(problem: AnyProblem, parent: Partial, child: Partial) -> bool:
    with suppress(TypeError):
        return problem.extends(child, parent)
    return False


def _sample(calls: Sequence[Call]) -> dict[int, Call]:
    """The first calls, and the way to the deepest one, which may be a solution."""
    depths: list[int] = []
    for call in calls:
        depths.append(0 if call.parent is None else depths[call.parent] + 1)
    places, at = set(range(min(len(calls), _MOST_SAMPLED))), depths.index(max(depths))
    while at is not None and len(places) < 2 * _MOST_SAMPLED:
        places.add(at)
        at = calls[at].parent
    return {at: calls[at] for at in sorted(places)}


def _getters(calls: Sequence[Call]) -> Iterator[tuple[str, Getter]]:
    """A list that is made at its full length holds a partial solution only up to some index."""
    seen: dict[str, list[Any]] = {}
    for name, value in (pair for call in calls for pair in call.state.items()):
        seen.setdefault(name, []).append(value)
    varying = {n: values for n, values in seen.items() if len(values) == 1 or _varies(values)}
    indices = [n for n, values in varying.items() if {*map(type, values)} == {int}][:4]
    for name, values in varying.items():
        if not all(isinstance(each, list | tuple | dict | str) for each in values):
            continue
        yield name, lambda state, name=name: _without_blanks(state[name])
        if {*map(type, values)} == {list} and len({*map(len, values)}) == 1:
            for index, more in ((index, more) for index in indices for more in (0, 1)):
                yield name, lambda s, n=name, i=index, more=more: s[n][: s.get(i, 0) + more]


def _varies(values: Sequence[Any]) -> bool:
    return any(each != values[0] for each in values)


def _without_blanks(value: Any) -> Any:
    if type(value) is list:
        value = list(value)
        while value and value[-1] in (None, -1):
            value.pop()
    return value


def _forms(problem: AnyProblem, instance: Any, values: list[Any], own: Form | None) -> list[Form]:
    if isinstance(values[0], Unordered) and problem.partial != "subset":
        return []
    if (answers := answers_of(problem)).are_canonical:
        return [AS_IT_IS]
    shape = answers.board and answers.board(instance)
    boards = [
        (instance, b) for x in values[:40] for b in (boards_within(x, *shape) if shape else ())
    ]
    return [*filter(None, [own]), *(form for form in answers.forms(boards) if not form.only_if)]


def _read(problem: AnyProblem, instance: Any, form: Form, value: Any) -> Partial | None:
    if not value:
        return ()
    with suppress(Exception):  # Forms and pictures were made for answers, and this is any value.
        read = form.read(instance, value)
        if read.in_range and not read.flaw:
            _ = problem.draw and problem.draw(instance, read.items)
            return read.items
    return None


def _rank(
    problem: AnyProblem,
    instance: Any,
    calls: dict[int, Call],
    read: dict[int, Partial | None],
    is_own_form: bool,
) -> tuple[bool, float, bool] | None:
    """None if this is not the partial solution."""
    known = {at: partial for at, partial in read.items() if partial is not None}
    steps = [(known.get(calls[at].parent or 0, ()), partial) for at, partial in known.items() if at]
    if len(known) < _NEARLY_ALL * len(read) or not any(known.values()):
        return None
    is_reached = any(each and is_solution(problem, instance, each) for each in known.values())
    growing = fmean([grows(problem, *step) for step in steps] or [1])
    changing = fmean([parent != child for parent, child in steps] or [1])
    if not (is_reached or (growing >= _NEARLY_ALL and changing > 0.3)):
        return None
    return is_reached, round(growing * (1 + changing), 2), is_own_form


def _as_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        value = list(value.values())
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
