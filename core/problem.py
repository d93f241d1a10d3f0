"""What a problem is: its text forms and rules, and the optional parts that unlock more.

catalogue/loader.py makes this record from the names that a problem's files define.

An instance is immutable. A solution is a canonical, hashable sequence of items. A partial solution
is a sequence too, and `Problem.partial` says how it relates to the solutions that extend it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, Self, TypeVar

from .answers import Answers
from .errors import InputError, unknown
from .picture import Picture, Square

Instance = TypeVar("Instance")
Solution = TypeVar("Solution")
Partial = Sequence[Any]


class Broken(str):
    """A broken rule in words, with the squares of the picture that break it."""

    squares: frozenset[Square]

    def __new__(cls, rule: str, squares: Iterable[Square] = ()) -> Self:
        broken = super().__new__(cls, rule)
        broken.squares = frozenset(squares)
        return broken


@dataclass(frozen=True)
class Clue:
    """One given of an instance. Taking it away loses no solution."""

    name: str
    square: Square | None = None


@dataclass(frozen=True)
class Family(Generic[Instance, Solution]):
    """The instances that a program written for one kind of input is tried on."""

    summary: str
    # What a user's function is handed, by name and in order. Fresh on each call: it may be changed.
    arguments: Callable[[Instance], dict[str, Any]]
    sizes: Sequence[int]  # Rising, in the unit of `Problem.size`.
    random: Callable[[Random, int], Instance]  # Where a size has one instance, that instance.
    required: Sequence[str] = ()  # Small enough for any right program to finish, smallest first.
    chosen: Sequence[str] = ()  # Edge cases, and instances on which common mistakes show.
    holds: Callable[[Instance], bool] = lambda _: True  # Shrinking stays inside the family.
    # Instances that a slow program may not finish, but that show best how it writes an answer.
    telling: Sequence[str] = field(default=(), kw_only=True)
    # An instance built around a valid solution, for sizes at which no solver can list them all.
    planted: Callable[[Random, int], tuple[Instance, Solution]] | None = None


@dataclass(frozen=True, kw_only=True)
class Problem(Generic[Instance, Solution]):
    # The user's file, if it came from one. As the first field it is unpickled first, which runs the
    # file in a worker before any of its functions is looked up.
    origin: object = None
    name: str
    description: str = ""  # A one-line summary, a blank line, then the rules and text forms.
    kind: str = ""  # The heading under which it is listed.
    other_names: Sequence[str] = ()  # What books and judges call it.
    limits: str = ""  # The largest instance that `read` accepts, in words.
    examples: Sequence[str] = ()  # Smallest first. Every solver answers each at once.

    # One instance from its text. `options` names the keyword arguments that it also takes.
    read: Callable[..., Instance]
    options: Sequence[str] = ()
    # Cuts a file of many into (number of its first line, text). Without it a file holds one.
    separate: Callable[[Iterator[str]], Iterator[tuple[int, str]]] | None = None
    numbered: bool = False  # An instance can be one number, so `4..12` is a range.
    is_built_in: bool = False  # A user's own reader gets a file's cells as they were written.
    command_lines: bool = False  # An instance is a script's arguments: never a file, maybe empty.
    write: Callable[[Instance], str]  # The canonical text: read(write(x)) == x.
    # Reads the form alone, and leaves it to the rules to say whether that is a solution.
    read_solution: Callable[[Instance, str], Solution]
    write_solution: Callable[[Instance, Solution], str]

    # The rule that a candidate breaks, or None. It never tests optimality.
    rules: Callable[[Instance, Solution], str | None] | None = None
    cost: Callable[[Instance, Solution], Any] | None = None  # A number, or a tuple of them.
    objectives: int = 0  # The length of that tuple, where a checked program needs it to be known.
    cost_name: str = "cost"
    maximise: bool = False  # The higher cost is the better one.
    unordered: bool = False  # The order of a solution's items does not matter, so they are sorted.
    order: Callable[[Instance, Solution], Any] = lambda _, solution: solution  # Key for `first`.

    # "prefix": the first items. "positions": the same, but None leaves an item open.
    # "subset": items that the solution holds somewhere.
    partial: Literal["prefix", "positions", "subset"] = "positions"
    # Longer partial solutions, such that each solution that extends this one extends exactly one
    # of them; None if it cannot be cut further.
    split: Callable[[Instance, Partial], Sequence[Partial] | None] | None = None

    draw: Callable[[Instance, Partial], Picture] | None = None  # Whole, partial, () or invalid.
    remark: Callable[[Instance], str | None] | None = None  # A plain cause of "no solution".
    clues: Callable[[Instance], Sequence[Clue]] | None = None
    without: Callable[[Instance, Collection[Clue]], Instance] | None = None

    size: Callable[[Instance], int] | None = None
    families: Mapping[str, Family[Instance, Solution]] = field(default_factory=dict)  # Default 1st.
    shrink: Callable[[Instance], Iterable[Instance]] | None = None  # Strictly simpler, boldest 1st.
    # The shapes in which checked programs give solutions. Without it: as text, or as they are.
    answers: Answers | None = None

    @property
    def summary(self) -> str:
        return self.description.strip().partition("\n")[0].rstrip(".")

    def costing(self, cost: Any) -> str:
        """A cost in words, such as "3 steps"."""
        unit = self.cost_name
        return (
            f"{cost} {unit[:-1] if cost == 1 else unit}"
            if unit.endswith("s") and not isinstance(cost, tuple)
            else f"{unit} {cost}"
        )

    def family_name(self, name: str | None, instance: Any = None) -> str:
        """The family that was named, or else the first one that holds the instance."""
        if not self.families:
            lacks = "random instances (`random_instance`)"
            raise InputError(f"check needs {lacks}, which {self.name} does not define")
        if name is not None and name not in self.families:
            raise unknown(f"{self.name} family", name, self.families)
        holding = [
            n for n, each in self.families.items() if instance is None or each.holds(instance)
        ]
        if not holding or (name and name not in holding):
            where = f"the family {name}" if name else "any family"
            advice = f"; it is in {holding[0]}" if holding else " that check can hand to a program"
            raise InputError(f"the instance is not in {where}{advice}")
        return name or holding[0]

    def typical_instances(self, family: Family[Instance, Solution]) -> list[Instance]:
        """A few small ones, the most typical first."""
        sizes = family.sizes[: len(family.sizes) // 2 + 1][::-1][:3]
        required = [self.read(text) for text in family.required[::-1][:30]]
        return (
            required
            if len(required) > 1
            else required + [family.random(Random(0), size) for size in sizes]
        )

    def extends(self, solution: Any, partial: Partial) -> bool:
        if self.partial == "subset":
            return all(item in solution for item in partial)
        return all(
            item is None or (place < len(solution) and solution[place] == item)
            for place, item in enumerate(partial)
        )


AnyProblem = Problem[Any, Any]


def partial_text(problem: AnyProblem, instance: Any, partial: Partial) -> str:
    """A problem need not be able to write a partial solution, nor an invalid one."""
    if not (isinstance(partial, tuple | list) and None in partial):
        try:
            return problem.write_solution(instance, partial)
        except Exception:
            pass
    items = ["." if item is None else str(item) for item in partial]
    return ("" if len(items) > 15 and max(map(len, items)) == 1 else " ").join(items)
