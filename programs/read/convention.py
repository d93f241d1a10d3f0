"""A convention says where a program puts its solutions and how it writes them, and finds them."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...core.answers import Form, Layout, Misfit, Read
from ...core.costs import as_cost
from ...core.errors import InputError, quoted
from ...core.problem import AnyProblem
from ...core.text import EMPTY
from ...core.tokens import is_list, items_of, number
from ..call.output import Output
from .lines import Line
from .printed import NO_LABEL, Piece, Printed

# "text" is a string that was returned, which is read as if it had been printed.
Source = Literal["returned", "text", "left", "printed"]
# Where a number with no label stands: on the first line, the last line, or each solution's line.
# A tuple cost that is returned with a solution comes first or last in their pair.
FigurePlace = Literal["first", "last", "beside"]
_EMPTY_VALUES = ([], "", (), {}, EMPTY)


class Unreadable(Exception):
    """The output does not keep to the program's convention."""


@dataclass
class Reply:
    """What a program did on an instance."""

    problem: AnyProblem
    instance: Any
    output: Output
    echoes: bool = False  # The program prints the text of each instance, which is no answer.

    def text(self, source: Source) -> Printed:
        return self._returned if source == "text" else self._printed

    @property
    def echo(self) -> str:
        return f"\n{self.problem.write(self.instance)}\n"

    @property
    def times_echoed(self) -> int:
        return len(re.findall(f"(?={re.escape(self.echo)})", f"\n{self.output.printed}\n"))

    @cached_property
    def _printed(self) -> Printed:
        printed = self.output.printed
        return self._scanned(
            f"\n{printed}\n".replace(self.echo, "\n\n", 1) if self.echoes else printed
        )

    @cached_property
    def _returned(self) -> Printed:
        return self._scanned(self.output.value if isinstance(self.output.value, str) else "")

    def _scanned(self, text: str) -> Printed:
        if verbatim := self.problem.answers and self.problem.answers.verbatim:
            text = re.sub(verbatim, lambda item: repr(item[0]), text)
        return Printed(text, self.problem.cost_name if self.problem.cost else None)


class Found(NamedTuple):
    """One value that has the shape of a form."""

    raw: Any
    read: Read
    piece: Piece | None = None  # Where it was printed.
    beside: Any = None  # The figure that came with it, as in `(cost, solution)`.

    @property
    def label(self) -> str:
        return self.piece.line.label if self.piece else ""

    @property
    def is_whole(self) -> bool:
        read = self.read
        return read.neat and not (read.echo or read.flaw or has_gaps(read.items))

    @property
    def is_empty(self) -> bool:
        return self.raw in _EMPTY_VALUES

    @property
    def is_unfinished(self) -> bool:
        read = self.read
        return read.in_range and not read.flaw and (has_gaps(read.items) or not read.neat)

    @property
    def size(self) -> int:
        """How many of its places are filled."""
        items = self.read.items
        return sum(item is not None for item in items) if isinstance(items, Collection) else 1


def lines_of(found: Iterable[Found]) -> set[int]:
    return {place for each in found if each.piece for place in each.piece.places}


