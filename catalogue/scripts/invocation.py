"""An instance of a script: its command line, and the options that say what to take from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ...core.check_options import read_set
from ...core.commands import split_words
from ...core.errors import InputError, quoted
from ...core.text import whole
from ...programs.call.at_hand import compiled

OPTIONS = ("vars", "set", "model")


@dataclass(frozen=True)
class Invocation:
    command_line: str
    patterns: tuple[str, ...] = ()  # They pick the decision variables.
    sets: tuple[tuple[str, str], ...] = ()  # Names, each with the expression that it is set to.
    solve_number: int = 1  # Which call of a solver has the model.

    @property
    def words(self) -> list[str]:
        return split_words(self.command_line)


def read_invocation(text: str, vars: Any = (), set: Any = (), model: Any = 1) -> Invocation:
    """`vars` and `set` are each a string or a list of them, and `set` may be a dict."""
    if isinstance(set, Mapping):
        set = [f"{name}={value}" for name, value in set.items()]
    sets = tuple(map(read_set, _strings(set, "set")))
    for _, expression in sets:
        compiled(expression, "--set")
    invocation = Invocation(
        text.strip(), _strings(vars, "vars"), sets, whole(str(model), "--model", 1)
    )
    try:
        _ = invocation.words
    except ValueError as error:
        raise InputError(f"{quoted(text)} is no command line: {str(error).lower()}") from None
    return invocation


def _strings(value: Any, option: str) -> tuple[str, ...]:
    items = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"{option} takes a string or a list of strings, not {value!r:.60}")
    return items
