"""Results go to standard output, and everything else to standard error."""

import functools
import json
import os
import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from ..render.style import Style

if TYPE_CHECKING:
    from ..api import Results
    from ..core.run import Run


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    INCONCLUSIVE = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_BY_SEVERITY = (Exit.OK, Exit.INCONCLUSIVE, Exit.BAD_INPUT, Exit.FAILED, Exit.INTERRUPTED)
_VERDICTS = {"agree": Exit.OK, "disagree": Exit.FAILED, "inconclusive": Exit.INCONCLUSIVE}


def worst(statuses: Iterable[Exit]) -> Exit:
    return max(statuses, key=_BY_SEVERITY.index, default=Exit.OK)


def run_status(run: "Run") -> Exit:
    if run.complete or (run.status == "limit" and run.error is None):
        return Exit.OK
    if run.fault == "invalid":
        return Exit.FAILED
    return Exit.BAD_INPUT if run.fault else Exit.INCONCLUSIVE


def results_status(results: "Results", stopped: Exit = Exit.OK) -> Exit:
    bad_input = results.errors or any(comparison.mistakes for comparison in results.comparisons)
    return worst([_VERDICTS[results.verdict], Exit.BAD_INPUT if bad_input else Exit.OK, stopped])


def say(message: str) -> None:
    print(f"twofold: {message}", file=sys.stderr, flush=True)


def print_json(record: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(record) + "\n")


@functools.cache
def style() -> Style:
    wants_colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return Style(colour=wants_colour and sys.stdout.isatty(), unicode=unicode)
