"""Narrows the window in which each step of a job shop can start, and picks a pair to order next.

A window narrows by the order within a job, by the order of two steps on a machine, and by edge
finding: a step that cannot fit in with some others before they are all due comes after them all.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit import no_alloc_kernel, subroutine

Ints = NDArray[np.int64]
EARLIEST, LATEST, STAMP = 0, 1, 2  # The rows of `windows`. A stamp tells if a machine has changed.
FAILED, SETTLED = -2, -1
NEVER = -(2**60)


class Shop(NamedTuple):
    time: Ints
    follows: Ints  # 1 for a step that follows the one before it in the same job.
    steps: Ints  # Machine by machine.
    first_step: Ints  # For each machine, and one more: where its steps start in `steps`.
    pairs: Ints  # Two steps on one machine in each row, machine by machine.
    first_pair: Ints
    failures: Ints  # For each machine, how often it has had no room.
    scratch: Ints


@subroutine
def _find_edges(shop: Shop, windows: Ints, machine: int, sign: int) -> bool:
    """Raise the earliest starts, or with `sign` -1 do the same with time running backward."""
    steps, ready, due, done = shop.scratch[0], shop.scratch[1], shop.scratch[2], shop.scratch[3]
    count, time = 0, shop.time
    for step in shop.steps[shop.first_step[machine] : shop.first_step[machine + 1]]:
        low, high = windows[EARLIEST, step], windows[LATEST, step] + time[step]
        low, high, at = low if sign > 0 else -high, high if sign > 0 else -low, count
        while at and ready[at - 1] > low:
            steps[at], ready[at], due[at], at = steps[at - 1], ready[at - 1], due[at - 1], at - 1
        steps[at], ready[at], due[at], count = step, low, high, count + 1
    for limit in due[:count]:
        work, end, front = 0, NEVER, NEVER
        for at in range(count - 1, -1, -1):
            if due[at] <= limit:
                work += time[steps[at]]
                end = max(end, ready[at] + work)
            done[at] = end
        if end > limit:
            return False
        for at in range(count):
            step = steps[at]
            if due[at] <= limit:
                front, work = max(front, ready[at] + work), work - time[step]
                continue
            after = done[at] if ready[at] + work + time[step] > limit else NEVER
            after = end if front + time[step] > limit else after
            if sign > 0:
                windows[EARLIEST, step] = max(windows[EARLIEST, step], after)
            else:
                windows[LATEST, step] = min(windows[LATEST, step], -after - time[step])
    return True


@subroutine
def _order_pairs(shop: Shop, windows: Ints, orders: NDArray[np.int8], machine: int) -> bool:
    early, late, time = windows[EARLIEST], windows[LATEST], shop.time
    for pair in range(shop.first_pair[machine], shop.first_pair[machine + 1]):
        a, b = shop.pairs[pair, 0], shop.pairs[pair, 1]
        # Two steps of no length may start together. That counts as the first order alone.
        forward, backward = time[a], time[b] if time[a] + time[b] else 1
        if not orders[pair]:
            orders[pair] = -1 if early[a] + forward > late[b] else early[b] + backward > late[a]
        if orders[pair]:
            a, b, gap = (a, b, forward) if orders[pair] > 0 else (b, a, backward)
            early[b], late[a] = max(early[b], early[a] + gap), min(late[a], late[b] - gap)
            if early[b] > late[b]:
                return False
    return True


@subroutine
def _narrow(shop: Shop, windows: Ints, orders: NDArray[np.int8]) -> bool:
    early, late, time, has_changed = windows[EARLIEST], windows[LATEST], shop.time, True
    while has_changed:
        has_changed = False
        for step in range(1, len(time)):
            if shop.follows[step]:
                early[step] = max(early[step], early[step - 1] + time[step - 1])
        for step in range(len(time) - 1, -1, -1):
            if early[step] > late[step]:
                return False
            if shop.follows[step]:
                late[step - 1] = min(late[step - 1], late[step] - time[step - 1])
        for machine in range(len(shop.failures)):
            width = 0
            for step in shop.steps[shop.first_step[machine] : shop.first_step[machine + 1]]:
                width += late[step] - early[step]
            if width != windows[STAMP, machine]:
                windows[STAMP, machine], has_changed = width, True
                if not (
                    _order_pairs(shop, windows, orders, machine)
                    and _find_edges(shop, windows, machine, 1)
                    and _find_edges(shop, windows, machine, -1)
                ):
                    shop.failures[machine] += 1
                    return False
    return True


@no_alloc_kernel
def next_pair(shop: Shop, windows: Ints, orders: NDArray[np.int8], every: bool) -> int:
    """The open pair with the least room, FAILED or SETTLED. Unless `every` pair is to be ordered,
    it is settled once the earliest starts are a schedule. The pair's machine is marked changed."""
    if not _narrow(shop, windows, orders):
        return FAILED
    early, late, time = windows[EARLIEST], windows[LATEST], shop.time
    best, its_machine, least, has_overlap = SETTLED, 0, np.inf, every
    for machine in range(len(shop.failures)):
        for pair in range(shop.first_pair[machine], shop.first_pair[machine + 1]):
            if not orders[pair]:
                a, b = shop.pairs[pair, 0], shop.pairs[pair, 1]
                has_overlap |= early[a] < early[b] + time[b] and early[b] < early[a] + time[a]
                one, other = late[b] - early[a] - time[a], late[a] - early[b] - time[b]
                room = (one + other + 2) / (time[a] + time[b] + 1) / shop.failures[machine]
                if room < least:
                    best, its_machine, least = pair, machine, room
    windows[STAMP, its_machine] = NEVER
    return best if has_overlap else SETTLED
