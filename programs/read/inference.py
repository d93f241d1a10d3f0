"""Infers how a program's answer is to be read, from the shape of a few samples of its output.

Each candidate is scored by how many samples have its shape. The rules and the right answers have
no say. One sample seldom settles it: `[[0]]` is a list of one solution, or an empty board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...core.errors import unknown
from ...core.problem import AnyProblem
from ...core.solver import Ask
from ...core.tokens import is_list
from ..call.output import Output
from .candidates import USUALLY, Candidate, best_candidates, forms_in, returned_pairs
from .convention import Convention, Reply, Source, Unreadable, is_nothing, is_tuple_cost
from .cuts import form_of_cuts
from .default_forms import answers_of
from .output_habits import readings_of, with_picks
from .reading import (
    FIGURE_NAMES,
    FigureReading,
    Reading,
    SolutionReading,
)

_LISTING_ASKS = ("one", "first", "all")
_MOST_READINGS = 8
_LINES_AT_AN_END = 500
_LONGEST_LINE = 50_000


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
    cuts = [(instance, output.cuts) for instance, output in samples]
    return [
        replace(
            reading,
            is_default=place == 0 and (bool(form_name) or not reading.only_if),
            echoes=inference.echoes,
            usual=inference.usual_wordings(reading),
            cuts_form=form_of_cuts(problem, cuts, reading.form),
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
        self.may_be_yes_or_no = ask == "one" or (not ask and answers_of(problem).may_be_yes_or_no)
        ended = [Reply(problem, *sample) for sample in samples if sample[1].ending == "ended"]
        # A list is one of its own permutations, so only a second copy of it is an echo.
        spare = int(answers_of(problem).include_the_instance)
        self.echoes = len(ended) > 2 and all(reply.times_echoed > spare for reply in ended)
        self.replies = [Reply(problem, r.instance, _abridged(r.output), self.echoes) for r in ended]
        self.values = [reply.output.value for reply in self.replies]

    def readings(self) -> list[Reading]:
        """The answer is what it returns, or else leaves in place, or else prints."""
        given = [value for value in self.values if not (value is None or isinstance(value, bool))]
        told = [value for value in given if not is_nothing(value)]
        # It may return an empty list where there is no solution, and print the others.
        is_mute = told and all(value == [] for value in told) and None in self.values
        if is_mute and (others := self._unreturned(may_be_figure=False)):
            return others
        if any(value not in (0, 1) for value in told):
            # A remark or a time that it returns does not hide an answer that is elsewhere.
            is_remark = all(isinstance(value, str | float) for value in told)
            return self._returned(told) or (self._unreturned(False) if is_remark else [])
        # True, False, 0 and 1 may be the answer, or only say whether there is one.
        if (told and self.ask == "count") or (
            self.ask == "unique" and (told or True in self.values)
        ):
            return self._figures("returned")
        if others := self._unreturned(may_be_figure=not given):
            return others
        if self.may_be_yes_or_no and True in self.values:
            return [FigureReading(problem=self.problem, source="returned", ask="one")]
        return self._figures("returned") if told else []

    def _returned(self, told: list[Any]) -> list[Reading]:
        if self._lose_their_solutions():
            form = forms_in(self.problem, self.replies, "returned")[0]
            blank = Candidate(Convention("returned", form, figure_at="beside"), self.replies)
            return [replace(each, is_plainly_wrong=True) for each in readings_of(blank, self.ask)]
        if all(isinstance(value, str) for value in told):
            return self._listings_or_figures("returned", "text")
        if sum(isinstance(value, int | float) for value in told) > len(told) / 2:
            is_time = not self.problem.cost and any(isinstance(value, float) for value in told)
            return [] if is_time else self._listings_or_figures("returned")
        listings = self._listings(self._candidates("returned"))
        may_be_costs = all(is_tuple_cost(self.problem, value) for value in told)
        return listings + self._figures("returned") if may_be_costs else listings

    def _lose_their_solutions(self) -> bool:
        """The cost varies, but the list beside it is always blank, as when it is not copied."""
        pairs = returned_pairs(self.replies)
        items = {repr(item) for _, solution in pairs for item in solution}
        return len({cost for cost, _ in pairs}) > 2 and len(items) < 2

    def _unreturned(self, may_be_figure: bool) -> list[Reading]:
        changed = dict.fromkeys(name for r in self.replies for name in sorted(r.output.changed))
        left = self._left_in(list(changed))
        if left and left[0].convention.form.may_be_trail:
            left = self._left_in([n for n in changed if n != left[0].convention.place]) or left
        if len(changed) > 1 and left and not left[0].convention.many:
            # A board that is never cleared looks like a solution, beside the list of the real ones.
            others = self._left_in([n for n in changed if n != left[0].convention.place])
            left = [*left, *(each for each in others if each.convention.many)]
        if not self.may_print:
            return self._listings(left)
        if not left and may_be_figure:
            return self._listings_or_figures("printed")
        printed = self._candidates("printed")
        if printed and printed[0].is_clear and not (left and self._prefers_left(printed[0])):
            return self._listings(printed)
        # A search that goes on past a solution leaves only scraps behind, and prints its figure.
        if left and may_be_figure and not any(self.values):
            texts = [reply.text("printed") for reply in self.replies]
            has_figure = any(text.stated("total") or text.stated("cost") for text in texts)
            if (has_figure or not left[0].has_whole) and (figures := self._figures("printed")):
                return figures
        return self._listings(left)

    def _left_in(self, places: list[str]) -> list[Candidate]:
        """A list that it changes may be only a record of its search."""
        left = self._candidates("left", places=places)
        return left if left and left[0].is_clear and left[0].neat_share > 0.5 else []

    def _prefers_left(self, printed: Candidate) -> bool:
        lists_several = any(len(found) > 1 for found in printed.meant)
        is_whole = all(each.is_whole for found in printed.meant for each in found)
        return (any(self.values) and not (lists_several and is_whole)) or not printed.has_whole

    def _listings_or_figures(self, *sources: Source) -> list[Reading]:
        candidates = self._candidates(*sources)
        listings, figures = self._listings(candidates), self._figures(sources[-1])
        if not candidates:
            return figures
        if self.problem.objectives:  # A tuple cost looks like a solution. The truth decides.
            return listings + figures
        best = candidates[0]
        if not best.is_numbers:
            return listings if best.is_clear else figures or listings
        # Each solution is one number, and so looks like a count or a cost.
        is_number = best.convention.form.is_number
        if not figures or (is_number and best.lists_several):
            return listings if best.has_whole else figures
        if best.neat_share <= USUALLY:
            return figures
        return listings + figures if is_number and not self.ask else figures + listings

    def _candidates(self, *sources: Source, places: Sequence[str] = ("",)) -> list[Candidate]:
        return best_candidates(self.replies, sources, places, self.form_name)

    def _figures(self, source: Source) -> list[Reading]:
        if self.form_name not in (None, *FIGURE_NAMES):
            return []
        natural: Ask = "best" if self.problem.cost else "count"
        reading = FigureReading(problem=self.problem, source=source, ask=self.ask or natural)
        if source == "returned":
            return [] if self.ask in _LISTING_ASKS else [reading]
        texts = [reply.text(source) for reply in self.replies]
        if self.may_be_yes_or_no:
            has_data = any(
                set(text.bare_numbers) - {0, 1} or text.stated("total") for text in texts
            )
            if not has_data and any(self._answered(yes_or_no := replace(reading, ask="one"))):
                return [yes_or_no]
        if self.ask in _LISTING_ASKS:
            return []
        has_cost = reading.ask == "best" and any(text.stated("cost") for text in texts)
        if (
            self.problem.cost
            and not (self.ask or has_cost)
            and any(t.stated("total") for t in texts)
        ):
            # "Total: 3" may be a cost, or the number of best solutions.
            return [reading, replace(reading, ask="count")]
        if any(self._answered(reading)):
            return list(with_picks(reading, self.replies))
        # No word that we know tells which figure is the answer, so each label is a reading.
        roles = ("length", "other", "size") if self.problem.cost else ("other", "size")
        labels = {
            figure.label: None
            for role in roles
            for reply, text in zip(self.replies, texts, strict=True)
            for figure in reversed(text.figures)
            if figure.role == role and str(figure.value) != reply.echo.strip()
            if isinstance(figure.value, int) or self.problem.cost
            if role == "length" or [each.label for each in text.figures].count(figure.label) == 1
        }
        return [replace(reading, label=label) for label in labels]

    def _answered(self, reading: Reading) -> Iterator[bool]:
        for reply in self.replies:
            try:
                answer = reading.answer_to(reply)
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
        return [reading for each in candidates for reading in readings_of(each, self.ask)]

    def for_silence(self) -> Reading:
        """No sample shows an answer, so any form will do to find that solutions are missed."""
        sources: tuple[Source, ...] = ("returned", "printed")
        forms = {f.name: f for each in sources for f in forms_in(self.problem, self.replies, each)}
        if self.form_name not in (None, *FIGURE_NAMES, *forms):
            raise unknown("convention", self.form_name, forms)
        form = forms.get(self.form_name or "") or next(iter(forms.values()))
        is_returned = any(value is not None for value in self.values) or not self.may_print
        source = "returned" if is_returned else "printed"
        is_lists = any(map(is_list, self.values)) and None not in self.values
        many = any(r.output.yielded for r in self.replies) or (is_lists and not self.problem.cost)
        is_all = many or answers_of(self.problem).are_all_listed
        return SolutionReading(
            problem=self.problem,
            source=source,
            ask=self.ask or ("all" if is_all else "best" if self.problem.cost else "one"),
            shown=False,
            convention=Convention(source, form, many=many),
        )


def _abridged(output: Output) -> Output:
    """The two ends of a long output show its shape as well as the whole."""
    lines = [line for line in output.printed.split("\n") if len(line) < _LONGEST_LINE]
    if len(lines) > 2 * _LINES_AT_AN_END:
        lines[_LINES_AT_AN_END:-_LINES_AT_AN_END] = [""]
    return replace(output, printed="\n".join(lines))
