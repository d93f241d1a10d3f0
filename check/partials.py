"""Partial solutions against whole ones: which extend which, and what the missed have in common."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import Any

from ..core.problem import AnyProblem, Partial, partial_text

Steps = tuple[Hashable, ...]  # A partial solution as its choices: items, or (place, item) pairs.


class Solutions:
    """Sets of solutions are bit masks over their places in the list."""

    def __init__(self, problem: AnyProblem, instance: Any, solutions: Sequence[Any]) -> None:
        self.problem, self.instance, self.solutions = problem, instance, solutions
        self.everything = (1 << len(solutions)) - 1
        self._having: dict[Hashable, int] = defaultdict(int)
        for place, solution in enumerate(solutions):
            for step in self.steps(solution):
                self._having[step] |= 1 << place

    def steps(self, partial: Partial) -> Steps:
        if self.problem.partial == "subset":
            return tuple(partial)
        return tuple((place, item) for place, item in enumerate(partial) if item is not None)

    def extending(self, steps: Steps) -> int:
        mask = self.everything
        for step in steps:
            mask &= self._having.get(step, 0)
        return mask

    def without(self, listed: Collection[Any]) -> int:
        return sum(1 << place for place, each in enumerate(self.solutions) if each not in listed)

    def first_of(self, mask: int) -> Any:
        return self.solutions[(mask & -mask).bit_length() - 1]

    def text(self, steps: Steps) -> str:
        if self.problem.partial == "subset":
            return partial_text(self.problem, self.instance, steps)
        items: dict[int, Any] = dict(steps)  # pyright: ignore
        length = max(items, default=-1) + 1
        return partial_text(
            self.problem, self.instance, [items.get(place) for place in range(length)]
        )


def what_is_missed(known: Solutions, listed: Collection[Any]) -> str | None:
    """The shortest start under which all is lost, or one choice if that accounts for more."""
    missed = known.without(listed)
    if missed == known.everything:
        return None
    lost = [each for each in known.solutions if each not in listed]
    patterns = []
    for solution in lost[:200]:
        steps = known.steps(solution)
        starts = (steps[:length] for length in range(1, len(steps)))
        singles = [] if known.problem.partial == "prefix" else [(step,) for step in steps]
        start = next((each for each in starts if not known.extending(each) & ~missed), None)
        patterns += [
            each for each in (start, *singles) if each and not known.extending(each) & ~missed
        ]
    if not patterns:
        return None
    best = min(
        patterns,
        key=lambda each: (
            known.extending(each) != missed,
            len(each),
            -known.extending(each).bit_count(),
        ),
    )
    others = (missed & ~known.extending(best)).bit_count()
    rest = f"and so {'is' if others == 1 else 'are'} {others:,} more" if others else "and no other"
    return f"every solution that {_described(known, best)} is missed, {rest}"


def _described(known: Solutions, steps: Steps) -> str:
    if known.problem.partial == "subset":
        return f"holds {known.text(steps)}"
    place, item = steps[-1]  # pyright: ignore[reportGeneralTypeIssues]
    if place == len(steps) - 1:
        return f"starts with {known.text(steps)}"
    return f"has {item} at place {place + 1}"
