"""What all watchers share: they see the calls of a program, and the nodes that it reports."""

import io
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from types import FrameType
from typing import Any, TextIO

from ..call import visit

Tracer = Callable[[FrameType, str, Any], Any]


class Enough(BaseException):
    """Stops a program whose tree has all the nodes that were wanted."""


class Watcher(ABC):
    def __init__(self, most: int | None) -> None:
        """With `most`, the program is stopped once it has more nodes than that."""
        self.most, self.is_cut = most, False
        self.visits: list[str] = []  # Kept only where there is a `most`.
        self.visited = 0

    @abstractmethod
    def on_call(self, frame: FrameType, event: str, argument: Any) -> Tracer | None:
        """Python calls this as a function starts, and each time that a generator resumes."""

    def on_visit(self, text: str) -> None:
        if text in ("", "[]", "()", "''", "-"):  # The root is no node.
            return
        self.visited += 1
        if self.most is not None:
            self.visits.append(text)
            self.stop_beyond(self.visited)

    def stop_beyond(self, nodes: int) -> None:
        if self.most is not None and nodes > self.most:
            self.is_cut = True
            raise Enough

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The program runs inside this. Being stopped for having enough nodes is no error."""
        before = sys.gettrace()
        os.environ[visit.WANTED] = "1"
        try:
            with redirect_stderr(_WithoutVisits(sys.stderr, self.on_visit)):
                threading.settrace(self.on_call)
                sys.settrace(self.on_call)
                yield
        except Enough:
            pass
        finally:
            sys.settrace(before)
            threading.settrace(None)
            del os.environ[visit.WANTED]


class _WithoutVisits(io.StringIO):
    """Standard error, from which the lines that report a node are taken out."""

    def __init__(self, stream: TextIO, on_visit: Callable[[str], None]) -> None:
        super().__init__()
        self._stream, self._on_visit, self._unfinished = stream, on_visit, ""

    def write(self, text: str) -> int:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in lines:
            _, is_marked, partial = line.partition(visit.MARK)
            if is_marked:
                self._on_visit(partial.strip())
            else:
                self._stream.write(f"{line}\n")
        return len(text)
