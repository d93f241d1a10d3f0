"""Someone's unchanged program, as `check` sees it. `programs/` provides these."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from .check_options import CheckOptions
from .input_habits import Limit
from .program_text import ProgramText
from .run import Run
from .solver import Ask, Request, Solver


@dataclass(frozen=True)
class Guess:
    """One way to call a program: options that a user could have typed, and what they rest on."""

    options: CheckOptions
    accepts: Callable[[Any], bool] = lambda _: True  # By `--only`, and by a judge's promises.
    rules_out: Callable[[Any], str | None] = lambda _: None  # See `Method`.
    shown_limits: Sequence[Limit] = ()
    possible_limits: Sequence[Limit] = ()
    is_certain: bool = False  # There is no doubt that it is handed what it expects.
    # Its parameters have our own names, and no demo shows that it means something else by them.
    has_our_parameters: bool = False
    is_function: bool = False  # It is neither a script nor a command.
    needs_no_evidence: bool = False  # A stub, or a problem's own search, cannot be misunderstood.
    stays_loaded: bool = False  # Its file is not loaded again between calls.
    is_opaque: bool = False  # A command, whose source is not seen.
    opens_files: bool = False  # It may crash for want of a file.
    least_size: int = 0  # It has a guard, such as `if n < 4`, for sizes up to this one.
    implied_call: str | None = None  # The `--call` that does what is done without one.
    notes: Sequence[str] = ()

    def assumed_limits(self, given: CheckOptions) -> list[Limit]:
        """The shown limits that its options keep to, though the user did not ask for that."""
        family, only = self.options.family, self.options.only or ""
        return [
            limit
            for limit in self.shown_limits
            if (
                family == limit.family != given.family
                if limit.family
                else only != (given.only or "") and str(limit.only) in only
            )
        ]


@dataclass(frozen=True)
class Entry:
    """A place where the program may be started, with a guess for each form of its input."""

    guesses: Callable[[], Iterator[Guess]]  # The likeliest first.
    # It is one of several searches that the file offers side by side, so each is checked.
    is_peer: bool = False


@dataclass(frozen=True)
class Interpretation:
    """A program with its call and its reading settled, which makes it a solver like any other."""

    options: CheckOptions
    solver: Solver
    ask: Ask
    request: Request  # What its solver is asked.
    runs: Sequence[Run]  # On the sample instances, under this reading.
    convention: str | None = None  # None if no answer was recognised.
    lists: bool = True  # It gives solutions, and not just a figure.
    from_print: bool = False
    may_be_trail: bool = False  # What is read may be its marks of visited cells, and not a path.
    is_plainly_wrong: bool = False  # Its answers are wrong whatever it was handed.
    note: str = ""  # What was assumed about its answers, if that is unusual.
    needs_consent: str = ""  # The same, where it would excuse a wrong answer too.


class Program(Protocol):
    @property
    def source(self) -> ProgramText | None:
        """The Python file or the cells that hold it, if there are any."""
        ...

    def editable(self, options: CheckOptions) -> Any:
        """What its solver needs in order to run it with edits; see `Experiment`."""
        ...

    def name(self, options: CheckOptions) -> str:
        """As a report shows it."""
        ...

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str] | None:
        """The words after `twofold check PROBLEM`. None if no command can name the program."""
        ...

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        """The likeliest first. Every guess keeps the options that were given."""
        ...

    def guess(self, options: CheckOptions) -> Guess:
        """Just these options, with nothing added."""
        ...

    def probe(self, options: CheckOptions) -> tuple[Solver, Request]:
        """A run of this calls the program and keeps its raw output, for `interpretations`."""
        ...

    def interpretations(
        self, options: CheckOptions, samples: Sequence[tuple[Any, Run]]
    ) -> Iterator[list[Interpretation]]:
        """Lists of readings that shape cannot tell apart. An earlier list is the likelier."""
        ...
