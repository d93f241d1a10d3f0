"""A convention says where a program's answer is and how it is written, and reads it by that."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ...core.answers import Form, Misfit, Read
from ...core.errors import InputError, quoted
from ...core.problem import AnyProblem
from ...core.text import EMPTY
from ...core.tokens import has_gaps, is_list, is_number, tokens
from ..call.program import Output
from .own import answers_of
from .printed import Line, Printed, bare_number, columns

# "text" is a string that was returned, which is read as if it had been printed.
Source = Literal["returned", "text", "left", "printed"]


class Unreadable(Exception):
    """The output does not keep to the program's convention, or has two readings."""


class Given(NamedTuple):
    """One solution that a program gave."""

    solution: Any
    flaw: str | None  # Why it is not even a candidate.
    raw: Any
    neat: bool = True  # It has just the shape of a whole solution.


@dataclass
class Answer:
    listed: list[Given] | None = None  # None if it gives only a figure.
    figure: int | bool | None = None  # A count or a cost, as the ask has it. None for "none".
    total: int | None = None  # Stated beside the list.
    cost: int | None = None
    says_none: bool = False  # It stated in some way that there is no solution.
    unread: bool = False  # It gave much that was not recognised.


@dataclass
class Reply:
    """What a program did on an instance."""

    problem: AnyProblem
    instance: Any
    output: Output

    @cached_property
    def printed(self) -> Printed:
        return self._scanned(self.output.printed)

    @cached_property
    def text(self) -> Printed:
        value = self.output.value
        return self._scanned(value if isinstance(value, str) else "")

    def _scanned(self, text: str) -> Printed:
        return Printed(text, self.problem.cost_name if self.problem.cost else None)

    def without_echo(self) -> "Reply | None":
        """None unless the instance's text stands, as lines of its own, in what was printed."""
        text, printed = self.problem.write(self.instance), self.output.printed
        before, echo, after = f"\n{printed}\n".partition(f"\n{text}\n")
        output = replace(self.output, printed=f"{before}\n{after}".strip("\n"))
        return replace(self, output=output) if echo else None

    def scanned(self, source: Source) -> Printed:
        return self.text if source == "text" else self.printed


@dataclass(frozen=True)
class Convention:
    source: Source
    form: Form | None = None  # None for a bare figure.
    layout: str = "line"
    many: bool = False  # One value holds a list of solutions.
    place: str = ""  # The name of what it fills in.
    bare_at: int | None = None  # The first (0) or last (-1) line is a bare figure.
    states: frozenset[str] = field(default_factory=frozenset)  # Of "total" and "bare cost".
    label: str | None = None  # That of all its answers, so that whatever bears it is one.
    says_true: bool = False  # It returns True on success, so False overrules what it left behind.

    @property
    def name(self) -> str:
        return self.form.name if self.form else "a number"

    def __str__(self) -> str:
        where = {"printed": ", as printed", "left": f", left in {self.place}"}
        return self.name + where.get(self.source, "")

    def answer(self, reply: Reply, wants_count: bool = False) -> Answer:
        if self.form is None:
            return Answer(figure=self.figure(reply, wants_count))
        answer = Answer(_listed(reply.problem, self._meant(reply)))
        if self.source in ("printed", "text"):
            printed = reply.scanned(self.source)
            bare = self.bare(printed)
            bare_is_cost = "bare cost" in self.states
            if answer.listed and printed.ends_in_denial:
                raise Unreadable("it gives a solution, and then says that there is none")
            if self.layout == "board":
                self._refuse_stray_board(reply)
            if "total" in self.states or not reply.problem.cost:
                answer.total = _one_of(printed.totals + ([] if bare_is_cost else bare))
            costs = printed.costs + (bare if bare_is_cost else [])
            answer.cost = _one_of(_unimproved(costs)) if answer.listed else None
        return answer

    def _refuse_stray_board(self, reply: Reply) -> None:
        assert self.form and reply.problem.answers and reply.problem.answers.board
        height, width = reply.problem.answers.board(reply.instance)
        if other := reply.scanned(self.source).stray_width(height, width, self.form.is_cell):
            raise Unreadable(f"it prints a board with {other} columns, not {width}")

    def figure(self, reply: Reply, wants_count: bool = False) -> int | bool | None:
        if self.source == "returned":
            value = reply.output.value
            if value is True or (is_number(value) and value != -1):
                return value
            if not (is_nothing(value) or _is_empty(value)):
                raise Unreadable(f"it returned {shown(value)}, where it had given numbers")
            return None
        printed = reply.scanned(self.source)
        figures = [_unimproved(printed.costs), printed.totals][:: -1 if wants_count else 1]
        figures += [printed.bare_numbers, [] if printed.says_none else printed.other_numbers[-1:]]
        found = _one_of(next((each for each in figures if each), []))
        return None if found == -1 else found

    def bare(self, printed: Printed) -> list[int]:
        place = self._bare_place(printed)
        return [] if place is None else [bare_number(printed.lines[place]) or 0]

    def _bare_place(self, printed: Printed) -> int | None:
        places = [place for place, line in enumerate(printed.lines) if line and line.sure]
        if self.bare_at is None or not places:
            return None
        place = places[self.bare_at]
        return None if bare_number(printed.lines[place]) is None else place

    def reads(self, reply: Reply) -> Iterator[tuple[Any, Read]]:
        """Each value that has this form's shape, and what it reads as."""
        assert self.form is not None
        is_text = self.source in ("printed", "text")
        for whole, sure in self._lines(reply) if is_text else self._value(reply):
            try:
                found = [(value, self._read(reply, value)) for value in self._items(whole)]
            except Misfit:
                if not is_text:
                    raise Unreadable(f"{shown(whole)} cannot be read as {self.name}") from None
            else:
                if sure or all(read.neat and not _is_figure(value) for value, read in found):
                    yield from found

    def labels(self, reply: Reply) -> set[str]:
        """Those of the printed lines that are read as answers."""
        found = set()
        for line in filter(None, reply.scanned(self.source).lines):
            with contextlib.suppress(Misfit):
                if self._read(reply, line.value).neat:
                    found.add(line.kind)
        return found

    def _value(self, reply: Reply) -> Iterator[tuple[Any, bool]]:
        output = reply.output
        if self.source == "returned":
            is_none = is_nothing(output.value) or (is_number(output.value) and not output.value)
            if not is_none:
                yield output.value, True
        elif self.place in output.left and not (self.says_true and not output.value):
            yield output.left[self.place], True

    def _lines(self, reply: Reply) -> Iterator[tuple[Any, bool]]:
        assert self.form is not None
        printed = reply.scanned(self.source)
        place = self._bare_place(printed)
        lines = [None if at == place else line for at, line in enumerate(printed.lines)]
        if self.layout in ("board", "boards"):
            assert reply.problem.answers and reply.problem.answers.board
            height, width = reply.problem.answers.board(reply.instance)
            figure_at = None if place is None else self.bare_at
            boards = list(printed.boards(height, width, self.form.is_cell, figure_at))
            found = [
                Line(each, "", True)
                for each in (boards if self.layout == "board" else [boards])
                if each
            ]
        else:
            found = columns(lines) if self.layout == "column" else filter(None, lines)
        return ((line.value, line.sure or line.kind == self.label) for line in found)

    def _items(self, value: Any) -> list[Any]:
        if not self.many:
            return [value]
        if not (is_list(value) or (self.form and self.form.is_number)):
            raise Misfit
        return tokens(value)

    def _read(self, reply: Reply, value: Any) -> Read:
        assert self.form is not None
        if not _is_empty(value):
            return self.form.read(reply.instance, value)
        # In a list of solutions, an empty one is a claim. By itself it may as well mean "none".
        return Read(_empty_solution(reply, self.form), neat=False, echo=not self.many)

    def _meant(self, reply: Reply) -> list[tuple[Any, Read]]:
        """Without the echoes, unless the instance is its own solution or is claimed to be."""
        assert self.form is not None
        found = list(self.reads(reply))
        if self.source in ("returned", "left"):
            # Whatever stands in a list of solutions is a claim, even an empty board.
            claimed = self.many or (bool(reply.output.value) and self.source == "left")
            return [
                each for each in found if not each[1].echo or claimed or _stands(reply, each[1])
            ]
        printed = reply.scanned(self.source)
        meant = [each for each in found if not each[1].echo]
        if meant or printed.says_none:
            return meant
        if printed.rows or reply.output.value == "":  # A path of no moves prints as a bare label.
            found.append(("", Read(_empty_solution(reply, self.form))))
        return [each for each in found if _stands(reply, each[1])][:1]


