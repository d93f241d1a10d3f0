"""The same call with the instance in each other form, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.check_options import CheckOptions
from ...core.input_habits import Hints, InputForm, InputHabits, combinations_by_rank
from ..call.at_hand import names_in
from .roles import Roles, kind_of, leaves

MOST_FORMS = 24
MOST_INPUTS = 60
_TILES = {*range(1, 16), *"123456789"}  # Symbols that every form has, and so tell none apart.


def input_texts(options: CheckOptions, habits: InputHabits, hints: Hints) -> Iterator[CheckOptions]:
    yield options
    for stdin in () if options.stdin else habits.inputs(hints)[:MOST_INPUTS]:
        yield replace(options, stdin=stdin)


def argument_forms(
    options: CheckOptions, habits: InputHabits, hints: Hints, roles: Roles, numpy: str | None
) -> Iterator[CheckOptions]:
    """`numpy` is the name under which the file imports it."""
    assigned = set(re.findall(r"(?<![.\w])(\w+) = ", options.call or "")) | options.sets.keys()
    in_call = names_in(options.call) - assigned
    used = in_call | {each for text in options.sets.values() for each in names_in(text)}
    choices = [
        _likeliest_first(forms if {} in forms else [{}, *forms], hints, roles)
        for forms in habits.forms(hints)
        if any(used & form.keys() for form in forms)
    ]
    grids = sorted(
        n for n in used & roles.names.keys() if _shape(roles.names[n])[:2] == [list, list]
    )
    if numpy and (grids := grids or ["rows"] * ("rows" in used)):
        choices.append([{name: f"{numpy}.array({name})" for name in grids}, {}])
    for forms in combinations_by_rank(*choices)[:MOST_FORMS]:
        form: dict[str, str] = {}
        for each in forms:
            form |= {name: _substituted(text, form) for name, text in each.items()}
        yield _in_form(options, form, in_call, roles)


def _in_form(
    options: CheckOptions, form: InputForm, in_call: set[str], roles: Roles
) -> CheckOptions:
    """A list keeps its name, since the answer may be left in it."""
    lists = {
        n: text for n, text in form.items() if n in in_call and kind_of(roles.names[n]) == "data"
    }
    others = {name: text for name, text in form.items() if name in in_call and name not in lists}
    steps = [f"{name} = {text}" for name, text in lists.items()]
    return replace(
        options,
        call=options.call and "; ".join([*steps, _substituted(options.call, others)]),
        sets={name: _substituted(text, form) for name, text in options.sets.items()},
    )


def _substituted(text: str, form: InputForm) -> str:
    return re.sub(r"(?<![.\w\"])\w+\b(?!=|\")", lambda name: form.get(name[0], name[0]), text)


def _likeliest_first(forms: Sequence[InputForm], hints: Hints, roles: Roles) -> list[InputForm]:
    """By how much the instance in that form looks like the file's own demo data."""
    name = next(key for form in forms for key in form)
    examples = [each for each in hints.examples if kind_of(each) == kind_of(roles.names[name])]
    examples = [(_shape(each), set(leaves(each))) for each in examples if len([*leaves(each)]) > 1]

    def value_in(form: InputForm) -> Any:
        try:
            return roles.values(form.get(name, name))[0]
        except NameError:  # It uses one of the program's own classes.
            return roles.names[name]

    def likeness(form: InputForm) -> float:
        value = value_in(form)
        shape, symbols = _shape(value), set(leaves(value)) - _TILES
        scores = [
            (shape == its_shape)
            + (_loosely(shape) == _loosely(its_shape))
            + (_loosely(shape)[:-1] == _loosely(its_shape)[:-1])
            + (symbols <= its)
            for its_shape, its in examples
        ]
        named = [
            each for each in {*leaves(value)} if each in hints.symbols and each not in range(16)
        ]
        return max(scores, default=0) + len(named) / 20

    # Another blank or wall than the demo's could make a wrong program seem right.
    shown = [_marks(each) for each in hints.examples if len([*leaves(each)]) >= 9]
    alike = [f for f in forms if (marks := _marks(value_in(f))) and marks in shown] or forms
    usual = [form for form in alike if _has_demos_type(value_in(form), hints)]
    return sorted(usual or alike, key=likeness, reverse=True)


def _has_demos_type(value: Any, hints: Hints) -> bool:
    """A blank of "0" is true where the demo's 0 is false, which can hide a mistake."""
    ours = [*leaves(value)]
    demos = [theirs for each in hints.examples if len(theirs := [*leaves(each)]) == len(ours)]
    has_text = any(isinstance(each, str) for each in hints.examples) or any(
        isinstance(each, str) for demo in demos for each in demo
    )
    return not demos or has_text or not all(isinstance(each, str) for each in ours)


def _marks(value: Any) -> set[str]:
    """Its symbols for blanks, walls and the like."""
    return {str(each) for each in leaves(value) if each not in _TILES}


def _shape(value: Any) -> list[type]:
    """The types on the way down to its first number or string."""
    is_nested = isinstance(value, list | tuple | set) and value
    return [type(value), *(_shape(next(iter(value))) if is_nested else ())]


def _loosely(shape: list[type]) -> list[type]:
    return [list if each is tuple else each for each in shape]
