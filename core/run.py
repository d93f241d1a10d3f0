"""A run: one solver on one instance. What it found and, apart from that, how it ended."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, Self

from .costs import Cost, as_cost, as_number, exact_text, from_exact_text
from .display import ShownInNotebook
from .reason import Reason
from .solver import Ask
from .transcript import Transcript

if TYPE_CHECKING:
    import pandas

Status = Literal["finished", "limit", "timeout", "memory", "crash", "interrupted"]
# Why a run has the status "crash", where that is known: a mistake in the user's input or file,
# a solution that breaks the rules, or an ask that this solver does not serve. A user's program may
# also crash by itself, give output that cannot be read, or contradict itself.
Fault = Literal["input", "invalid", "unsupported", "program", "unreadable", "inconsistent"]


@dataclass
class Run(ShownInNotebook):
    problem: str
    instance: str
    solver: str
    ask: Ask
    complete: bool = False  # The ask was answered for certain.
    status: Status = "crash"
    count: int = 0
    cost: Any = None  # A number or, with several objectives, a tuple of them. So is the bound.
    bound: Any = None
    solutions: list[str] | None = None
    nodes: int | None = 0  # None where it is not known.
    seconds: float = 0.0
    build_seconds: float = 0.0
    peak_bytes: int = 0
    seed: int = 0
    repeat: int = 0
    error: str | None = None
    fault: Fault | None = None
    invalid: tuple[str, str] | None = None  # The solution, and the rule that it breaks.
    depth: int | None = None
    held: int | None = None
    notes: list[str] = field(default_factory=list)
    machine: str = ""
    # The solutions as Python values. They are not part of the JSON.
    values: list[Any] = field(default_factory=list, repr=False, compare=False)
    exact_cost: str | None = None  # Such as "1/3", where `cost` is the nearest float to a fraction.
    tolerance: float = 0  # The solver cannot tell apart costs that differ by this much.
    near_ties: int = 0  # How many answers cost a little more than the best, inside the tolerance.
    maximise: bool = False  # The higher cost is the better one.
    # Set if the count or cost is only stated. "not one" leaves open whether there is any solution.
    claim: Literal["figure", "not one"] | None = None
    transcript: Transcript | None = field(default=None, repr=False, compare=False)  # Not in JSON.
    # For a user's code: the files that it read (see run/inputs.py), or None if that is not known.
    # It is stored with the run, but is not in the JSON that is printed.
    inputs: Mapping[str, str] | None = field(default=None, repr=False, compare=False)
    names: list[str] | None = None  # Of the variables whose values a solution holds.
    model_digest: str | None = None  # In `compare`, a hash of the model that a script built.
    audit: dict[str, Any] | None = None  # What an audit found. Only its own run has this.
    reason: Reason | None = field(default=None, repr=False, compare=False)  # If it was explained.
    own_seconds: float | None = None  # In `compare`: `seconds` without the waits for a processor.
    # In `compare`: the seconds that a fixed piece of work took just then.
    pace: float | None = None
    # For each better solution: the seconds after which it was found, and its cost.
    improvements: list[tuple[float, Any]] = field(default_factory=list, compare=False)
    gap: float | None = None  # In `compare`, the distance from the best cost known, as a fraction.
    heuristic: bool = False  # Its solver proves nothing, so the run is never complete.
    startup_seconds: float | None = None  # Of a command: how much of `seconds` is its start-up.

    @property
    def explanation(self) -> dict[str, Any] | None:
        return self.reason.to_json() if self.reason else None

    @property
    def table(self) -> "pandas.DataFrame":
        """A row for each solution, and a column for each variable where the run has `names`."""
        import pandas

        if self.names is None:
            return pandas.DataFrame({"solution": self.solutions or []})
        return pandas.DataFrame(self.values, columns=pandas.Index(self.names))

    @property
    def precise_cost(self) -> Cost | None:
        return self.cost if self.exact_cost is None else from_exact_text(self.exact_cost)

    def set_cost(self, cost: Cost | None) -> None:
        self.cost = None if cost is None else as_number(cost)
        self.exact_cost = None if cost is None else exact_text(cost)

    def to_json(self) -> dict[str, Any]:
        record = vars(self).copy()
        del record["values"], record["transcript"], record["inputs"], record["reason"]
        for rare in ("model_digest", "audit", "own_seconds", "pace"):
            if record[rare] is None:
                del record[rare]
        return record | ({"explanation": self.explanation} if self.reason else {})

    def to_stored_json(self) -> dict[str, Any]:
        record = self.to_json() | ({} if self.inputs is None else {"inputs": self.inputs})
        del record["gap"]  # It depends on the runs that come later.
        return record

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        run = cls(**{name: record[name] for name in _FIELDS if name in record})
        if run.invalid is not None:
            run.invalid = (run.invalid[0], run.invalid[1])
        run.cost, run.bound = _restored(run.cost), _restored(run.bound)
        run.improvements = [(seconds, _restored(cost)) for seconds, cost in run.improvements]
        return run


def _restored(cost: Any) -> Any:
    """JSON holds a tuple as a list."""
    return as_cost(cost) if isinstance(cost, list) else cost


_FIELDS = [each.name for each in fields(Run)]


ENDINGS: dict[str, str] = {
    "finished": "finished",
    "limit": "stopped at its limit",
    "timeout": "ran out of time",
    "memory": "ran out of memory",
    "crash": "crashed",
    "interrupted": "was interrupted",
}


def total_nodes(counts: Iterable[int | None]) -> int | None:
    """Not known, unless each of them is."""
    listed = list(counts)
    return None if None in listed else sum(filter(None, listed))


def valid_cost(run: Run) -> Any:
    """None if it has no cost, or if it gave a solution that breaks the rules."""
    return None if run.fault in ("invalid", "inconsistent") else run.precise_cost


def how_it_ended(run: Run) -> str:
    return run.error or ENDINGS[run.status]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run, with what the run had found by then."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
