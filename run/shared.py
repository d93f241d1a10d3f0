"""The workers that all calls in this process share, so that a second call finds them warm."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager

from .supervisor import Workers

_workers_by_process: dict[int, Workers] = {}  # A forked child must not talk to its parent's.


@contextmanager
def session() -> Iterator[Workers]:
    workers = _workers_by_process.setdefault(os.getpid(), Workers())
    try:
        yield workers
    finally:
        workers.close(users_only=True)


@atexit.register
def _close() -> None:
    _workers_by_process.pop(os.getpid(), Workers()).close()
