"""How well some replies fit each convention, going by shape alone."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean
from typing import Any

from ...core.answers import Read, Sample
from ...core.problem import AnyProblem
from ...core.tokens import boards_within, is_list
from .convention import Convention, Reply, Source, Unreadable
from .own import answers_of

_MOST_SCORED = 40  # Answers of one reply.
_LINES_AT_AN_END = 1000


class Shapes:
    def __init__(self, problem: AnyProblem, replies: Sequence[Reply]) -> None:
        self.problem = problem
        self.replies = [_abridged(reply) for reply in replies if reply.output.ending == "ended"]
        self._read: dict[tuple[Convention, int], list[tuple[Any, Read]]] = {}

    def best(self, candidates: Iterator[Convention]) -> list[Convention]:
        scores = [(self._score(each), each) for each in candidates]
        top = max((score for score, _ in scores), default=0)
        best = [each for score, each in scores if score == top > 0]
        # A figure that stands at one end of every reply is not a second reading of it.
        return [each for each in best if each.bare_at == best[0].bare_at]

    def _score(self, convention: Convention) -> float:
        score = 0.0
        for reply in self.replies:
            if reads := self.reads(convention, reply):
                score += _likeness(reads)
            elif convention.bare_at is not None:  # A total of 0 has nothing listed beside it.
                score += convention.bare(reply.scanned(convention.source)) == [0]
        return round(score, 6)

    def pairs(self, convention: Convention, reply: Reply) -> list[tuple[Any, Read]]:
        key = (convention, id(reply))
        if key not in self._read:
            self._read[key] = []
            with contextlib.suppress(Unreadable):
                self._read[key] = list(islice(convention.reads(reply), _MOST_SCORED))
        return self._read[key]

    def reads(self, convention: Convention, reply: Reply) -> list[Read]:
        return [read for _, read in self.pairs(convention, reply)]

    def solutions(self, convention: Convention) -> Iterator[Any]:
        for reply in self.replies if convention.form else ():
            yield tuple((r.items, r.flaw) for r in self.reads(convention, reply) if not r.echo)

    def samples(self, source: Source, place: str) -> Iterator[Sample]:
        """The boards in the replies. Any short text passes for a tiny one, so those come last."""
        shape = answers_of(self.problem).board
        if not shape:
            return
        large = [reply for reply in self.replies if min(shape(reply.instance)) > 2]
        for replies in (large, self.replies):
            found = [
                (r.instance, cells)
                for r in replies
                for cells in _boards(r, source, place, *shape(r.instance))
            ]
            if found:
                yield from found
                return


def _abridged(reply: Reply) -> Reply:
    """The two ends of a long output show its shape as well as the whole."""
    lines = reply.output.printed.splitlines()
    if len(lines) <= 2 * _LINES_AT_AN_END:
        return reply
    printed = "\n".join([*lines[:_LINES_AT_AN_END], "", *lines[-_LINES_AT_AN_END:]])
    return replace(reply, output=replace(reply.output, printed=printed))


def _boards(reply: Reply, source: Source, place: str, height: int, width: int) -> Iterator[Any]:
    if source in ("returned", "left"):
        value = reply.output.left.get(place) if place else reply.output.value
        yield from boards_within(value, height, width)
        return
    printed = reply.scanned(source)
    drawn = printed.boards(height, width, lambda cell: len(cell) < 3)
    yield from islice((cells for cells in drawn if len(cells) == height), _MOST_SCORED)
    for line in islice(filter(None, printed.lines), _MOST_SCORED):
        if is_list(line.value) or (height > 1 and "/" in line.value):
            yield from boards_within(line.value, height, width)


def _likeness(reads: list[Read]) -> float:
    """From 0 to 1: how much one reply looks as it would if it kept to a convention."""
    meant = [read for read in reads if not read.echo]
    if not meant:
        return 0.1 if any(read.neat for read in reads) else 0
    return fmean(1 if read.neat else 0.3 if read.in_range else 0.2 for read in meant)
