"""Answers an ask with python-constraint itself, on the very constraints that the user gave it."""

from collections.abc import Hashable, Iterator, Sequence
from time import monotonic
from typing import Any

from constraint import Problem

from ...core.solver import HEARTBEAT, Built, Events, Found, Progress, Request, Uncounted
from .codes import Codes


def search(problem: Problem, codes: Codes, chosen: Sequence[Hashable], request: Request) -> Events:
    """A solution is the values of the `chosen` variables. The library counts no nodes."""
    yield Uncounted()
    labels = [codes.labels(name) for name in chosen]

    def read(row: tuple[int, ...]) -> tuple[Any, ...]:
        return tuple(each[code] if each else code for each, code in zip(labels, row, strict=True))

    yield Built()
    rows, given = _rows(problem, codes, chosen), request.given
    if given:
        rows = (
            r for r in rows if all(x in (None, y) for x, y in zip(given, read(r), strict=False))
        )
    if request.ask == "first":
        least = min(rows, default=None)
        rows = iter([] if least is None else [least])
    counted, due = 0, monotonic() + HEARTBEAT
    for row in rows:
        if request.ask != "count" or request.limit is not None:
            yield Found(read(row))
            continue
        counted += 1
        if monotonic() > due:
            yield Progress(counted=counted)
            counted, due = 0, monotonic() + HEARTBEAT
    yield Progress(counted=counted)
    return True


def _rows(problem: Problem, codes: Codes, chosen: Sequence[Hashable]) -> Iterator[tuple[int, ...]]:
    """The library changes the problem that it solves, so it gets a copy. That has the default
    solver, since the others cannot give one solution after another."""
    copy = Problem()
    for name, domain in problem._variables.items():
        copy.addVariable(name, list({codes.code(name, value): value for value in domain}.values()))
    copy._constraints = list(problem._constraints)
    copy._str_constraints = list(problem._str_constraints)
    seen: set[tuple[int, ...]] | None = set() if len(chosen) < len(codes.values) else None
    for solution in copy.getSolutionIter():
        row = tuple([codes.code(name, solution[name]) for name in chosen])
        if seen is None or row not in seen:
            yield row
        if seen is not None:
            seen.add(row)
