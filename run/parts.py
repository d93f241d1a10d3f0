"""Lets any search do one part of a split count, by handing it its share of partial solutions."""

import functools
from collections import deque
from dataclasses import replace
from random import Random
from typing import Any

from ..core.problem import AnyProblem, Partial
from ..core.solver import Events, Part, Request, Search


def with_parts(problem: AnyProblem, search: Search) -> Search:
    """The same search, except that it counts only its share when `Request.part` is set."""
    if getattr(search, "splits_itself", False):
        return search

    # A worker does many parts of one count, so it keeps the partition.
    pieces = functools.lru_cache(maxsize=1)(functools.partial(partition, problem))

    def each_given(instance: Any, request: Request, part: Part) -> Events:
        for given in pieces(instance, part.total)[part.number :: part.total]:
            if not (yield from search(instance, replace(request, given=given))):
                return False
        return True

    def search_part(instance: Any, request: Request) -> Events:
        if request.part is None:
            return search(instance, request)
        return each_given(instance, request, request.part)

    return search_part


def partition(problem: AnyProblem, instance: Any, pieces: int) -> list[Partial]:
    """At least `pieces` partial solutions if it can, such that each solution extends exactly one.

    Every worker computes this for itself, so it must come out the same in all of them.
    """
    assert problem.split is not None
    uncut: deque[Partial] = deque([()])
    whole: list[Partial] = []
    # A forced choice adds no piece, so without a bound this loop could become a whole search.
    for _ in range(50 * pieces):
        if not uncut or len(uncut) + len(whole) >= pieces:
            break
        partial = uncut.popleft()
        longer = problem.split(instance, partial)
        if longer is None:
            whole.append(partial)
        else:
            uncut.extend(longer)
    whole.extend(uncut)
    Random(0).shuffle(whole)  # The parts done so far then predict the time for the rest.
    return whole
