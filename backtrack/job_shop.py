"""The job shop, by ordering one pair of steps on a machine at a time.

Each schedule found sets a shorter limit, and the search starts again, trying that schedule's
orders first. When none is left, the last one is optimal. To list them all, every pair is ordered,
and then every start time that the orders leave is taken.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np

from ..core.problem import Partial
from ..core.solver import Events, Improved, Request
from ..problems.job_shop import JobShop, Starts
from .kernels.job_shop import windows as kernel
from .kernels.job_shop.windows import EARLIEST, FAILED, LATEST, NEVER, SETTLED, STAMP, Ints, Shop
from .strategies import dfs
from .strategies.captions import as_stand_in
from .strategies.tally import NodeView, Steps, Tally
from .strategies.tree import Tree


class Plan(NamedTuple):
    starts: Starts = ()
    end: int = 0
    given: Partial = ()


def search(shop: JobShop, request: Request) -> Events:
    if request.trace:
        return as_stand_in(dfs.search(tree, shop, request), "a search that tries each start time")
    tally = Tally(request, lambda _: NodeView(()))
    return tally.run(_Search(shop, tally).answers(request))


def tree(shop: JobShop) -> Tree[Plan]:
    """Every start time for each step in turn. It is only for the smallest shops."""
    steps = [(place, *step) for job in shop.jobs for place, step in enumerate(job)]

    def children(plan: Plan) -> Iterator[Plan]:
        done = len(plan.starts)
        for place, machine, time in steps[done : done + 1]:
            ready = plan.starts[-1] + steps[done - 1][2] if place else 0
            busy = [
                (at, t) for at, (_, m, t) in zip(plan.starts, steps, strict=False) if m == machine
            ]
            for start in range(ready, _horizon(shop, plan.given) - time + 1):
                is_free = all(start + time <= at or at + length <= start for at, length in busy)
                if is_free and plan.given[done : done + 1] in ((), (None,), (start,)):
                    yield Plan((*plan.starts, start), max(plan.end, start + time), plan.given)

    return Tree(
        root=Plan(),
        children=children,
        partial=lambda plan: plan.starts,
        is_solution=lambda plan: len(plan.starts) == len(steps),
        cost=lambda plan: plan.end,
        start=lambda given: Plan(given=tuple(given)) if len(given) <= len(steps) else None,
    )


def _horizon(shop: JobShop, given: Partial) -> int:
    latest = max((start for start in given if start is not None), default=0)
    return latest + sum(time for job in shop.jobs for _, time in job)


class _Search:
    def __init__(self, shop: JobShop, tally: Tally) -> None:
        self._instance, self._shop, self._tally = shop, _arrays(shop), tally
        self._guide: Ints | None = None  # The latest schedule found.

    def answers(self, request: Request) -> Steps[None]:
        shop, tally, given = self._shop, self._tally, request.given
        if len(given) > len(shop.time):
            return
        limit, best = _horizon(self._instance, given), None
        tally.bound = self._floor(limit, given)
        while (found := (yield self._find(self._windows(limit, given)))) is not None:
            best, limit = tuple(found.tolist()), int((found + shop.time).max()) - 1
            yield from tally.found(best) if request.ask == "one" else [Improved(best)]
        if best is None or request.ask == "one":
            return
        tally.bound, optimal = limit + 1, self._windows(limit + 1, given)
        if request.ask == "first":
            best = yield self._first(optimal, best)
        if request.ask in ("best", "first"):
            yield from tally.found(best)
        else:
            yield self._explore(optimal, self._no_orders(), 0, every=True)

    def _windows(self, limit: int, given: Partial) -> Ints:
        time = self._shop.time
        windows = np.array([0 * time, limit - time, 0 * time + NEVER])
        for step, start in enumerate(given):
            if start is not None:
                windows[EARLIEST, step] = max(start, 0)
                windows[LATEST, step] = min(start, windows[LATEST, step])
        return windows

    def _no_orders(self) -> np.ndarray:
        return np.zeros(len(self._shop.pairs), np.int8)

    def _floor(self, high: int, given: Partial) -> int:
        """The least limit that narrowing alone does not refute."""
        low = 0
        while low < high:
            windows = self._windows(middle := (low + high) // 2, given)
            is_refuted = kernel.next_pair(self._shop, windows, self._no_orders(), False) == FAILED
            low, high = (middle + 1, high) if is_refuted else (low, middle)
        return low

    def _find(self, windows: Ints) -> Steps[Ints | None]:
        found = yield self._explore(windows.copy(), self._no_orders(), 0, every=False)
        self._guide = self._guide if found is None else found
        return found

    def _first(self, windows: Ints, best: Starts) -> Steps[Starts]:
        """Start each step in turn as early as any optimal schedule does."""
        for step in range(len(best)):
            earlier = windows.copy()
            earlier[LATEST, step] = best[step] - 1
            while (found := (yield self._find(earlier))) is not None:
                best = tuple(found.tolist())
                earlier[LATEST, step] = best[step] - 1
            windows[:STAMP, step] = best[step]
        return best

    def _explore(
        self, windows: Ints, orders: np.ndarray, depth: int, every: bool
    ) -> Steps[Ints | None]:
        """Returns the first schedule, or else reports `every` one."""
        yield from self._tally.node(None, depth)
        pair = kernel.next_pair(self._shop, windows, orders, every)
        if pair == FAILED:
            return None
        if pair == SETTLED:
            return (yield self._each_timing(windows, orders)) if every else windows[EARLIEST]
        a, b = self._shop.pairs[pair]
        guide = windows[EARLIEST] + windows[LATEST] if self._guide is None else self._guide
        for order in (1, -1) if guide[a] <= guide[b] else (-1, 1):
            decided = orders.copy()
            decided[pair] = order
            if (
                found := (yield self._explore(windows.copy(), decided, depth + 1, every))
            ) is not None:
                return found
        return None

    def _each_timing(self, windows: Ints, orders: np.ndarray) -> Steps[None]:
        """With every pair in order, any start within its window leads to a schedule."""
        loose = (windows[EARLIEST] < windows[LATEST]).nonzero()[0]
        if not len(loose):
            yield from self._tally.found(tuple(windows[EARLIEST].tolist()))
        for step in loose[:1]:
            for start in range(windows[EARLIEST, step], windows[LATEST, step] + 1):
                fixed = windows.copy()
                fixed[:STAMP, step] = start
                kernel.next_pair(self._shop, fixed, orders, True)
                yield self._each_timing(fixed, orders)


def _arrays(shop: JobShop) -> Shop:
    steps = [step for job in shop.jobs for step in job]
    on_machine: dict[int, list[int]] = {}
    for number, (machine, _) in enumerate(steps):
        on_machine.setdefault(machine, []).append(number)
    pairs = [list(combinations(numbers, 2)) for numbers in on_machine.values()]
    columns = (
        [time for _, time in steps],
        [place > 0 for job in shop.jobs for place in range(len(job))],
        [number for numbers in on_machine.values() for number in numbers],
        [0, *accumulate(map(len, on_machine.values()))],
        np.reshape([pair for some in pairs for pair in some], (-1, 2)),
        [0, *accumulate(map(len, pairs))],
        [1] * len(on_machine),
        np.zeros((4, len(steps))),
    )
    return Shop(*(np.array(column, np.int64) for column in columns))
