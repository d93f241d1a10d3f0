"""Infers how a program's answer is to be read, from the shape of a few samples of its output.

Each candidate is scored by how many samples have its shape. The rules and the right answers have
no say. One sample seldom settles it: `[[0]]` is a list of one solution, or an empty board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...core.answers import Form
from ...core.cells import boards_within
from ...core.errors import InputError, unknown
from ...core.problem import AnyProblem
from ...core.solver import Ask
from ...core.tokens import is_list, literal
from ..call.output import Output
from .candidates import Candidate, best_candidates, forms_in
from .convention import Convention, Reply, Source, Unreadable, is_nothing
from .own import answers_of
from .reading import (
    FigureReading,
    Reading,
    SolutionReading,
    bare_figures,
    is_unfinished,
    length_of,
    partial_of,
)

_LISTING_ASKS = ("one", "first", "all")
_MOST_READINGS = 8
_MOST_CUTS = 100  # Of one sample.
_LINES_AT_AN_END = 1000
_MOST = 0.7  # The share of the samples that makes a habit.


def infer_readings(
    problem: AnyProblem,
    samples: Sequence[tuple[Any, Output]],
    *,
    ask: Ask | None = None,
    form_name: str | None = None,
    may_print: bool = True,
) -> list[Reading]:
    """The readings that fit the samples, likeliest first. Only the first can be the default.

    If no sample holds an answer to `ask`, there is one reading, and its `shown` is False.
    """
    inference = _Inference(problem, samples, ask, form_name, may_print)
    readings = inference.readings()[:_MOST_READINGS] or [inference.for_silence()]
    return [
        replace(
            reading,
            is_default=place == 0 and (bool(form_name) or not reading.only_if),
            echoes=inference.echoes,
            usual=inference.usual_wordings(reading),
            cuts_form=_form_of_cuts(problem, samples, reading),
        )
        for place, reading in enumerate(readings)
    ]


class _Inference:
    def __init__(
        self,
        problem: AnyProblem,
        samples: Sequence[tuple[Any, Output]],
        ask: Ask | None,
        form_name: str | None,
        may_print: bool,
    ) -> None:
        self.problem, self.form_name, self.may_print = problem, form_name, may_print
        self.ask: Ask | None = ask
        ended = [Reply(problem, *sample) for sample in samples if sample[1].ending == "ended"]
        self.echoes = len(ended) > 2 and all(r.echo in f"\n{r.output.printed}\n" for r in ended)
        self.replies = [Reply(problem, r.instance, _abridged(r.output), self.echoes) for r in ended]
        self.values = [reply.output.value for reply in self.replies]

    def readings(self) -> list[Reading]:
        """The answer is what it returns, or else leaves in place, or else prints."""
        given = [value for value in self.values if not (value is None or isinstance(value, bool))]
        told = [value for value in given if not is_nothing(value)]
        is_flag = all(value in (0, 1) for value in told)
        if told and not is_flag:
            returned = self._returned(told)
            if returned or not all(isinstance(value, str | int | float) for value in told):
                return returned
        elif (self.ask == "unique" and True in self.values) or (
            told and self.ask in ("count", "unique")
        ):
            return self._figures("returned")
        others = self._unreturned(may_be_figure=not given)
        if others or not is_flag:
            return others
        if self.ask == "one" and True in self.values:
            return [FigureReading(problem=self.problem, source="returned", ask="one")]
        return self._figures("returned") if told else []

    def _returned(self, told: list[Any]) -> list[Reading]:
        if all(isinstance(value, str) for value in told):
            return self._listings_or_figures("returned", "text")
        if sum(isinstance(value, int | float) for value in told) > len(told) / 2:
            is_time = not self.problem.cost and any(isinstance(value, float) for value in told)
            return [] if is_time else self._listings_or_figures("returned")
        return self._listings(self._candidates("returned"))

    def _unreturned(self, may_be_figure: bool) -> list[Reading]:
        changed = dict.fromkeys(name for r in self.replies for name in sorted(r.output.changed))
        left = self._candidates("left", places=list(changed))
        # A list that it changes may be only a record of where it has been.
        left = left if left and left[0].is_clear and left[0].neat_share > 0.5 else []
        if not self.may_print:
            return self._listings(left)
        if not left and may_be_figure:
            return self._listings_or_figures("printed")
        printed = self._candidates("printed")
        if printed and printed[0].is_clear and not (left and self._prefers_left(printed[0])):
            return self._listings(printed)
        # A search that goes on past a solution leaves only scraps behind.
        texts = [reply.text("printed") for reply in self.replies]
        has_figure = any(text.stated("total") or text.stated("cost") for text in texts)
        is_scraps = left and not any(self.values) and (has_figure or not left[0].has_whole)
        return (may_be_figure and is_scraps and self._figures("printed")) or self._listings(left)

    def _prefers_left(self, printed: Candidate) -> bool:
        lists_several = any(len(found) > 1 for found in printed.meant)
        is_whole = all(each.is_whole for found in printed.meant for each in found)
        return (any(self.values) and not (lists_several and is_whole)) or not printed.has_whole

    def _listings_or_figures(self, *sources: Source) -> list[Reading]:
        candidates = self._candidates(*sources)
        listings = self._listings(candidates)
        if candidates and candidates[0].is_clear and not candidates[0].is_numbers:
            return listings
        figures = self._figures(sources[-1])
        if not (figures and candidates):
            # A bare number is no answer where a solution is asked for.
            is_bare = candidates and candidates[0].is_numbers and not candidates[0].has_whole
            return figures or ([] if is_bare else listings)
        if not candidates[0].is_numbers:
            return figures
        # A solution that is one number looks like a count or a cost.
        best = candidates[0]
        if best.lists_several and best.convention.form.is_number:
            return listings
        is_listing = best.convention.form.is_number and best.neat_share > _MOST and not self.ask
        return listings + figures if is_listing else figures + listings * (best.neat_share > _MOST)

    def _candidates(self, *sources: Source, places: Sequence[str] = ("",)) -> list[Candidate]:
        return best_candidates(self.replies, sources, places, self.form_name)

    def _figures(self, source: Source) -> list[Reading]:
        if self.form_name not in (None, "a number", "yes or no"):
            return []
        natural: Ask = "best" if self.problem.cost else "count"
        reading = FigureReading(problem=self.problem, source=source, ask=self.ask or natural)
        if source == "returned":
            return [] if self.ask in _LISTING_ASKS else [reading]
        texts = [reply.text(source) for reply in self.replies]
        if self.ask in _LISTING_ASKS:
            has_data = any(
                set(text.bare_numbers) - {0, 1} or text.stated("total") for text in texts
            )
            return [reading] if self.ask == "one" and not has_data and self._shows(reading) else []
        if any(text.stated("cost") for text in texts) and reading.ask == "best":
            return [reading]
        if any(text.stated("total") for text in texts):
            # "Total: 3" may be a cost, or the number of best solutions.
            may_count = self.problem.cost and not self.ask
            return [reading, replace(reading, ask="count")] if may_count else [reading]
        readings = [reading] if self._shows(reading) else []
        if any(len(set(text.bare_numbers)) > 1 for text in texts):
            readings = [replace(reading, figure_at=end) for end in ("last", "first")]
        if readings:
            return list(readings)
        # No word that we know tells which figure is the answer, so each label is a reading.
        roles = ("length", "other", "size") if self.problem.cost else ("other", "size")
        labels = {
            figure.label: None
            for role in roles
            for reply, text in zip(self.replies, texts, strict=True)
            for figure in reversed(text.figures)
            if figure.role == role and str(figure.value) != reply.echo.strip()
            if isinstance(figure.value, int) or self.problem.cost
        }
        return [replace(reading, label=label) for label in labels]

    def _shows(self, reading: Reading) -> bool:
        return any(self._answered(reading))

    def _answered(self, reading: Reading) -> Iterator[bool]:
        for reply in self.replies:
            try:
                answer = replace(reading, echoes=self.echoes).answer(reply.instance, reply.output)
                yield bool(answer.listed) or answer.figure is not None
            except Unreadable:
                yield True

    def usual_wordings(self, reading: Reading) -> frozenset[str]:
        if reading.source not in ("printed", "text") or not reading.shown:
            return frozenset()
        texts = (reply.text(reading.source) for reply in self.replies)
        answered = zip(texts, self._answered(reading), strict=True)
        return frozenset().union(*(text.wordings for text, has_answer in answered if has_answer))

    def _listings(self, candidates: list[Candidate]) -> list[Reading]:
        readings: list[Reading] = []
        for candidate in candidates:
            second = candidates[0].second
            # What is both listed and drawn is one reading, in which the two have to agree.
            if (
                second
                and candidate is not candidates[0]
                and candidate.solutions == second.solutions
            ):
                continue
            readings += self._listing(candidate)
        return readings

    def _listing(self, candidate: Candidate) -> Iterator[Reading]:
        convention = candidate.convention
        reading = SolutionReading(
            problem=self.problem,
            source=convention.source,
            ask="one",
            convention=convention,
            second=candidate.second and candidate.second.convention,
            says_true=convention.source == "left" and any(self.values),
            steps="unfinished" if convention.is_text and _shows_steps(candidate) else None,
        )
        lists_several, single = convention.many, "best" if self.problem.cost else "one"
        if convention.is_text:
            found = [reading.in_text(reply, convention) for reply in self.replies]
            listed = [[each.read.items for each in some] for some in found if some]
            # One solution that is always shown twice, as found and as a summary, is still one.
            is_twice = len(listed) > 2 and all(each == each[:1] * 2 for each in listed)
            lists_several |= any(len(each) > 1 for each in listed) and not is_twice
            reading = self._with_figures(reading, found, lists_several)
        texts = (reply.text(reading.source) for reply in self.replies)
        states_total = reading.has_total and any(text.stated("total") for text in texts)
        lists_all = lists_several or states_total or reading.bare_is == "total"
        yield replace(reading, ask=self.ask or ("all" if lists_all else single))
        if lists_several and self.ask in (None, single) and (reading.steps or candidate.is_stages):
            yield replace(reading, ask=single, steps="earlier")

    def _with_figures(
        self, reading: SolutionReading, found: list[Any], lists_several: bool
    ) -> SolutionReading:
        """Work out what the figures beside the printed solutions are."""
        convention, has_cost = reading.convention, bool(self.problem.cost) and self.ask != "count"
        shown = [(reply, some) for reply, some in zip(self.replies, found, strict=True) if some]
        figures = [(bare_figures(convention, reply, some), some) for reply, some in shown]

        def usually(is_so: Any) -> bool:
            return sum(is_so(bare, some) for bare, some in figures) > _MOST * len(figures)

        is_beside = convention.figure_at == "beside"
        if convention.figure_at is None:
            bare_is = None
        elif (
            is_beside
            and usually(lambda bare, _: bare in ([*range(len(bare))], [*range(1, len(bare) + 1)]))
            and not (convention.many or (has_cost and not lists_several))
        ):
            bare_is = None  # It numbers its solutions.
        elif (lists_several or not has_cost) and usually(
            lambda bare, some: bare[-1:] == [len(some)]
        ):
            bare_is = "total"
        elif usually(lambda bare, some: bare[-1:] == [length_of(convention.form, some[-1])]):
            is_cost = has_cost and all(
                self._cost(r, some[-1]) in (None, length_of(convention.form, some[-1]))
                for r, some in shown
            )
            bare_is = "cost" if is_cost else "length"
        else:
            bare_is = "cost" if has_cost else None if is_beside and not convention.many else "total"
        # Where there is a cost, "total" is seldom a count.
        return replace(
            reading,
            bare_is=bare_is,
            has_total=lists_several or not has_cost,
            cost_labels=self._cost_labels(reading, shown) if has_cost else (),
        )

    def _cost_labels(
        self, reading: SolutionReading, shown: list[Any]
    ) -> tuple[tuple[str, int], ...]:
        """A "length" may count the steps of a route, or its places. It is held to what it did."""
        costs: dict[tuple[str, Any], list[Any]] = {}
        for reply, some in shown:
            cost = self._cost(reply, some[-1])
            figures = reply.text(reading.source).figures
            stated = {
                each.label: each.value for each in figures if each.role in ("length", "total")
            }
            for label, value in stated.items() if cost is not None else ():
                costs.setdefault((label, value - cost), []).append(cost)
        return tuple(
            (label, above)
            for (label, above), seen in costs.items()
            if above in (0, 1) and len(set(seen)) > 2 and len(seen) > _MOST * len(shown)
        )

    def _cost(self, reply: Reply, found: Any) -> int | float | None:
        assert self.problem.cost is not None
        try:
            cost = self.problem.cost(reply.instance, found.read.items) if found.is_whole else None
        except (InputError, LookupError):
            return None
        return cost if isinstance(cost, int | float) else None

    def for_silence(self) -> Reading:
        """No sample shows an answer, so any form will do to find that solutions are missed."""
        is_returned = any(value is not None for value in self.values) or not self.may_print
        source: Source = "returned" if is_returned else "printed"
        forms = {form.name: form for form in self._all_forms}
        if self.form_name not in (None, "a number", "yes or no", *forms):
            raise unknown("convention", self.form_name, forms)
        form = forms.get(self.form_name or "", self._all_forms[0])
        is_lists = any(map(is_list, self.values)) and None not in self.values
        many = any(r.output.yielded for r in self.replies) or (is_lists and not self.problem.cost)
        return SolutionReading(
            problem=self.problem,
            source=source,
            ask=self.ask or ("all" if many else "best" if self.problem.cost else "one"),
            shown=False,
            convention=Convention(source, form, many=many),
        )

    @cached_property
    def _all_forms(self) -> list[Form]:
        return [
            form
            for source in ("returned", "printed")
            for form in forms_in(self.problem, self.replies, source)
        ]


def _shows_steps(candidate: Candidate) -> bool:
    """Whether a solution is shown growing, an item at a time, before it is whole."""

    def missing(found: list[Any]) -> set[int]:
        sizes = {
            len(each.read.items)
            - (
                each.read.items.count(None) if isinstance(each.read.items, tuple) else 0
            ): is_unfinished(each.read)
            for each in found
            if isinstance(each.read.items, tuple | str)
        }
        whole = min((size for size, unfinished in sizes.items() if not unfinished), default=0)
        return {whole - size for size, unfinished in sizes.items() if unfinished}

    return any(missing(found) >= {1, 2, 3} for found in candidate.meant)


def _abridged(output: Output) -> Output:
    """The two ends of a long output show its shape as well as the whole."""
    lines = output.printed.split("\n")
    if len(lines) <= 2 * _LINES_AT_AN_END:
        return output
    ends = [*lines[:_LINES_AT_AN_END], "", *lines[-_LINES_AT_AN_END:]]
    return replace(output, printed="\n".join(ends))


def _form_of_cuts(
    problem: AnyProblem, samples: Sequence[tuple[Any, Output]], reading: Reading
) -> Form | None:
    """The form in whose range the most cuts lie. Between equals, that of the answers."""
    own = reading.convention.form if isinstance(reading, SolutionReading) else None
    cuts = [
        (instance, cut)
        for instance, output in samples
        for cut in output.cuts[:: 1 + len(output.cuts) // _MOST_CUTS]
    ]
    if not cuts:
        return own
    shape = answers_of(problem).board
    boards = [
        (i, cells) for i, cut in cuts if shape for cells in boards_within(literal(cut), *shape(i))
    ]
    forms = [form for form in answers_of(problem).forms(boards) if not form.only_if]
    reads = {
        form: [partial_of(form, *cut) for cut in cuts] for form in (*filter(None, [own]), *forms)
    }
    fewest = min(each.count(None) for each in reads.values())
    best = [form for form, each in reads.items() if each.count(None) == fewest < len(cuts)]
    if best and (best[0] is own or all(reads[form] == reads[best[0]] for form in best)):
        return best[0]
    return None
