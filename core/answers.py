"""A form is one way of writing a solution down, such as "columns from 0" or "boards".

Reading by a form looks at shape alone: lengths, ranges, symbols. It never asks the rules, for a
reader that chose whatever passes could not tell a wrong answer from an unusual one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Cells = list[list[str]]  # A board, with each cell as text.
Sample = tuple[Any, Cells]  # An instance, and a board that a program gave for it.


class Misfit(Exception):
    """The value does not have this form at all."""


class Read(NamedTuple):
    items: Any  # The whole or partial solution; None stands for a place that was left open.
    neat: bool = True  # It has just the length and range that whole answers in this form have.
    in_range: bool = True
    flaw: str | None = None  # Why no solution can be made of it, such as a path that jumps.
    echo: bool = False  # It only repeats the instance, or is an empty board.
    # Where the instance has identical parts: all the solutions that would be written like this.
    twins: Callable[[], Iterator[Any]] | None = None


@dataclass(frozen=True)
class Form:
    name: str
    read: Callable[[Any, Any], Read]  # From the instance and a value: plain lists, numbers or text.
    # How it is laid out when printed: on one line, an item to a line, as a board, or as several.
    layouts: Sequence[Literal["line", "column", "board", "boards"]] = ("line", "column")
    is_cell: Callable[[str], bool] = lambda _: True  # Tells a printed board's rows from chatter.
    is_number: bool = False  # One solution is one number, and so looks like a count.
    # No shape tells it from another form, so it is used only when named. This says when to name it.
    only_if: str = ""


@dataclass(frozen=True)
class Method:
    """A well-known signature, which brings its own conventions and promises."""

    arguments: Callable[[Any], dict[str, Any]]
    family: str | None = None
    promises: Callable[[Any], bool] = lambda _: True
    value: Callable[[Any], Any] = lambda value: value  # From what it returns, to our convention.
    summary: str = ""
    even_outside_a_class: bool = False  # Most names are also used with other conventions.


@dataclass(frozen=True)
class Handing:
    """The forms, other than the usual one, in which programs may want an instance."""

    at_hand: Callable[..., dict[str, Any]] = lambda **_: {}  # More names, from the arguments.
    forms: Sequence[Mapping[str, str]] = ()  # In each, an expression to stand for some names.
    inputs: Sequence[str] = ()  # Values for --stdin.
    is_subtle: bool = False  # A program that is handed the wrong form may still seem to answer.


@dataclass(frozen=True)
class Answers:
    """All that `check` knows about how programs for one problem give their answers."""

    forms: Callable[[Sequence[Sample]], Sequence[Form]]  # The samples show which symbols are used.
    board: Callable[[Any], tuple[int, int]] | None = None  # Rows and columns, if it has a board.
    methods: Mapping[str, Method] = field(default_factory=dict)
    are_canonical: bool = False  # Its forms give finished solutions: in order, and with no gaps.
    handing: Handing = Handing()


def both_bases(name: str, read: Callable[[Any, Any, int], Read], only_if: str = "") -> list[Form]:
    """A form that counts from 0 and one that counts from 1."""

    def form(base: int) -> Form:
        return Form(
            f"{name} from {base}",
            lambda instance, value: read(instance, value, base),
            only_if=only_if,
        )

    return [form(0), form(1)]
