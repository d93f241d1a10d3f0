"""How programs take an instance, for a problem that does not say: worked out from one instance."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from itertools import permutations
from typing import Any

from ...core.input_habits import Hints, InputHabits, Limit, Sign

SIZE_NAMES = (
    "(board|grid|num|n|numberof)?(n|size|side|dim|dimension|queens?|digits|length|len|target)"
    "|num|number|goal"
)
_NUMBER_INPUTS = ("{}\\n0\\n", "1\\n{}\\n", "{}\\n1\\n")  # Until a 0; after a count; before a menu.


def completed(habits: InputHabits, arguments: Mapping[str, Any]) -> InputHabits:
    """With the habits that every problem gets, from the arguments of a typical instance."""
    parts = _parts(arguments)
    numbers = [name for name, value in parts.items() if type(value) is int]
    lengths = [f"len({name})" for name, value in parts.items() if isinstance(value, list | tuple)]
    roles = dict(habits.roles)
    for name in (*arguments, *parts):
        roles.setdefault(name, re.escape(re.findall(r"\w+", name)[-1].replace("_", "")))
    signatures = [", ".join(arguments), *habits.signatures]
    inputs: list[str] = []
    limits = [*habits.limits]
    if numbers == [*parts] and len(parts) == 1:
        roles[numbers[0]] += f"|{SIZE_NAMES}"
        inputs = [each.replace("{}", f"{{{numbers[0]}}}") for each in _NUMBER_INPUTS]
        limits += [_one_size(numbers[0], size) for size in range(4, 13)]
    elif not habits.roles:
        orders = [*permutations(parts)][:6]
        signatures += [", ".join(order) for order in orders]
        for order in orders if lengths else ():
            signatures += [", ".join([*order, lengths[0]]), ", ".join([lengths[0], *order])]
        roles |= dict.fromkeys(lengths[:1], SIZE_NAMES)
        head = " ".join(f"{{{each}}}" for each in (*lengths[:1], *numbers))
        lines = [f"{{{name}}}" for name in parts]
        data = [f"{{{name}}}" for name in parts if name not in numbers]
        inputs = [
            "\\n".join(each)
            for each in (lines, [head, *data], [head.split()[0], *lines] if head else lines)
        ]
    return replace(
        habits,
        roles=roles,
        signatures=list(dict.fromkeys(signatures)),
        inputs=lambda hints: [*habits.inputs(hints), *inputs],
        limits=limits,
    )


def _parts(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """An instance such as `(numbers, target)` may be taken as several arguments."""
    (name, value), *others = arguments.items()
    if others:
        return dict(arguments)
    if is_dataclass(value):
        return {f"{name}.{each.name}": getattr(value, each.name) for each in fields(value)}
    if hasattr(value, "_fields"):
        return {f"{name}.{each}": getattr(value, each) for each in value._fields}
    if isinstance(value, dict) and all(str(key).isidentifier() for key in value):
        return {f'{name}["{key}"]': item for key, item in value.items()}
    if isinstance(value, tuple) and 1 < len(value) < 6:
        return {f"{name}[{place}]": item for place, item in enumerate(value)}
    return dict(arguments)


def _one_size(name: str, size: int) -> Limit:
    def sign(hints: Hints) -> Sign:
        """The size is written into its search. Small numbers have too many other uses."""
        if not hints.handed:
            return "shown" if [*hints.numbers].count(size) > 1 else None
        is_written = size in hints.demo_sizes and {size, size - 1} & set(hints.numbers)
        return None if not is_written else "shown" if size > 5 else "possible"

    return Limit(f"the one size {size}", sign, only=f"{name} == {size}")
