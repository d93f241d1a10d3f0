"""Every convention that some samples could be written in, and how well they fit each by shape."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice, product
from operator import eq
from statistics import fmean
from typing import Any

from ...core.answers import Cells, Form, Sample, Shape
from ...core.cells import boards_within
from ...core.problem import AnyProblem
from ...core.tokens import is_list
from .convention import (
    Convention,
    FigurePlace,
    Found,
    Reply,
    Source,
    Unreadable,
    is_nothing,
    is_tuple_cost,
    lines_of,
    paired_with_figures,
)
from .default_forms import answers_of

USUALLY = 0.7  # The share of the samples that makes a habit.
_MOST_SCORED = 40  # Answers of one sample.


@dataclass(eq=False)
class Candidate:
    """A convention, and what it finds in each sample."""

    convention: Convention
    replies: Sequence[Reply]
    second: "Candidate | None" = None  # The drawing of what this one lists, or the other way round.

    @cached_property
    def found(self) -> list[list[Found]]:
        return [self._found_in(reply) for reply in self.replies]

    def _found_in(self, reply: Reply) -> list[Found]:
        try:
            return list(islice(self.convention.find(reply), _MOST_SCORED))
        except Unreadable:
            return []

    @cached_property
    def meant(self) -> list[list[Found]]:
        return [[each for each in found if not each.read.echo] for found in self.found]

    @cached_property
    def solutions(self) -> tuple[Any, ...]:
        return tuple(
            tuple((each.read.items, each.read.flaw) for each in found) for found in self.meant
        )

    @cached_property
    def score(self) -> float:
        score = sum(map(_likeness, self.found))
        if self.convention.figure_at:  # A total of 0 has nothing listed beside it.
            empty = (
                reply for reply, found in zip(self.replies, self.found, strict=True) if not found
            )
            score += sum(self.convention.bare_figures(reply, []) == [0] for reply in empty) * bool(
                score
            )
        return round(score, 6)

    @property
    def lines_read(self) -> int:
        return sum(
            len(lines_of(each for each in found if not _is_lone(each))) for found in self.meant
        )

    @property
    def neat_share(self) -> float:
        return fmean([found[-1].read.neat for found in self.meant if found] or [0])

    @property
    def has_whole(self) -> bool:
        return any(each.is_whole for found in self.meant for each in found)

    @property
    def lists_several(self) -> bool:
        return self.convention.many or any(len(found) > 1 for found in self.meant)

    @property
    def is_numbers(self) -> bool:
        """Whether each solution that it finds is a single number, which could be a figure."""
        everything = [each for found in self.meant for each in found]
        return bool(everything) and (
            self.convention.form.is_number or all(map(_is_lone, everything))
        )

    @property
    def is_clear(self) -> bool:
        """Whether it finds something with just the shape of a solution, and more than a number."""
        is_number = self.convention.form.is_number
        return any(
            each.read.neat and (is_number or not _is_lone(each))
            for found in self.meant
            for each in found
        )

    @property
    def is_stages(self) -> bool:
        """Whether all that it finds is labelled as a stage of the search, such as "Step 3"."""
        pieces = [each.piece for found in self.meant for each in found[:-1]]
        return bool(pieces) and all(
            piece and piece.line.rank in ("stage", "trial") and "solution" not in piece.line.label
            for piece in pieces
        )


def best_candidates(
    replies: Sequence[Reply],
    sources: Sequence[Source],
    places: Sequence[str],
    form_name: str | None,
) -> list[Candidate]:
    """Those that fit best and read the samples differently. Forms that are no default come last."""
    everything = [
        _with_labels(Candidate(convention, replies))
        for source, place in product(sources, places)
        for convention in _conventions(replies, source, place)
        if form_name in (None, convention.form.name)
    ]
    everything = [each for each in everything if each.score]
    usual = [each for each in everything if form_name or not each.convention.form.only_if]
    top = max((each.score for each in usual), default=0)
    # A number at one end is a figure, unless it can as well be part of the solutions.
    alike = groupby(
        (each for each in usual if each.score == top),
        lambda each: (each.convention.form, each.convention.layout),
    )
    best = [each for _, group in alike for each in sorted(group, key=lambda each: -each.lines_read)]
    others = [
        each for each in everything if each not in usual and each.score >= top and each.has_whole
    ]
    others.sort(key=lambda each: -each.score)
    if others and others[0].score > top and not (best and best[0].is_clear):
        best, others = others[:1], others[1:]
    distinct: dict[Any, Candidate] = {}
    for candidate in best + others:
        distinct.setdefault(candidate.solutions, candidate)
    for candidate in () if form_name else distinct.values():
        seconds = [each for each in everything if _shows_too(candidate, each)]
        agreeing = [each for each in seconds if _agrees(candidate, each)]
        seconds = agreeing or [each for each in seconds if each in usual]
        candidate.second = max(seconds, key=lambda each: each.score, default=None)
    return list(distinct.values())


def _agrees(candidate: Candidate, other: Candidate) -> bool:
    return fmean(map(eq, candidate.solutions, other.solutions)) > USUALLY


def _shows_too(candidate: Candidate, other: Candidate) -> bool:
    """Whether the samples show each solution twice: as a list, and on other lines as a drawing."""
    if not other.convention.is_text or other.convention.is_drawn == candidate.convention.is_drawn:
        return False
    pairs = [
        (own, theirs)
        for own, theirs in zip(candidate.meant, other.meant, strict=True)
        if own and lines_of(own).isdisjoint(lines_of(theirs))
    ]
    return len(pairs) > sum(map(bool, candidate.meant)) / 2 and all(
        len(own) == len(theirs) and all(each.read.neat for each in theirs) for own, theirs in pairs
    )


def returned_pairs(replies: Sequence[Reply]) -> list[tuple[int | float, Any]]:
    """Each cost and solution, if the program returns the two together."""
    if not (replies and answers_of(replies[0].problem).come_with_cost):
        return []
    values = (reply.output.value for reply in replies)
    return paired_with_figures([value for value in values if not is_nothing(value)])


def _places_of_a_tuple_cost(replies: Sequence[Reply]) -> list[FigurePlace]:
    """Where it may stand, if the program returns it in a pair with its solution."""
    problem = replies[0].problem
    values = [reply.output.value for reply in replies if not is_nothing(reply.output.value)]
    if not (values and all(isinstance(each, tuple | list) and len(each) == 2 for each in values)):
        return []
    places: dict[int, FigurePlace] = {0: "first", 1: "last"}
    return [p for at, p in places.items() if all(is_tuple_cost(problem, v[at]) for v in values)]


def _conventions(replies: Sequence[Reply], source: Source, place: str) -> Iterator[Convention]:
    if not replies:
        return
    problem = replies[0].problem
    beside = "beside" if source == "returned" and returned_pairs(replies) else None
    tuple_places = _places_of_a_tuple_cost(replies) if source == "returned" else []
    for form in forms_in(problem, replies, source, place):
        yield from (Convention(source, form, figure_at=at) for at in tuple_places)
        if source in ("returned", "left"):
            yielded = any(reply.output.yielded for reply in replies)
            for many in (
                [True] if yielded and answers_of(problem).are_canonical else [yielded, not yielded]
            ):
                yield Convention(source, form, many=many, place=place, figure_at=beside)
            continue
        ends = _figure_places(replies, source)
        for layout in form.layouts:
            places = [None, *ends] if form.is_number else [*ends, None]
            for at in ["beside", *places] if layout == "line" else places:
                for many in (False, True) if layout == "line" else (False,):
                    yield Convention(source, form, layout, many, figure_at=at)


def _figure_places(replies: Sequence[Reply], source: Source) -> list[FigurePlace]:
    """The ends at which every sample that gives anything has a number with no label."""
    texts = [reply.text(source) for reply in replies]
    texts = [text for text in texts if text.lines and not text.says_none]
    ends: dict[FigurePlace, int] = {"last": -1, "first": 0}
    return [
        name
        for name, end in ends.items()
        if texts and all(text.bare_place(end) is not None for text in texts)
    ]


def _with_labels(candidate: Candidate) -> Candidate:
    """Learn which labels mark the answers, and which mark what only looks like one."""
    convention, replies = candidate.convention, candidate.replies
    if not convention.is_text or not any(candidate.found):
        return candidate
    by_label: dict[str, list[Found]] = defaultdict(list)
    for each in (each for found in candidate.meant for each in found):
        by_label[each.label].append(each)
    ranks = {label: found[0].piece.line.rank for label, found in by_label.items() if found[0].piece}
    shares = {label: fmean(each.is_whole for each in found) for label, found in by_label.items()}
    whole = {ranks[label] for label in ranks if shares[label] > 0.5}
    # Any list has the shape of a solution to a user's problem, so there the label has to tell.
    is_own = answers_of(replies[0].problem).are_canonical
    unknown = [label for label in ranks if ranks[label] == "unknown"]

    def is_other(label: str) -> bool:
        if ranks[label] in ("stage", "trial"):
            return bool(whole - {"stage", "trial"})
        if ranks[label] == "unknown" and is_own:
            return bool(whole & {"answer", "bare"}) or label != unknown[-1]
        return (
            ranks[label] != "answer"
            and shares[label] < 0.5
            and "answer" in whole
            and not (convention.is_drawn and not label)
        )

    others = frozenset(filter(is_other, ranks))
    convention = replace(convention, labels=frozenset(ranks) - others, other_labels=others)
    learned = Candidate(convention, replies)
    if convention.layout == "line":
        taken = [lines_of(found) for found in learned.found]
        kinds: dict[bool, set[tuple[str, str]]] = {True: set(), False: set()}
        for reply, places, found in zip(replies, taken, learned.found, strict=True):
            for piece in convention.pieces(reply):
                if not piece.line.says_none and (
                    len(found) < _MOST_SCORED or piece.places[0] <= max(places)
                ):
                    kinds[piece.places[0] in places].add((piece.line.label, piece.line.holds))
        strict = {kind for kind in kinds[True] - kinds[False] if kind != ("", "prose")}
        learned.convention = replace(convention, strict=frozenset(strict))
    return learned


def _likeness(found: list[Found]) -> float:
    """From 0 to 1: how much one sample looks as it would if it kept to a convention."""
    meant = [each for each in found if not each.read.echo]
    if not meant:
        return 0.25 if any(each.read.neat and not each.read.flaw for each in found) else 0
    reads = (each.read for each in meant)
    likeness = fmean(
        (0.5 if r.flaw else 1) if r.neat else 0.3 if r.in_range else 0.2 for r in reads
    )
    # Single items on lines of their own are more likely one solution than several.
    is_single = all(each.size < 2 for each in meant)
    return likeness * 0.9 if len(meant) > 1 and is_single else likeness


def _is_lone(found: Found) -> bool:
    """Whether it is a single number, and not a solution that is written as its digits."""
    raw = found.raw
    if found.piece and len(found.piece.places) == 1 and found.piece.line.holds != "list":
        while is_list(raw) and len(raw) == 1:
            raw = raw[0]
    is_number = isinstance(raw, int) or (isinstance(raw, str) and raw.lstrip("-").isdecimal())
    return is_number and found.size < 4


def forms_in(
    problem: AnyProblem, replies: Sequence[Reply], source: Source, place: str = ""
) -> Sequence[Form]:
    """The problem's forms, for the symbols that the boards in some replies are drawn with."""
    forms = answers_of(problem).forms
    shape = next((form.shape for form in forms([]) if form.shape), None)
    if shape is None:
        return forms([])

    def boards(among: Sequence[Reply]) -> list[Sample]:
        return [(r.instance, cells) for r in among for cells in _boards(r, source, place, shape)]

    # Any short text passes for a tiny board, so those count only if there are no others.
    return forms(boards([r for r in replies if min(shape(r.instance)) > 2]) or boards(replies))


def _boards(reply: Reply, source: Source, place: str, shape: Shape) -> Iterator[Cells]:
    height, width = shape(reply.instance)
    if source in ("returned", "left"):
        value = reply.output.left.get(place) if place else reply.output.value
        yield from boards_within(value, height, width)
        return
    printed = reply.text(source)
    drawn = (board.value for board in printed.boards(height, width, lambda cell: len(cell) < 3))
    yield from islice((cells for cells in drawn if len(cells) == height), _MOST_SCORED)
    for line in islice(printed.lines.values(), _MOST_SCORED):
        if is_list(line.value) or (height > 1 and "/" in str(line.value)):
            yield from boards_within(line.value, height, width)
