"""A run's own time: its time without the waits for a processor, which a busy machine adds.

A processor that shares its core with other work is also slower, by half or more for seconds on end.
So a fixed piece of work is timed around the run, and that is the run's pace.
"""

import contextlib
import math
import os
import sys
from statistics import geometric_mean
from time import perf_counter, process_time, thread_time
from typing import NamedTuple

# Windows counts processor time in steps of 16 ms, which is too coarse for a shorter run than this.
_SHORTEST_MEASURED = 0.25 if sys.platform == "win32" else 0.0
_PACE_HOLDS = 0.02  # Seconds. Measuring it takes under a millisecond.
_latest_pace = (-math.inf, 0.0)  # When it was measured, and what it was.


class _Clocks(NamedTuple):
    wall: float
    this_thread: float
    other_threads: float
    children: float
    queued: float | None  # How long this thread waited for a processor. Only Linux tells.


class OwnTime:
    """The processor time between each `start` and `stop`, and the time that the search slept."""

    def __init__(self) -> None:
        self._worked = self._paused_work = self._paused_seconds = 0.0
        self._paces = {_pace()}
        self._began = _clocks()

    def start(self) -> None:
        self._worked -= process_time() - self._paused_work

    def stop(self) -> None:
        self._worked += process_time() - self._paused_work
        self._paces.add(_pace())

    @property
    def pace(self) -> float:
        return geometric_mean(seconds for _, seconds in self._paces)

    def leave_out(self, seconds: float, worked: float) -> None:
        """For a pause, such as compiling, that took this long and this much processor time."""
        self._paused_seconds += seconds
        self._paused_work += worked

    def total(self, seconds: float, program: float | None) -> float | None:
        """At most `seconds`. For a user's program, `program` replaces the processor time."""
        if seconds < _SHORTEST_MEASURED:
            return None
        began, now = self._began, _clocks()
        children = now.children - began.children
        worked = self._worked + children if program is None else program
        if now.queued is not None and began.queued is not None:
            awake = now.this_thread - began.this_thread + now.queued - began.queued
            asleep = now.wall - began.wall - awake - self._paused_seconds
            helpers = now.other_threads - began.other_threads + children
            # Waiting for a helper includes its waits for a processor. And a short gap is no sleep:
            # the host of a virtual machine takes the processor away now and then.
            if asleep > max(50 * helpers, worked / 2):
                worked += asleep
        return min(seconds, worked)


def _pace() -> tuple[float, float]:
    global _latest_pace
    if perf_counter() > _latest_pace[0] + _PACE_HOLDS:
        # An interrupt spoils one try, but a slow spell lasts through them all.
        quickest = min(_time_fixed_work() for _ in range(5))
        _latest_pace = perf_counter(), quickest
    return _latest_pace


def _time_fixed_work() -> float:
    """Stored paces are compared with new ones, so this work must never change."""
    began, table = perf_counter(), {}
    for number in range(250):
        table[number & 63] = max(number % 7, len(table))
    return perf_counter() - began


def _clocks() -> _Clocks:
    queued = None
    with contextlib.suppress(OSError), open("/proc/thread-self/schedstat", "rb") as figures:
        queued = int(figures.read().split()[1]) / 1e9
    this_thread = thread_time()
    others = process_time() - this_thread
    return _Clocks(perf_counter(), this_thread, others, sum(os.times()[2:4]), queued)
