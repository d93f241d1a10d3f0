"""What a solver is asked, and what it says back.

A search is a generator `(instance, request)` of events, which returns True once it has given every
answer there is. It need not count its answers or watch the clock: its caller closes it when the ask
is met or the time is up. For that it yields something, if only `Progress()`, about ten times a
second. One that stays silent past its time is ended from outside.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from .costs import Cost
from .picture import Picture
from .problem import Partial
from .reason import Reason
from .transcript import Transcript

Ask = Literal["one", "first", "all", "count", "unique", "best"]
ASKS: tuple[Ask, ...] = get_args(Ask)
HEARTBEAT = 0.1  # The seconds after which a search with nothing to say yields `Progress()`.


class Part(NamedTuple):
    """One of the parts of a split count. Only their sum has to be right."""

    number: int  # From 0.
    total: int


@dataclass(frozen=True)
class Request:
    ask: Ask = "all"
    limit: int | None = None  # For `all` and `count`.
    given: Partial = ()  # Answers extend this. With a cost, they are the best of those that do.
    seed: int = 0
    threads: int = 1
    timeout: float | None = None
    memory: int | None = None  # Bytes.
    trace: bool = False  # Yield a `Node` for each node.
    fresh: bool = False  # The run is timed, so it may reuse nothing that an earlier run worked out.
    # Time spent waiting for a processor does not count, so a busy machine causes no timeout.
    fair_clock: bool = False
    part: Part | None = None
    options: Mapping[str, Any] = field(default_factory=dict)  # For one kind of solver.

    @property
    def wanted(self) -> int | None:
        """After how many answers the caller stops listening; None for never."""
        if self.ask in ("all", "count"):
            return self.limit
        return 2 if self.ask == "unique" else 1


class Found(NamedTuple):
    """An answer: new, the least for `first`, and with a cost proved optimal for all but `one`."""

    solution: Any
    # The value of the solver's own objective, if it has one. Like `Bound` it is a cost, of which
    # less is better: what is maximised comes negated.
    objective: Cost | None = None


class Improved(NamedTuple):
    """The cheapest solution so far, not proved optimal. It is what an unfinished run reports."""

    solution: Any
    objective: Cost | None = None  # As for `Found`.


class Bound(NamedTuple):
    """No solution costs less than this."""

    cost: Any  # A number, or a tuple of them.


class Tolerance(NamedTuple):
    """The solver cannot tell apart costs that differ by this much. Send it before any `Found`."""

    amount: float


class Maximising(NamedTuple):
    """The solver's objective is maximised, in a problem that has no cost of its own to say so."""


class Progress(NamedTuple):
    """The work since the last `Progress`. Send it before a `Found`, which may end the run."""

    nodes: int = 0
    # Answers that were not sent as `Found`: for the ask `count` alone, and with a cost not all.
    counted: int = 0
    depth: int | None = None  # The deepest so far.
    held: int | None = None  # The most states held at once so far.


class Uncounted(NamedTuple):
    """The search's nodes are not known, unless a later `Progress` has some."""


class Heuristic(NamedTuple):
    """The solver proves nothing. Send it first, and then only `Improved` solutions."""


class Claim(NamedTuple):
    """A whole answer that is only a figure, with no solution to show for it."""

    solutions: int = 1  # For the asks that stop early, there are at least this many.
    cost: Cost | None = None
    or_none: bool = False  # It says only that there is not exactly one solution.


class Built(NamedTuple):
    """The time since the previous event went into building a model."""


class Note(NamedTuple):
    """Something that the person should know about this run."""

    text: str


class Names(NamedTuple):
    """A solution holds the values of these variables."""

    names: Sequence[str]
    digest: str | None = None  # Of the model, if it may differ from run to run.


class Asked(NamedTuple):
    """The run answers this ask, since the default turned out not to suit the model."""

    ask: Ask


class Explained(NamedTuple):
    reason: Reason


class Difference(NamedTuple):
    """A `Finding` as an audit makes it, with the solution itself."""

    kind: Literal["invalid", "missed", "not-optimal"]
    wrong: str | None
    text: str
    solution: Any
    why: Sequence[str] = ()
    lacking: str | None = None


class Audit(NamedTuple):
    """The result of testing all that a model allows, against a second model or the rules."""

    summary: str
    complete: bool = False  # Everything was tested.
    differences: Sequence[Difference] = ()


class Node(NamedTuple):
    """A node of the search tree, sent as it is generated and only when tracing."""

    number: int  # Rising as generated; a root is not counted as a node, and has 0.
    parent: int | None  # None for a root: the start of the search, or of a new round of it.
    partial: Partial
    outcome: Literal["open", "dead", "cut", "solution"] = "open"  # "cut": by a limit or bound.
    label: str = ""  # The choice that led here; for a root, the round.
    picture: Picture | None = None  # Where the state holds more than the partial solution.
    caption: str = ""  # On the first node: what the tree shows, if not the solver's whole search.
    why: Sequence[str] = ()  # Lines that say what made it a dead end.
    line: int | None = None  # In a user's search: the line that made this call.
    # On the first node: whether the partial solutions show every choice, as hindsight needs.
    tells_choices: bool = True


Event = (
    Found
    | Improved
    | Claim
    | Bound
    | Tolerance
    | Maximising
    | Progress
    | Uncounted
    | Heuristic
    | Built
    | Note
    | Names
    | Asked
    | Explained
    | Audit
    | Node
    | Transcript
)
Events = Generator[Event, None, bool]
Search = Callable[[Any, Request], Events]


def rewritten(events: Events, rewrite: Callable[[Event], Iterable[Event]]) -> Events:
    """The same search, with each event replaced by those that `rewrite` gives for it."""
    try:
        while True:
            yield from rewrite(next(events))
    except StopIteration as end:
        return end.value
    finally:
        events.close()


@dataclass(frozen=True)
class Solver:
    name: str
    load: Callable[[], Search]  # Called in the worker, so that only it imports the heavy libraries.
    summary: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)  # Added to each request's.
    fingerprint: str = ""  # Of a user's source, so that stored timings can tell it has changed.
    # A user's unchanged program. It works in a scratch folder, with limits on its output.
    is_program: bool = False
    model: str = ""  # The name or the file of the model that it reads, if it reads one.
    only_ask: Ask | None = None  # For a program that gives a figure, and so serves no other ask.
    is_heuristic: bool = False
    startup_seconds: float | None = None  # For a command: its time on the smallest instance.


_Search = TypeVar("_Search", bound=Search)


def splits_itself(search: _Search) -> _Search:
    """Mark a search that picks its own share from `Request.part`.

    Any other search gets its share as `given`s from `Problem.split`, with `part` still set.
    """
    search.splits_itself = True  # pyright: ignore[reportFunctionMemberAccess]
    return search


Pause = Callable[[str], AbstractContextManager[object]]
_pauses: list[Pause] = [nullcontext]


def off_the_clock(message: str = "") -> AbstractContextManager[object]:
    """Wrap one-time work, such as compiling, that no timing or time limit should include."""
    return _pauses[-1](message)


@contextmanager
def pausing_with(pause: Pause) -> Iterator[None]:
    """For whoever times a search: have `off_the_clock` use `pause`."""
    _pauses.append(pause)
    try:
        yield
    finally:
        _pauses.pop()
