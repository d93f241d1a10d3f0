"""A program under check, and all that came of one call to it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from ...check.options import Options
from ...core.answers import Handing, Method
from ...core.errors import InputError

# "flood": more output, answers or prompts than can be read.
Ending = Literal["ended", "crash", "timeout", "memory", "flood"]
Aside = Callable[[], AbstractContextManager[object]]  # Wraps the work that is not the program's.


class Question(NamedTuple):
    """One instance, in each of the forms that a program may be handed."""

    arguments: dict[str, Any]
    text: str
    shape: tuple[int, int] | None  # Of the empty board that is at hand, if there is one.
    handing: Handing = Handing()

    @property
    def names(self) -> dict[str, Any]:
        return {"text": self.text, **self.arguments}

    @property
    def at_hand(self) -> dict[str, Any]:
        """All that an option may name."""
        names = self.handing.at_hand(**self.arguments) | self.names
        if self.shape is None:
            return names
        return {"board": [[0] * self.shape[1] for _ in range(self.shape[0])], **names}


@dataclass
class Output:
    ending: Ending = "ended"
    value: Any = None  # Made of plain lists, tuples, dictionaries, numbers and text.
    yielded: bool = False
    left: dict[str, Any] = field(default_factory=dict)  # Lists that it could fill, as it left them.
    changed: frozenset[str] = frozenset()
    printed: str = ""
    cuts: list[str] = field(default_factory=list)  # The partial solutions that it abandoned.
    error: str = ""  # A traceback, or how it was stopped.
    exited: bool = False  # A function called `sys.exit` instead of returning.
    at_input: bool = False  # It crashed while reading, or after asking for more than it was given.
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0


class Program(ABC):
    name: str  # As it is shown.
    notes: Sequence[str] = ()
    method: Method | None = None
    self_contained = False  # A function that should not care what it was asked before.
    has_command = True  # It can be named on a command line.
    is_timed = False  # Its limit is by the clock, however busy the machine.
    reads_text = False  # It takes the instance as text, from its input or arguments.
    global_names: Collection[str] = ()
    implied_call: str | None = None  # The `--call` that does what is done without one.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def call(
        self, question: Question, limit: float, most: int | None, aside: Aside = nullcontext
    ) -> Output:
        """Run for at most `limit` seconds, and take at most `most` answers from a generator."""

    @abstractmethod
    def command(self, options: Sequence[str]) -> list[str]:
        """The words that follow `twofold check PROBLEM` to check this program with `options`."""

    @abstractmethod
    def close(self) -> None:
        """End all that it started. A later call begins afresh."""

    def rebuilt(self, options: Options) -> "Program":
        """The same program under other options."""
        raise InputError(f"{self.name} takes no options")

    def other_calls(self, of_any_function: bool) -> list[Options]:
        """Other ways in which it may be meant to be called, likeliest first."""
        return []

    def excuse(self, question: Question) -> InputError | None:
        """Why a failure on this question may be the fault of the call and not of the program."""
        return None


class Uncallable(InputError):
    """A file that needs options. It carries the likely ones, so that they can be tried."""

    reason: str
    calls: Sequence[Options]
    build: Callable[[Options], Program]


def filled_in(template: str, question: Question) -> str:
    """With each `{expression}` replaced by its value, a list as a line and a grid as lines."""

    def value(match: re.Match[str]) -> str:
        try:
            return _as_input(eval(match[1], question.at_hand))
        except Exception as error:
            known = ", ".join(question.names)
            raise InputError(f"--stdin: {match[0]} failed ({error}); it may use {known}") from None

    template = template.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t")
    text = re.sub(r"\{([^{}]+)\}", value, template)
    return text if text.endswith("\n") else text + "\n"


def with_names(word: str, names: Mapping[str, Any]) -> str:
    """A word of a command, with `{n}` and the like replaced. Other braces stay."""
    return re.sub(
        r"\{(\w+)\}",
        lambda found: _as_input(names[found[1]]) if found[1] in names else found[0],
        word,
    )


def _as_input(value: Any) -> str:
    if not isinstance(value, list | tuple):
        return str(value)
    if all(isinstance(item, int) for item in value):
        return " ".join(map(str, value))
    return "\n".join(
        " ".join(map(str, item)) if isinstance(item, list | tuple) else str(item) for item in value
    )
