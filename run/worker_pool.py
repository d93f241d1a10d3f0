"""The workers that all calls in this process share, so that a second call need not start any."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager

from .supervisor import Workers

_workers_by_process: dict[int, Workers] = {}  # A forked process needs workers of its own.


@contextmanager
def session() -> Iterator[Workers]:
    """The shared workers. Those with a user's code end afterwards, since it may be edited."""
    workers = _workers_by_process.setdefault(os.getpid(), Workers())
    try:
        yield workers
    finally:
        workers.close(users_only=True)


@atexit.register
def _close() -> None:
    _workers_by_process.pop(os.getpid(), Workers()).close()
