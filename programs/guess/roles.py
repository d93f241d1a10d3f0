"""Which of our names a file's own variable or parameter stands for."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal

from ...core.input_habits import InputHabits

Kind = Literal["number", "word", "cell", "data"]


class Roles:
    def __init__(self, habits: InputHabits, samples: Sequence[Mapping[str, Any]]) -> None:
        """Each of `samples` holds the names at hand for one instance, the most typical first."""
        self._patterns, self._samples = habits.roles, samples
        self.names, self.habits = samples[0], habits
        self.values = cache(self._values)
        self.main = next(iter(habits.roles))  # The role that holds most of the instance.
        self.is_numbered = kind_of(self.values(self.main)[0]) == "number"
        # How many arguments each usual list has.
        counter = "(lambda *arguments: len(arguments))({})"
        self.signatures = {each: self.values(counter.format(each))[0] for each in habits.signatures}

    def _values(self, expression: str) -> list[Any]:
        return [eval(expression, dict(names)) for names in self._samples]

    def of(self, name: str, value: Any = None) -> str | None:
        """The expression for what the file calls `name`. `value` is the file's own, if known."""
        word = name.removeprefix("self.").replace("_", "")
        fitting = [
            role
            for role, pattern in self._patterns.items()
            if re.fullmatch(pattern, word, re.IGNORECASE) and self._fits(role, value)
        ]
        alike = (role for role in fitting if _is_flat(self.values(role)[0]) == _is_flat(value))
        return next(alike if _is_flat(value) else iter(()), fitting[0] if fitting else None)

    def is_solver_name(self, name: str) -> bool:
        words = self.habits.solver_words
        return bool(words and re.search(words, name, re.IGNORECASE))

    def of_value(self, value: Any, taken: Collection[str]) -> str | None:
        """For a demo's own instance under an odd name: the first free role of its kind."""
        is_start_value = value == "" or (kind_of(value) == "number" and value < 2)
        if value is None or is_start_value or (kind_of(value) == "data" and is_empty(value)):
            return None
        free = (role for role in self._patterns if role not in taken and "[" not in role)
        return next((role for role in free if self._fits(role, value)), None)

    def next_after(self, taken: Collection[str]) -> str | None:
        """The argument that follows these in a usual list, such as the goal after a board."""
        for signature in self.signatures:
            names = signature.split(", ")
            if set(names[: len(taken)]) == set(taken) and len(names) > len(taken):
                return names[len(taken)] if names[len(taken)] in self._patterns else None
        return None

    def is_needless(self, role: str, value: Any) -> bool:
        """Whether the file's own value serves for every instance, as with a goal or a side."""
        ours = self.values(role)
        if role == self.main or any(each != ours[0] for each in ours):
            return False
        if kind_of(ours[0]) == "number":
            return value is not None
        return _digits(value) == _digits(ours[0])

    def hold_instance(self, handed: Collection[str]) -> bool:
        """Whether these names carry the instance, and not just a size or a cell of it."""
        values = (self.names[name] for name in handed if name != "board")
        return (
            self.main in handed
            or "text" in handed
            or any(kind_of(each) == "data" for each in values)
        )

    def _fits(self, role: str, value: Any) -> bool:
        ours = self.values(role)[0]
        if kind_of(value) == "cell" and isinstance(value, list) and _is_flat(ours):
            return not _are_names(ours)  # A demo's list may have just two numbers.
        if value is None or kind_of(value) != kind_of(ours):
            return value is None
        if _are_names(ours) and not all(isinstance(leaf, str) for leaf in leaves(value)):
            return False
        is_matrix = role.isidentifier() and kind_of(ours) == "data" and {*leaves(ours)} == {0, 1}
        return not is_matrix or {*leaves(value)} <= {0, 1}


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(item, list | tuple) for item in value)


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(x, str) and x.isalpha() for x in value or [0])


def kind_of(value: Any) -> Kind:
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, str):
        return "word" if value.isalpha() or len(value) < 9 else "data"
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    return "cell" if is_pair and all(type(each) is int for each in value) else "data"


def leaves(value: Any) -> Iterator[Any]:
    """The numbers and characters in a value, in order."""
    if isinstance(value, str):
        yield from value
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def is_empty(value: Any) -> bool:
    """Whether it holds only blanks, like a board before the search."""
    return set(leaves(value)) <= {0, -1, None, ".", " ", "-", "_"}


def _digits(value: Any) -> str:
    return "".join(str(leaf) if str(leaf).isdigit() else "0" for leaf in leaves(value))
