"""Results go to standard output, and everything else to standard error."""

import functools
import json
import os
import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..core.picture import Picture
    from ..core.run import Run


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    INCONCLUSIVE = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


_RANKS = (Exit.OK, Exit.INCONCLUSIVE, Exit.BAD_INPUT, Exit.FAILED, Exit.INTERRUPTED)
_COLOURS = {"agree": "32", "pass": "32", "disagree": "1;31", "fail": "1;31", "inconclusive": "33"}


def worst(statuses: Iterable[Exit]) -> Exit:
    return max(statuses, key=_RANKS.index, default=Exit.OK)


def run_status(run: "Run") -> Exit:
    if run.complete or (run.status == "limit" and run.error is None):
        return Exit.OK
    if run.fault == "invalid":
        return Exit.FAILED
    return Exit.BAD_INPUT if run.fault else Exit.INCONCLUSIVE


def say(message: str) -> None:
    print(f"twofold: {message}", file=sys.stderr, flush=True)


def print_json(record: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(record) + "\n")


@functools.cache
def has_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and sys.stdout.isatty()


@functools.cache
def has_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def drawn(picture: "Picture") -> str:
    from ..render.terminal import picture_text

    return picture_text(picture, colour=has_colour(), unicode=has_unicode())


def coloured(verdict: str, text: str | None = None) -> str:
    text = verdict if text is None else text
    return f"\x1b[{_COLOURS[verdict]}m{text}\x1b[0m" if has_colour() else text
