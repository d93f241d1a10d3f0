"""Deals a stream of instances out to workers in batches, and gives the results back in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from time import monotonic
from typing import TypeVar

from ..run.system import input_has_arrived

Item = TypeVar("Item")
Result = TypeVar("Result")

MANY = 1000  # With this many instances waiting, each thread gets a worker of its own.
SMALLEST_BATCH, LARGEST_BATCH = 4, 2000
BATCH_SECONDS = 0.2


def in_batches(
    items: Iterator[Item],
    start: Callable[[list[Item], bool], Generator[Result | None, None, None]],
    threads: int,
    before_waiting: Callable[[], None] | None,
) -> Generator[Result, None, None]:
    """The results of all the items, in constant memory.

    `start(batch, side_by_side)` makes a generator that sends the batch, yields None, and then
    yields the results. Give `before_waiting` if the items come from standard input. Then no result
    is held back for an item that has not arrived, and it is called before each wait for one.
    """
    waiting: list[Item] = []
    under_way: deque[Generator[Result | None, None, None]] = deque()
    width, dealt, began = 1, 0, monotonic()
    try:
        while True:
            size = _batch_size(dealt / width, monotonic() - began)
            missing = max(size, MANY) - len(waiting)
            waiting += islice(_arrived(items) if before_waiting else items, max(missing, 0))
            if len(waiting) >= MANY:
                width = threads
            if waiting and len(under_way) < width:
                size += len(waiting) == size + 1  # A batch of one would measure its memory.
                batch, waiting = waiting[:size], waiting[size:]
                dealt += len(batch)
                under_way.append(start(batch, width > 1))
                next(under_way[-1])
            elif under_way:
                yield from under_way[0]  # pyright: ignore[reportReturnType]
                under_way.popleft()
            else:
                if before_waiting:
                    before_waiting()
                if not (waiting := list(islice(items, 1))):
                    return
                dealt, began = 0, monotonic()
    finally:
        for results in under_way:
            results.close()


def _batch_size(dealt_to_each: float, seconds: float) -> int:
    """Batches start small and stay brief, so that no worker gets far ahead of the output."""
    share = min(1 / 4, BATCH_SECONDS / max(seconds, 1e-9))
    return min(max(SMALLEST_BATCH, int(dealt_to_each * share)), LARGEST_BATCH)


def _arrived(items: Iterator[Item]) -> Iterator[Item]:
    while input_has_arrived() and (item := next(items, None)) is not None:
        yield item