def is_nothing(value: Any) -> bool:
    """The ways in which programs say that there is no solution."""
    if isinstance(value, str):
        return "\n" not in value and Printed(value).says_none
    return value is None or value is False or value == -1 or value == math.inf


def shown(value: Any, width: int = 70) -> str:
    text = quoted(value, width) if isinstance(value, str) else repr(value)
    return text if len(text) <= width + 2 else text[: width - 3] + "..."


def _is_empty(value: Any) -> bool:
    return isinstance(value, str | list | tuple | dict) and value in ("", EMPTY, [], (), {})


def _is_figure(value: Any) -> bool:
    return isinstance(value, str) and value.isdigit() and len(value) < 16


def _empty_solution(reply: Reply, form: Form) -> Any:
    with contextlib.suppress(Misfit):
        return form.read(reply.instance, []).items
    with contextlib.suppress(InputError):
        return reply.problem.read_solution(reply.instance, EMPTY)
    return ()


def _stands(reply: Reply, read: Read) -> bool:
    problem = reply.problem
    if read.flaw or has_gaps(read.items):
        return False
    if problem.rules is None:
        return bool(read.items)
    return not problem.rules(reply.instance, _canonical(problem, read.items))


def _canonical(problem: AnyProblem, items: Any) -> Any:
    unordered = problem.partial == "subset" and not answers_of(problem).are_canonical
    return tuple(sorted(items)) if unordered else items


def _listed(problem: AnyProblem, reads: list[tuple[Any, Read]]) -> list[Given]:
    listed, seen = [], set()
    for raw, read in reads:
        flaw = read.flaw
        if not flaw and has_gaps(read.items) and not answers_of(problem).are_canonical:
            flaw = (
                f"it is incomplete: {read.items.count(None)} of {len(read.items)} places are open"
            )
        solution = read.items if flaw else _canonical(problem, read.items)
        if read.twins and solution in seen:
            twins = (_canonical(problem, each) for each in read.twins())
            solution = next((each for each in twins if each not in seen), solution)
        seen.add(solution)
        listed.append(Given(solution, flaw, raw, read.neat and not flaw))
    return listed


def _unimproved(costs: list[int]) -> list[int]:
    """Costs that fall as a search goes on end at its best."""
    return costs[-1:] if costs == sorted(costs, reverse=True) else costs


def _one_of(figures: list[int]) -> int | None:
    """The figure that was printed. A count that runs up from 1 ends at its total."""
    distinct = list(dict.fromkeys(figures))
    is_running = distinct[:1] == [1] and all(b == a + 1 for a, b in pairwise(distinct))
    if len(distinct) > 1 and not is_running:
        raise Unreadable(f"it printed both {distinct[0]} and {distinct[1]} as its figure")
    return figures[-1] if figures else None
