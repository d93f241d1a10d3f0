"""One problem's share of a `compare`, as the user described it."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import InputError
from ..core.subject import Subject

DEFAULT_TIMEOUT = 60.0
SETTINGS = ("ask", "solvers", "repeat", "timeout", "memory", "threads", "seed", "heuristics")
Solvers = Sequence[str | Callable[..., Any]] | str | Callable[..., Any]  # Names, or functions.


@dataclass(frozen=True)
class Job:
    problem: str | os.PathLike[str] | Subject
    instances: Sequence[Any] = ()  # If empty, the problem's examples.
    ask: str | None = None
    solvers: Solvers | None = None
    repeat: int | None = None
    timeout: float | None = DEFAULT_TIMEOUT
    seed: int = 0
    threads: int = 1
    memory: float | None = None
    heuristics: Solvers | None = None  # More solvers, which are taken to prove nothing.
    # For the problem's reader, and for calling and reading the programs among the solvers.
    reader_options: Mapping[str, Any] = field(default_factory=dict)
    # For a job from a suite: the file, and the line of each key. The key "" is the job's header.
    source: str = ""
    lines: Mapping[str, int] = field(default_factory=dict)

    def locate(self, error: InputError, key: str) -> InputError:
        """The error with its place in the suite file, if the job came from one."""
        if not self.source:
            return error
        cause = re.sub(r"(^|takes no )--", r"\1", str(error))  # A suite has keys, not flags.
        return InputError(cause, self.lines.get(key, self.lines.get("")), self.source)

    def locate_instance_error(self, error: InputError) -> InputError:
        named = (key for key in self.reader_options if f"--{key.replace('_', '-')}" in str(error))
        return self.locate(error, next(named, "instances"))

    def rejected_key(self, check: Callable[["Job"], object]) -> str:
        """Try the problem, and then each setting alone, to find the one that `check` rejects."""
        for settings in ({}, *({key: getattr(self, key)} for key in SETTINGS)):
            try:
                check(Job(self.problem, **settings))
            except InputError:
                return next(iter(settings), "problem")
        return ""
