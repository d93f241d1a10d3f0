"""How programs for a problem take their instance. A problem declares this, for `check` to try.

Everything here is an expression among the names at hand, as a person would write it in `--call`.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, Literal

# Another form of the instance: the expression that takes the place of each of some names.
InputForm = Mapping[str, str]
Sign = Literal["shown", "possible"] | None


@dataclass(frozen=True)
class Hints:
    """What a program's source shows. For a compiled program, it is nearly empty."""

    has_source: bool = False
    symbols: Collection[Any] = ()  # The single characters and small numbers anywhere in it.
    examples: Sequence[Any] = ()  # The lists and long strings anywhere in it, such as demo data.
    demo_sizes: Collection[Any] = ()  # Where the instance is a number, those that its demo uses.
    values_per_line: Sequence[int] = ()  # Of its input. 0 stands for a loop over lines.
    # About its search alone:
    splits_text: bool = False  # It may take the instance as one string.
    numbers: Collection[int] = ()
    tables: Sequence[Any] = ()  # The lists that are written into it.
    size_names: int = 0  # How many variables hold a length.
    measures_rows: bool = False  # It takes the length of one row, as in `len(grid[0])`.
    tests_bounds: bool = False
    # About the way it is called:
    call: str = ""  # The text of `--call`, `--set` and `--stdin` together.
    handed: frozenset[str] = frozenset()  # The names at hand that it is given.
    # As text:
    names: str = ""  # Of the file, and of the functions and variables in its search.
    code: str = ""  # Its search, without comments.
    classes: Sequence[str] = ()  # The names of those that it defines.
    words: Sequence[str] = ()  # The words that it assigns, or hands to its own functions.


@dataclass(frozen=True)
class Limit:
    """A kind of instance that some right programs are written for, and no other."""

    summary: str
    # "shown": the program itself shows the limit, so it is checked within it.
    # "possible": a failure outside the limit cannot be told from a bug.
    sign: Callable[[Hints], Sign]
    family: str | None = None
    only: str | None = None
    excuses: Collection[str] | None = None  # The kinds of failure that it may explain; None is all.
    # It only promises a solution, so it explains nothing for a program that can say there is none.
    promises_a_solution: bool = False


@dataclass(frozen=True)
class Method:
    """A judge's well-known signature, which brings its own conventions and promises."""

    arguments: Callable[[Any], dict[str, Any]]
    summary: str = ""
    family: str | None = None
    promises: Callable[[Any], bool] = lambda _: True
    value: Callable[[Any], Any] | None = None  # From what it returns, to our convention.
    # Why the judge's statement wants "no solution" for an instance, whatever our rules allow.
    rules_out: Callable[[Any], str | None] = lambda _: None
    even_outside_a_class: bool = False  # Most names are also used with other conventions.
    # A function with these parameters has its signature too, whatever it is called.
    parameters: tuple[str, ...] | None = None
    # Another judge's method of the same name, by its parameters.
    variants: Mapping[tuple[str, ...], "Method"] = field(default_factory=dict)


@dataclass(frozen=True)
class InputHabits:
    at_hand: Callable[..., dict[str, Any]] = lambda **_: {}  # From the arguments and `text`.
    # For each expression, a pattern for what programs call it, in lower case with no underscores.
    roles: Mapping[str, str] = field(default_factory=dict)
    signatures: Sequence[str] = ()  # Usual lists of arguments, for parameters with odd names.
    # Independent choices of form, such as one of symbols and one of the order of coordinates.
    forms: Callable[[Hints], Sequence[Sequence[InputForm]]] = lambda _: ()
    inputs: Callable[[Hints], Sequence[str]] = lambda _: ()  # Values for `--stdin`.
    limits: Sequence[Limit] = ()
    methods: Mapping[str, Method] = field(default_factory=dict)
    # The families that a program shows it is meant for, the likeliest first. None is the default.
    families: Callable[[Hints], Sequence[str]] | None = None
    # A pattern for the words that mark a function as a solver, even one called `print_...`.
    solver_words: str = ""
    # Whether a program surely takes the instance in the usual form, as where there is no other.
    takes_usual_form: Callable[[Hints], bool] = lambda _: False
    # For a pattern of a method's name, such as `add_edge`: the list of arguments to call it with.
    builders: Mapping[str, str] = field(default_factory=dict)


def combinations_by_rank(*choices: Sequence[Any]) -> list[tuple[Any, ...]]:
    """One item from each list, in every way. Those made of early items come first."""
    ranked = sorted(product(*map(enumerate, choices)), key=lambda each: sum(r for r, _ in each))
    return [tuple(item for _, item in each) for each in ranked]


def each_of(names: str, *templates: str) -> list[InputForm]:
    """The forms that put all these names through one template, in which `{}` is the name."""
    return [{name: each.replace("{}", name) for name in names.split()} for each in templates]
