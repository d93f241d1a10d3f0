"""A reading turns a program's output into an answer, in the same way on every instance."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Literal, NamedTuple

from ...core.answers import Form, Read
from ...core.costs import as_cost
from ...core.errors import InputError
from ...core.problem import AnyProblem, Partial
from ...core.solver import Ask
from ..call.output import Output
from .convention import (
    Convention,
    Found,
    Reply,
    Source,
    Unreadable,
    empty_solution,
    has_gaps,
    is_nothing,
    is_tuple_cost,
    lines_of,
    says_no_solution,
    shown,
)
from .cuts import partial_of
from .default_forms import answers_of
from .printed import Printed

__all__ = ["Answer", "Given", "Reading", "Unreadable", "says_no_solution", "shown"]

Number = int | float
_NUMBER = re.compile(r"(?<![\w.])-?(?:0|[1-9]\d*)(?:\.\d+)?(?!\w)")
BareFigure = Literal["total", "cost", "length"]
FIGURE_NAMES = ("a number", "yes or no")


class Given(NamedTuple):
    """One solution that a program gave."""

    solution: Any
    flaw: str | None  # Why it is not even a candidate.
    raw: Any
    neat: bool = True  # It has just the shape of a whole solution.


@dataclass
class Answer:
    listed: list[Given] | None = None  # None if it gives only a figure.
    figure: Any = None  # A count, a cost or True, as the ask has it. None for "no solution".
    total: Any = None  # The number of solutions that it states beside the list.
    cost: Any = None  # The cost that it states beside the list.
    rounding: float = 0  # How far the cost may be off, where it was printed as a decimal.
    says_none: bool = False  # It stated in some way that there is no solution.
    unread: bool = False  # No answer was found, but it printed or returned something unusual.


@dataclass(frozen=True, kw_only=True)
class Reading:
    problem: AnyProblem
    source: Source
    ask: Ask
    is_default: bool = True  # Shape alone would have picked it.
    shown: bool = True  # Some sample held an answer.
    echoes: bool = False  # See `Reply`.
    is_plainly_wrong: bool = False  # Read like this, the samples are wrong for any instances.
    usual: frozenset[str] = frozenset()  # The wording of the lines that came with its answers.
    cuts_form: Form | None = None
    pick: Literal["first", "last"] | None = None  # Which counts, if it prints several figures.

    @property
    def name(self) -> str:
        """The value of `--convention` that selects it."""
        return self.form.name if self.form else FIGURE_NAMES[self.ask == "one"]

    @property
    def form(self) -> Form | None:
        return None

    @property
    def lists(self) -> bool:
        """Whether it gives solutions, and not just a figure."""
        return self.form is not None

    @property
    def only_if(self) -> str:
        """When a form that is never the default fits, as in "it works column by column"."""
        return self.form.only_if if self.form else ""

    @property
    def from_print(self) -> bool:
        return self.source == "printed"

    @property
    def cuts_name(self) -> str | None:
        return self.cuts_form.name if self.cuts_form else None

    def __str__(self) -> str:
        return self.name + (", as printed" if self.from_print else "")

    def answer(self, instance: Any, output: Output) -> Answer:
        """Raises `Unreadable` if the output does not keep to this reading."""
        return self.answer_to(Reply(self.problem, instance, output, self.echoes))

    def answer_to(self, reply: Reply) -> Answer:
        answer = self._answer(reply)
        if answer.listed or answer.figure is not None:
            answer.says_none = not answer.listed and answer.figure == 0 and self.ask != "best"
            if self.from_print:
                answer.rounding = _rounding(answer.cost or answer.figure)
        elif self.source in ("printed", "text"):
            self._explain_silence(reply, answer)
        else:
            answer.says_none = True
        return answer

    def _answer(self, reply: Reply) -> Answer:
        raise NotImplementedError

    def _one_of(self, figures: list[Number]) -> Number | None:
        """The figure that was printed. One that counts up from 0 or 1 ends at its total."""
        distinct = list(dict.fromkeys(figures))
        is_running = distinct[:1] in ([0], [1]) and all(b == a + 1 for a, b in pairwise(distinct))
        if len(distinct) > 1 and not (is_running or self.pick):
            raise Unreadable(f"it printed both {distinct[0]} and {distinct[1]} as its figure")
        return figures[0 if self.pick == "first" else -1] if figures else None

    def _explain_silence(self, reply: Reply, answer: Answer) -> None:
        text, value = reply.text(self.source), reply.output.value
        is_returned = value is False or (self.source == "text" and not value)
        answer.says_none |= text.says_none or answer.total == 0 or is_returned
        is_unusual = value is True or not self.usual.issuperset(text.wordings)
        answer.unread = is_unusual and not answer.says_none

    def partials(self, instance: Any, cuts: Iterable[str]) -> list[Partial] | None:
        """The different partial solutions that it abandoned. None if they have no one reading."""
        if self.cuts_form is None:
            return None
        found = (partial_of(self.cuts_form, instance, cut) for cut in cuts)
        return list(dict.fromkeys(each for each in found if each is not None))


@dataclass(frozen=True, kw_only=True)
class FigureReading(Reading):
    """The answer is a count, a cost or, for the ask `one`, whether there is a solution."""

    label: str | None = None  # That of the figure, if its words do not tell what it is.

    def _answer(self, reply: Reply) -> Answer:
        if self.source != "returned":
            return Answer(figure=self._printed(reply.text(self.source)))
        value = reply.output.value
        if is_nothing(value) or value in ([], (), "") or (self.ask == "one" and not value):
            return Answer()
        if self._is_tuple and is_tuple_cost(self.problem, value):
            return Answer(figure=as_cost(value))
        if isinstance(value, int | float) and value == value and not self._is_tuple:
            return Answer(figure=True if self.ask == "one" else value)
        raise Unreadable(f"it returned {shown(value)}, where it had given {self.name}")

    @property
    def _is_tuple(self) -> bool:
        return bool(self.problem.objectives) and self.ask == "best"

    def _printed(self, text: Printed) -> Any:
        if self._is_tuple:
            return self._printed_tuple(text)
        if self.ask == "one":
            says_yes = any(line.says_yes for line in text.lines.values())
            return True if (says_yes or text.bare_numbers == [1]) and not text.says_none else None
        is_cost = self.ask == "best"
        choices = [
            [
                each.value
                for each in text.figures
                if each.label == self.label and not text.says_none
            ][-1:],
            _best_of(self.problem, text.stated("cost")) if is_cost else [],
            text.stated("total"),
            [each for each in text.bare_numbers if isinstance(each, int)],
            text.bare_numbers if is_cost else [],  # Otherwise a decimal is a time.
        ]
        figure = self._one_of(next(filter(None, choices), []))
        is_none = figure == -1 or (is_cost and figure == 0 and text.says_none)
        return None if is_none else figure

    def _printed_tuple(self, text: Printed) -> Any:
        """The last line that holds as many numbers as the cost does."""
        lines = map(_NUMBER.findall, text.rows)
        rows = [row for row in lines if len(row) == self.problem.objectives]
        return as_cost([*map(ast.literal_eval, rows[-1])]) if rows and not text.says_none else None


@dataclass(frozen=True, kw_only=True)
class SolutionReading(Reading):
    convention: Convention
    # Where each solution is both listed and drawn, the other of the two. They have to agree.
    second: Convention | None = None
    says_true: bool = False  # It returns True on success, so False overrules what it left behind.
    # Which of its solutions are only steps of the search: the unfinished, or all but the last.
    steps: Literal["unfinished", "earlier"] | None = None
    has_total: bool = False  # A figure that is labelled as a total counts the solutions.
    bare_is: BareFigure | None = None  # The figure with no label.
    # The labels of other figures that give the cost, each with how much it is above the cost.
    cost_labels: tuple[tuple[str, int], ...] = ()

    @property
    def form(self) -> Form:
        return self.convention.form

    def __str__(self) -> str:
        place = f", left in {self.convention.place}" if self.source == "left" else ""
        steps = {
            None: "",
            "unfinished": ", among unfinished ones",
            "earlier": ", the last one only",
        }
        if self.source == "returned" and self.convention.figure_at:
            place = ", with the cost beside it"
        return super().__str__() + place + steps[self.steps]

    def _answer(self, reply: Reply) -> Answer:
        if not self.convention.is_text:
            found = self._in_value(reply)
            return Answer(self._listed(found), cost=found[0].beside if found else None)
        text, found = reply.text(self.source), self.in_text(reply, self.convention)
        if self.second:
            found = self._agreed(found, self.in_text(reply, self.second))
        if found and text.ends_in_denial:
            raise Unreadable("it gives a solution, and then says that there is none")
        for convention in filter(None, (self.convention, self.second)):
            if convention.layout == "board" and convention.form.shape:
                height, width = convention.form.shape(reply.instance)
                if other := text.stray_width(height, width, convention.form.is_cell):
                    raise Unreadable(f"it prints a board with {other} columns, not {width}")
        return self._with_figures(reply, found)

    def _in_value(self, reply: Reply) -> list[Found]:
        is_true = self.source == "left" and bool(reply.output.value)
        if self.says_true and not is_true:
            return []
        found = list(self.convention.find(reply))
        # Whatever stands in a list of solutions is a claim, even an empty board.
        if self.convention.many or is_true or self.convention.figure_at:
            return found
        return [each for each in found if not each.read.echo or self._stands(reply, each.read)]

    def in_text(self, reply: Reply, convention: Convention) -> list[Found]:
        """The solutions that are meant as such: without echoes, steps and a closing summary."""
        text, found = reply.text(self.source), list(convention.find(reply))
        meant = [
            each
            for each in found
            if convention.many
            or not each.read.echo
            or (each.is_empty and self._stands(reply, each.read))
        ]
        if self.steps:
            meant = [each for each in meant if not each.is_unfinished]
            meant = [next(same) for _, same in groupby(meant, lambda each: each.read.items)]
        if self.steps == "earlier":
            meant = meant[-1:]
        if meant and _is_summary(meant[-1], meant[:-1]):
            meant.pop()
        is_zero = len(meant) == 1 and meant[0].raw == "0"
        if (text.says_none or is_zero) and not any(each.is_whole for each in meant):
            return []  # It says that there is none, and shows what is left of its search.
        # A solution with no items prints as an empty line, or as a label with nothing after it.
        empty = [Found("", Read(empty_solution(reply, convention.form)))]
        if meant:
            is_one_more = len(text.rows) - 2 == len(text.lines) == len(meant) and self.ask == "all"
            return meant + empty if is_one_more and self._stands(reply, empty[0].read) else meant
        if reply.output.printed or reply.output.value == "":
            found += empty
        return [each for each in found if self._stands(reply, each.read)][:1]

    def _agreed(self, first: list[Found], second: list[Found]) -> list[Found]:
        assert self.second is not None
        drawn, listed = (first, second) if self.convention.is_drawn else (second, first)
        if not lines_of(drawn).isdisjoint(lines_of(listed)):
            # On the smallest boards a list looks just like a drawing, so each is read twice.
            return list({each.read.items: each for each in drawn}.values())
        # A program may draw only its small solutions.
        if drawn and (len(drawn) != len(listed) or not all(map(self._are_same, drawn, listed))):
            names = f"{self.name}, and {self.second.form.name}"
            raise Unreadable(f"its output has two readings that disagree: {names}")
        return listed

    def _are_same(self, one: Found, other: Found) -> bool:
        ways = [
            {self._canonical(items) for items in (read.twins() if read.twins else [read.items])}
            for read in (one.read, other.read)
        ]
        return bool(ways[0] & ways[1]) and bool(one.read.flaw) == bool(other.read.flaw)

    def _with_figures(self, reply: Reply, found: list[Found]) -> Answer:
        text, answer = reply.text(self.source), Answer(self._listed(found))
        bare = self.convention.bare_figures(reply, found)
        totals = text.stated("total") if self.has_total else []
        is_numbering = len(found) > 1 and text.bare_numbers == [*range(1, len(found) + 1)]
        is_total = self.bare_is == "total" and not is_numbering
        answer.total = self._one_of(totals + (bare if is_total else []))
        answer.says_none = not found and (
            bare == [0] or any(line.value in ([], "0") for line in text.lines.values())
        )
        if not answer.listed:
            return answer
        costs = text.stated("cost") + (bare if self.bare_is == "cost" else [])
        for label, above in self.cost_labels:
            costs += [each.value - above for each in text.figures if each.label == label]
        # One figure may be any item of a tuple cost, so it is held against none.
        answer.cost = self._one_of(_best_of(self.problem, [] if self.problem.objectives else costs))
        last, length = answer.listed[-1], self.convention.length_of(found[-1])
        if self.bare_is == "length" and bare[-1:] not in ([], [length]) and not last.flaw:
            flaw = f"it states a length of {bare[-1]}, and lists {length}"
            answer.listed[-1] = last._replace(flaw=flaw)
        return answer

    def _stands(self, reply: Reply, read: Read) -> bool:
        """Whether an instance is its own solution. Only then is an echo of it an answer."""
        if read.flaw or has_gaps(read.items):
            return False
        if self.problem.rules is None:
            return bool(read.items)
        try:
            return not self.problem.rules(reply.instance, self._canonical(read.items))
        except InputError:  # A user's rules need not cope with an empty solution.
            return False

    def _canonical(self, items: Any) -> Any:
        is_set = self.problem.partial == "subset" and not answers_of(self.problem).are_canonical
        return tuple(sorted(items)) if is_set else items

    def _listed(self, found: Sequence[Found]) -> list[Given]:
        listed, seen = [], set()
        for raw, read, *_ in found:
            items, flaw = read.items, read.flaw
            if not flaw and has_gaps(items) and not answers_of(self.problem).are_canonical:
                flaw = f"it is incomplete: {items.count(None)} of {len(items)} places are open"
            solution = items if flaw else self._canonical(items)
            if read.twins:
                twins = map(self._canonical, read.twins())
                solution = next((each for each in twins if each not in seen), solution)
                seen.add(solution)
            listed.append(Given(solution, flaw, raw, read.neat and not flaw))
        return listed


def _is_summary(last: Found, earlier: list[Found]) -> bool:
    """Whether it shows one of the earlier solutions again, under a label of its own."""
    is_repeat = any(last.read.items == each.read.items for each in earlier)
    return is_repeat and bool(last.label) and all(last.label != each.label for each in earlier)


def _best_of(problem: AnyProblem, costs: list[Number]) -> list[Number]:
    """Costs that improve as a search goes on end at its best."""
    return costs[-1:] if costs == sorted(costs, reverse=not problem.maximise) else costs


def _rounding(figure: Any) -> float:
    """How far a printed decimal may be from the number that it stands for."""
    decimals = repr(figure).partition(".")[2]
    return 0.5001 / 10 ** len(decimals) if isinstance(figure, float) and decimals.isdigit() else 0
