"""Counts the calls of a program's functions, and finds which of them are its search.

The search is the outermost recursion: one function, or several that call each other. A helper that
recurses by itself below the search, such as a flood fill, is no part of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ...core.user_errors import is_users
from .watcher import Tracer, Watcher

_CALLS_BETWEEN_COUNTS = 1000


@dataclass(eq=False)
class _Function:
    code: CodeType
    is_watched: bool
    calls: int = 0
    outer_calls: int = 0  # Those that are not inside another call of it.
    running: int = 0
    callers: set["_Function"] = field(default_factory=set)  # Direct or not.
    cycle: set["_Function"] = field(default_factory=set)  # With itself, if it is recursive.


class Survey(Watcher):
    def __init__(self, most: int | None = None) -> None:
        super().__init__(most)
        self._functions: dict[
            int, _Function
        ] = {}  # By the `id` of its code, which is slow to hash.
        self._stack: list[_Function] = []

    @property
    def search(self) -> list[CodeType]:
        return [each.code for each in self._search()]

    @property
    def nodes(self) -> int | None:
        """None if it has neither recursed nor reported a node."""
        if self.visited or not (search := self._search()):
            return self.visited or None
        # Where a loop starts the search several times, each of those calls is a choice too.
        return sum(each.calls for each in search) - (search[0].outer_calls == 1)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        code = frame.f_code
        if (function := self._functions.get(id(code))) is None:
            is_watched = code.co_name[0] != "<" and is_users(code.co_filename)
            function = self._functions[id(code)] = _Function(code, is_watched)
        if not function.is_watched:
            return None
        if frame.f_trace is None:  # Otherwise a generator resumes.
            frame.f_trace_lines = False
            self._count(function)
        function.running += 1
        self._stack.append(function)
        return self._on_return

    def _on_return(self, frame: FrameType, event: str, argument: Any) -> Tracer:
        if event == "return" and self._stack:
            self._stack.pop().running -= 1
        return self._on_return

    def _count(self, function: _Function) -> None:
        stack = self._stack
        function.calls += 1
        if not function.running:
            function.outer_calls += 1
            if function.cycle or function.calls == 1:
                function.callers.update(stack)
        elif stack[-1] not in function.cycle:
            around = stack[len(stack) - 1 - stack[::-1].index(function) :]
            cycle = set(around).union(*(each.cycle for each in around))
            for each in cycle:
                each.cycle = cycle
        if self.most is not None and function.calls % _CALLS_BETWEEN_COUNTS == 0:
            self.stop_beyond(0 if self.visited else self.nodes or 0)

    def _search(self) -> list[_Function]:
        """The function that was called first comes first."""
        recursive = [each for each in self._functions.values() if each.cycle]
        outermost = [
            each.cycle
            for each in recursive
            if not any(caller.cycle for f in each.cycle for caller in f.callers - each.cycle)
        ]
        cycles = outermost or [each.cycle for each in recursive]
        cycle = max(cycles, key=lambda each: sum(f.calls for f in each), default=set())
        members = [each for each in recursive if each in cycle]
        # A decorator's wrapper is in the cycle too, but nothing calls it by its name.
        called = {name for each in members for name in names_used(each.code)}
        return [each for each in members if each.code.co_name in called] or members


def names_used(code: CodeType) -> Iterator[str]:
    yield from (*code.co_names, *code.co_freevars)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from names_used(inner)
