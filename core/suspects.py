"""What `check` asks of a wrong Python program to find its faulty line, and what comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .run import Run
from .solver import Request


@dataclass(frozen=True)
class Experiment:
    """Sent to the program's solver as the option `experiment`."""

    trials: Sequence[tuple[Any, Run]]  # Instances with their right answers, the failing one first.
    request: Request
    kind: str  # Of the failure.
    seconds: float
    recipe: Any = None  # How to call the program, with its syntax trees.


class Suspect(NamedTuple):
    line: int
    why: str
