"""The options of a check: what a person typed, or what twofold assumed in their place."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from .commands import option_words
from .errors import InputError, quoted, unknown
from .input_habits import Limit
from .solver import ASKS

DEFAULT_BUDGET = 10.0
PROGRAM_OPTIONS = ("call", "set", "stdin", "read", "convention", "family")  # `compare` takes these.
SCRIPT = "__main__"  # The entry that means the whole file.


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
    # How the program is called.
    entry: str | None = None  # The NAME in `FILE.py:NAME`.
    call: str | None = None
    sets: Mapping[str, str] = field(default_factory=dict)
    stdin: str | None = None
    more_words: tuple[str, ...] = ()  # Added to the end of a command.

    # How its answer is read.
    read: str | None = None
    convention: str | None = None
    ask: str | None = None

    # What it is tried on.
    family: str | None = None
    sizes: range | None = None
    only: str | None = None
    instance: str | None = None  # The canonical text of the one instance to try.
    after: str | None = None  # An instance that the same process answers just before it.
    budget: float = DEFAULT_BUDGET
    seed: int = 0

    def __post_init__(self) -> None:
        if self.ask is not None and self.ask not in ASKS:
            raise unknown("ask", self.ask, ASKS)
        if not 0 < self.budget < math.inf:
            raise InputError("--budget must be a number of seconds above 0")
        if self.after is not None and self.instance is None:
            raise InputError("--after goes with --instance")

    def within(self, condition: str) -> Self:
        """With one more condition in `--only`."""
        return replace(self, only=f"({self.only}) and {condition}" if self.only else condition)

    def keeping_to(self, limit: Limit) -> Self:
        narrowed = self.within(limit.only) if limit.only else self
        return replace(narrowed, family=limit.family or self.family)

    def words(self, besides: Self | None = None) -> list[str]:
        """The flags that say how the program is called, read and tried, less those of `besides`."""
        known = besides._flags() if besides else []
        return [word for flag in self._flags() if flag not in known for word in option_words(*flag)]

    def _flags(self) -> list[tuple[str, str]]:
        flags = [
            *(("--set", f"{name}={value}") for name, value in self.sets.items()),
            ("--call", self.call),
            ("--stdin", self.stdin and self.stdin.replace("\n", "\\n")),
            ("--read", self.read),
            ("--convention", self.convention),
            ("--family", self.family),
            ("--sizes", self.sizes and f"{self.sizes[0]}..{self.sizes[-1]}"),
            ("--only", self.only),
        ]
        return [(flag, value) for flag, value in flags if value]


def read_sizes(sizes: range | str | int | None) -> range | None:
    """`4..10`, or one size."""
    if isinstance(sizes, range) and (not sizes or sizes.step != 1):
        raise InputError("sizes must be a range that is not empty and has no gaps")
    if sizes is None or isinstance(sizes, range):
        return sizes
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:\.\.([0-9]{1,9}))?\s*", str(sizes))
    if not match:
        raise InputError(f"--sizes takes a range such as 4..10, not {quoted(str(sizes))}")
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise InputError(f"--sizes runs backward; write {high}..{low}")
    return range(low, high + 1)


def read_set(text: str) -> tuple[str, str]:
    name, _, expression = (part.strip() for part in text.partition("="))
    if not (name.removeprefix("self.").isidentifier() and expression):
        raise InputError(f"--set takes NAME=EXPRESSION, as in N=n, not {quoted(text)}")
    return name, expression


def escaped(instance: str) -> str:
    """An instance on one line, as `--instance` takes it."""
    return instance.replace("\\", "\\\\").replace("\n", "\\n")


def unescaped(word: str) -> str:
    return "\\".join(part.replace("\\n", "\n") for part in word.split("\\\\"))
