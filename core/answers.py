"""A form is one way of writing a solution down, such as "columns from 0" or "boards".

A form looks at shape alone: lengths, ranges and symbols. It never asks the rules, because a
reader that chose whatever passes could not tell a wrong answer from an unusual one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .input_habits import InputHabits

Cells = list[list[str]]  # A board, with each cell as text.
Sample = tuple[Any, Cells]  # An instance, and a board that a program gave for it.
Shape = Callable[[Any], tuple[int, int]]  # The rows and columns of an instance's board.
# How a solution lies in printed text. "column" is an item to a line on lines that follow each
# other, and "scattered" is the same with other lines between. "boards" is all the boards as one.
Layout = Literal["line", "column", "scattered", "board", "boards"]


class Misfit(Exception):
    """The value does not have this form at all."""


class Read(NamedTuple):
    """What a form makes of one value."""

    items: Any  # The whole or partial solution. None stands for a place that was left open.
    neat: bool = True  # It has just the length and range that whole answers in this form have.
    in_range: bool = True  # It could be the start of such an answer.
    flaw: str | None = None  # Why no solution can be made of it, such as a path that jumps.
    echo: bool = False  # It only repeats the instance, or is an empty board.
    # Where the instance has identical parts: all the solutions that would be written like this.
    twins: Callable[[], Iterator[Any]] | None = None


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    read: Callable[[Any, Any], Read]  # From the instance and a value: plain lists, numbers or text.
    layouts: Sequence[Layout] = ("line", "column", "scattered")
    shape: Shape | None = None  # Of its boards, if it has any.
    is_cell: Callable[[str], bool] = lambda _: True  # Tells a printed board's rows from other text.
    is_number: bool = False  # One solution is one number, and so looks like a count.
    lists_states: bool = False  # It lists the places on a route, which are one more than its steps.
    # Set on a form that is never the default, such as a path given backwards. It says when it fits.
    only_if: str = ""
    alters: bool = False  # It adds to the answer or does sums on it, so it is only ever offered.
    may_be_trail: bool = False  # Left in a grid, its marks may only say where the search has been.


@dataclass(frozen=True)
class Answers:
    """All that `check` knows about how programs for one problem give their answers."""

    forms: Callable[[Sequence[Sample]], Sequence[Form]]  # The samples show which symbols are used.
    board: Shape | None = None
    are_canonical: bool = False  # Its forms give finished solutions: in order, and with no gaps.
    input_habits: InputHabits = field(default_factory=InputHabits)
    # Programs often say only whether there is a solution, so True or False needs no `--ask one`.
    may_be_yes_or_no: bool = False
    # One solution would be of no use, so a program that lists any is taken to list them all.
    are_all_listed: bool = False
    # A number that is returned beside a solution is its cost, unless it is named as a statistic.
    come_with_cost: bool = False
    include_the_instance: bool = False  # The text of an instance is also that of a solution.
    # A pattern for printed text that is one item, though it looks like brackets or words.
    verbatim: str = ""


def both_bases(name: str, read: Callable[[Any, Any, int], Read], only_if: str = "") -> list[Form]:
    """A form that counts from 0 and one that counts from 1."""

    def form(base: int) -> Form:
        return Form(
            f"{name} from {base}",
            lambda instance, value: read(instance, value, base),
            only_if=only_if,
        )

    return [form(0), form(1)]
