"""A line on standard error that shows how far a command has got, once it takes a while."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

from .output import say

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

QUIET_SECONDS = 0.5  # A quick command shows nothing, and never imports rich.
LOG_EVERY = 2.0  # Seconds between plain lines, when standard error is not a terminal.


class Progress:
    def __init__(self) -> None:
        self._bar: Bar | None = None
        self._terminal = sys.stderr.isatty()
        self._next_shown = monotonic() + QUIET_SECONDS
        self._log_every = LOG_EVERY
        self._first: tuple[float, int] | None = None  # The time and `done` at the first step.
        self._said: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def show(self, text: str, done: int = 0, total: int | None = None, even: bool = False) -> None:
        """`even` says that the steps are alike enough to estimate the time left."""
        now = monotonic()
        if even and done and (self._first is None or done < self._first[1]):
            self._first = now, done
        if now < self._next_shown:
            return
        if total:
            text += f" ({done:,} of {total:,}{self._time_left(now, done, total) if even else ''})"
        if self._terminal:
            self._next_shown = now + 0.1
            self._draw(text, done, total)
        elif total:
            self._next_shown, self._log_every = now + self._log_every, self._log_every * 1.2
            say(text)

    def say(self, message: str) -> None:
        """Print a message, unless it has been printed before."""
        if message not in self._said:
            self._said.add(message)
            self.hide()
            say(message)

    def hide(self) -> None:
        """Call this before printing to the same terminal."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
        if self._terminal:
            self._next_shown = monotonic() + QUIET_SECONDS

    def _time_left(self, now: float, done: int, total: int) -> str:
        if self._first is None or done <= self._first[1]:
            return ""
        began, at = self._first
        minutes, seconds = divmod(round((now - began) / (done - at) * (total - done)), 60)
        return f", about {minutes // 60}:{minutes % 60:02}:{seconds:02} left"

    def _draw(self, text: str, done: int, total: int | None) -> None:
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.BarColumn(20),
                progress.TextColumn("{task.description}", markup=False),
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,  # A thread that draws would take time from the solvers.
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("", total=None)
            self._bar.start()
        task = self._bar.task_ids[0]
        self._bar.update(task, description=text, completed=done, total=total, refresh=True)
