"""Messages from a worker's pipe, which can be waited for with a time limit on any system."""

import contextlib
import os
import pickle
import queue
import struct
import threading
import time
from collections import deque
from typing import IO, Any

Message = tuple[Any, ...]
_LENGTH = struct.Struct("<Q")
_CHUNK = 2**16
_LINGER = 0.001


def framed(pickled: bytes) -> bytes:
    return _LENGTH.pack(len(pickled)) + pickled


class Inbox:
    """It holds only a little, so a worker that is far ahead of its reader has to wait."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self.expects_many = False
        self.closed = False
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=16)
        self._unread = bytearray()
        self._messages: deque[Message] = deque()
        threading.Thread(target=self._fill, args=(pipe,), daemon=True).start()

    def get(self, seconds: float) -> Message:
        """The next message; ("quiet",) if none has come yet, and ("gone",) if none will."""
        if not self._messages:
            try:
                chunk = self._chunks.get(timeout=seconds)
            except queue.Empty:
                return ("gone",) if self.closed else ("quiet",)
            if not chunk:
                return ("gone",)
            self._unread += chunk
            self._unpack()
        return self._messages.popleft() if self._messages else ("quiet",)

    def _unpack(self) -> None:
        unread, at = self._unread, 0
        while (start := at + _LENGTH.size) <= len(unread):
            end = start + _LENGTH.unpack_from(unread, at)[0]
            if end > len(unread):
                break
            self._messages.append(pickle.loads(unread[start:end]))
            at = end
        del unread[:at]

    def _fill(self, pipe: IO[bytes]) -> None:
        chunk = b"?"
        with pipe:
            while chunk and not self.closed:
                chunk = os.read(pipe.fileno(), _CHUNK)
                while not self.closed:
                    with contextlib.suppress(queue.Full):
                        self._chunks.put(chunk, timeout=0.05)
                        break
                if self.expects_many:  # Waking for each would cost more than a small Sudoku does.
                    time.sleep(_LINGER)
