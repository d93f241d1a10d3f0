"""The messages that a worker sends to its parent, and the pipe that carries them.

A message is a tuple that starts with its kind:

    ("ready",)                       The solver is loaded, and the first run begins.
    ("failed", error, fault)         It could not be loaded.
    ("pause", text), ("resume",)     The clock stops for one-time work, and starts again.
    ("inputs", inputs)               The user's files that have been read so far; see inputs.py.
    ("update", fields, nodes, best)  The run so far, with the solutions since the last update.
    ("end", fields, nodes)           The finished run, likewise.
    ("lines", texts)                 Finished runs, formatted for output. Each arrives as a "line".

Each is written at once, so a worker that crashes loses no finished run. Only the lines of a
built-in solver are collected first, for at most a tenth of a second.
"""

import contextlib
import os
import pickle
import queue
import struct
import threading
import time
from collections import deque
from itertools import repeat
from typing import IO, Any

Message = tuple[Any, ...]
_LENGTH = struct.Struct("<Q")
_READ_BYTES = 2**16
_MOST_READS_HELD = 128
_READ_INTERVAL = 0.001  # Seconds. The pipe must not fill up in this time.


def encoded(message: Message) -> bytes:
    """The message as a pickle, after its length."""
    try:
        data = pickle.dumps(message)
    except (pickle.PicklingError, AttributeError):  # A solution of a class from a notebook.
        import cloudpickle

        data = cloudpickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


class Inbox:
    """The parent's end of the pipe. A thread reads it, since Windows cannot poll a pipe.

    It holds a few megabytes at most, so a worker that is far ahead of its parent has to wait.
    """

    def __init__(self, pipe: IO[bytes]) -> None:
        self.messages: deque[Message] = deque()  # Those that have arrived and are decoded.
        self.expects_many = False
        self.closed = False
        self._reads: queue.Queue[bytes] = queue.Queue(_MOST_READS_HELD)
        self._undecoded = bytearray()
        threading.Thread(target=self._keep_reading, args=(pipe,), daemon=True).start()

    def get(self, seconds: float) -> Message:
        """The next message; ("quiet",) if none has come yet, and ("gone",) if none will."""
        if not self.messages:
            try:
                data = self._reads.get(timeout=seconds)
            except queue.Empty:
                return ("gone",) if self.closed else ("quiet",)
            if not data:
                return ("gone",)
            self._undecoded += data
            self._decode()
        return self.messages.popleft() if self.messages else ("quiet",)

    def _decode(self) -> None:
        data, at = self._undecoded, 0
        while (start := at + _LENGTH.size) <= len(data):
            end = start + _LENGTH.unpack_from(data, at)[0]
            if end > len(data):
                break
            message = pickle.loads(data[start:end])
            self.messages += zip(repeat("line"), message[1]) if message[0] == "lines" else [message]
            at = end
        del data[:at]

    def _keep_reading(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self.closed:
                data = os.read(pipe.fileno(), _READ_BYTES)
                while not self.closed:
                    with contextlib.suppress(queue.Full):
                        self._reads.put(data, timeout=0.05)
                        break
                if not data:
                    return
                if self.expects_many:  # Waking for each message would cost more than a tiny run.
                    time.sleep(_READ_INTERVAL)
