"""Infers a program's convention and ask from the shape of its first few replies.

Each candidate is scored by how many replies have its shape, and the rules have no say. One
reply seldom settles it: `[[0]]` is a list of one solution, or an empty board.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

from ...core.answers import Form, Read
from ...core.errors import InputError, unknown
from ...core.problem import AnyProblem
from ...core.solver import Ask
from ...core.tokens import has_gaps, is_list, is_number
from ..call.program import Output
from . import reading as public
from .convention import Convention, Reply, Source, Unreadable, is_nothing
from .own import answers_of
from .shapes import Shapes

_LISTING_ASKS = ("one", "first", "all")


class Reading(NamedTuple):
    convention: Convention
    ask: Ask


class Inference:
    def __init__(
        self,
        problem: AnyProblem,
        replies: Sequence[Reply],
        ask: Ask | None,
        form_name: str | None,
        may_print: bool = True,
    ) -> None:
        self.problem, self.form_name, self.may_print = problem, form_name, may_print
        self.ask: Ask | None = ask
        self.shapes = Shapes(problem, replies)
        self.replies = self.shapes.replies
        self.values = [reply.output.value for reply in self.replies]
        self._has_one_size = problem.numbered and len(replies) == 1  # So no figure can differ.
        self.shown_any = True  # Some reply had an answer in it.

    def readings(self) -> list[Reading]:
        """Those that fit best and differ from each other, in order of preference."""
        conventions = self._conventions
        if not conventions:
            conventions, self.shown_any = [self._for_silence()], False
        distinct: dict[Any, Reading] = {}
        for convention in conventions:
            convention = self._with_label(self._with_figures(convention))
            for ask in self._asks_of(convention):
                key = (ask, *self.shapes.solutions(convention))
                distinct.setdefault(key, Reading(convention, ask))
        return list(distinct.values())

    def twins(self, reading: Reading) -> list[Reading]:
        """Where each solution is both listed and drawn: the other of the two, equal so far."""
        own = reading.convention
        return [
            reading._replace(convention=self._with_figures(each))
            for each in (self._conventions if own.source == "printed" else ())
            if each.name != own.name and "board" in {each.layout, own.layout} != {"board"}
        ][:1]

    @cached_property
    def _conventions(self) -> list[Convention]:
        given = [
            value for value in self.values if value is not None and not isinstance(value, bool)
        ]
        only_flags = all(is_number(value) and value in (0, 1) for value in given)
        if given and not only_flags:
            return self._returned(given)
        if self.ask == "unique" and any(value is True for value in self.values):
            return [Convention("returned")]
        counts = bool(given) and self.ask in ("count", "unique")
        found = [] if counts else self._unreturned(figures=not given)
        return found or ([Convention("returned")] if given else [])

    def _returned(self, given: list[Any]) -> list[Convention]:
        told = [value for value in given if not is_nothing(value)]
        if told and all(isinstance(value, str) for value in told):
            return self._from_text("text")
        found = self.shapes.best(self._candidates("returned"))
        if not told or sum(map(is_number, told)) <= len(told) / 2:
            return found
        if found and self._is_clear(found[0]):
            return found
        if self.ask in _LISTING_ASKS:
            if listed := self._unreturned(figures=False):
                return listed
            raise InputError(f"it gives a bare number, which cannot answer --ask {self.ask}")
        return [Convention("returned")]

    def _unreturned(self, figures: bool) -> list[Convention]:
        """What it left in place; or what it printed, if that is all there is or lists several."""
        says_true = any(self.values)
        changed = dict.fromkeys(name for r in self.replies for name in sorted(r.output.changed))
        left = self.shapes.best(
            replace(convention, place=name, says_true=says_true)
            for name in changed
            for convention in self._candidates("left", name)
            if not convention.many
        )
        left = [each for each in left[:1] if self._is_clear(each)] and left
        if not self.may_print:
            return left
        printed = self._from_text("printed") if figures else self._listings("printed")
        if left and printed and self._outranks_left(printed[0], says_true):
            return printed
        return left or printed

    def _outranks_left(self, printed: Convention, says_true: bool) -> bool:
        """A search that goes on past a solution leaves only scraps behind."""
        if printed.form is None:
            return not says_true and self._left_is_scraps()
        reads = [
            [read for read in self.shapes.reads(printed, reply) if not read.echo]
            for reply in self.replies
        ]
        whole = all(_is_whole(read) for each in reads for read in each)
        return whole and (not says_true or any(len(each) > 1 for each in reads))

    def _left_is_scraps(self) -> bool:
        return any(reply.printed.totals or reply.printed.costs for reply in self.replies)

    def _from_text(self, source: Source) -> list[Convention]:
        found = self.shapes.best(self._candidates(source))
        if found and self._is_clear(found[0]):
            return found
        figure = Convention(source)
        if not any(self._has_figure(figure, reply) for reply in self.replies):
            return found
        if self.ask in _LISTING_ASKS:
            raise InputError(f"it gives a bare number, which cannot answer --ask {self.ask}")
        return [figure]

    def _listings(self, source: Source) -> list[Convention]:
        found = self.shapes.best(self._candidates(source))
        return found if found and self._is_clear(found[0]) else []

    def _has_figure(self, convention: Convention, reply: Reply) -> bool:
        try:
            return convention.figure(reply) is not None
        except Unreadable:
            return True

    def _is_clear(self, convention: Convention) -> bool:
        """Whether it shows whole solutions, and not just a number that could be taken for one."""
        assert convention.form is not None
        found = [pair for reply in self.replies for pair in self.shapes.pairs(convention, reply)]
        if found and convention.form.is_number:
            is_listed = convention.many or any(
                len(self.shapes.reads(convention, r)) > 1 for r in self.replies
            )
            if self.ask in ("count", "unique") and not is_listed:
                return False
            return is_listed or self.ask in _LISTING_ASKS or fmean(r.neat for _, r in found) > 0.7
        return any(read.neat and not read.echo and not _is_lone_number(v) for v, read in found)

    def forms(self, source: Source, place: str = "") -> Sequence[Form]:
        return answers_of(self.problem).forms(list(self.shapes.samples(source, place)))

    def _candidates(self, source: Source, place: str = "") -> Iterator[Convention]:
        forms = self.forms(source, place)
        if self.form_name:
            forms = [form for form in forms if form.name == self.form_name]
        for form in forms:
            if form.only_if and not self.form_name:
                continue
            if source in ("returned", "left"):
                yielded = any(reply.output.yielded for reply in self.replies)
                is_sure = yielded and answers_of(self.problem).are_canonical
                for many in [True] if is_sure else [yielded, not yielded]:
                    yield Convention(source, form, many=many)
                continue
            for layout, bare_at in product(form.layouts, self._bare_places(source, form)):
                for many in (False, True) if layout == "line" else (False,):
                    yield Convention(source, form, layout, many, bare_at=bare_at)

    def _bare_places(self, source: Source, form: Form) -> list[int | None]:
        """Where a bare total or cost may stand: an end at which nearly every reply has a number."""
        texts = [reply.scanned(source) for reply in self.replies]
        texts = [text for text in texts if any(text.lines) and not text.says_none]
        places = [
            end
            for end in (-1, 0)
            if texts and all(Convention(source, bare_at=end).bare(text) for text in texts)
        ]
        return [None, *places] if form.is_number else [*places, None]

    def _lists_several(self, convention: Convention) -> bool:
        listed = [each for each in self.shapes.solutions(convention) if each]
        # One solution that is always shown twice, as found and as a summary, is still one.
        always_twice = len(listed) > 2 and all(each == each[:1] * 2 for each in listed)
        return convention.many or (any(len(each) > 1 for each in listed) and not always_twice)

    def _with_label(self, convention: Convention) -> Convention:
        is_lines = convention.layout == "line" and convention.source in ("printed", "text")
        if not (convention.form and is_lines) or convention.many:
            return convention
        labels = set().union(*map(convention.labels, self.replies))
        return replace(convention, label=labels.pop()) if len(labels) == 1 else convention

    def _with_figures(self, convention: Convention) -> Convention:
        """What the figures beside a printed list are. With a cost, "total" is seldom a count."""
        if convention.form is None or convention.source not in ("printed", "text"):
            return convention
        texts = [reply.scanned(convention.source) for reply in self.replies]
        has_total = convention.bare_at is not None or any(text.totals for text in texts)
        if not self.problem.cost or self.ask == "count":
            return replace(convention, states=frozenset(["total"] if has_total else []))
        states = {"total"} if has_total and self._lists_several(convention) else set()
        counted = [
            convention.bare(text) == [len(listed)]
            for text, listed in zip(texts, self.shapes.solutions(convention), strict=True)
        ]
        if convention.bare_at is not None and not (states and fmean(counted) > 0.7):
            states.add("bare cost")
        return replace(convention, states=frozenset(states))

    def _asks_of(self, convention: Convention) -> list[Ask]:
        if self.ask:
            return [self.ask]
        if convention.form and (self._lists_several(convention) or "total" in convention.states):
            return ["all"]
        if not self.problem.cost:
            return ["one" if convention.form else "count"]
        if convention.form or convention.source == "returned":
            return ["best"]
        texts = [reply.scanned(convention.source) for reply in self.replies]
        # "Total: 3" may be a cost, or the number of best solutions.
        is_total = any(text.totals for text in texts) and not any(text.costs for text in texts)
        return ["best", "count"] if is_total else ["best"]

    def _for_silence(self) -> Convention:
        """No reply shows an answer, so any form will do to find that solutions are missed."""
        if self.form_name:
            sources: tuple[Source, ...] = ("returned", "printed")
            names = {form.name: None for source in sources for form in self.forms(source)}
            if self.form_name not in names:
                raise unknown("convention", self.form_name, names)
        form = self.forms("returned")[0]
        if any(value is not None for value in self.values) or not self.may_print:
            lists = any(is_list(value) for value in self.values)
            yielded = any(reply.output.yielded for reply in self.replies)
            return Convention(
                "returned",
                form,
                many=yielded or (lists and not self.problem.cost and None not in self.values),
            )
        return Convention("printed", form)

    def answers_seen(self, convention: Convention) -> int:
        if convention.form is None:
            return sum(self._has_figure(convention, reply) for reply in self.replies)
        return sum(map(bool, self.shapes.solutions(convention)))

    def whole_answers(self, convention: Convention) -> int:
        """The replies with a whole solution, or the different figures if there are several."""
        if convention.form is not None:
            reads = (self.shapes.reads(convention, reply) for reply in self.replies)
            return sum(any(map(_is_whole, each)) for each in reads)
        figures = {convention.figure(r) for r in self.replies if self._has_one(convention, r)}
        return len(figures) if len(figures) > 1 or self._has_one_size else 0

    def _has_one(self, convention: Convention, reply: Reply) -> bool:
        with suppress(Unreadable):
            return convention.figure(reply) is not None
        return False

    def part_that_fits(self) -> int | None:
        """If it returns a tuple such as (path, nodes): the place of the solutions in it."""
        tuples = [value for value in self.values if isinstance(value, tuple) and 1 < len(value) < 5]
        mixed = [value for value in tuples if len({type(item) for item in value}) > 1]
        if not mixed or len(tuples) < sum(is_list(value) for value in self.values):
            return None
        kinds = [[is_list(item) or isinstance(item, str) for item in value] for value in mixed]
        return next((each.index(True) for each in kinds if any(each)), 0)


def _is_whole(read: Read) -> bool:
    return read.neat and not (read.echo or read.flaw or has_gaps(read.items))


def _is_lone_number(value: Any) -> bool:
    while is_list(value) and len(value) == 1 and not is_number(value[0]):
        value = value[0]
    return is_number(value) or (isinstance(value, str) and value.isdigit() and len(value) < 4)


def infer_readings(
    problem: AnyProblem,
    samples: Sequence[tuple[Any, Output]],
    *,
    ask: Ask | None,
    form_name: str | None,
    may_print: bool,
) -> list[public.Reading]:
    """The readings that fit the samples by shape alone, likeliest first."""
    replies = [Reply(problem, instance, output) for instance, output in samples]
    inference = Inference(problem, replies, ask, form_name, may_print)
    usual = inference.readings()
    found = [
        public.Reading(problem, *each, place == 0, inference.shown_any)
        for place, each in enumerate(usual)
    ]
    own, ask = usual[0]
    for form in inference.forms(own.source, own.place) if own.form and not form_name else ():
        if form.only_if and own.layout in form.layouts:
            other = replace(own, form=form)
            found.append(public.Reading(problem, other, ask, False, inference.shown_any))
    return found
