"""All that came of one call to a program."""

from dataclasses import dataclass, field
from typing import Any, Literal

from .crashes import Crash


@dataclass
class Output:
    # "flood" is more output, answers or prompts than can be read.
    ending: Literal["ended", "crash", "flood"] = "ended"
    value: Any = None  # What it returned, made of plain lists, tuples, dicts, numbers and text.
    yielded: bool = False
    left: dict[str, Any] = field(default_factory=dict)  # Lists that it could fill, as it left them.
    changed: frozenset[str] = frozenset()  # Those of them that it did change.
    printed: str = ""
    cuts: list[str] = field(default_factory=list)  # The partial solutions that it abandoned.
    visits: list[str] = field(default_factory=list)  # Those that it reported as its nodes.
    # Other values that may be its answer, each under the `--read` that gives it.
    places: dict[str, Any] = field(default_factory=dict)
    crash: Crash | None = None
    asks_again: bool = False  # It was given the instance, and prompted for it once more.
    notes: list[str] = field(default_factory=list)
    seconds: float = 0.0
    processor_seconds: float = 0.0