@dataclass(frozen=True)
class Convention:
    source: Source
    form: Form
    layout: Layout = "line"
    many: bool = False  # One value holds a list of solutions.
    place: str = ""  # The name of the list that it fills in.
    figure_at: FigurePlace | None = None
    # The labels that its answers were seen under, and those of lines that only look like answers.
    labels: frozenset[str] = frozenset()
    other_labels: frozenset[str] = frozenset()
    # The labels and kinds of line that held only answers, so that anything else there is a fault.
    strict: frozenset[tuple[str, str]] = frozenset()

    @property
    def is_text(self) -> bool:
        return self.source in ("printed", "text")

    @property
    def is_drawn(self) -> bool:
        return self.layout in ("board", "boards")

    def find(self, reply: Reply) -> Iterator[Found]:
        if self.is_text:
            return self._in_text(reply)
        value = reply.output.left.get(self.place) if self.place else reply.output.value
        if value is None or value is False:
            return iter(())
        try:
            return iter(self._in_value(reply, value))
        except Misfit:
            if is_nothing(value) or value == 0:
                return iter(())
            raise Unreadable(f"{shown(value)} cannot be read as {self.form.name}") from None

    def figure_line(self, reply: Reply) -> int | None:
        """The place of the line that holds only its total or cost."""
        if self.figure_at not in ("first", "last"):
            return None
        return reply.text(self.source).bare_place(0 if self.figure_at == "first" else -1)

    def bare_figures(self, reply: Reply, found: Sequence[Found]) -> list[int | float]:
        """The numbers with no label that come with the solutions."""
        if (place := self.figure_line(reply)) is not None:
            return [reply.text(self.source).lines[place].number or 0]
        return [each.beside for each in found if each.beside is not None]

    def length_of(self, found: Found) -> int:
        """How many items the program listed for a solution."""
        return found.size + (self.form.lists_states and isinstance(found.read.items, str))

    def pieces(self, reply: Reply) -> Iterator[Piece]:
        printed, without = reply.text(self.source), self.figure_line(reply)
        if not (self.is_drawn and self.form.shape):
            return printed.pieces(self.layout, without)
        boards = printed.boards(*self.form.shape(reply.instance), self.form.is_cell, without)
        if self.layout == "board" or not (every := list(boards)):
            return boards
        values, _, places = zip(*every, strict=True)
        return iter([Piece(list(values), NO_LABEL, sum(places, ()))])

    def _in_text(self, reply: Reply) -> Iterator[Found]:
        for piece in self.pieces(reply):
            line = piece.line
            if line.label in self.other_labels or (line.rank == "trial" and not self.is_drawn):
                continue
            try:
                found = self._in_value(reply, piece.value, piece)
            except Misfit:
                found = self._as_list_of_one(reply, piece)
            if found is None:
                if (line.label, line.holds) in self.strict and not line.says_none:
                    message = f"{shown(piece.value)} cannot be read as {self.form.name}"
                    raise Unreadable(message)
                continue
            if self.is_drawn or self._is_meant(line, found):
                yield from found

    def _as_list_of_one(self, reply: Reply, piece: Piece) -> list[Found] | None:
        """Where answers are printed as `(1, 2) (2, 4)`, the line `(1, 1)` is such an answer too."""
        if piece.line.label in self.labels and piece.line.holds == "list":
            with suppress(Misfit):
                found = self._in_value(reply, [piece.value], piece)
                return found if all(each.read.neat for each in found) else None
        return None

    def _is_meant(self, line: Line, found: list[Found]) -> bool:
        is_neat = all(each.read.neat for each in found)
        if line.says_none and line.holds != "list":  # "none" may be a word in a ladder.
            return is_neat and line.number is None
        if line.is_sure or (line.label in self.labels and line.holds != "prose"):
            return True
        return is_neat and (line.number is None or self.layout != "line")

    def _in_value(self, reply: Reply, value: Any, piece: Piece | None = None) -> list[Found]:
        form, instance, beside = self.form, reply.instance, None
        if self.figure_at == "beside":
            beside, value = _split_off_figure(value)
        elif self.figure_at and self.source == "returned":
            if not (is_list(value) and len(value) == 2):
                raise Misfit
            cost, value = value if self.figure_at == "first" else value[::-1]
            beside = as_cost(cost)
        if self.many:
            if isinstance(value, str) and not form.is_number and value[:1] not in "[({":
                raise Misfit
            if isinstance(value, dict) or not (is_list(value) or isinstance(value, str)):
                raise Misfit
        elif value == -1:
            raise Misfit
        found = []
        for each in items_of(value) if self.many else (value,):
            if each in _EMPTY_VALUES:
                # In a list of solutions an empty one is a claim. By itself it may mean "none".
                read = Read(empty_solution(reply, form), neat=False, echo=not self.many)
            else:
                read = form.read(instance, each)
            found.append(Found(each, read, piece, beside))
        return found


def is_tuple_cost(problem: AnyProblem, value: Any) -> bool:
    return isinstance(cost := as_cost(value), tuple) and len(cost) == problem.objectives


def paired_with_figures(values: Sequence[Any]) -> list[tuple[int | float, Any]]:
    """Each value as a number and a solution, if all are such pairs. Otherwise none of them."""
    try:
        pairs = [_split_off_figure(value) for value in values if type(value) in (list, tuple)]
    except Misfit:
        return []
    return pairs if len(pairs) == len(values) else []


def _split_off_figure(value: Any) -> tuple[int | float, Any]:
    """The two parts of `(cost, solution)` or `(solution, cost)`."""
    parts = items_of(value)
    for figure, rest in (parts, parts[::-1]) if len(parts) == 2 else ():
        if isinstance(rest, list | tuple | dict) or (isinstance(rest, str) and rest.isalpha()):
            try:
                return number(figure), rest
            except Misfit:
                if isinstance(figure, str) and figure.replace(".", "", 1).isdecimal():
                    return float(figure), rest
    raise Misfit


def empty_solution(reply: Reply, form: Form) -> Any:
    try:
        read = form.read(reply.instance, [])
        if not read.flaw:
            return read.items
    except Misfit:
        pass
    try:
        return reply.problem.read_solution(reply.instance, EMPTY)
    except InputError:
        return ()


def has_gaps(items: Any) -> bool:
    return type(items) is tuple and None in items


def says_no_solution(text: str) -> bool:
    return Printed(text).says_none


def is_nothing(value: Any) -> bool:
    """Whether a value is one of the ways in which programs say that there is no solution."""
    if isinstance(value, str):
        return "\n" not in value.strip() and says_no_solution(value)
    if type(value) is tuple and len(value) == 2 and None in value:  # As in `(None, inf)`.
        return all(each == 0 or is_nothing(each) for each in value)
    return value is None or value is False or value in (-1, float("inf"), float("-inf"))


def shown(value: Any, width: int = 70) -> str:
    """A value for a message, cut to `width`."""
    text = quoted(value, width) if isinstance(value, str) else repr(value)
    return text if len(text) <= width + 2 else text[: width - 3] + "..."
