"""Records each call of a search's functions, with a copy of the state that it began with."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from types import CodeType, FrameType
from typing import Any

from .states import State, StateCopier
from .watcher import Tracer, Watcher


@dataclass
class Call:
    parent: int | None  # The place of the call that made it.
    state: State
    line: int | None = None  # From which it was made.
    has_answer: bool = False  # It was the one to yield, or it returned True or 1.


class CallRecorder(Watcher):
    def __init__(self, search: Iterable[CodeType], most: int) -> None:
        super().__init__(most)
        self.calls: list[Call] = []
        self._search = set(map(_place, search))
        self._stack: list[int] = []
        self._copier = StateCopier()
        self._is_passing_on = False  # A value that was yielded is on its way up.

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        if _place(frame.f_code) not in self._search:
            return None
        self._is_passing_on = False
        tracer = frame.f_trace
        if not isinstance(tracer, partial):  # Otherwise a generator resumes.
            self.stop_beyond(len(self.calls) - 1)
            frame.f_trace_lines = False
            tracer = partial(self._on_return, len(self.calls))
            parent, caller = self._stack[-1] if self._stack else None, frame.f_back
            self.calls.append(
                Call(parent, self._copier.state_of(frame), caller and caller.f_lineno)
            )
        self._stack.append(tracer.args[0])
        return tracer

    def _on_return(self, place: int, frame: FrameType, event: str, value: Any) -> Tracer | None:
        if event == "return" and self._stack:
            self._stack.pop()
            if not frame.f_code.co_flags & inspect.CO_GENERATOR:
                is_leaf = place == len(self.calls) - 1
                self.calls[place].has_answer = is_leaf and type(value) in (bool, int) and value == 1
            elif value is not None and not self._is_passing_on:
                self.calls[place].has_answer = self._is_passing_on = True
        return frame.f_trace


def _place(code: CodeType) -> tuple[str, int, str]:
    """The same for a function of a file that has been loaded again."""
    return code.co_filename, code.co_firstlineno, code.co_name
