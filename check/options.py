"""What a person may say about a check, and the same again as words of a command."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..core.errors import InputError, quoted, unknown
from ..core.solver import ASKS

DEFAULT_BUDGET = 10.0


@dataclass(frozen=True)
class Options:
    ask: str | None = None
    budget: float = DEFAULT_BUDGET
    seed: int = 0
    family: str | None = None
    sizes: range | None = None
    instance: str | None = None  # The canonical text of the only instance to try.
    after: str | None = None  # An instance that the same process answers just before it.
    convention: str | None = None
    call: str | None = None
    sets: Mapping[str, str] = field(default_factory=dict)
    stdin: str | None = None

    def __post_init__(self) -> None:
        if self.ask is not None and self.ask not in ASKS:
            raise unknown("ask", self.ask, ASKS)
        if not 0 < self.budget < math.inf:
            raise InputError("--budget must be a number of seconds above 0")
        if self.after is not None and self.instance is None:
            raise InputError("--after goes with --instance")

    def words(self) -> list[str]:
        """The options that say how the program is called and what it is tried on."""
        named = [
            *(("--set", f"{name}={value}") for name, value in self.sets.items()),
            ("--call", self.call),
            ("--stdin", self.stdin and self.stdin.replace("\n", "\\n")),
            ("--convention", self.convention),
            ("--family", self.family),
            ("--sizes", self.sizes and f"{self.sizes[0]}..{self.sizes[-1]}"),
        ]
        return [word for flag, value in named if value for word in (flag, value)]


def read_sizes(text: str) -> range:
    """`4..10`, or one size."""
    match = re.fullmatch(r"\s*([0-9]{1,9})(?:\.\.([0-9]{1,9}))?\s*", text)
    if not match:
        raise InputError(f"--sizes takes a range such as 4..10, not {quoted(text)}")
    low, high = int(match[1]), int(match[2] or match[1])
    if low > high:
        raise InputError(f"--sizes runs backward; write {high}..{low}")
    return range(low, high + 1)


def read_set(text: str) -> tuple[str, str]:
    name, _, expression = (part.strip() for part in text.partition("="))
    if not (name.isidentifier() and expression):
        raise InputError(f"--set takes NAME=EXPRESSION, as in N=n, not {quoted(text)}")
    return name, expression
