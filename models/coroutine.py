"""Makes a generator of work that can pause only inside a callback, as a library's search does."""

import sys
from collections.abc import Callable, Generator
from queue import SimpleQueue
from threading import Thread
from typing import Any

Send = Callable[[list[Any]], bool]  # Yields the items. Returns whether the work is to go on.


class Closed(Exception):
    """The work may raise this to end at once, when it is not to go on."""


def generate(work: Callable[[Send], None]) -> Generator[Any, None, None]:
    """The work has a thread of its own, which runs only while the caller waits for an item."""
    batches, answers = SimpleQueue[list[Any] | BaseException | None](), SimpleQueue[bool]()

    def send(items: list[Any]) -> bool:
        batches.put(items)
        if not (goes_on := answers.get()):
            answers.put(False)  # The same answer waits for any later call.
        return goes_on

    def run() -> None:
        try:
            work(send)
            batches.put(None)
        except BaseException as error:
            batches.put(error)

    thread = Thread(target=run, name="search", daemon=True)
    try:
        thread.start()
        while (batch := batches.get()) is not None:
            if isinstance(batch, BaseException):
                raise batch
            yield from batch
            answers.put(True)
    finally:
        answers.put(False)
        if thread.is_alive() and not sys.is_finalizing():
            thread.join()
